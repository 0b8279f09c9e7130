"""A draft as marks on the board: paths, waypoints, targets, links, and ghosts where the slider stands."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from game.table.commands import waypoints_of
from game.table.rehearsal import Place
from game.ui.board import Ghost, Line, Overlays, Path, Step, Waypoints
from game.ui.theme import ACCENT, DANGER, DRIVE, SPACE, mix

if TYPE_CHECKING:
    from game.ui.play.planning import Planning

_MOST_PATHS = 24
_MOST_LINES = 4
_LATER = mix(SPACE, ACCENT, 0.45)


class Plans:
    def __init__(self, screen: "Planning") -> None:
        self._screen = screen
        self._made: tuple[object, Overlays] = None, Overlays()

    def overlays(self) -> Overlays:
        screen = self._screen
        rehearsal = screen.sitting.rehearsal
        # While the rehearsal is still running, its paths are brought up to date only now and then.
        got_to = len(rehearsal.states) if rehearsal.finished else len(rehearsal.states) // 4
        key = rehearsal, got_to, screen.rehearsed, tuple(screen.desk.selected)
        if key != self._made[0]:
            self._made = key, self._make()
        return self._made[1]

    def _make(self) -> Overlays:
        screen, sitting, selected = self._screen, self._screen.sitting, self._screen.desk.selected
        rehearsal, lines = sitting.rehearsal, []
        for name in selected if len(selected) <= _MOST_LINES else ():
            orders = sitting.orders_of(name)
            lines += [Line(name, orders.target, DANGER)] if orders.target else []
            lines += [Line(name, orders.link, DRIVE, sights=False)] if orders.link else []
        moved = sitting.picture.units if screen.rehearsed else ()
        places = ((name, rehearsal.place(name, screen.rehearsed)) for name in moved)
        return Overlays(
            selected=set(selected),
            paths=list(self._paths()),
            waypoints=[Waypoints(waypoints_of(sitting, name)) for name in selected[:_MOST_PATHS]],
            ghosts=[Ghost(name, place.hex, place.facing) for name, place in places if place],
            lines=lines,
        )

    def _paths(self) -> Iterator[Path]:
        screen, sitting = self._screen, self._screen.sitting
        selected, dim = screen.desk.selected, mix(SPACE, screen.scene.liveries[sitting.side].colour, 0.55)
        others = [name for name in sitting.units if name not in selected]
        turn_ends = screen.scene.scenario.time(sitting.turn + 1, 0)
        for name in reversed(
            (selected + others if len(sitting.units) <= _MOST_PATHS else selected)[:_MOST_PATHS]
        ):
            places = sitting.rehearsal.path(name)
            this_turn = [place for place in places if place.time <= turn_ends]
            if name in selected and len(places) > len(this_turn):
                yield Path(name, self._corners(places), _LATER, numbered=False)
            if name == screen.focus:
                first = turn_ends - screen.scene.scenario.rules.impulses
                yield Path(name, [Step(place.hex, place.facing, place.time - first) for place in this_turn])
            else:
                yield Path(
                    name, self._corners(this_turn), ACCENT if name in selected else dim, numbered=False
                )

    def _corners(self, places: list[Place]) -> list[Step]:
        """The same line with fewer strokes."""
        board, steps = self._screen.scene.scenario.board, list[Step]()
        at, way = None, None
        for place in places:
            q, r = board.to_axial(*place.hex)
            step = (q - at[0], r - at[1]) if at else None
            if step == (0, 0) or (step and step == way):
                steps.pop()
            at, way = (q, r), way if step == (0, 0) else step
            steps.append(Step(place.hex, place.facing, 0))
        return steps
