"""The menu during a game."""

from typing import TYPE_CHECKING

from game.ui.app.screen import Dialog, DialogAnswer, Screen
from game.ui.app.settings_screen import SettingsScreen
from game.ui.controls.gui import Gui, unwrapped
from game.ui.controls.widgets import button, card
from game.ui.drawing.theme import MUTED, TEXT

if TYPE_CHECKING:
    from game.ui.play.flow import BattleFlow

HELP = (
    "Select your units in the list or on the board. Shift adds to them, Shift and a drag takes a box, "
    "and a right click clears it.",
    "Click an empty hex for a waypoint. Click an enemy to see its sheet and what your guns could do to it.",
    "Drag to move the board, and use the wheel to zoom. Rest the mouse on any control to read what it does.",
    "Speed and power are set as each turn opens. Every order lasts until you change it.",
    "To jump, a ship needs a charged and spun-up drive, a finished plot and a hex clear of gravity. "
    "Fleet jump arranges all of that, and the jump board says what is still in the way.",
)


class PauseMenu(Screen):
    modal = True

    def __init__(self, flow: "BattleFlow") -> None:
        super().__init__(flow.window)
        self._flow = flow

    def draw(self, gui: Gui) -> None:
        window, info = self.window, self._flow.info
        entries = {
            "Briefing": self._brief,
            "How to play": lambda: window.open(Dialog(window, "How to play", HELP)),
            "Save": self._save,
            "Settings": lambda: window.open(SettingsScreen(window)),
            "Leave the game": self._leave,
            "Quit": window.quit,
        }
        box = card(gui, gui.whole.centred(340, 168 + 44 * len(entries)), margin=24)
        gui.text(box.top(30, 14), info.scenario.title, TEXT, 20, True, "centre")
        button(gui, box.top(38, 6), "Back to the game", window.close, primary=True, hotkey="back")
        for label, action in entries.items():
            button(gui, box.top(38, 6), label, action)
        box.top(8)
        gui.text(box.top(18), "The game is autosaved, with your draft.", MUTED, 12, align="centre")

    def _brief(self) -> None:
        info = self._flow.info
        sides = (f"{info.title_of(side)}: {info.aim_of(side)}." for side in info.roster.sides)
        self.window.open(Dialog(self.window, "Briefing", [unwrapped(info.scenario.briefing), *sides]))

    def _save(self) -> None:
        self._flow.autosaver.save()
        self.window.close()

    def _leave(self) -> None:
        window, line = self.window, "It is saved as it stands. Continue or Load will bring you back."
        window.open(
            Dialog(
                window,
                "Leave the game?",
                [line],
                [DialogAnswer("Leave", window.go_home), DialogAnswer("Stay")],
            )
        )
