"""Watches a campaign's record, step by step. It reads only the recorded views, so it runs no rule."""

from functools import partial

from game.pursuit.files.record import CampaignRecord
from game.pursuit.rules.config import SIDES, SideName
from game.ui.app.screen import Screen
from game.ui.app.window import Window
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import Scroll, button, choices, panel, slider
from game.ui.navigation import ask_before_watching, watch
from game.ui.panels.playback import replay_buttons
from game.ui.pursuit import panels
from game.ui.pursuit.chart import SectorChart
from game.ui.pursuit.sector_screen import LEFT, STRIP

_SECONDS_A_STEP = 0.5


class CampaignReplayScreen(Screen):
    def __init__(self, window: Window, record: CampaignRecord, side: SideName | None = None) -> None:
        self.window = window
        self.record, self.side, self.running = record, side, False
        self._chart, self._journal = SectorChart(record.setup), Scroll()
        self._scrolls, self._waited = {side: Scroll() for side in SIDES}, 0.0
        self._battles = [place for place, step in enumerate(record.steps) if step.battle]
        self.seek(0)

    def seek(self, step: int) -> None:
        self.step, moment = step, self.record.views_after(step)
        self.views = [moment[side] for side in SIDES if self.side in (None, side)]
        told = ((view.side, entry) for view in self.views for entry in view.journal)
        self._entries = sorted(told, key=lambda one: one[1].time)

    def update(self, seconds: float) -> None:
        self._waited += seconds
        self.running &= self.step < len(self.record.steps) - 1
        if self.running and self._waited >= _SECONDS_A_STEP:
            self._waited = 0
            self.seek(self.step + 1)

    def draw(self, gui: Gui) -> None:
        record, box, last = self.record, gui.whole, len(self.record.steps) - 1
        note = f"Replay of seed {record.seed}, campaign {record.number}"
        if record.ending and self.step == last:
            note = f"{record.ending}".capitalize()
        panels.draw_clock(
            gui, box, record.setup, self.side, self.views[0].now, note, self.window.close, "Leave"
        )
        self._controls(gui, panel(gui, box.bottom(48)).inset(12, 8), last)
        for view, cut in zip(self.views, (box.left, box.right), strict=False):
            with self._scrolls[view.side].over(gui, panel(gui, cut(LEFT)).inset(12, 8)) as content:
                panels.draw_groups(gui, content, record.setup, view)
        panels.draw_journal(gui, panel(gui, box.bottom(STRIP)).inset(10, 6), self._journal, self._entries, 0)
        self._chart.draw(gui, box, self.views)

    def _controls(self, gui: Gui, row: GuiBox, last: int) -> None:
        back = partial(self.seek, self.step - 1) if self.step else None
        on = partial(self.seek, self.step + 1) if self.step < last else None
        replay_buttons(gui, row, "step", self.running, back, self._play, on)
        sides: dict[SideName | None, str] = {None: "Both", **{side: side.capitalize() for side in SIDES}}
        choices(gui, row.right(210, 14), sides, self.side, self._see_as)
        later = [place for place in self._battles if place > self.step]
        button(gui, row.right(104, 4), "Next battle", partial(self.seek, later[0]) if later else None)
        fought = partial(self._watch_battle, self.step) if self.step in self._battles else None
        button(gui, row.right(140, 14), "Watch this battle", fought)
        slider(gui, row, "Step slider", self.step, last, self.seek)

    def _play(self) -> None:
        self.running = not self.running
        if self.step == len(self.record.steps) - 1:
            self.seek(0)

    def _see_as(self, side: SideName | None) -> None:
        self.side = side
        self.seek(self.step)

    def _watch_battle(self, step: int) -> None:
        self.running = False
        watch(self.window, self.record.battle_of(step), side=self.side)


def watch_campaign(window: Window, record: CampaignRecord, side: SideName | None = None) -> None:
    show = partial(window.open, CampaignReplayScreen(window, record, side))
    if record.ending is None:
        ask_before_watching(window, "campaign", "where each side has been", show)
    else:
        show()
