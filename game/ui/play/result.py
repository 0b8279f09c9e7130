"""Who won, who escaped, who did not, and why. The battle is over, so nothing is secret."""

from functools import partial

from game.battle.battle import Battle
from game.hotseat.debrief import UnitFate, fates
from game.ui.app.screen import Screen
from game.ui.board.emblems import draw_side_title
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import Scroll, button, card
from game.ui.drawing.colours import DANGER, DRIVE, MUTED, TEXT
from game.ui.panels.log import LogPanel
from game.ui.panels.pages import draw_ending_buttons, draw_headline, draw_stars
from game.ui.panels.scenario_info import ScenarioInfo

_ENDINGS = {
    "objective": "The objective was met",
    "board-clear": "A side had nothing left on the board",
    "turn-limit": "The turns ran out",
}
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

    def __init__(self, info: ScenarioInfo, battle: Battle, home: Action, save: Action, watch: Action) -> None:
        self._info, self._events = info, battle.events
        self._home, self._save, self._watch = home, save, watch
        assert battle.outcome
        self.outcome, self._picture = battle.outcome, battle.picture()
        self._fates = fates(info.setup, self._picture, battle.events)
        self._scrolls = {side: Scroll() for side in battle.sides}
        self._log, self._reading, self._first = LogPanel(info), False, 0

    def draw(self, gui: Gui) -> None:
        draw_stars(gui, gui.now)
        info, winner, sides = self._info, self.outcome.winner, list(self._scrolls)
        box = gui.whole.centred(1240, min(gui.whole.height - 40, 780))
        ink = info.styles[winner].ink if winner else TEXT
        draw_headline(gui, box, info.verdict(self.outcome), ink, self._ending(), 14)
        row = draw_ending_buttons(gui, box, self._home, self._save)
        button(gui, row.right(160, 8), "Watch the replay", self._watch)
        flip = partial(setattr, self, "_reading", not self._reading)
        button(gui, row.right(160, 8), "The whole log", flip, on=self._reading)
        if self._reading:
            self._log.draw(gui, card(gui, box.centred(760, box.height)), self._events)
            return
        if len(sides) > 2:
            turn = partial(setattr, self, "_first", (self._first + 2) % len(sides))
            button(gui, row.left(160), "Other sides", turn)
        shown = (sides * 2)[self._first : self._first + min(len(sides), 2)]
        for side, column in zip(
            shown, box.centred(620 * len(shown), box.height).columns(len(shown), 16), strict=True
        ):
            self._side(gui, card(gui, column, margin=16), side)

    def _ending(self) -> str:
        outcome = self.outcome
        how = ", and points decided it" if outcome.decided_by == "points" else ""
        return f"{_ENDINGS[outcome.ending]} on turn {outcome.turn}, impulse {outcome.impulse}{how}."

    def _side(self, gui: Gui, box: GuiBox, side: str) -> None:
        info, line = self._info, box.top(28)
        own = [fate for fate in self._fates if fate.side == side]
        gui.text(line.right(130), f"{self.outcome.points[side]:g} points", TEXT, 15, align="right")
        draw_side_title(gui, line, info.styles[side], info.title_of(side))
        ships = [fate for fate in own if info.figure(fate.name, "is_ship")]
        counts = (
            (sum(fate.status == status for fate in ships or own), word) for status, word in _COUNTED.items()
        )
        tally = ", ".join(f"{count} {word}" for count, word in counts if count)
        summary = f"Had to {info.objective_of(side)}. Its {'ships' if ships else 'craft'}: {tally}."
        gui.text(box.top(20, 8), summary, MUTED)
        for fate, row in self._scrolls[side].rows(gui, box, own, 29):
            self._fate(gui, row, fate)

    def _fate(self, gui: Gui, row: GuiBox, fate: UnitFate) -> None:
        self._info.draw_portrait(gui, row.left(34, 8), fate.name, self._picture.units[fate.name], 32, 90)
        gui.text(row.left(96, 6), fate.name, TEXT, 13, True)
        gui.text(row, fate.why, _COLOURS.get(fate.status, MUTED), 12.5)
