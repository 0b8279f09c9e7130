"""Fixed words as whole numbers, so that arrays can hold them and look them up in the rules' tables."""

from enum import IntEnum
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.core.lanes import Ints
from game.definitions.base import Model

Floats: TypeAlias = NDArray[np.float64]
Modifiers: TypeAlias = dict[str, Ints]
"""What bears on a roll, itemised. They all add up."""


class WordEnum(IntEnum):
    @property
    def word(self) -> str:
        """As files and flags spell it."""
        return self.name.lower().replace("_", "-")

    @classmethod
    def named(cls, word: str) -> Self:
        return cls[word.upper().replace("-", "_")]

    @classmethod
    def look_up(cls, table: Model, choices: Ints) -> NDArray[Any]:
        """The value for each of `choices` in a table that has a key per choice."""
        return np.asarray(np.take([getattr(table, choice.name.lower()) for choice in cls], choices))


def modified(skill: Ints, modifiers: Modifiers) -> Ints:
    return np.asarray(sum(modifiers.values(), start=skill))
