"""The first screen."""

from pathlib import Path

from game.content import inputs
from game.hotseat.saves.library import SaveLibrary, has_games
from game.hotseat.tutorial import Tutorial, tutorial_game
from game.ui.app.display import open_display
from game.ui.app.screen import Screen
from game.ui.app.settings_screen import SettingsScreen
from game.ui.app.window import Window
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import button
from game.ui.drawing.theme import ACCENT, MUTED, TEXT
from game.ui.menus.load_screen import LoadScreen
from game.ui.menus.loading import open_save
from game.ui.menus.scenario_picker import ScenarioPicker
from game.ui.panels.menu_background import draw_fleet, draw_stars
from game.ui.play.flow import play_battle
from game.ui.pursuit.sector_picker import SectorPicker

_LOOK_EVERY = 1
"""Seconds between looks in the folder of saves."""


class TitleScreen(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._has_games = False
        self._look_at = 0.0
        window.on_file = self.open_file

    def open_file(self, path: Path) -> None:
        """A save, a sector or a scenario."""
        if is_save(path):
            open_save(self.window, path)
        elif path.suffix.lower() == ".tmx":
            self.window.open(SectorPicker(self.window, str(path)))
        else:
            self.window.open(ScenarioPicker(self.window, path))

    def entries(self) -> dict[str, Action]:
        window = self.window
        resume: dict[str, Action] = {"Continue": self._continue} if self._has_games else {}
        return resume | {
            "New battle": lambda: window.open(ScenarioPicker(window)),
            "Pursuit": lambda: window.open(SectorPicker(window)),
            "Tutorial": lambda: play_battle(window, tutorial_game(), tutorial=Tutorial()),
            "Load": lambda: window.open(LoadScreen(window)),
            "Replays": lambda: window.open(LoadScreen(window, finished=True)),
            "Settings": lambda: window.open(SettingsScreen(window)),
            "Quit": window.quit,
        }

    def update(self, seconds: float) -> None:
        if self.window.gui.now >= self._look_at:
            self._has_games, self._look_at = has_games(), self.window.gui.now + _LOOK_EVERY

    def _continue(self) -> None:
        for game in SaveLibrary().games[:1]:
            open_save(self.window, game.latest.path)

    def draw(self, gui: Gui) -> None:
        draw_stars(gui, gui.now)
        draw_fleet(gui)
        entries, whole = self.entries(), gui.whole
        box = GuiBox(whole.width * 0.07, (whole.height - 150 - 50 * len(entries)) / 2, 560, 0)
        gui.text(box.top(76), "HYPERSPEED", TEXT, 66, True)
        gui.fill(box.top(3, 12).left(72), ACCENT)
        gui.text(box.top(24, 36), "Fight. Charge. Plot. Drift. Jump.", MUTED, 19)
        for place, (label, action) in enumerate(entries.items()):
            cell = box.top(42, 8).left(250)
            button(gui, cell, label, action, primary=not place, hotkey="confirm" * (not place), size=15)


def open_window() -> Window:
    """At the title screen."""
    inputs.stop_protecting()
    open_display()
    window = Window()
    window.open(TitleScreen(window))
    return window


def is_save(path: Path) -> bool:
    return ".json" in (suffix.lower() for suffix in path.suffixes[-2:]) and path.suffix.lower() != ".toml"
