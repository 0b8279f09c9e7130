"""The game's font at one size. What it has every letter of goes straight to pygame."""

import io
from bisect import bisect_right
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

import pygame
from pygame import Surface

from game.content.bundled import ASSETS
from game.core.letters import letters
from game.ui.drawing.images import cached_images
from game.ui.drawing.text.installed import has, installed

if TYPE_CHECKING:
    from game.ui.drawing.theme import Colour


class Font:
    def __init__(self, size: int, bold: bool, waits: bool) -> None:
        self.size, self._bold = size, bold
        self.waits = waits
        """Whether it stops to search the installed fonts, or draws a placeholder until one has been found."""
        self.plain = _inter(size, bold)

    @cached_property
    def shaper(self) -> pygame.Font:
        """Like `plain`, but its script and direction may be changed."""
        return _inter(self.size, self._bold)

    def has(self, text: str) -> bool:
        return text.isascii() or all(map(_inter_has, set(text)))

    def render(self, text: str, colour: "Colour", wrap: int = 0) -> Surface:
        """Wrapped to so many pixels, if any. Callers must not draw on it."""
        return _rendered(self, text, colour, wrap, 0 if text.isascii() else installed().fonts_found)

    def render_within(self, text: str, colour: "Colour", width: int) -> Surface:
        """As much as fits before an ellipsis."""
        return self.render(_with_ellipsis(self, text, width, installed().fonts_found), colour)

    def width(self, text: str) -> int:
        if self.has(text):
            return self.plain.size(text)[0]
        from game.ui.drawing.text import mixed

        return mixed.width(self, text)

    def most_that_fits(self, text: str, width: int) -> str:
        """Its start, up to the end of a letter."""
        parts = list(text) if self.has(text) else letters(text)
        counts = range(1, min(len(parts), width // 2) + 1)
        return "".join(parts[: bisect_right(counts, width, key=lambda end: self.width("".join(parts[:end])))])


def _inter(size: int, bold: bool) -> pygame.Font:
    return pygame.Font(io.BytesIO(_inter_file(bold)), size)


@cache
def _inter_file(bold: bool) -> bytes:
    """In memory, because each size would otherwise hold the file open."""
    return (ASSETS / "fonts" / ("Inter-SemiBold.otf" if bold else "Inter-Regular.otf")).read_bytes()


@cache
def _inter_has(character: str) -> bool:
    return character.isascii() or character == "\N{NO-BREAK SPACE}" or has(_inter(20, False), character)


@cached_images(24)
def _rendered(font: Font, text: str, colour: "Colour", wrap: int, fonts_found: int) -> Surface:
    """`fonts_found` is only a key, so that a placeholder is drawn anew once there may be a font for it."""
    if font.has(text):
        # Pygame refuses to draw text of no width.
        return font.plain.render(text if font.width(text) else " ", True, colour, None, wrap)
    from game.ui.drawing.text import mixed

    return mixed.draw(font, text, colour, wrap)


@lru_cache(1024)
def _with_ellipsis(font: Font, text: str, width: int, fonts_found: int) -> str:
    return font.most_that_fits(text, width - font.width("…")).rstrip() + "…"
