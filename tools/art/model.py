"""Builds a ship as a relief map, part by part, and lights it.

Parts are placed in units of 1/100 of the ship's half-length: x to starboard, y toward the bow. Each is
mirrored across the keel.
"""

from collections.abc import Sequence
from enum import Enum

import numpy as np
import pygame
from numpy.typing import NDArray
from scipy import ndimage

SIZE = 1024
UNIT = SIZE / 208
Field = NDArray[np.float32]
Point = tuple[float, float]


class Finish(Enum):
    """A surface's colour, how much of the side's colour it takes, and how much it shines by itself."""

    ARMOUR = (205, 211, 220), 0.06, 0
    STEEL = (138, 148, 164), 0.05, 0
    DARK = (62, 68, 82), 0.0, 0
    CARBON = (112, 108, 120), 0.07, 0
    PIT = (20, 23, 31), 0.0, 0
    PAINT = (14, 14, 14), 1.0, 0
    OCHRE = (190, 160, 112), 0.0, 0
    GLASS = (140, 226, 255), 0.0, 1
    LAMP = (255, 226, 160), 0.0, 1
    EMBER = (255, 150, 80), 0.0, 1


class Model:
    def __init__(self) -> None:
        self.height: Field = np.zeros((SIZE, SIZE), np.float32)
        self.finish = np.full((SIZE, SIZE), -1, np.int8)
        self.seams = np.zeros((SIZE, SIZE), np.bool_)
        self.engines: list[tuple[float, float, float]] = []

    def plate(self, points: Sequence[Point], finish: Finish, rise: float = 3, bevel: float = 2) -> None:
        """A slab laid on what is there. A shape that starts and ends on the keel is one symmetrical piece."""
        mask = _mask(points)
        window = ndimage.find_objects(ndimage.maximum_filter(mask, 3).astype(np.int8))[0]
        inside = mask[window]
        depth = ndimage.distance_transform_edt(inside) / UNIT
        floor = np.percentile(self.height[window][inside], 85)
        self.height[window][inside] = (floor + rise * np.minimum(depth / bevel, 1))[inside]
        self.finish[window][inside] = list(Finish).index(finish)
        self.seams[window][inside] = (depth < 0.42)[inside] & (not finish.value[2])

    def paint(self, points: Sequence[Point], finish: Finish = Finish.PAINT) -> None:
        self.finish[_mask(points) & (self.finish >= 0)] = list(Finish).index(finish)

    def seam(self, *points: Point) -> None:
        self.seams |= _mask(points, line=2) & (self.finish >= 0)

    def turret(self, x: float, y: float, size: float, barrels: int = 2) -> None:
        self.plate(oval(x, y, size * 1.2, size * 1.2), Finish.DARK, 1, 1)
        for barrel in range(barrels):
            across = x + (barrel - (barrels - 1) / 2) * size * 0.62
            self.plate(box(across, y + size * 1.5, size * 0.17, size * 1.1), Finish.DARK, 1.5, 0.8)
        self.plate(box(x, y, size * 0.88, size * 0.88, size * 0.4), Finish.ARMOUR, 3, size * 0.4)

    def engine(self, x: float, y: float, width: float, length: float = 9) -> None:
        """A nozzle whose mouth is at `y`."""
        self.plate(box(x, y + length / 2, width, length / 2, 1), Finish.DARK, width * 0.7, width)
        self.paint(box(x, y + 0.8, width * 0.72, 1), Finish.GLASS)
        self.engines += [(across, y, width) for across in sorted({x, -x})]

    def row(self, x: float, ys: Sequence[float], width: float, length: float, finish: Finish) -> None:
        for y in ys:
            self.paint(box(x, y, width, length), finish)

    def render(self) -> pygame.Surface:
        """Two squares: the hull, and beside it the light that takes the side's colour."""
        solid = self.finish >= 0
        colour, tint, glow = (
            np.array([finish.value[part] for finish in Finish], np.float32)[self.finish] for part in range(3)
        )
        light = np.where(glow > 0, 1, self._light())
        bloom = ndimage.gaussian_filter(colour * (glow * solid)[..., None], (7, 7, 0))
        hull = colour * (light * (1 - tint * 0.9) * solid)[..., None] + bloom * 0.7
        paint = np.repeat((255 * np.minimum(light, 1) * tint * solid)[..., None], 3, 2)
        outline = ndimage.distance_transform_edt(~solid) < 0.9 * UNIT
        pixels = np.concatenate([np.dstack([part, outline * 255]) for part in (hull, paint)], 1)
        pixels = pixels.clip(0, 255).reshape(SIZE // 2, 2, SIZE, 2, 4).mean((1, 3))
        return pygame.image.frombytes(pixels.astype(np.uint8).tobytes(), (SIZE, SIZE // 2), "RGBA")

    def _light(self) -> Field:
        down, right = np.gradient(ndimage.gaussian_filter(self.height, 1.1) * UNIT)
        facing = (0.45 * right + 0.5 * down + 0.74) / np.sqrt(right**2 + down**2 + 1)
        hollow = (ndimage.gaussian_filter(self.height, 11) - self.height).clip(0, 3) / 3
        shadow = np.zeros_like(self.height)
        for step in range(2, 20, 3):
            above = np.roll(self.height, (step, step), (0, 1)) - self.height - step / UNIT * 1.5
            shadow = np.maximum(shadow, above.clip(0, 1))
        light = 0.36 + 0.78 * facing.clip(0) * (1 - 0.6 * ndimage.gaussian_filter(shadow, 2.5))
        light += 0.2 * facing.clip(0) ** 18
        return light * (1 - 0.45 * hollow) * np.where(self.seams, 0.55, 1) * _panels()


def _panels() -> Field:
    """Hull plates, each a slightly different shade."""
    dice = np.random.default_rng(3)
    half = sum(np.kron(dice.normal(0, 0.024, (SIZE // h, SIZE // 2 // w)), np.ones((h, w)))
               for h, w in ((64, 32), (32, 16), (16, 32)))  # fmt: skip
    return (1 + np.hstack([half, np.fliplr(half)])).astype(np.float32)


def _mask(points: Sequence[Point], line: int = 0) -> NDArray[np.bool_]:
    canvas = pygame.Surface((SIZE, SIZE), depth=8)
    pixels = [(SIZE / 2 + x * UNIT, SIZE / 2 - y * UNIT) for x, y in points]
    if line:
        pygame.draw.lines(canvas, 1, False, pixels, line)
    else:
        pygame.draw.polygon(canvas, 1, pixels)
    half = pygame.surfarray.array2d(canvas).T > 0
    return half | np.fliplr(half)


def box(x: float, y: float, width: float, length: float, corner: float = 0) -> list[Point]:
    """A rectangle with cut corners, by its centre and half its width and length."""
    w, h, c = width, length, corner
    around = [(w - c, h), (w, h - c), (w, c - h), (w - c, -h)]
    return [(x + dx * sign, y + dy * sign) for sign in (1, -1) for dx, dy in around]


def oval(x: float, y: float, width: float, length: float) -> list[Point]:
    return [(x + width * np.cos(turn), y + length * np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 64)]


def shape(text: str) -> list[Point]:
    """Points written as "x,y x,y"."""
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in text.split())]
