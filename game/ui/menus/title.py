"""The first screen."""

from pathlib import Path

from game.content import inputs
from game.table.library import Library, has_games
from game.table.tutorial import Tutorial, tutorial_table
from game.ui.box import Box
from game.ui.display import open_display
from game.ui.kit import Action, Kit
from game.ui.loading import open_save
from game.ui.menus.options import Options
from game.ui.menus.picker import Picker
from game.ui.menus.saved import SavedGames
from game.ui.menus.sky import draw_fleet, draw_stars
from game.ui.play.match import begin
from game.ui.pursuit.picker import SectorPicker
from game.ui.screen import Screen
from game.ui.theme import ACCENT, MUTED, TEXT
from game.ui.widgets import button
from game.ui.window import Window

_LOOK_EVERY = 1
"""Seconds between looks in the folder of saves."""


class Title(Screen):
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
            self.window.open(Picker(self.window, path))

    def entries(self) -> dict[str, Action]:
        window = self.window
        resume: dict[str, Action] = {"Continue": self._continue} if self._has_games else {}
        return resume | {
            "New battle": lambda: window.open(Picker(window)),
            "Pursuit": lambda: window.open(SectorPicker(window)),
            "Tutorial": lambda: begin(window, tutorial_table(), tutorial=Tutorial()),
            "Load": lambda: window.open(SavedGames(window)),
            "Replays": lambda: window.open(SavedGames(window, finished=True)),
            "Settings": lambda: window.open(Options(window)),
            "Quit": window.quit,
        }

    def update(self, seconds: float) -> None:
        if self.window.kit.now >= self._look_at:
            self._has_games, self._look_at = has_games(), self.window.kit.now + _LOOK_EVERY

    def _continue(self) -> None:
        for game in Library().games[:1]:
            open_save(self.window, game.latest.path)

    def draw(self, kit: Kit) -> None:
        draw_stars(kit, kit.now)
        draw_fleet(kit)
        entries, whole = self.entries(), kit.whole
        box = Box(whole.width * 0.07, (whole.height - 150 - 50 * len(entries)) / 2, 560, 0)
        kit.text(box.top(76), "HYPERSPEED", TEXT, 66, True)
        kit.fill(box.top(3, 12).left(72), ACCENT)
        kit.text(box.top(24, 36), "Fight. Charge. Plot. Drift. Jump.", MUTED, 19)
        for place, (label, action) in enumerate(entries.items()):
            cell = box.top(42, 8).left(250)
            button(kit, cell, label, action, primary=not place, hotkey="confirm" * (not place), size=15)


def open_window() -> Window:
    """At the title screen."""
    inputs.stop_protecting()
    open_display()
    window = Window()
    window.open(Title(window))
    return window


def is_save(path: Path) -> bool:
    return ".json" in (suffix.lower() for suffix in path.suffixes[-2:]) and path.suffix.lower() != ".toml"
