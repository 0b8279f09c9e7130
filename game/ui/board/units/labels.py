"""Names and captions, placed so that none covers another or a ship."""

from collections.abc import Collection, Iterable

import pygame
from pygame import Rect, Surface
from pygame.typing import Point

from game.core.letters import shortened
from game.ui.board.emblems import emblem
from game.ui.board.ground.layout import toward
from game.ui.board.units.motion import UnitToken
from game.ui.drawing.colours import LINE, MUTED, SPACE, WHITE, Colour, SideStyle, health_colour
from game.ui.drawing.images import blank, cached_images
from game.ui.drawing.theme import Theme

_LONGEST = 22
_NAMED_FROM = {False: 21, True: 44}
"""How long a ship, and a craft, must be on the screen to get a name."""
_BAR_STEPS = 24
_MOST_NAMES = 48
"""Only this many of the largest units in view are offered a name."""


def plate(
    theme: Theme,
    text: str,
    colour: Colour,
    size: int,
    style: SideStyle | None = None,
    health: float | None = None,
) -> Surface:
    """A line of text on a dark tab, with a side's emblem before it and a bar under it."""
    return _plate(theme, theme.font(size, bold=True).render(text, colour), size, style, health)


@cached_images(12)
def _plate(theme: Theme, words: Surface, size: int, style: SideStyle | None, health: float | None) -> Surface:
    bar = 0 if health is None else theme.px(2)
    pad, mark = theme.px(4), theme.px(size - 1)
    left = pad + mark + pad // 2 if style else pad
    tab = blank((left + words.width + pad, words.height + 2 * bar + theme.px(1)))
    pygame.draw.rect(tab, (*SPACE, 185), tab.get_rect(), border_radius=pad)
    tab.blit(words, (left, 0))
    if style:
        tab.blit(emblem(style, mark), (pad - 1, (words.height - mark + 1) // 2))
    if health is not None:
        tab.fill(LINE, (pad, words.height, tab.width - 2 * pad, bar))
        tab.fill(health_colour(health), (pad, words.height, max(1, (tab.width - 2 * pad) * health), bar))
    return tab


class Labels:
    """One frame's labels. Those that are placed first get the room."""

    def __init__(self, theme: Theme, rect: Rect, tokens: Iterable[UnitToken]) -> None:
        self._theme = theme
        self._rect = rect
        self._unnamed = {token.name: token for token in tokens}
        large = theme.px(_NAMED_FROM[True] * 0.7)
        self._hulls = [
            _hull(one) for one in self._unnamed.values() if not one.look.craft or one.length > large
        ]
        self._taken: list[Rect] = []
        self._emblems: list[tuple[Surface, Rect]] = []
        self._leaders: list[tuple[UnitToken, Rect]] = []
        self.tabs: list[tuple[Surface, Rect]] = []

    def caption(self, text: str, colour: Colour, places: Iterable[Point], size: int = 12) -> None:
        """Centred on the first of these places that is free, if any is."""
        tab = plate(self._theme, text, colour, size)
        self._place(tab, (tab.get_rect(center=place) for place in places), self._hulls)

    def name(self, names: Collection[str]) -> None:
        """Labels these units at any zoom, even if that covers a ship."""
        for name in names:
            if token := self._unnamed.pop(name, None):
                tab = self._tab(token, WHITE)
                boxes = list(_beside(token, tab, token.length * 0.55 + self._theme.px(4)))
                if not self._place(tab, boxes, self._hulls):
                    self._place(tab, (box.clamp(self._rect) for box in boxes), [])

    def name_others(self, wanted: bool) -> None:
        """A unit that gets no name still gets its side's emblem."""
        px = self._theme.px
        named_from = {craft: px(length) for craft, length in _NAMED_FROM.items()}
        least, most = px(7), px(12)
        for rank, token in enumerate(self._unnamed.values()):
            if wanted and rank < _MOST_NAMES and token.length >= named_from[token.look.craft]:
                tab = self._tab(token, token.style.ink)
                if self._place(tab, _beside(token, tab), self._hulls):
                    self._leaders.append((token, self.tabs[-1][1]))
                    continue
            mark = emblem(token.style, min(most, max(least, int(token.length / 4))))
            corner = token.at + toward(token.angle + 125) * (token.length * 0.45)
            self._emblems.append((mark, mark.get_rect(center=corner)))

    def draw(self, surface: Surface) -> None:
        for token, box in self._leaders:
            # In a crowd, a tick says whose name it is.
            if len(box.inflate(token.length, token.length).collidelistall(self._hulls)) > 1:
                edge = Rect(token.at, (0, 0)).clamp(box).topleft
                tip = token.at.move_towards(edge, token.length * 0.3)
                pygame.draw.line(surface, token.style.ink, edge, tip, self._theme.px(1))
        surface.fblits(self._emblems + self.tabs)

    def _tab(self, token: UnitToken, colour: Colour) -> Surface:
        text = shortened(token.name, _LONGEST)
        size = 11 if token.length < self._theme.px(48) else 13
        if token.sheet.hidden:
            return plate(self._theme, f"{text} ?", MUTED, size, token.style)
        health = token.look.health(token.sheet)
        bar = health and int(health * _BAR_STEPS) / _BAR_STEPS
        return plate(self._theme, text, colour, size, token.style, bar)

    def _place(self, tab: Surface, boxes: Iterable[Rect], hulls: list[Rect]) -> bool:
        for box in boxes:
            if self._rect.contains(box) and box.collidelist(self._taken) < 0 and box.collidelist(hulls) < 0:
                self._taken.append(box.inflate(2, 2))
                self.tabs.append((tab, box))
                return True
        return False


def _hull(token: UnitToken) -> Rect:
    x, y = toward(token.angle)
    width, height = token.length * (0.55 + 0.3 * abs(x)), token.length * (0.55 + 0.3 * abs(y))
    return Rect(token.at.x - width / 2, token.at.y - height / 2, width, height)


def _beside(token: UnitToken, tab: Surface, clear: float = 0) -> Iterable[Rect]:
    """Places round a unit, best first, that are clear of its hull and its drive."""
    if (drive := token.sheet.secrets) and (drive.charge or drive.plot_length):
        clear = max(clear, token.length * (0.74 if drive.plot_length else 0.62))
    gap = token.length * 0.14 + 4
    hull = _hull(token).inflate(gap, gap).union(token.at - (clear, clear), (2 * clear, 2 * clear))
    for around in (hull, hull.inflate(token.length * 0.7, token.length * 0.7)):
        yield tab.get_rect(midtop=around.midbottom)
        yield tab.get_rect(midbottom=around.midtop)
        yield tab.get_rect(midleft=around.midright)
        yield tab.get_rect(midright=around.midleft)
