"""A player's hands: drives a window through real input events, for tests, benchmarks and pictures."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pygame

from game.ui.app.display import open_display
from game.ui.app.screen import BusyScreen
from game.ui.app.window import Window
from game.ui.menus.title import TitleScreen
from game.ui.play.planning.screen import PlanningScreen
from game.ui.play.watching import WatchingScreen


@contextmanager
def unseen() -> Iterator[None]:
    """No window, no sound, and none of the user's own saves, settings or pictures."""
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(
            os.environ, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1"
        ),
        mock.patch("platformdirs.user_data_path", return_value=Path(folder)),
        mock.patch("platformdirs.user_config_path", return_value=Path(folder)),
        mock.patch("platformdirs.user_pictures_path", return_value=Path(folder)),
    ):
        yield


class Hands:
    def __init__(self, size: tuple[int, int] = (1280, 720), seconds_a_frame: float = 0.1) -> None:
        open_display(size)
        pygame.event.clear()
        self.window, self.seconds_a_frame = Window(), seconds_a_frame
        self.inputs = 0
        """Clicks, drags and key presses so far."""
        self.window.open(TitleScreen(self.window))
        self.frame()

    @property
    def screen(self):
        return self.window.screens[-1]

    @property
    def flow(self):
        """What leads the open battle or campaign from screen to screen."""
        return self.window.autosaver.game

    @property
    def playing(self) -> bool:
        """Whether a battle is being watched, and will go on with no input."""
        if not isinstance(screen := self.screen, WatchingScreen):
            return False
        moving = screen.running or screen.thinking or screen.shown.progress < 1
        return moving or bool(screen.game.waiting) or screen.game.battle.over

    @property
    def controls(self) -> list[str]:
        """Those that a click would work."""
        return [spot.name for spot in self.window.gui.hotspots if spot.click]

    def frame(self, seconds: float | None = None) -> None:
        self.window.frame(self.seconds_a_frame if seconds is None else seconds, pygame.event.get())
        if self.window.autosaver:
            self.window.autosaver.wait()

    def post(self, kind: int, **fields) -> None:
        pygame.event.post(pygame.Event(kind, fields))

    def settle(self) -> None:
        """Waits until the screen takes input, and has worked out all that it shows."""
        self.frame()
        while self.window.screens and (isinstance(self.screen, BusyScreen) or self.window.ignoring_presses):
            self.frame(max(self.screen.ignores_presses_for, self.seconds_a_frame))
        if self.window.screens and isinstance(self.screen, PlanningScreen):
            self.screen.planning.preview.finish()
            self.frame()

    def watch(self) -> None:
        """Until play stops, or the screen changes."""
        while self.playing:
            self.frame()
        self.settle()

    def where(self, name: str) -> pygame.Rect:
        found = [spot.rect for spot in self.window.gui.hotspots if spot.name == name]
        if not found:
            raise LookupError(f"{type(self.screen).__name__} has no '{name}' among {self.controls}")
        return found[-1]

    def point(self, pixel) -> None:
        self.post(pygame.MOUSEMOTION, pos=tuple(map(round, pixel)))

    def tap(self, pixel, button: int = pygame.BUTTON_LEFT) -> None:
        """A click, with no waiting before or after."""
        self.inputs += 1
        self.point(pixel)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.post(kind, pos=tuple(map(round, pixel)), button=button)

    def click(self, *names: str) -> None:
        for name in names:
            if self.window.ignoring_presses:
                self.settle()
            self.tap(self.where(name).center)
            self.settle()

    def hex_at(self, place: tuple[int, int]) -> pygame.Vector2:
        pane = self.screen.viewer.pane
        return pane.camera.hex_to_screen(pane.rect, place)

    def click_hex(self, place: tuple[int, int]) -> None:
        self.tap(self.hex_at(place))
        self.settle()

    def drag(self, start, end) -> None:
        self.inputs += 1
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT)
        self.point(end)
        self.post(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT)
        self.settle()

    def type(self, text: str) -> None:
        self.post(pygame.TEXTINPUT, text=text)
        self.settle()

    def press(self, key: int, scancode: int = 0) -> None:
        self.inputs += 1
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            self.post(kind, key=key, scancode=scancode)
        self.settle()
