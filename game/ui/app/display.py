"""The desktop's window: its size, and its pixels.

Desktops measure in points, and a high-density screen has more than one pixel to the point. The window's
size and the mouse's events are in points; the surface is in pixels.
"""

import os
from contextlib import suppress
from functools import cache

import pygame

from game.core.problems import BadInput
from game.ui.board.units.sprites import HullLook, sprite
from game.ui.drawing.colours import SIDE_STYLES

_UNSEEN = ("offscreen", "dummy")
_ROOMY = 1280, 720


@cache
def display() -> pygame.Window:
    return pygame.Window("Hyperspeed", resizable=True, hidden=True, allow_high_dpi=True)


def open_display(size: tuple[int, int] | None = None) -> None:
    """With no size, one that suits the desktop."""
    # Makes Windows measure in points, as macOS and Wayland do, where it would stretch a blurred picture.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    with suppress(pygame.error):
        pygame.display.init()
    asked_for = os.environ.get("SDL_VIDEODRIVER", "").lower()
    if not pygame.display.get_init() or pygame.display.get_driver() in set(_UNSEEN) - {asked_for}:
        raise BadInput(
            "There is no display for a window. `hyperspeed run SCENARIO` plays a battle as a log instead."
        )
    display().set_icon(sprite("fleet-carrier", SIDE_STYLES[0].colour, HullLook.WHOLE, 64, 48))
    _show_windowed(size)


def _show_windowed(size: tuple[int, int] | None = None) -> None:
    width, height = (side * 4 // 5 for side in pygame.display.get_desktop_sizes()[0])
    window = display()
    window.set_windowed()
    window.size = size or (width, height)
    with suppress(pygame.error):  # Wayland places windows itself.
        window.position = pygame.WINDOWPOS_CENTERED
    window.show()
    if size is None and (width < _ROOMY[0] or height < _ROOMY[1]):
        # Only the desktop knows how much room its taskbar and the title bar leave.
        window.maximize()


def close_display() -> None:
    display().destroy()
    display.cache_clear()
    pygame.quit()


def set_fullscreen(wanted: bool) -> None:
    with suppress(pygame.error):
        if wanted:
            display().set_fullscreen(desktop=True)
        else:
            # Left to itself, a maximised window comes back unmaximised, and lower by its title bar.
            _show_windowed()


def pixels_per_point() -> float:
    return display().get_surface().width / display().size[0]
