"""The shape that marks each side, for those who cannot tell the colours apart."""

import pygame
from pygame import Surface, Vector2

from game.ui.board.ground.layout import toward
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.drawing.colours import SPACE, SideStyle
from game.ui.drawing.images import blank, cached_images


def _star(*radii: float) -> list[Vector2]:
    return [toward(360 * point / len(radii)) * radius for point, radius in enumerate(radii)]


_ARM = [Vector2(-0.33, -0.33), Vector2(-0.33, -1), Vector2(0.33, -1)]
_OUTLINES = {
    "circle": _star(*[0.88] * 32),
    "triangle": [Vector2(0, -1), Vector2(1, 0.8), Vector2(-1, 0.8)],
    "square": [corner.rotate(45) for corner in _star(*[1.12] * 4)],
    "diamond": _star(1.1, 0.85, 1.1, 0.85),
    "cross": [corner.rotate(90 * arm) for arm in range(4) for corner in _ARM],
    "star": _star(*[1.1, 0.48] * 5),
    "hourglass": [
        Vector2(corner) * half for half in (1, -1) for corner in ((-0.9, -0.9), (0.9, -0.9), (0.2, 0))
    ],
    "bar": [Vector2(corner) for corner in ((-1, -0.4), (1, -0.4), (1, 0.4), (-1, 0.4))],
}


@cached_images(2)
def emblem(style: SideStyle, size: int) -> Surface:
    """Do not draw on it."""
    large = blank((4 * size, 4 * size))
    for colour, radius in ((SPACE, 2 * size), (style.colour, 1.55 * size)):
        corners = [corner * radius + large.get_rect().center for corner in _OUTLINES[style.emblem]]
        pygame.draw.polygon(large, colour, corners)
    return pygame.transform.smoothscale(large, (size, size))


def draw_emblem(gui: Gui, box: GuiBox, style: SideStyle, size: float) -> None:
    gui.image(box, emblem(style, gui.theme.px(size)))


def draw_side_title(gui: Gui, line: GuiBox, style: SideStyle, title: str) -> None:
    draw_emblem(gui, line.left(18, 8), style, 18)
    gui.text(line, title, style.ink, 18, True)
