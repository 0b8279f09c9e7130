"""Each class's picture, in a side's colour and as battered as the unit is."""

import json
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from game.definitions.classes import ShipClass
from game.ui.drawing.colours import Colour, SideStyle, mix
from game.ui.drawing.images import ART, art, cached_images, tinted, turned

LENGTHS = {
    "fleet-carrier": 2.3, "line-cruiser": 2, "escort": 1.6, "scout": 1.65, "freighter": 1.9, "liner": 1.95,
    "interceptor": 0.9, "shuttle": 0.85,
    "raid-leader": 2.1, "marauder": 1.8, "corsair": 1.65, "tracker": 1.65, "stinger": 0.95,
}  # fmt: skip
"""Every silhouette, and how long it is drawn, in hex radii."""

_SOURCES = (48, 96, 160, 256, 384, 512)
_LIFTS = {48: 130, 96: 65}
"""Seams and shadows blur into a small ship and dull it, so it is brightened by this many 255ths."""
_WINGTIPS = 1.25
"""How much wider than its length a ship may be once it is turned."""


class HullLook(IntEnum):
    WHOLE = 0
    DAMAGED = 1
    CRIPPLED = 2
    GHOST = 3


class ShipDesign(NamedTuple):
    """A ship class with its name."""

    name: str
    ship_class: ShipClass

    @property
    def silhouette(self) -> str:
        """The class's `silhouette`, or else the one with its name, or else one for its kind and size."""
        made = self.ship_class
        for name in (made.silhouette.lower(), self.name.lower()):
            if name in LENGTHS:
                return name
        if made.kind == "craft":
            return "interceptor" if made.mounts else "shuttle"
        if made.berths >= 6:
            return "fleet-carrier"
        if made.advanced_sensors:
            return "scout"
        if not made.mounts:
            return "freighter"
        return "line-cruiser" if sum(made.boxes) >= 45 else "escort"


def portrait(
    design: ShipDesign, style: SideStyle, size: int, wear: HullLook = HullLook.WHOLE, angle: int = 0
) -> Surface:
    """A picture `size` pixels long for a ship sheet, bow up unless turned clockwise. Do not draw on it."""
    return sprite(design.silhouette, style.colour, wear, size, angle)


@cached_images(12)
def sprite(silhouette: str, colour: Colour, wear: HullLook, size: int, angle: int) -> Surface:
    source = next((one for one in _SOURCES if one >= size * 1.5), _SOURCES[-1])
    painted = (silhouette, colour, wear, source)
    image = _turned(*painted, angle) if angle else _painted(*painted)
    return pygame.transform.smoothscale(image, [round(size * image.width / source)] * 2)


@cached_images(32)
def _turned(silhouette: str, colour: Colour, wear: HullLook, size: int, angle: int) -> Surface:
    return turned(_painted(silhouette, colour, wear, size), angle, _WINGTIPS)


@cache
def engines() -> dict[str, list[list[float]]]:
    """Each nozzle's place to starboard and ahead, and its half-width, as shares of the picture's length."""
    nozzles = json.loads((ART / "ships" / "engines.json").read_text(encoding="utf-8"))
    return {name: (np.array(places) / 208).tolist() for name, places in nozzles.items()}


def prepare(silhouette: str) -> None:
    """Does the slow part of painting now, so that no frame has to."""
    for size in _SOURCES:
        _layers(silhouette, size)
        _scars(size, HullLook.DAMAGED)
        _scars(size, HullLook.CRIPPLED)


@cache
def _layers(silhouette: str, size: int) -> tuple[Surface, Surface]:
    both = pygame.transform.smoothscale(art(f"ships/{silhouette}"), (2 * size, size))
    return both.subsurface(0, 0, size, size), both.subsurface(size, 0, size, size)


@cached_images(24)
def _painted(silhouette: str, colour: Colour, wear: HullLook, size: int) -> Surface:
    hull, paint = _layers(silhouette, size)
    ship = hull.copy()
    ship.blit(tinted(paint, colour), special_flags=pygame.BLEND_RGB_ADD)
    if wear is HullLook.GHOST:
        ship = tinted(ship, (110, 110, 110, 95))
        ship.fill(mix(colour, (0, 0, 0), 0.35), special_flags=pygame.BLEND_RGB_ADD)
    elif wear is not HullLook.WHOLE:
        ship.blit(_scars(size, wear), special_flags=pygame.BLEND_RGBA_MULT)
    if size in _LIFTS:
        ship.blit(tinted(ship, (_LIFTS[size],) * 3), special_flags=pygame.BLEND_RGB_ADD)
    return ship


@cache
def _scars(size: int, wear: HullLook) -> Surface:
    """Soot, with holes burnt through a crippled ship."""
    return pygame.transform.smoothscale(art(f"ships/{wear.name.lower()}"), (size, size))
