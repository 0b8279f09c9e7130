"""Arrays with one lane per parallel battle, and a way to work on a few of their cells.

State is shaped `(units, lanes)`, or `(anything, units, lanes)`, and is always C-contiguous. Work that
most units do most impulses is plain arithmetic on whole arrays. Rare work picks out a `Selection` first.
"""

from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints: TypeAlias = NDArray[np.signedinteger[Any]]
"""Whole numbers of any width."""
Whole: TypeAlias = int | np.signedinteger[Any]
Mask: TypeAlias = NDArray[np.bool_]

NOBODY = -1
"""Stands where a unit's row would, when there is no such unit."""
NEVER = 30_000
"""Later than any battle's last impulse, and farther than any board is wide."""


class Selection:
    """Some (row, lane) cells of the `(rows, lanes)` arrays, such as the ships that were hit just now."""

    __slots__ = ("_row", "index", "lanes")

    def __init__(self, index: Ints, lanes: int) -> None:
        self.index = index
        self.lanes = lanes
        self._row: Ints | None = None

    @classmethod
    def where(cls, mask: Mask) -> Self:
        return cls(mask.ravel().nonzero()[0], mask.shape[-1])

    @classmethod
    def at(cls, rows: Ints, lanes: Ints, width: int) -> Self:
        return cls(rows.astype(np.intp, copy=False) * width + lanes, width)

    def __len__(self) -> int:
        return len(self.index)

    @property
    def row(self) -> Ints:
        if self._row is None:
            self._row = self.index // self.lanes
        return self._row

    @property
    def lane(self) -> Ints:
        return self.index - self.row * self.lanes

    def get(self, field: NDArray[Any]) -> NDArray[Any]:
        """Read these cells. A field with one column, such as a class's top speed, serves every lane."""
        index = self.index if field.shape[-1] == self.lanes else self.row
        if field.ndim == 2:
            return field.take(index)
        return field.reshape(len(field), -1).take(index, axis=1)

    def set(self, field: NDArray[Any], values: ArrayLike) -> None:
        if field.ndim == 2:
            field.reshape(-1)[self.index] = values
        else:
            field.reshape(len(field), -1)[:, self.index] = values

    def update(self, component: object, **columns: ArrayLike) -> None:
        """`set` several of a component's columns, by name."""
        for name, values in columns.items():
            self.set(getattr(component, name), values)

    def keep(self, mask: Mask) -> "Selection":
        return Selection(self.index.compress(mask), self.lanes)

    def take(self, places: Ints) -> "Selection":
        return Selection(self.index.take(places), self.lanes)

    def followed_by(self, others: "Selection") -> "Selection":
        return Selection(np.concatenate([self.index, others.index]), self.lanes)

    def in_rows(self, rows: Ints) -> "Selection":
        """The same lanes in other rows: from shooters to their targets, say."""
        return Selection(self.index + (rows - self.row) * self.lanes, self.lanes)

    def named_by(self, field: Ints) -> "Selection":
        """The units that these cells of `field` name: from followers to their controllers, say."""
        return self.in_rows(self.get(field))

    def owners(self, units: Ints) -> "Selection":
        """From mounts or missiles to their units, given the unit of each row."""
        return self.in_rows(units.take(self.row))

    def shifted(self, rows: int) -> "Selection":
        """The same cells, counted from another first row: from the craft's rows to all units', say."""
        return Selection(self.index + rows * self.lanes, self.lanes)


class SideBySide:
    """A dataclass of selections and arrays of one length, such as shots with their shooters and targets."""

    def keep(self, mask: Mask) -> Self:
        parts = vars(self).values()
        return type(self)(*(one.keep(mask) if hasattr(one, "keep") else one.compress(mask) for one in parts))


def assign(field: NDArray[Any], values: Any, where: Mask) -> None:
    """`field[where] = values[where]`, without numpy's slow path for a mask that differs from lane to lane."""
    if field.dtype == bool:
        field ^= (field ^ np.asarray(values, bool)) & where
    else:
        field += (np.asarray(values).astype(field.dtype, copy=False) - field) * where


def of_unit(field: NDArray[Any], rows: Ints) -> NDArray[Any]:
    """`field` of the unit that each cell of `rows` names, in that cell's own lane."""
    lanes = rows.shape[-1]
    index = rows if field.shape[-1] != lanes else rows.astype(np.intp) * lanes + np.arange(lanes)
    return np.asarray(field.take(index))


def choose(mask: Mask, chosen: Ints | Whole, otherwise: Ints | Whole) -> Ints:
    """`np.where` for whole numbers, ten times as fast on a mask that differs from lane to lane.

    Two plain numbers must both fit in a byte.
    """
    picked: Ints = otherwise + (chosen - otherwise) * mask.view(np.int8)
    return picked


def lesser(one: Ints, other: Ints | int) -> Ints:
    """`np.minimum`, without its slow path for a number or a column."""
    return choose(one < other, one, other)


def greater(one: Ints, other: Ints | int) -> Ints:
    return choose(one > other, one, other)


def both(mask: Mask, rows: Mask) -> Mask:
    """`mask & rows`, without its slow path for a column."""
    return (mask.view(np.int8) * rows.view(np.int8)).view(np.bool_)


def any_row(mask: Mask) -> Mask:
    """Whether any row is set, for each column."""
    return np.asarray(mask.any(axis=0))


def divide_up(amount: Ints, by: Ints | int) -> Ints:
    return -(-amount // by)
