"""A draft as marks on the board: paths, waypoints, targets, links, and previewed positions."""

from collections.abc import Iterator

from game.hotseat.planning.commands import waypoints_of
from game.hotseat.planning.preview import Place
from game.ui.board.overlays.shapes import DashedLine, Overlays, PlannedPath
from game.ui.drawing.colours import ACCENT, DANGER, DRIVE, SPACE, mix
from game.ui.play.planning.state import PlanningState

_MOST_PATHS = 24
_MOST_LINES = 4
_LATER = mix(SPACE, ACCENT, 0.45)


class DraftOverlays:
    def __init__(self, state: PlanningState) -> None:
        self._state = state
        self._made: tuple[object, Overlays] = None, Overlays()

    def overlays(self) -> Overlays:
        state = self._state
        preview = state.planning.preview
        # While the rehearsal is still running, its paths are brought up to date only now and then.
        got_to = len(preview.states) if preview.finished else len(preview.states) // 4
        key = preview, got_to, state.impulses_previewed, tuple(state.viewer.selected)
        if key != self._made[0]:
            self._made = key, self._make()
        return self._made[1]

    def _make(self) -> Overlays:
        state, planning, selected = self._state, self._state.planning, self._state.viewer.selected
        preview, lines = planning.preview, []
        for name in selected if len(selected) <= _MOST_LINES else ():
            orders = planning.orders_of(name)
            lines += [DashedLine(name, orders.target, DANGER)] if orders.target else []
            lines += [DashedLine(name, orders.link, DRIVE, sights=False)] if orders.link else []
        moved = planning.picture.units if state.impulses_previewed else ()
        places = ((name, preview.place(name, state.impulses_previewed)) for name in moved)
        return Overlays(
            selected=set(selected),
            paths=list(self._paths()),
            waypoints=[place for name in selected[:_MOST_PATHS] for place in waypoints_of(planning, name)],
            ghosts=[(name, place) for name, place in places if place],
            lines=lines,
        )

    def _paths(self) -> Iterator[PlannedPath]:
        state, planning = self._state, self._state.planning
        selected, dim = state.viewer.selected, mix(SPACE, state.info.styles[planning.side].colour, 0.55)
        others = [name for name in planning.units if name not in selected]
        turn_ends = state.info.scenario.time(planning.turn + 1, 0)
        for name in reversed(
            (selected + others if len(planning.units) <= _MOST_PATHS else selected)[:_MOST_PATHS]
        ):
            places = planning.preview.path(name)
            this_turn = [place for place in places if place.time <= turn_ends]
            if name in selected and len(places) > len(this_turn):
                yield PlannedPath(name, self._corners(places), _LATER, numbered=False)
            if name == state.focus:
                first = turn_ends - state.info.scenario.rules.impulses
                yield PlannedPath(name, [place._replace(time=place.time - first) for place in this_turn])
            else:
                yield PlannedPath(
                    name, self._corners(this_turn), ACCENT if name in selected else dim, numbered=False
                )

    def _corners(self, places: list[Place]) -> list[Place]:
        """Only the places where the path turns, which are quicker to draw."""
        board, steps = self._state.info.scenario.board, list[Place]()
        at, way = None, None
        for place in places:
            q, r = board.to_axial(*place.hex)
            step = (q - at[0], r - at[1]) if at else None
            if step == (0, 0) or (step and step == way):
                steps.pop()
            at, way = (q, r), way if step == (0, 0) else step
            steps.append(place)
        return steps
