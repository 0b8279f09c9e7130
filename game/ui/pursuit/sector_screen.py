"""The sector screen, where one side gives a group its order. It is drawn from that side's view alone."""

from game.ui.app.screen import Screen
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import Scroll, button, panel
from game.ui.pursuit import panels
from game.ui.pursuit.chart import SectorChart
from game.ui.pursuit.orders_panel import CampaignOrdersPanel

LEFT, RIGHT, STRIP = 264, 330, 168


class SectorScreen(Screen):
    def __init__(
        self, orders_panel: CampaignOrdersPanel, chart: SectorChart, read: int, delegate: Action, menu: Action
    ) -> None:
        """`read` is how many journal lines are old. `delegate` gives the order that the AI would."""
        self.orders_panel, self.view, self._chart = orders_panel, orders_panel.view, chart
        self._read, self._delegate, self._menu = read, delegate, menu
        self._ships, self._journal = Scroll(), Scroll()
        self._entries = [(None, entry) for entry in self.view.journal]

    def draw(self, gui: Gui) -> None:
        setup, view, orders_panel, box = self._chart.setup, self.view, self.orders_panel, gui.whole
        panels.draw_clock(
            gui, box, setup, view.side, view.now, panels.objective_of(setup, view.side), self._menu, "Menu"
        )
        left, right, strip = box.left(LEFT), box.right(RIGHT), box.bottom(STRIP)
        self._chart.draw(gui, box, [view], orders_panel.jump.to, orders_panel.choose)
        left = panel(gui, left).inset(12, 8)
        panels.draw_system(gui, left.bottom(STRIP - 14, 8), setup, view, view.group)
        with self._ships.over(gui, left) as content:
            panels.draw_groups(gui, content, setup, view, orders_panel.ticked, orders_panel.flip)
        panels.draw_forecast(gui, panel(gui, strip.right(250)).inset(12, 6), view, orders_panel.leg)
        panels.draw_journal(gui, panel(gui, strip).inset(10, 6), self._journal, self._entries, self._read)
        right = panel(gui, right).inset(12, 10)
        line = right.top(26, 6)
        tip = "Give the order that the AI would, from what you know"
        button(gui, line.right(84), "AI's order", self._delegate, tip=tip, size=11.5)
        gui.text(line, f"Orders: {view.group.name}", size=15, bold=True)
        orders_panel.draw(gui, right)
