"""Where hexes lie on the flat board, measured in hex radii (centre to corner), with y downward."""

import math
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from pygame import FRect, Vector2

from game.definitions.board import Board

Hex: TypeAlias = tuple[int, int]
N = TypeVar("N", float, NDArray[Any])

ACROSS = math.sqrt(3)
"""From one hex's centre to the next."""


_UP = Vector2(0, -1)


def toward(angle: float) -> Vector2:
    """One step in a direction given in degrees clockwise from up."""
    return _UP.rotate(angle)


class HexLayout:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.flat_topped = board.stagger_axis == "x"
        self.pitch = Vector2(1.5, ACROSS) if self.flat_topped else Vector2(ACROSS, 1.5)
        """From one column to the next, and one row to the next."""
        self.corners = [toward(self.angle(side) - 30) for side in range(6)]
        """Clockwise. The edge that facing N crosses runs from corner N to the next."""
        columns, rows = (
            {0, min(1, size - 1), max(0, size - 2), size - 1} for size in (board.columns, board.rows)
        )
        outer = [
            self.centre((column, row)) + tip for column in columns for row in rows for tip in self.corners
        ]
        low, high = np.array(outer).min(0), np.array(outer).max(0)
        self.bounds = FRect(*low, *(high - low))

    def angle(self, facing: float) -> float:
        """In degrees clockwise from up."""
        return facing * 60 - (0 if self.flat_topped else 30)

    def from_axial(self, q: N, r: N) -> tuple[N, N]:
        if self.flat_topped:
            return q * 1.5, (r + q / 2) * ACROSS
        return (q + r / 2) * ACROSS, r * 1.5

    def centre(self, place: Hex) -> Vector2:
        return Vector2(self.from_axial(*self.board.to_axial(*place)))

    def centres(self, columns: NDArray[Any], rows: NDArray[Any]) -> NDArray[np.float64]:
        """Shaped `(hexes, 2)`."""
        return np.column_stack(self.from_axial(*self.board.to_axial(columns, rows)))

    def nearest(self, point: Vector2) -> Hex:
        """The hex that holds a point, which may be off the board."""
        column, row = round(point.x / self.pitch.x), round(point.y / self.pitch.y)
        around = ((column + across, row + down) for across in (-1, 0, 1) for down in (-1, 0, 1))
        return min(around, key=lambda place: self.centre(place).distance_squared_to(point))
