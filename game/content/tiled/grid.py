"""Where Tiled draws each hex, in the map's pixels."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
N = TypeVar("N", int, Integers)


@dataclass(frozen=True)
class Grid:
    columns: int
    rows: int
    tile_width: int
    tile_height: int
    side: int
    stagger_axis: str
    stagger_index: str

    @cached_property
    def size(self) -> tuple[int, int]:
        """A hex's width and height, which Tiled rounds down so that its slopes span whole pixels."""
        across, down = (self.side, 0) if self.stagger_axis == "x" else (0, self.side)
        width, height = self.tile_width, self.tile_height
        return width - (width - across) % 2, height - (height - down) % 2

    @cached_property
    def step(self) -> tuple[int, int]:
        """From one column to the next, and from one row to the next."""
        width, height = self.size
        if self.stagger_axis == "x":
            return (width + self.side) // 2, height
        return width, (height + self.side) // 2

    def middle(self, column: N, row: N) -> tuple[N, N]:
        half_width, half_height = self.size[0] // 2, self.size[1] // 2
        x, y = column * self.step[0] + half_width, row * self.step[1] + half_height
        even = int(self.stagger_index == "even")
        if self.stagger_axis == "x":
            return x, y + (column + even) % 2 * half_height
        return x + (row + even) % 2 * half_width, y

    def point(self, column: int, row: int) -> complex:
        """A hex's middle, as x + yj."""
        return complex(*self.middle(column, row))

    def hex_at(self, point: complex) -> tuple[int, int]:
        """The hex whose middle is nearest to the point. It may lie off the map."""
        column, row = int(point.real // self.step[0]), int(point.imag // self.step[1])
        near = [(column + across, row + down) for across in (0, -1, 1) for down in (0, -1, 1)]
        return min(near, key=lambda spot: abs(self.point(*spot) - point))
