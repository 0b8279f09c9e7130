"""Where Tiled draws each hex, in the map's pixels."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Whole = NDArray[np.int64]
N = TypeVar("N", int, Whole)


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
        return self.tile_width - (self.tile_width - across) % 2, self.tile_height - (
            self.tile_height - down
        ) % 2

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

    def hex_at(self, point: complex) -> tuple[int, int]:
        """The hex whose middle is nearest to the point x + yj. It may lie off the map."""
        column, row = int(point.real // self.step[0]), int(point.imag // self.step[1])
        near = [(column + across, row + down) for across in (0, -1, 1) for down in (0, -1, 1)]
        return min(near, key=lambda spot: abs(complex(*self.middle(*spot)) - point))

    def contains(self, column: int, row: int) -> bool:
        return 0 <= column < self.columns and 0 <= row < self.rows
