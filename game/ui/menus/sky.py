"""What lies behind the menus."""

import math

import pygame
from pygame import Vector2

from game.ui.board.layout import toward
from game.ui.board.light import shine
from game.ui.board.ships import Wear
from game.ui.board.units import under_way
from game.ui.images import fill_with_stars, stamp
from game.ui.kit import Kit
from game.ui.theme import DRIVE, LIVERIES

_HEADING = 60
_FLEET = (
    ("freighter", 0.50, 0.30, 84), ("liner", 0.60, 0.17, 96), ("freighter", 0.50, 0.86, 110),
    ("escort", 0.88, 0.70, 150), ("interceptor", 0.80, 0.86, 56), ("interceptor", 0.745, 0.92, 56),
    ("fleet-carrier", 0.67, 0.56, 340),
)  # fmt: skip
"""Each ship's silhouette, its place as shares of the window, and its length."""


def draw_stars(kit: Kit, now: float) -> None:
    fill_with_stars(kit.surface, kit.surface.get_rect(), toward(_HEADING) * now * 9)


def draw_fleet(kit: Kit) -> None:
    """Making for a jump point."""
    size, px = Vector2(kit.surface.size), kit.theme.px
    gate = size.elementwise() * Vector2(0.89, 0.2)
    shine(kit.surface, "glow", DRIVE, gate, px(240), 0.7)
    shine(kit.surface, "flare", DRIVE, gate, px(110))
    for ring in range(3):
        grown = (kit.now * 0.12 + ring / 3) % 1
        shine(kit.surface, "ring", DRIVE, gate, px(30 + 90 * grown), 0.5 * math.sin(grown * math.pi))
    for number, (silhouette, across, down, length) in enumerate(_FLEET):
        sway = toward(_HEADING) * math.sin(kit.now * 0.5 + number * 2) * px(7)
        ship = under_way(px(length), silhouette, LIVERIES[0].colour, Wear.WHOLE, _HEADING, 2)
        stamp(
            kit.surface, ship, size.elementwise() * Vector2(across, down) + sway, pygame.BLEND_PREMULTIPLIED
        )
