"""The game's own font, Inter."""

import io
from bisect import bisect_right
from collections.abc import Callable
from functools import cache, cached_property

import pygame

from game.content.bundled import ASSETS
from game.core.letters import letters
from game.ui.drawing.text.installed import has


class MainFont:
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

    def most_that_fits(self, text: str, width: int, width_of: Callable[[str], int]) -> str:
        """The start of the text, up to the end of a letter."""
        parts = list(text) if self.has(text) else letters(text)
        counts = range(1, min(len(parts), width // 2) + 1)
        return "".join(parts[: bisect_right(counts, width, key=lambda end: width_of("".join(parts[:end])))])


def _inter(size: int, bold: bool) -> pygame.Font:
    return pygame.Font(io.BytesIO(_inter_file(bold)), size)


@cache
def _inter_file(bold: bool) -> bytes:
    """In memory, because each size would otherwise hold the file open."""
    return (ASSETS / "fonts" / ("Inter-SemiBold.otf" if bold else "Inter-Regular.otf")).read_bytes()


@cache
def _inter_has(character: str) -> bool:
    return character.isascii() or character == "\N{NO-BREAK SPACE}" or has(_inter(20, False), character)
