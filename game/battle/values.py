"""What a component's field may hold. Saves write it in these terms, and loading checks it against them."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Self, TypeAlias, get_type_hints

from game.core.hexes import FACINGS
from game.core.lanes import NOBODY, Ints, Mask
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


class UnitName:
    """A unit's row, or `NOBODY`."""


Holds: TypeAlias = Between | Words | UnitName

FACING = Words(tuple(FACINGS))
UnitRows: TypeAlias = Annotated[Ints, UnitName()]
Facings: TypeAlias = Annotated[Ints, FACING]
Flags: TypeAlias = Annotated[Mask, Between(0, 1)]
Speeds: TypeAlias = Annotated[Ints, Between(0, 32)]
Counts: TypeAlias = Annotated[Ints, Between(0, 1000)]
Axials: TypeAlias = Annotated[Ints, Between(-MAX_BOARD, MAX_BOARD)]

_ANY_AMOUNT = Between(0, 2**15 - 1)


@cache
def declared(component: type) -> dict[str, Holds]:
    """By field. One that says nothing holds a flag, or an amount from 0."""
    hints = get_type_hints(component, include_extras=True)
    return {name: getattr(hint, "__metadata__", [_ANY_AMOUNT])[0] for name, hint in hints.items()}
