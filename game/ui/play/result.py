"""Who won, who escaped, who did not, and why. The battle is over, so nothing is secret."""

from functools import partial
from typing import TYPE_CHECKING

from game.hotseat.debrief import UnitFate, fates
from game.ui.app.screen import Screen
from game.ui.board import emblem
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import Scroll, button, card
from game.ui.drawing.theme import DANGER, DRIVE, MUTED, TEXT
from game.ui.panels.log import LogPanel
from game.ui.panels.menu_background import draw_stars

if TYPE_CHECKING:
    from game.ui.play.flow import BattleFlow

_ENDINGS = {
    "objective": "The objective was met",
    "board-clear": "A side had nothing left on the board",
    "turn-limit": "The turns ran out",
}
_DECIDED = {"objective": "", "points": ", and points decided it", "draw": ""}
_COLOURS = {"jumped": DRIVE, "destroyed": DANGER, "lost": DANGER}
_COUNTED = {
    "jumped": "jumped",
    "on-board": "still here",
    "landed": "in a bay",
    "destroyed": "destroyed",
    "lost": "lost",
}


class ResultScreen(Screen):
    ignores_presses_for = 0.7

    def __init__(self, flow: "BattleFlow") -> None:
        super().__init__(flow.window)
        self._flow, battle = flow, flow.game.battle
        assert battle.outcome
        self.outcome, self._picture = battle.outcome, battle.picture()
        self._fates = fates(flow.game.setup, self._picture, battle.events)
        self._scrolls = {side: Scroll() for side in battle.sides}
        self._log, self._reading, self._first = LogPanel(flow.info), False, 0

    def draw(self, gui: Gui) -> None:
        draw_stars(gui, gui.now)
        info, winner, sides = self._flow.info, self.outcome.winner, list(self._scrolls)
        box = gui.whole.centred(1240, min(gui.whole.height - 40, 780))
        title = f"Victory: {info.title_of(winner)}" if winner else "A draw"
        gui.text(box.top(56), title, info.styles[winner].ink if winner else TEXT, 40, True, "centre")
        gui.text(box.top(26, 14), self._ending(), MUTED, 15, align="centre")
        row = box.bottom(40, 14)
        button(gui, row.right(180, 8), "Title screen", self.window.go_home, primary=True, hotkey="confirm")
        button(
            gui, row.right(160, 8), "Save the record", self._flow.autosaver.save, tip="For hyperspeed replay"
        )
        button(gui, row.right(160, 8), "Watch the replay", self._watch)
        flip = partial(setattr, self, "_reading", not self._reading)
        button(gui, row.right(160, 8), "The whole log", flip, on=self._reading)
        if self._reading:
            self._log.draw(gui, card(gui, box.centred(760, box.height)), self._flow.game.battle.events)
            return
        if len(sides) > 2:
            button(
                gui,
                row.left(160),
                "Other sides",
                partial(setattr, self, "_first", (self._first + 2) % len(sides)),
            )
        shown = (sides * 2)[self._first : self._first + min(len(sides), 2)]
        for side, column in zip(
            shown, box.centred(620 * len(shown), box.height).columns(len(shown), 16), strict=True
        ):
            self._side(gui, card(gui, column, margin=16), side)

    def _ending(self) -> str:
        outcome = self.outcome
        how = _DECIDED[outcome.decided_by]
        return f"{_ENDINGS[outcome.ending]} on turn {outcome.turn}, impulse {outcome.impulse}{how}."

    def _side(self, gui: Gui, box: GuiBox, side: str) -> None:
        info, line = self._flow.info, box.top(28)
        own = [fate for fate in self._fates if fate.side == side]
        gui.image(line.left(18, 8), emblem(info.styles[side], gui.theme.px(18)))
        gui.text(line.right(130), f"{self.outcome.points[side]:g} points", TEXT, 15, align="right")
        gui.text(line, info.title_of(side), info.styles[side].ink, 18, True)
        ships = [fate for fate in own if info.figure(fate.name, "is_ship")]
        counts = (
            (sum(fate.status == status for fate in ships or own), word) for status, word in _COUNTED.items()
        )
        tally = ", ".join(f"{count} {word}" for count, word in counts if count)
        gui.text(
            box.top(20, 8),
            f"Had to {info.aim_of(side)}. Its {'ships' if ships else 'craft'}: {tally}.",
            MUTED,
        )
        for fate, row in self._scrolls[side].rows(gui, box, own, 29):
            self._fate(gui, row, fate)

    def _fate(self, gui: Gui, row: GuiBox, fate: UnitFate) -> None:
        view = self._flow.info.view(gui.theme)
        gui.image(
            row.left(34, 8), view.portrait(fate.name, self._picture.units[fate.name], gui.theme.px(32), 90)
        )
        gui.text(row.left(96, 6), fate.name, TEXT, 13, True)
        gui.text(row, fate.why, _COLOURS.get(fate.status, MUTED), 12.5)

    def _watch(self) -> None:
        from game.ui.replay.opening import watch  # It starts matches, which end here.

        watch(self.window, self._flow.game.recorder.record())
