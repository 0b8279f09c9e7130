"""The board: its size, its terrain and the bodies whose gravity reaches it."""

from enum import IntFlag
from typing import Annotated, Literal, Self, TypeAlias, TypeVar

from pydantic import FailFast, Field, model_validator

from game.core.lanes import Ints
from game.definitions.base import MAX_BOARD, Amount, Model, Name
from game.definitions.limits import AtMost

N = TypeVar("N", int, Ints)

MAX_BODIES = 100

_Row = Annotated[tuple[Annotated[int, Field(ge=0, lt=32)], ...], FailFast()]


class Terrain(IntFlag):
    """What a hex holds. It may hold several."""

    BODY = 1
    ASTEROIDS = 2
    NEBULA = 4
    BUSY = 8
    JUMP_POINT = 16


_Far: TypeAlias = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


class Body(Model):
    """A source of gravity. The hexes that it fills are `Terrain.BODY` in the board's terrain."""

    name: Name
    kind: Literal["planet", "moon", "star"]
    radius_km: Amount
    hex: tuple[_Far, _Far]
    """Its centre, which may lie off the board."""


class Board(Model):
    name: str = "open space"
    """A bundled map's name, or the path that the map was read from, with `~` for the home folder."""
    columns: int = Field(80, ge=1, le=MAX_BOARD)
    rows: int = Field(50, ge=1, le=MAX_BOARD)
    stagger_axis: Literal["x", "y"] = "x"
    """As in Tiled. With "x" hexes are flat-topped and A is up; with "y", A is 30° left of up."""
    stagger_index: Literal["odd", "even"] = "odd"
    hex_km: Amount = 10_000
    terrain: Annotated[tuple[_Row, ...], FailFast()] = ()
    """`Terrain` flags by row, then column. Empty for open space."""
    bodies: Annotated[tuple[Body, ...], AtMost(MAX_BODIES)] = ()

    @model_validator(mode="after")
    def _terrain_fits(self) -> Self:
        if self.terrain and [len(row) for row in self.terrain] != [self.columns] * self.rows:
            raise ValueError(f"terrain must have {self.rows} rows of {self.columns} hexes")
        return self

    def contains(self, column: int, row: int) -> bool:
        return 0 <= column < self.columns and 0 <= row < self.rows

    def terrain_at(self, column: int, row: int) -> Terrain:
        return Terrain(self.terrain[row][column] if self.terrain else 0)

    def to_axial(self, column: N, row: N) -> tuple[N, N]:
        if self.stagger_axis == "x":
            return column, row - self._stagger(column)
        return column - self._stagger(row), row

    def to_hex(self, q: N, r: N) -> tuple[N, N]:
        """From axial coordinates back to column and row."""
        if self.stagger_axis == "x":
            return q, r + self._stagger(q)
        return q + self._stagger(r), r

    def _stagger(self, line: N) -> N:
        return (line + int(self.stagger_index == "even")) >> 1
