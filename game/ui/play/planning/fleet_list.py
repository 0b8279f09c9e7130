"""A player's units, in their groups."""

from functools import partial

from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import CHOSEN, Scroll, bar, button, checkbox
from game.ui.drawing.colours import DANGER, DRIVE, MUTED, RAISED, TEXT, Colour, health_colour
from game.ui.play.planning.state import PlanningState

_COURSES = {
    "straight": "", "waypoints": "route", "intercept": "intercept", "escort": "escort", "keep-range": "range",
    "jump-run": "jump",
}  # fmt: skip


class FleetList:
    def __init__(self, state: PlanningState) -> None:
        self._state, self._scroll = state, Scroll()

    def draw(self, gui: Gui, box: GuiBox) -> None:
        state, planning, viewer = self._state, self._state.planning, self._state.viewer
        everyone, regroup = box.top(26, 6).columns(2)
        all_ships = partial(state.select, planning.ships or planning.units, adding=False)
        button(gui, everyone, "All ships", all_ships, hotkey="all", size=12)
        tip = "Make a group of the selected units"
        button(gui, regroup, "New group", self._regroup if viewer.selected else None, tip=tip, size=12)
        alive = set(planning.units)
        groups = {
            title: [name for name in members if name in alive]
            for title, members in planning.notes.groups.items()
        }
        gui.hotkeys["next"] = partial(self._next, [name for members in groups.values() for name in members])
        rows: list[tuple[str, str | None]] = []
        for title, members in groups.items():
            if members:
                rows += [(title, name) for name in (None, *(() if title in viewer.folded else members))]
        for (title, name), row in self._scroll.rows(gui, box, rows, 26):
            if name is None:
                self._group(gui, row, title, groups[title])
            else:
                self._unit(gui, row, name)

    def _regroup(self) -> None:
        planning = self._state.planning
        planning.note(planning.notes.regrouped(tuple(self._state.viewer.selected)))

    def _next(self, names: list[str]) -> None:
        focus = self._state.focus if len(self._state.viewer.selected) == 1 else None
        if names:
            self._go_to(names[(names.index(focus) + 1) % len(names)] if focus in names else names[0])

    def _go_to(self, name: str) -> None:
        self._state.choose(name)
        self._state.viewer.pane.bring_into_view(self._state.planning.picture.units[name].contact.hex)

    def _group(self, gui: Gui, row: GuiBox, title: str, members: list[str]) -> None:
        state, folded = self._state, self._state.viewer.folded
        if gui.clickable(f"group {title}", row, partial(state.select, members), "Select the group"):
            gui.fill(row, RAISED)
        fold = row.right(24)
        gui.clickable(f"fold {title}", fold, partial(folded.symmetric_difference_update, {title}))
        gui.text(fold, "+" if title in folded else "−", MUTED, 14, align="centre")
        gui.text(row.right(30), str(len(members)), MUTED, 12, align="right")
        gui.text(row.inset(4, 0), title, TEXT, 13, True)

    def _unit(self, gui: Gui, row: GuiBox, name: str) -> None:
        state = self._state
        sheet, chosen = state.planning.picture.units[name], name in state.viewer.selected
        if gui.clickable(f"unit {name}", row, partial(self._go_to, name)) or chosen:
            gui.plate(row.inset(0, 1), CHOSEN if chosen else RAISED, radius=4)
        checkbox(
            gui, row.left(24), "", chosen, lambda _: state.select([name], adding=True), name=f"add {name}"
        )
        state.info.draw_portrait(gui, row.left(26, 4), name, sheet, 24, 90)
        word, colour = self._doing(name)
        gui.text(row.right(gui.width_of(word, 11) + 6), word, colour, 11)
        gui.text(row.top(20), name, TEXT, 12.5)
        assert sheet.damage
        if (share := sheet.damage.hit_points / state.info.figure(name, "health")) < 1:
            bar(gui, row.top(2).left(60), share, health_colour(share))

    def _doing(self, name: str) -> tuple[str, Colour]:
        planning = self._state.planning
        orders = planning.orders_of(name)
        if name in planning.overspent:
            return "overspent", DANGER
        if orders.autopilot:
            return "AI", MUTED
        if planning.picture.units[name].contact.status == "landed":
            return "launch" if orders.launch else "aboard", MUTED
        if orders.jump:
            return "jump", DRIVE
        return "home" if not orders.launch else _COURSES[orders.course or "straight"], MUTED
