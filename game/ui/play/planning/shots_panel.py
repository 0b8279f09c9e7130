"""Before a shot: the shield struck and the damage to expect, or why a weapon cannot fire."""

from functools import lru_cache, partial

from game.hotseat.planning import commands
from game.hotseat.planning.shots import ShotPreview, preview_shots
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import button
from game.ui.drawing.colours import ACCENT, GOOD, LINE, MUTED, PANEL, TEXT
from game.ui.play.planning.state import PlanningState

_LINE = 17


class ShotsPanel:
    def __init__(self, state: PlanningState) -> None:
        self._state = state
        self._preview = lru_cache(2)(preview_shots)

    def draw_card(self, gui: Gui, box: GuiBox) -> None:
        """For an enemy under the mouse."""
        target = self._state.viewer.pane.hovered
        on_the_sheet = self._state.tab == "Ship" and target == self._state.viewer.inspected
        if target and not on_the_sheet and (found := self._shots_at(target)):
            place = box.right(300).top(_LINE * (len(found.shots) + 3) + 26)
            gui.plate(place, PANEL, LINE, 8)
            self._table(gui, place.inset(12, 10), target, found)

    def draw_against(self, gui: Gui, box: GuiBox, target: str) -> None:
        """On an enemy's sheet, with the orders that concern it."""
        state, planning, names = self._state, self._state.planning, self._state.viewer.selected
        sheet = planning.picture.units[target]
        if not names or sheet.side == planning.side or sheet.contact.status != "on-board":
            return
        orders = planning.orders_of(names[0])
        aim, *cells = box.top(26, 8).columns(3, 3)
        fire = partial(state.order, names, target=target, fire="free")
        button(gui, aim, "Fire on it", fire, on=orders.target == target, size=12)
        for course, label, cell in zip(
            ("intercept", "keep-range"), ("Intercept", "Keep range"), cells, strict=True
        ):
            give = partial(self._follow, course, target)
            button(gui, cell, label, give, on=(orders.course, orders.follow) == (course, target), size=12)
        if found := self._shots_at(target):
            self._table(gui, box, target, found)
            box.top(6)

    def _follow(self, course: str, target: str) -> None:
        state = self._state
        state.show_objection(commands.set_course(state.planning, state.viewer.selected, course, target))

    def _shots_at(self, target: str) -> ShotPreview | None:
        state, planning = self._state, self._state.planning
        shooter = next((name for name in state.viewer.selected if state.info.class_of(name).mounts), None)
        if shooter is None or planning.picture.units[target].side == planning.side:
            return None
        return self._preview(planning.preview.states[state.impulses_previewed], shooter, target)

    def _table(self, gui: Gui, box: GuiBox, target: str, found: ShotPreview) -> None:
        when = "as rehearsed" if self._state.impulses_previewed else "now"
        gui.text(box.top(_LINE, 1), f"{found.shooter} on {target}, {when}", ACCENT, 12.5, True)
        shield = f", strikes the {found.shield}" if found.shield else ""
        gui.text(box.top(_LINE, 2), f"Range {found.range}{shield}", MUTED, 12)
        for shot in found.shots:
            line = box.top(_LINE)
            gui.text(
                line.left(122), f"{shot.weapon.capitalize()}, {shot.arc}", MUTED if shot.why_not else TEXT, 12
            )
            odds = shot.why_not or f"{shot.chance:.0%} for {shot.damage}"
            gui.text(line, odds, MUTED if shot.why_not else GOOD, 12, align="right")
        box.top(3)
        gui.text(box.top(_LINE), f"Expected damage {found.expected:.1f}", TEXT, 12.5, True)
