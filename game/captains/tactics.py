"""A doctrine's numbers, which may differ from lane to lane."""

from collections.abc import Sequence

import numpy as np

from game.core.lanes import Ints
from game.definitions.doctrine import Doctrine


class Tactics:
    """Has each of `Doctrine`'s numbers as an array: that of the plan which each lane follows."""

    def __init__(self, plans: Sequence[Doctrine], following: Ints) -> None:
        self._plans, self._following = plans, following

    def __getattr__(self, name: str) -> Ints:
        values = np.array([getattr(plan, name) for plan in self._plans], np.int16)
        if (values == values[0]).all():
            return np.asarray(values[0])
        return np.asarray(values.take(self._following, mode="clip"))
