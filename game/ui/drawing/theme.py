"""Fonts and sizes at the player's scale."""

import pygame

from game.ui.drawing.text.font import Font

SMALLEST = 1280, 640
"""Every screen fits this at scale 1. A taskbar and a title bar leave it of a 1280 × 720 desktop."""


def largest_scale(window: tuple[int, int]) -> float:
    """At which every screen still fits, in twentieths."""
    return max(0.5, int(20 * min(window[0] / SMALLEST[0], window[1] / SMALLEST[1])) / 20)


def scale_for(window: tuple[int, int]) -> float:
    """The scale that suits a window: 1 at 1280×720, 1¼ at 1920×1080 and 2½ at 4K."""
    most = largest_scale(window)
    return min(most, max(1, int(4 * most / 1.2 + 0.25) / 4))


class Theme:
    """Sizes are given as they are at scale 1. Make a new theme when the scale changes."""

    def __init__(self, scale: float = 1, *, waits_for_fonts: bool = True) -> None:
        pygame.font.init()
        self.scale, self._waits = scale, waits_for_fonts
        self._fonts: dict[tuple[int, bool], Font] = {}

    def px(self, size: float) -> int:
        return max(1, round(size * self.scale))

    def font(self, size: float = 14, bold: bool = False) -> Font:
        key = self.px(size), bold
        if key not in self._fonts:
            self._fonts[key] = Font(*key, self._waits)
        return self._fonts[key]
