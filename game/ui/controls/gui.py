"""One frame's drawing: plates, text, and a list of the hotspots that respond to the mouse.

Text is only ever rendered as text, so no name can act as markup.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Literal, NamedTuple, TypeAlias

import pygame
from pygame import Rect, Surface, Vector2

from game.ui.controls.box import GuiBox
from game.ui.drawing.colours import TEXT, Colour
from game.ui.drawing.images import blank, cached_images
from game.ui.drawing.theme import SMALLEST, Theme

Action: TypeAlias = Callable[[], object]
Align: TypeAlias = Literal["left", "centre", "right"]


def unwrapped(prose: str) -> str:
    """Joins the lines of each paragraph. An empty line separates paragraphs."""
    return "\n".join(part.replace("\n", " ") for part in prose.split("\n\n"))


class Hotspot(NamedTuple):
    """A part of the screen that responds to the mouse. Where several overlap, the last one drawn does."""

    name: str
    rect: Rect
    click: Action | None = None
    tip: str = ""
    drag: Callable[[Vector2], object] | None = None
    """Gets each movement, in pixels. With no `click`, it is also called as the button goes down."""
    drop: Action | None = None
    wheel: Callable[[float], object] | None = None
    right_click: Action | None = None
    repeats: bool = False
    """Whether holding the button down clicks again and again."""


class Gui:
    def __init__(self, surface: Surface, theme: Theme) -> None:
        self.surface, self.theme = surface, theme
        self.mouse = Vector2(-1, -1)
        self.now = 0.0
        self.keys: Mapping[str, str] = {}
        """The key that each hotkey is bound to."""
        self.hotspots: list[Hotspot] = []
        self.hotkeys: dict[str, Action] = {}
        self.tips: list[tuple[Rect, str]] = []
        self.shortened: list[str] = []
        """The texts that did not fit in this frame."""
        self._hovered: Rect | None = None

    def begin(self) -> None:
        under = self.hotspot_at(self.mouse)
        self._hovered = under and under.rect
        self.hotspots, self.hotkeys, self.tips, self.shortened = [], {}, [], []

    @property
    def whole(self) -> GuiBox:
        """The window's box. It is never under `SMALLEST`, so a smaller window cuts the screen off."""
        width, height = Vector2(self.surface.size) / self.theme.scale
        return GuiBox(0, 0, max(width, SMALLEST[0]), max(height, SMALLEST[1]))

    def rect(self, box: GuiBox) -> Rect:
        scale = self.theme.scale
        left, top = round(box.x * scale), round(box.y * scale)
        right, bottom = round((box.x + box.width) * scale), round((box.y + box.height) * scale)
        return Rect(left, top, max(right - left, 0), max(bottom - top, 0))

    def add(self, spot: Hotspot) -> bool:
        """Returns whether the mouse is on it."""
        rect = spot.rect.clip(self.surface.get_clip())
        if rect:
            self.hotspots.append(spot._replace(rect=rect))
        return rect == self._hovered

    def clickable(self, name: str, box: GuiBox, click: Action | None = None, tip: str = "") -> bool:
        """Adds a plain hotspot. Returns whether the mouse is on it."""
        return self.add(Hotspot(name, self.rect(box), click, tip))

    def hotspot_at(self, pixel: Vector2) -> Hotspot | None:
        return next((spot for spot in reversed(self.hotspots) if spot.rect.collidepoint(pixel)), None)

    def shows(self, box: GuiBox) -> bool:
        return self.surface.get_clip().colliderect(self.rect(box))

    def tip(self, box: GuiBox, text: str) -> None:
        self.tips.append((self.rect(box).clip(self.surface.get_clip()), text))

    @contextmanager
    def within(self, box: GuiBox) -> Iterator[None]:
        clip = self.surface.get_clip()
        self.surface.set_clip(clip.clip(self.rect(box)))
        try:
            yield
        finally:
            self.surface.set_clip(clip)

    def fill(self, box: GuiBox, colour: Colour) -> None:
        self.surface.fill(colour, self.rect(box))

    def plate(self, box: GuiBox, colour: Colour, edge: Colour | None = None, radius: float = 5) -> None:
        """A filled box with smooth, round corners."""
        rect, corner = self.rect(box), self.theme.px(radius)
        if rect:
            self.surface.blit(_plate(rect.size, colour, edge or colour, corner, self.theme.px(1)), rect)

    def image(self, box: GuiBox, image: Surface) -> None:
        self.surface.blit(image, image.get_rect(center=self.rect(box).center))

    def text(
        self,
        box: GuiBox,
        text: str,
        colour: Colour = TEXT,
        size: float = 13,
        bold: bool = False,
        align: Align = "left",
    ) -> None:
        """One line. If it does not fit, it ends in an ellipsis and the whole of it is a tooltip."""
        rect, font = self.rect(box), self.theme.font(size, bold)
        line = font.render(text, colour)
        if line.width > rect.width:
            line = font.render_within(text, colour, rect.width)
            self.shortened.append(text)
            self.tip(box, text)
        spare = rect.width - line.width
        left = rect.x + (0 if align == "left" else spare if align == "right" else spare // 2)
        self.surface.blit(line, (left, rect.centery - line.height // 2))

    def width_of(self, text: str, size: float = 13, bold: bool = False) -> float:
        return (self.theme.font(size, bold).render(text, TEXT).width + 1) / self.theme.scale

    def height_of(self, text: str, width: float, size: float = 13, colour: Colour = TEXT) -> float:
        """A paragraph's height. Pass its colour, so that drawing it reuses the image."""
        return self._wrapped(text, width, colour, size, False).height / self.theme.scale

    def paragraph(
        self,
        box: GuiBox,
        text: str,
        colour: Colour = TEXT,
        size: float = 13,
        bold: bool = False,
        gap: float = 6,
    ) -> GuiBox:
        """Wrapped, and cut off the top of `box`. Returns the part that it took."""
        words = self._wrapped(text, box.width, colour, size, bold)
        taken = box.top(words.height / self.theme.scale, gap)
        self.surface.blit(words, self.rect(taken))
        return taken

    def _wrapped(self, text: str, width: float, colour: Colour, size: float, bold: bool) -> Surface:
        return self.theme.font(size, bold).render(text, colour, max(self.theme.px(width), 20))


@cached_images(32)
def _plate(size: tuple[int, int], colour: Colour, edge: Colour, radius: int, line: int) -> Surface:
    radius = max(1, min(radius, min(size) // 2))
    large = blank((8 * radius, 8 * radius))
    large.fill((*edge, 0))
    pygame.draw.circle(large, edge, large.get_rect().center, 4 * radius)
    pygame.draw.circle(large, colour, large.get_rect().center, 4 * (radius - line))
    disc, plate = pygame.transform.smoothscale(large, (2 * radius, 2 * radius)), blank(size)
    plate.fill(edge)
    plate.fill(colour, plate.get_rect().inflate(-2 * line, -2 * line))
    for right in (0, 1):
        for low in (0, 1):
            corner = Rect(right * (size[0] - radius), low * (size[1] - radius), radius, radius)
            plate.fill((0, 0, 0, 0), corner)
            plate.blit(disc, corner, (right * radius, low * radius, radius, radius))
    return plate
