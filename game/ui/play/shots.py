"""Before a shot: the shield struck and the damage to expect, or why a weapon cannot fire."""

from functools import partial
from typing import TYPE_CHECKING

from game.table import commands
from game.table.shots import Preview, preview
from game.ui.box import Box
from game.ui.kit import Kit
from game.ui.theme import ACCENT, GOOD, LINE, MUTED, PANEL, TEXT
from game.ui.widgets import button

if TYPE_CHECKING:
    from game.ui.play.planning import Planning

_LINE = 17


class Shots:
    def __init__(self, screen: "Planning") -> None:
        self._screen = screen
        self._known: dict[tuple[object, str, str], Preview] = {}

    def draw_card(self, kit: Kit, box: Box) -> None:
        """For an enemy under the mouse."""
        target = self._screen.desk.pane.hovered
        on_the_sheet = self._screen.tab == "Ship" and target == self._screen.desk.inspected
        if target and not on_the_sheet and (found := self._preview(target)):
            place = box.right(300).top(_LINE * (len(found.shots) + 3) + 26)
            kit.plate(place, PANEL, LINE, 8)
            self._table(kit, place.inset(12, 10), target, found)

    def draw_against(self, kit: Kit, box: Box, target: str) -> None:
        """On an enemy's sheet, with the orders that concern it."""
        screen, sitting, names = self._screen, self._screen.sitting, self._screen.desk.selected
        sheet = sitting.picture.units[target]
        if not names or sheet.side == sitting.side or sheet.contact.status != "on-board":
            return
        orders = sitting.orders_of(names[0])
        aim, *cells = box.top(26, 8).columns(3, 3)
        button(
            kit, aim, "Fire on it", lambda: screen.tell(sitting.order(names, target=target, fire="free")),
            on=orders.target == target, size=12,
        )  # fmt: skip
        for course, label, cell in zip(
            ("intercept", "keep-range"), ("Intercept", "Keep range"), cells, strict=True
        ):
            give = partial(self._follow, course, target)
            button(kit, cell, label, give, on=(orders.course, orders.follow) == (course, target), size=12)
        if found := self._preview(target):
            self._table(kit, box, target, found)
            box.top(6)

    def _follow(self, course: str, target: str) -> None:
        screen = self._screen
        screen.tell(commands.set_course(screen.sitting, screen.desk.selected, course, target))

    def _preview(self, target: str) -> Preview | None:
        screen, sitting = self._screen, self._screen.sitting
        shooter = next((name for name in screen.desk.selected if screen.scene.class_of(name).mounts), None)
        if shooter is None or sitting.picture.units[target].side == sitting.side:
            return None
        state = sitting.rehearsal.states[screen.rehearsed]
        if (key := (state, shooter, target)) not in self._known:
            self._known = dict(list(self._known.items())[-1:]) | {key: preview(state, shooter, target)}
        return self._known[key]

    def _table(self, kit: Kit, box: Box, target: str, found: Preview) -> None:
        when = "as rehearsed" if self._screen.rehearsed else "now"
        kit.text(box.top(_LINE, 1), f"{found.shooter} on {target}, {when}", ACCENT, 12.5, True)
        shield = f", strikes the {found.shield}" if found.shield else ""
        kit.text(box.top(_LINE, 2), f"Range {found.range}{shield}", MUTED, 12)
        for shot in found.shots:
            line = box.top(_LINE)
            kit.text(
                line.left(122), f"{shot.weapon.capitalize()}, {shot.arc}", MUTED if shot.why_not else TEXT, 12
            )
            odds = shot.why_not or f"{shot.chance:.0%} for {shot.damage}"
            kit.text(line, odds, MUTED if shot.why_not else GOOD, 12, align="right")
        box.top(3)
        kit.text(box.top(_LINE), f"Expected damage {found.expected:.1f}", TEXT, 12.5, True)
