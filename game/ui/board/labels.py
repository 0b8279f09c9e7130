"""Names and captions, placed so that none covers another or a ship."""

from collections.abc import Collection, Iterable

import pygame
from pygame import Rect, Surface
from pygame.typing import Point

from game.ui.board.images import blank, kept
from game.ui.board.motion import Token
from game.ui.theme import DANGER, GOOD, LINE, MUTED, SPACE, WARNING, WHITE, Colour, Theme

_LONGEST = 22
_NAMED_FROM = {False: 21, True: 44}
"""How long a ship, and a craft, must be on the screen to get a name."""
_BAR_STEPS = 24


@kept(12)
def plate(theme: Theme, text: str, colour: Colour, size: int = 12, health: float | None = None) -> Surface:
    """A line of text on a dark tab, with a bar under it if the health is known."""
    words = theme.font(size, bold=True).render(text, True, colour)
    bar = 0 if health is None else theme.px(2)
    pad = theme.px(4)
    tab = blank((words.width + 2 * pad, words.height + 2 * bar + theme.px(1)))
    pygame.draw.rect(tab, (*SPACE, 185), tab.get_rect(), border_radius=pad)
    tab.blit(words, (pad, 0))
    if health is not None:
        shade = GOOD if health > 0.75 else WARNING if health > 0.5 else DANGER
        tab.fill(LINE, (pad, words.height, words.width, bar))
        tab.fill(shade, (pad, words.height, max(1, words.width * health), bar))
    return tab


class Labels:
    """One frame's labels. Whatever asks first gets the room."""

    def __init__(self, theme: Theme, rect: Rect, tokens: Iterable[Token]) -> None:
        self._theme = theme
        self._rect = rect
        self._tokens = list(tokens)
        self._hulls = [_box(token) for token in self._tokens if not token.actor.craft]
        self.placed: list[tuple[Surface, Rect]] = []
        self._taken: list[Rect] = []

    def caption(self, text: str, colour: Colour, places: Iterable[Point], size: int = 12) -> None:
        """Centred on the first of these places that is free, if any is."""
        tab = plate(self._theme, text, colour, size)
        self._place(tab, (tab.get_rect(center=place) for place in places), self._hulls)

    def name(self, names: Collection[str]) -> None:
        """These are named at any zoom, and over a ship if need be."""
        for token in self._tokens:
            if token.name in names:
                tab = self._tab(token, WHITE)
                if not self._place(tab, _beside(token, tab), self._hulls):
                    self._place(tab, (box.clamp(self._rect) for box in _beside(token, tab)), [])

    def name_others(self, than: Collection[str]) -> None:
        for token in self._tokens:
            if token.name not in than and token.length >= self._theme.px(_NAMED_FROM[token.actor.craft]):
                tab = self._tab(token, token.livery.ink)
                self._place(tab, _beside(token, tab), self._hulls)

    def _tab(self, token: Token, colour: Colour) -> Surface:
        text = token.name if len(token.name) <= _LONGEST else token.name[: _LONGEST - 1] + "…"
        size = 11 if token.length < self._theme.px(48) else 13
        if token.sheet.hidden:
            return plate(self._theme, f"{text} ?", MUTED, size)
        health = token.actor.health(token.sheet)
        return plate(self._theme, text, colour, size, health and round(health * _BAR_STEPS) / _BAR_STEPS)

    def _place(self, tab: Surface, boxes: Iterable[Rect], hulls: list[Rect]) -> bool:
        for box in boxes:
            if self._rect.contains(box) and box.collidelist(self._taken) < 0 and box.collidelist(hulls) < 0:
                self._taken.append(box.inflate(2, 2))
                self.placed.append((tab, box))
                return True
        return False


def _box(token: Token, share: float = 0.8) -> Rect:
    size = token.length * share
    return Rect(token.at.x - size / 2, token.at.y - size / 2, size, size)


def _beside(token: Token, tab: Surface) -> Iterable[Rect]:
    drive = token.sheet.secrets
    hull = _box(token, 1.55 if drive and drive.plot_length else 1.3 if drive and drive.charge else 1.1)
    yield tab.get_rect(midtop=hull.midbottom)
    yield tab.get_rect(midbottom=hull.midtop)
    yield tab.get_rect(midleft=hull.midright)
    yield tab.get_rect(midright=hull.midleft)
