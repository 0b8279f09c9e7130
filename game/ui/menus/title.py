"""The first screen."""

import math
from pathlib import Path

import pygame
from pygame import Vector2

from game.content import inputs
from game.hotseat.saves.library import SaveLibrary, has_games
from game.hotseat.tutorial import Tutorial, tutorial_game
from game.ui.app.display import open_display
from game.ui.app.screen import Screen
from game.ui.app.settings_screen import SettingsScreen
from game.ui.app.window import Window
from game.ui.board.ground.layout import toward
from game.ui.board.light import draw_light
from game.ui.board.units.drawing import hull_with_flames
from game.ui.board.units.sprites import HullLook
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import button
from game.ui.drawing.colours import ACCENT, DRIVE, MUTED, SIDE_STYLES, TEXT
from game.ui.drawing.images import blit_centred
from game.ui.menus.load_screen import LoadScreen
from game.ui.menus.loading import open_save
from game.ui.menus.scenario_picker import ScenarioPicker
from game.ui.menus.sector_picker import SectorPicker
from game.ui.navigation import play_battle
from game.ui.panels.pages import HEADING, draw_stars

_FLEET = (
    ("freighter", 0.50, 0.30, 84), ("liner", 0.60, 0.17, 96), ("freighter", 0.50, 0.86, 110),
    ("escort", 0.88, 0.70, 150), ("interceptor", 0.80, 0.86, 56), ("interceptor", 0.745, 0.92, 56),
    ("fleet-carrier", 0.67, 0.56, 340),
)  # fmt: skip
"""Each ship's silhouette, its place as shares of the window, and its length."""
_LOOK_EVERY = 1
"""Seconds between looks in the folder of saves."""


class TitleScreen(Screen):
    def __init__(self, window: Window) -> None:
        self.window = window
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
        _draw_fleet(gui)
        entries, whole = self.entries(), gui.whole
        box = GuiBox(whole.width * 0.07, (whole.height - 150 - 50 * len(entries)) / 2, 560, 0)
        gui.text(box.top(76), "HYPERSPEED", TEXT, 66, True)
        gui.fill(box.top(3, 12).left(72), ACCENT)
        gui.text(box.top(24, 36), "Fight. Charge. Plot. Drift. Jump.", MUTED, 19)
        for place, (label, action) in enumerate(entries.items()):
            cell = box.top(42, 8).left(250)
            button(gui, cell, label, action, primary=not place, hotkey="confirm" * (not place), size=15)


def _draw_fleet(gui: Gui) -> None:
    """Making for a jump point."""
    size, px = Vector2(gui.surface.size), gui.theme.px
    gate = size.elementwise() * Vector2(0.89, 0.2)
    draw_light(gui.surface, "glow", DRIVE, gate, px(240), 0.7)
    draw_light(gui.surface, "flare", DRIVE, gate, px(110))
    for ring in range(3):
        grown = (gui.now * 0.12 + ring / 3) % 1
        draw_light(gui.surface, "ring", DRIVE, gate, px(30 + 90 * grown), 0.5 * math.sin(grown * math.pi))
    for number, (silhouette, across, down, length) in enumerate(_FLEET):
        sway = toward(HEADING) * math.sin(gui.now * 0.5 + number * 2) * px(7)
        ship = hull_with_flames(px(length), silhouette, SIDE_STYLES[0].colour, HullLook.WHOLE, HEADING, 2)
        blit_centred(
            gui.surface, ship, size.elementwise() * Vector2(across, down) + sway, pygame.BLEND_PREMULTIPLIED
        )


def open_window() -> Window:
    """At the title screen."""
    inputs.stop_protecting()
    open_display()
    window = Window()
    window.open(TitleScreen(window))
    return window


def is_save(path: Path) -> bool:
    return ".json" in (suffix.lower() for suffix in path.suffixes[-2:]) and path.suffix.lower() != ".toml"
