"""Draws text that needs several fonts. Each run of one font, script and direction is shaped by itself."""

import zlib
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

import pygame
import regex
from fontTools.unicodedata import script, script_name
from pygame import Surface

from game.core.letters import letters
from game.ui.drawing.colours import Colour
from game.ui.drawing.images import blank
from game.ui.drawing.text import order
from game.ui.drawing.text.installed import EMOJI, installed
from game.ui.drawing.text.main_font import MainFont

_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cc}]")
_EMOJI = regex.compile(r"\p{Emoji_Presentation}|\ufe0f")
_ANY_SCRIPT = "Zyyy"
_SHARING_A_FONT = {"Hira": "Hani", "Kana": "Hani"}


class TextRun(NamedTuple):
    text: str
    source: pygame.Font | None
    """None if no font has it."""
    script: str
    right_to_left: bool


def draw(font: MainFont, text: str, colour: Colour, wrap: int) -> Surface:
    """If it wraps, a right-to-left paragraph is set against the right edge."""
    if not _UNSEEN.sub("", text):
        return _placeholder(font, text, colour)
    lines: list[tuple[Surface, bool]] = []
    for paragraph in text.split("\n"):
        right_to_left = order.reads_right_to_left(paragraph)
        parts = _wrapped(font, paragraph, wrap) if wrap else [paragraph]
        lines += [(_line(font, part, colour, right_to_left), right_to_left) for part in parts]
    if len(lines) == 1:
        return lines[0][0]
    image, top = (
        blank((wrap or max(line.width for line, _ in lines), sum(line.height for line, _ in lines))),
        0,
    )
    for line, right_to_left in lines:
        image.blit(line, ((image.width - line.width) * right_to_left, top))
        top += line.height
    return image


def width(font: MainFont, text: str) -> int:
    return sum(_shaped(font, run)[0].width for run in runs(font, text, order.reads_right_to_left(text)))


def runs(font: MainFont, line: str, right_to_left: bool) -> list[TextRun]:
    """From left to right."""
    parts, last_script = letters(line), _ANY_SCRIPT
    styles: list[tuple[pygame.Font | None, str]] = []
    for letter in parts:
        seen, own_script = _UNSEEN.sub("", letter), script(letter[0])
        if not seen or (font.has(seen) and "\ufe0f" not in letter):
            styles.append((font.shaper, _ANY_SCRIPT))
        elif _EMOJI.search(letter):
            styles.append((installed().find(seen[0], EMOJI, wait=font.waits), _ANY_SCRIPT))
        elif seen.isspace():
            styles.append((font.shaper, _ANY_SCRIPT))
        else:
            # Punctuation goes with the letters before it.
            if own_script not in (_ANY_SCRIPT, "Zinh"):
                last_script = _SHARING_A_FONT.get(own_script, own_script)
            styles.append((installed().find(seen, script_name(last_script), wait=font.waits), last_script))
    found = []
    styled = zip(order.levels(parts, right_to_left), styles, parts, strict=True)
    for (level, (source, its_script)), group in groupby(styled, lambda one: one[:2]):
        text = "".join(letter for _, _, letter in group)
        found.append((level, TextRun(text, source, its_script, level % 2 == 1)))
    return [run for _, run in order.left_to_right(found)]


def _wrapped(font: MainFont, paragraph: str, wrap: int) -> list[str]:
    lines, used, width_of = [""], 0, partial(width, font)
    for word in order.words(paragraph):
        needed = width(font, word.rstrip())
        # Words can be narrower together than apart, as when they share a placeholder.
        if used and used + needed > wrap and (used := width(font, lines[-1])) + needed > wrap:
            lines, used = [*lines, ""], 0
        while (
            needed > wrap and (head := font.most_that_fits(word, wrap, width_of) or letters(word)[0]) != word
        ):
            lines[-1:], word = [head, ""], word[len(head) :]
        lines[-1] += word
        used += width(font, word)
    return [line.rstrip() for line in lines]


def _line(font: MainFont, line: str, colour: Colour, right_to_left: bool) -> Surface:
    """As tall as plain text, or as much more at both top and bottom as its tallest letters need."""
    pieces = [_shaped(font, run, colour) for run in runs(font, line, right_to_left)]
    height, spare = font.plain.get_height(), 0
    for image, top in pieces:
        if ink := image.get_bounding_rect(64):
            spare = max(spare, -(top + ink.top), top + ink.bottom - height)
    whole, left = blank((max(sum(image.width for image, _ in pieces), 1), height + 2 * spare)), 0
    for image, top in pieces:
        whole.blit(image, (left, spare + top))
        left += image.width
    return whole


@lru_cache(2048)
def _shaped(font: MainFont, run: TextRun, colour: Colour = (255, 255, 255)) -> tuple[Surface, int]:
    """Its image, and how far below the top of plain text that goes."""
    if not (source := run.source):
        return _placeholder(font, run.text, colour), 0
    # A font of pictures, as for emoji, has one height whatever its size.
    source.point_size = 2 * font.size
    doubled = source.get_height()
    source.point_size = font.size
    source.set_script(run.script)
    source.set_direction(pygame.DIRECTION_RTL if run.right_to_left else pygame.DIRECTION_LTR)
    text = regex.sub(r"\p{Zs}", " ", _UNSEEN.sub("", run.text)) if source is font.shaper else run.text
    if not source.size(text)[0]:
        return blank((0, 0)), 0
    image = source.render(text, True, colour)
    if source.get_height() == doubled:
        return pygame.transform.smoothscale_by(image, font.plain.get_height() / image.height), 0
    # The image grows upwards for a letter that is taller than its font says.
    tallest = max(glyph[3] if glyph else 0 for glyph in source.metrics(text))
    grown = min(max(tallest - source.get_ascent(), 0), image.height - source.get_height())
    return image, font.plain.get_ascent() - source.get_ascent() - grown


def _placeholder(font: MainFont, word: str, colour: Colour) -> Surface:
    """A box with a code in it, which is always the same for one word and seldom the same for two."""
    code = font.plain.render(f" {zlib.crc32(ascii(word).encode()) & 0xFFFF:04X} ", True, colour)
    line = max(1, font.size // 13)
    pygame.draw.rect(code, colour, code.get_rect().inflate(-2 * line, -line), line, 2 * line)
    return code
