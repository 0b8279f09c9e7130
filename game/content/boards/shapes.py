"""The hexes that an object on a map covers."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.content.tiled.grid import Grid, Integers
from game.content.tiled.parts import MapObject


def bounds(thing: MapObject, grid: Grid) -> tuple[range, range]:
    """The columns and rows of the map that it might touch."""
    xs, ys = [point.real for point in thing.points], [point.imag for point in thing.points]
    columns, rows = (
        range(max(int(min(values) // step) - 1, 0), min(int(max(values) // step) + 2, count))
        for values, step, count in zip((xs, ys), grid.step, (grid.columns, grid.rows), strict=True)
    )
    return columns, rows


def covered_hexes(thing: MapObject, grid: Grid) -> tuple[Integers, Integers]:
    """The columns and rows of the map's hexes whose middles it holds, or else of the one under its own.

    A line covers the hexes that it runs through, and a tile those in the ellipse that fits its box.
    """
    across, down = (np.arange(span.start, span.stop) for span in bounds(thing, grid))
    columns, rows = (axis.ravel() for axis in np.meshgrid(across, down))
    x, y = grid.middle(columns, rows)
    inside = _holds(thing, x + 1j * y, reach=min(grid.size) / 2)
    if not inside.any():
        column, row = grid.hex_at(thing.middle)
        inside = (columns == column) & (rows == row)
    return columns[inside], rows[inside]


def _holds(thing: MapObject, spots: NDArray[np.complex128], reach: float) -> NDArray[np.bool_]:
    inside = np.zeros(len(spots), bool)
    if thing.shape == "polyline":
        for start, end in pairwise(thing.points):
            share = ((spots - start) / (end - start)).real.clip(0, 1) if abs(end - start) > 1e-6 else 0
            inside |= abs(spots - start - share * (end - start)) <= reach * 1.01
    elif thing.shape in ("ellipse", "tile"):
        axes = [(thing.points[corner] - thing.points[0]) / 2 for corner in (1, 3)]
        if min(map(abs, axes)) > 1e-6:
            inside = np.hypot(*(((spots - thing.middle) / axis).real for axis in axes)) <= 1
    else:
        for start, end in pairwise((*thing.points, thing.points[0])):
            level = (start.imag > spots.imag) != (end.imag > spots.imag)
            side = ((spots - start) * (end - start).conjugate()).imag
            inside ^= level & (side * (end.imag - start.imag) > 0)
    return inside
