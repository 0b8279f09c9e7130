"""The menu during a game."""

from functools import partial

from game.ui.app.screen import Screen
from game.ui.app.settings_screen import SettingsScreen
from game.ui.app.window import Window
from game.ui.controls.gui import Action, Gui, unwrapped
from game.ui.controls.widgets import button, card
from game.ui.drawing.colours import MUTED, TEXT
from game.ui.panels.scenario_info import ScenarioInfo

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

    def __init__(self, window: Window, info: ScenarioInfo, save: Action) -> None:
        self.window, self._info, self._save_game = window, info, save

    def draw(self, gui: Gui) -> None:
        window, info = self.window, self._info
        entries: dict[str, Action] = {
            "Briefing": self._brief,
            "How to play": partial(window.ask, "How to play", HELP),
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
        info = self._info
        sides = (f"{info.title_of(side)}: {info.objective_of(side)}." for side in info.roster.sides)
        self.window.ask("Briefing", [unwrapped(info.scenario.briefing), *sides])

    def _save(self) -> None:
        self._save_game()
        self.window.close()

    def _leave(self) -> None:
        line = "It is saved as it stands. Continue or Load will bring you back."
        self.window.ask("Leave the game?", [line], {"Leave": self.window.go_home, "Stay": None})
