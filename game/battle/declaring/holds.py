"""What a column may hold. Orders, saves and sheets are written in these terms, and checked against them."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self, TypeAlias

from game.battle.declaring.reasons import REASONS
from game.core.hexes import FACINGS
from game.core.lanes import NOBODY
from game.definitions.base import MAX_BOARD
from game.jump.choices import WordEnum


@dataclass(frozen=True)
class Between:
    low: int
    high: int


@dataclass(frozen=True)
class Words:
    """Numbers from `low` that stand for these words. Saves hold the words, so the numbers may change."""

    words: tuple[str, ...]
    low: int = 0

    @classmethod
    def of(cls, choices: type[WordEnum]) -> Self:
        return cls(tuple(choice.word for choice in choices))

    @property
    def high(self) -> int:
        return self.low + len(self.words) - 1

    def or_none(self) -> "Words":
        """With `NOBODY`, written as an empty word."""
        return Words(("", *self.words), NOBODY)


class AnyUnit:
    """A unit's row, or `NOBODY`."""


class AnyReason:
    """A reason's code, or 0."""


Holds: TypeAlias = Between | Words | AnyUnit | AnyReason

AMOUNT = Between(0, 2**15 - 1)
COUNT = Between(0, 1000)
FLAG = Between(0, 1)
SPEED = Between(0, 32)
AXIAL = Between(-MAX_BOARD, MAX_BOARD)
FACING = Words(tuple(FACINGS))
UNIT = AnyUnit()
REASON = AnyReason()


@lru_cache(64)
def spelled_out(holds: Holds, names: tuple[str, ...]) -> Between | Words:
    """With units and reasons as words, in a battle whose units have these names."""
    if isinstance(holds, AnyReason):
        return Words(("", *REASONS))
    return Words(names).or_none() if isinstance(holds, AnyUnit) else holds
