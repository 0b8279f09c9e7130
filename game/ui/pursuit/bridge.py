"""The sector screen, where one side gives a group its order. It is drawn from that side's view alone."""

from typing import TYPE_CHECKING

from game.pursuit.rules.view import SideView
from game.ui.kit import Kit
from game.ui.pursuit import panels
from game.ui.pursuit.choosing import Choosing
from game.ui.screen import Screen
from game.ui.widgets import Scroll, button, panel

if TYPE_CHECKING:
    from game.ui.pursuit.chase import Chase

LEFT, RIGHT, STRIP = 264, 330, 168


class Bridge(Screen):
    def __init__(self, chase: "Chase", view: SideView) -> None:
        super().__init__(chase.window)
        self._chase, self.view, self._setting = chase, view, chase.setup
        self.choosing = Choosing(chase.setup, view, chase.give)
        self._ships, self._journal = Scroll(), Scroll()
        self._entries = [(None, entry) for entry in view.journal]
        self._read = chase.chronicle.read[view.side]

    def draw(self, kit: Kit) -> None:
        setup, view, choosing, box = self._setting, self.view, self.choosing, kit.whole
        panels.draw_clock(
            kit, box, setup, view.side, view.now, panels.aim_of(setup, view.side), self._chase.pause
        )
        left, right, strip = box.left(LEFT), box.right(RIGHT), box.bottom(STRIP)
        self._chase.charts[view.side].draw(kit, box, [view], choosing.jump.to, choosing.choose)
        left = panel(kit, left).inset(12, 8)
        panels.draw_system(kit, left.bottom(STRIP - 14, 8), setup, view, view.group)
        with self._ships.over(kit, left) as content:
            panels.draw_groups(kit, content, setup, view, choosing.ticked, choosing.flip)
        panels.draw_forecast(kit, panel(kit, strip.right(250)).inset(12, 6), view, choosing.leg)
        panels.draw_journal(kit, panel(kit, strip).inset(10, 6), self._journal, self._entries, self._read)
        right = panel(kit, right).inset(12, 10)
        line = right.top(26, 6)
        tip = "Give the order that the AI would, from what you know"
        button(kit, line.right(84), "AI's order", self._chase.delegate, tip=tip, size=11.5)
        kit.text(line, f"Orders: {view.group.name}", size=15, bold=True)
        choosing.draw(kit, right)
