"""Exact odds: a `Throw` that gives every total at once, and knows how likely each is."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.lanes import Ints
from game.jump.choices import Floats


def totals_of(count: int, sides: int = 6) -> tuple[Ints, Floats]:
    """Each total that these dice can show, and its chance."""
    ways = np.ones(1)
    for _ in range(count):
        ways = np.convolve(ways, np.ones(sides))
    return np.arange(count, count * sides + 1), ways / ways.sum()


class EveryTotal:
    """Puts each roll on a new first axis, so that a rule's result covers every combination of them.

    It serves one ship, and rolls whose number of dice does not depend on an earlier roll.
    """

    def __init__(self) -> None:
        self.chances: Floats = np.ones(())

    def __call__(self, name: str, count: Ints, sides: int) -> Ints:
        totals, chances = totals_of(int(count.max()), sides)
        shape = (-1, *[1] * self.chances.ndim)
        self.chances = chances.reshape(shape) * self.chances
        return totals.reshape(shape)

    def mean(self, values: NDArray[Any]) -> float:
        """The mean over all combinations of dice. For a mask, that is its chance."""
        return float((values * self.chances).sum() / self.chances.sum())

    def shares(self, choices: Ints, count: int) -> Floats:
        """The chance of each whole number under `count`."""
        return np.array([self.mean(choices == choice) for choice in range(count)])

    def spread(self, values: NDArray[Any]) -> tuple[Floats, Floats]:
        """Each combination's value and its chance, flat."""
        return np.broadcast_to(values, self.chances.shape).ravel(), self.chances.ravel()
