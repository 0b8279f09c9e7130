"""A player's units, in their groups."""

from functools import partial
from typing import TYPE_CHECKING

from game.hotseat.planning.energy_table import ships_of
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui, Hotspot
from game.ui.controls.widgets import CHOSEN, Scroll, bar, button, checkbox
from game.ui.drawing.theme import DANGER, DRIVE, MUTED, RAISED, TEXT, Colour, health_colour

if TYPE_CHECKING:
    from game.ui.play.planning.screen import PlanningScreen

_COURSES = {
    "straight": "", "waypoints": "route", "intercept": "intercept", "escort": "escort", "keep-range": "range",
    "jump-run": "jump",
}  # fmt: skip


class FleetList:
    def __init__(self, screen: "PlanningScreen") -> None:
        self._screen, self._scroll = screen, Scroll()

    def draw(self, gui: Gui, box: GuiBox) -> None:
        screen, planning, viewer = self._screen, self._screen.planning, self._screen.viewer
        everyone, regroup = box.top(26, 6).columns(2)
        all_ships = partial(screen.select, ships_of(planning) or planning.units, adding=False)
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
        planning = self._screen.planning
        planning.note(planning.notes.regrouped(tuple(self._screen.viewer.selected)))

    def _next(self, names: list[str]) -> None:
        focus = self._screen.focus if len(self._screen.viewer.selected) == 1 else None
        if names:
            self._go_to(names[(names.index(focus) + 1) % len(names)] if focus in names else names[0])

    def _go_to(self, name: str) -> None:
        self._screen.choose(name)
        self._screen.viewer.pane.bring_into_view(self._screen.planning.picture.units[name].contact.hex)

    def _group(self, gui: Gui, row: GuiBox, title: str, members: list[str]) -> None:
        screen, folded = self._screen, self._screen.viewer.folded
        if gui.add(
            Hotspot(f"group {title}", gui.rect(row), partial(screen.select, members), "Select the group")
        ):
            gui.fill(row, RAISED)
        fold = row.right(24)
        gui.add(
            Hotspot(f"fold {title}", gui.rect(fold), partial(folded.symmetric_difference_update, {title}))
        )
        gui.text(fold, "+" if title in folded else "−", MUTED, 14, align="centre")
        gui.text(row.right(30), str(len(members)), MUTED, 12, align="right")
        gui.text(row.inset(4, 0), title, TEXT, 13, True)

    def _unit(self, gui: Gui, row: GuiBox, name: str) -> None:
        screen = self._screen
        sheet, chosen = screen.planning.picture.units[name], name in screen.viewer.selected
        if gui.add(Hotspot(f"unit {name}", gui.rect(row), partial(self._go_to, name))) or chosen:
            gui.plate(row.inset(0, 1), CHOSEN if chosen else RAISED, radius=4)
        checkbox(
            gui, row.left(24), "", chosen, lambda _: screen.select([name], adding=True), name=f"add {name}"
        )
        gui.image(row.left(26, 4), screen.info.view(gui.theme).portrait(name, sheet, gui.theme.px(24), 90))
        word, colour = self._doing(name)
        gui.text(row.right(gui.width_of(word, 11) + 6), word, colour, 11)
        gui.text(row.top(20), name, TEXT, 12.5)
        assert sheet.damage
        if (share := sheet.damage.hit_points / screen.info.figure(name, "health")) < 1:
            bar(gui, row.top(2).left(60), share, health_colour(share))

    def _doing(self, name: str) -> tuple[str, Colour]:
        planning = self._screen.planning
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
