"""Glows, rings and flames, added to what is already on the screen."""

import math
from collections.abc import Callable
from functools import cache
from typing import Literal, TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface
from pygame.typing import Point

from game.ui.board.ground.layout import toward
from game.ui.drawing.colours import SPACE, WHITE, Colour, mix
from game.ui.drawing.images import (
    ImageBudget,
    blit_centred,
    cached_by_size,
    cached_images,
    opaque,
    stepped,
    stepped_angle,
    tinted,
    turned,
)

Shape: TypeAlias = Literal["glow", "ring", "dial", "shield", "flare", "flame", "trail", "fireball"]
Field: TypeAlias = NDArray[np.float64]

_CRISP = ("ring", "dial", "shield")
"""The shapes with an edge, whose size the eye can judge."""
_LEVELS = 10
_LARGEST = 640
_SOURCES = (32, 64, 128, 256)


def _bell(away: Field) -> Field:
    return np.exp(-(away**2))


def _billows(x: Field, y: Field) -> Field:
    """Puffs of flame, scattered like the seeds of a sunflower."""
    heat = 0.5 * _bell(np.hypot(x, y) / 0.42)
    for puff, (size, glow) in enumerate(np.random.default_rng(4).uniform((0.05, 0.1), (0.15, 0.45), (56, 2))):
        at = toward(137.5 * puff) * 0.085 * math.sqrt(puff)
        heat += glow * _bell(np.hypot(x - at.x, y - at.y) / size) * (1.3 - at.length())
    return heat


# Brightness at (x, y) and radius r, all within 1. Ahead is toward y = -1.
_SHAPES: dict[Shape, Callable[[Field, Field, Field], Field]] = {
    "glow": lambda x, y, r: 0.7 * _bell(r / 0.45) + 0.7 * _bell(r / 0.16),
    "ring": lambda x, y, r: _bell((r - 0.86) / 0.025) + 0.4 * _bell((r - 0.86) / 0.22) * (r < 0.86),
    "dial": lambda x, y, r: 0.85 * _bell(((r - 0.86) / 0.03) ** 2),
    "shield": lambda x, y, r: (
        (1.4 * _bell((r - 0.84) / 0.05) + 0.7 * _bell((r - 0.8) / 0.16))
        * _bell((np.arctan2(x, -y) / 0.6) ** 2)
    ),
    "flare": lambda x, y, r: (
        1.5 * _bell(r / 0.12) + 0.4 * _bell(r / 0.4) + 1.3 * _bell(x * y * 160) * (1 - r).clip(0) ** 2
    ),
    "flame": lambda x, y, r: 1.6 * _bell(x / (0.17 - 0.1 * y)) * _bell(y / np.where(y > 0, 0.52, 0.08)),
    "trail": lambda x, y, r: (
        _bell(x / (0.022 + 0.035 * abs(y))) * _bell(y / np.where(y > 0, 0.55, 0.02)) + 1.2 * _bell(r / 0.06)
    ),
    "fireball": lambda x, y, r: _billows(x, y),
}  # fmt: skip


def draw_light(
    surface: Surface,
    shape: Shape,
    colour: Colour,
    centre: Point,
    radius: float,
    strength: float = 1,
    angle: float = 0,
    sweep: float = 360,
) -> None:
    """Adds a light that points at `angle` and is cut off past `sweep`, in degrees clockwise from up."""
    level = _LEVELS if strength >= 1 else int(strength * _LEVELS + 0.5)
    if ImageBudget.allowance < math.inf:
        level += level % 2
    if level > 0:
        size = stepped(2 * radius, 12 if shape in _CRISP else 5) if 2 * radius < _LARGEST else _LARGEST
        image = _light(size, shape, colour, level, stepped_angle(angle) if angle else 0, int(sweep))
        blit_centred(surface, image, centre, pygame.BLEND_RGB_ADD)


def ray(
    surface: Surface, colour: Colour, start: Point, end: Point, width: float, strength: float = 1
) -> None:
    """A smooth line that fades into space. Only the part that is on the screen costs anything."""
    if inside := pygame.FRect(surface.get_clip()).inflate(20, 20).clipline(start, end):
        shade = colour if strength >= 1 else mix(SPACE, colour, max(strength, 0))
        pygame.draw.aaline(surface, shade, inside[0], inside[1], max(1, round(width)))


def beam(surface: Surface, colour: Colour, start: Point, end: Point, width: float, strength: float) -> None:
    """A white-hot line in a halo."""
    if not (inside := pygame.FRect(surface.get_clip()).inflate(20, 20).clipline(start, end)):
        return
    size = stepped(max(10, width * 6))
    halo = _light(size, "glow", colour, max(1, round(strength * 4)), 0, 360)
    count = 1 + int(math.dist(*inside) * 4.5 / size)
    x, y = (place + 1 - halo.width / 2 for place in inside[0])
    dx, dy = (pygame.Vector2(inside[1]) - inside[0]) / count
    surface.fblits([(halo, (x + dx * n, y + dy * n)) for n in range(count + 1)], pygame.BLEND_RGB_ADD)
    ray(surface, mix(colour, WHITE, 0.8 * strength), start, end, width * 0.5 * strength, 0.5 + strength / 2)


def prepare() -> None:
    """Works out every shape now, so that no frame has to."""
    for shape in _SHAPES:
        for size in _SOURCES:
            _source(shape, size)


@cache
def _source(shape: Shape, size: int) -> tuple[Surface, Surface]:
    """The part that takes the colour, and the core that burns white."""
    if size < _SOURCES[-1]:
        body, core = (
            pygame.transform.smoothscale(part, (size, size)) for part in _source(shape, _SOURCES[-1])
        )
        return body, core
    x, y = (np.mgrid[:size, :size] + 0.5) * 2 / size - 1
    r = np.hypot(x, y)
    brightness = _SHAPES[shape](x, y, r) * ((1 - r) * 10).clip(0, 1)
    body, core = opaque((size, size)), opaque((size, size))
    for image, part in ((body, brightness), (core, (brightness - 0.75) * 1.2)):
        pygame.surfarray.blit_array(image, (part.clip(0, 1) * 255).astype(np.uint32) * 0x010101)
    return body, core


@cached_images(24)
def _aimed(shape: Shape, size: int, angle: int, part: int) -> Surface:
    return turned(_source(shape, size)[part], angle)


@cached_by_size(32)
def _light(size: int, shape: Shape, colour: Colour, level: int, angle: int, sweep: int) -> Surface:
    source = next((one for one in _SOURCES if one >= size), _SOURCES[-1])
    body, core = _aimed(shape, source, angle, 0), _aimed(shape, source, angle, 1)
    image = tinted(body, mix((0, 0, 0), colour, level / _LEVELS))
    image.blit(tinted(core, (255 * level**2 // _LEVELS**2,) * 3), special_flags=pygame.BLEND_RGB_ADD)
    if sweep < 360:
        middle = pygame.Vector2(image.size) / 2
        rim = [middle + toward(sweep + (360 - sweep) * step / 6) * image.width for step in range(7)]
        pygame.draw.polygon(image, 0, [middle, *rim])

    resize = pygame.transform.smoothscale if size <= _SOURCES[-1] else pygame.transform.scale
    return resize(image, (size, size))
