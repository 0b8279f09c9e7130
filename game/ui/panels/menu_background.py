"""What lies behind the menus."""

import math

import pygame
from pygame import Vector2

from game.ui.board.ground.layout import toward
from game.ui.board.light import draw_light
from game.ui.board.units.drawing import hull_with_flames
from game.ui.board.units.sprites import HullLook
from game.ui.controls.gui import Gui
from game.ui.drawing.images import blit_centred, fill_with_stars
from game.ui.drawing.theme import DRIVE, SIDE_STYLES

_HEADING = 60
_FLEET = (
    ("freighter", 0.50, 0.30, 84), ("liner", 0.60, 0.17, 96), ("freighter", 0.50, 0.86, 110),
    ("escort", 0.88, 0.70, 150), ("interceptor", 0.80, 0.86, 56), ("interceptor", 0.745, 0.92, 56),
    ("fleet-carrier", 0.67, 0.56, 340),
)  # fmt: skip
"""Each ship's silhouette, its place as shares of the window, and its length."""


def draw_stars(gui: Gui, now: float) -> None:
    fill_with_stars(gui.surface, gui.surface.get_rect(), toward(_HEADING) * now * 9)


def draw_fleet(gui: Gui) -> None:
    """Making for a jump point."""
    size, px = Vector2(gui.surface.size), gui.theme.px
    gate = size.elementwise() * Vector2(0.89, 0.2)
    draw_light(gui.surface, "glow", DRIVE, gate, px(240), 0.7)
    draw_light(gui.surface, "flare", DRIVE, gate, px(110))
    for ring in range(3):
        grown = (gui.now * 0.12 + ring / 3) % 1
        draw_light(gui.surface, "ring", DRIVE, gate, px(30 + 90 * grown), 0.5 * math.sin(grown * math.pi))
    for number, (silhouette, across, down, length) in enumerate(_FLEET):
        sway = toward(_HEADING) * math.sin(gui.now * 0.5 + number * 2) * px(7)
        ship = hull_with_flames(px(length), silhouette, SIDE_STYLES[0].colour, HullLook.WHOLE, _HEADING, 2)
        blit_centred(
            gui.surface, ship, size.elementwise() * Vector2(across, down) + sway, pygame.BLEND_PREMULTIPLIED
        )
