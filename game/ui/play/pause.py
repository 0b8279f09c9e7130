"""The menu during a game."""

from typing import TYPE_CHECKING

from game.ui.kit import Kit, flowed
from game.ui.menus.options import Options
from game.ui.screen import Answer, Dialog, Screen
from game.ui.theme import MUTED, TEXT
from game.ui.widgets import button, card

if TYPE_CHECKING:
    from game.ui.play.match import Match

HELP = (
    "Select your units in the list or on the board. Shift adds to them, Shift and a drag takes a box, "
    "and a right click clears it.",
    "Click an empty hex for a waypoint. Click an enemy to see its sheet and what your guns could do to it.",
    "Drag to move the board, and use the wheel to zoom. Rest the mouse on any control to read what it does.",
    "Speed and power are set as each turn opens. Every order lasts until you change it.",
    "To jump, a ship needs a charged and spun-up drive, a finished plot and a hex clear of gravity. "
    "Fleet jump arranges all of that, and the jump board says what is still in the way.",
)


class Pause(Screen):
    modal = True

    def __init__(self, match: "Match") -> None:
        super().__init__(match.window)
        self._match = match

    def draw(self, kit: Kit) -> None:
        window, scene = self.window, self._match.scene
        entries = {
            "Briefing": self._brief,
            "How to play": lambda: window.open(Dialog(window, "How to play", HELP)),
            "Save": self._save,
            "Settings": lambda: window.open(Options(window)),
            "Leave the game": self._leave,
            "Quit": window.quit,
        }
        box = card(kit, kit.whole.centred(340, 168 + 44 * len(entries)), margin=24)
        kit.text(box.top(30, 14), scene.scenario.title, TEXT, 20, True, "centre")
        button(kit, box.top(38, 6), "Back to the game", window.close, primary=True, hotkey="back")
        for label, action in entries.items():
            button(kit, box.top(38, 6), label, action)
        box.top(8)
        kit.text(box.top(18), "The game is autosaved, with your draft.", MUTED, 12, align="centre")

    def _brief(self) -> None:
        scene = self._match.scene
        sides = (f"{scene.title_of(side)}: {scene.aim_of(side)}." for side in scene.roster.sides)
        self.window.open(Dialog(self.window, "Briefing", [flowed(scene.scenario.briefing), *sides]))

    def _save(self) -> None:
        self._match.autosaver.save()
        self.window.close()

    def _leave(self) -> None:
        window, line = self.window, "It is saved as it stands. Continue or Load will bring you back."
        window.open(
            Dialog(window, "Leave the game?", [line], [Answer("Leave", window.go_home), Answer("Stay")])
        )
