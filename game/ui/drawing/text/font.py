"""Draws any text at one size. Text that the game's own font can show goes straight to pygame."""

from functools import lru_cache

from pygame import Surface

from game.ui.drawing.colours import Colour
from game.ui.drawing.images import cached_images
from game.ui.drawing.text.installed import installed
from game.ui.drawing.text.main_font import MainFont


class Font(MainFont):
    def render(self, text: str, colour: Colour, wrap: int = 0) -> Surface:
        """Wrapped to so many pixels, if any. Callers must not draw on it."""
        return _rendered(self, text, colour, wrap, 0 if text.isascii() else installed().fonts_found)

    def render_within(self, text: str, colour: Colour, width: int) -> Surface:
        """As much as fits before an ellipsis."""
        return self.render(_with_ellipsis(self, text, width, installed().fonts_found), colour)

    def width(self, text: str) -> int:
        if self.has(text):
            return self.plain.size(text)[0]
        from game.ui.drawing.text import mixed

        return mixed.width(self, text)


@cached_images(24)
def _rendered(font: Font, text: str, colour: Colour, wrap: int, fonts_found: int) -> Surface:
    """`fonts_found` is only a key, so that a placeholder is drawn anew once there may be a font for it."""
    if font.has(text):
        # Pygame refuses to draw text of no width.
        return font.plain.render(text if font.width(text) else " ", True, colour, None, wrap)
    from game.ui.drawing.text import mixed

    return mixed.draw(font, text, colour, wrap)


@lru_cache(1024)
def _with_ellipsis(font: Font, text: str, width: int, fonts_found: int) -> str:
    return font.most_that_fits(text, width - font.width("…"), font.width).rstrip() + "…"
