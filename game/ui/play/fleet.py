"""A player's units, in their groups."""

from functools import partial
from typing import TYPE_CHECKING

from game.table.ledger import ships_of
from game.ui.box import Box
from game.ui.kit import Kit, Spot
from game.ui.theme import DANGER, DRIVE, MUTED, RAISED, TEXT, Colour, health_colour
from game.ui.widgets import CHOSEN, Scroll, bar, button, tick

if TYPE_CHECKING:
    from game.ui.play.planning import Planning

_COURSES = {
    "straight": "", "waypoints": "route", "intercept": "intercept", "escort": "escort", "keep-range": "range",
    "jump-run": "jump",
}  # fmt: skip


class FleetList:
    def __init__(self, screen: "Planning") -> None:
        self._screen, self._scroll = screen, Scroll()

    def draw(self, kit: Kit, box: Box) -> None:
        screen, sitting, desk = self._screen, self._screen.sitting, self._screen.desk
        everyone, regroup = box.top(26, 6).columns(2)
        all_ships = partial(screen.select, ships_of(sitting) or sitting.units, adding=False)
        button(kit, everyone, "All ships", all_ships, hotkey="all", size=12)
        tip = "Make a group of the selected units"
        button(kit, regroup, "New group", self._regroup if desk.selected else None, tip=tip, size=12)
        alive = set(sitting.units)
        groups = {
            title: [name for name in members if name in alive]
            for title, members in sitting.notes.groups.items()
        }
        kit.hotkeys["next"] = partial(self._next, [name for members in groups.values() for name in members])
        rows: list[tuple[str, str | None]] = []
        for title, members in groups.items():
            if members:
                rows += [(title, name) for name in (None, *(() if title in desk.folded else members))]
        for (title, name), row in self._scroll.rows(kit, box, rows, 26):
            if name is None:
                self._group(kit, row, title, groups[title])
            else:
                self._unit(kit, row, name)

    def _regroup(self) -> None:
        sitting = self._screen.sitting
        sitting.note(sitting.notes.regrouped(tuple(self._screen.desk.selected)))

    def _next(self, names: list[str]) -> None:
        focus = self._screen.focus if len(self._screen.desk.selected) == 1 else None
        if names:
            self._go_to(names[(names.index(focus) + 1) % len(names)] if focus in names else names[0])

    def _go_to(self, name: str) -> None:
        self._screen.choose(name)
        self._screen.desk.pane.bring_into_view(self._screen.sitting.picture.units[name].contact.hex)

    def _group(self, kit: Kit, row: Box, title: str, members: list[str]) -> None:
        screen, folded = self._screen, self._screen.desk.folded
        if kit.add(
            Spot(f"group {title}", kit.rect(row), partial(screen.select, members), "Select the group")
        ):
            kit.fill(row, RAISED)
        fold = row.right(24)
        kit.add(Spot(f"fold {title}", kit.rect(fold), partial(folded.symmetric_difference_update, {title})))
        kit.text(fold, "+" if title in folded else "−", MUTED, 14, align="centre")
        kit.text(row.right(30), str(len(members)), MUTED, 12, align="right")
        kit.text(row.inset(4, 0), title, TEXT, 13, True)

    def _unit(self, kit: Kit, row: Box, name: str) -> None:
        screen = self._screen
        sheet, chosen = screen.sitting.picture.units[name], name in screen.desk.selected
        if kit.add(Spot(f"unit {name}", kit.rect(row), partial(self._go_to, name))) or chosen:
            kit.plate(row.inset(0, 1), CHOSEN if chosen else RAISED, radius=4)
        tick(kit, row.left(24), "", chosen, lambda _: screen.select([name], adding=True), name=f"add {name}")
        kit.image(row.left(26, 4), screen.scene.view(kit.theme).portrait(name, sheet, kit.theme.px(24), 90))
        word, colour = self._doing(name)
        kit.text(row.right(kit.width_of(word, 11) + 6), word, colour, 11)
        kit.text(row.top(20), name, TEXT, 12.5)
        assert sheet.damage
        if (share := sheet.damage.hit_points / screen.scene.figure(name, "health")) < 1:
            bar(kit, row.top(2).left(60), share, health_colour(share))

    def _doing(self, name: str) -> tuple[str, Colour]:
        sitting = self._screen.sitting
        orders = sitting.orders_of(name)
        if name in sitting.overspent:
            return "overspent", DANGER
        if orders.autopilot:
            return "AI", MUTED
        if sitting.picture.units[name].contact.status == "landed":
            return "launch" if orders.launch else "aboard", MUTED
        if orders.jump:
            return "jump", DRIVE
        return "home" if not orders.launch else _COURSES[orders.course or "straight"], MUTED
