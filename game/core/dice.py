"""Dice with no state: each throw is a hash of who throws, when and why.

So a battle plays the same alone or in any batch, on any worker, after a reload and on any numpy.
"""

from functools import cache
from hashlib import blake2b
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.core.lanes import Ints

Keys: TypeAlias = NDArray[np.uint64]

_WEYL = 0x9E3779B97F4A7C15


def mix(keys: Keys) -> Keys:
    """Scramble 64 bits so that each one affects all the others (the SplitMix64 finaliser)."""
    keys = keys ^ (keys >> np.uint64(30))
    keys *= np.uint64(0xBF58476D1CE4E5B9)
    keys ^= keys >> np.uint64(27)
    keys *= np.uint64(0x94D049BB133111EB)
    keys ^= keys >> np.uint64(31)
    return keys


@cache
def key(*words: str | int) -> np.uint64:
    """A stable key for a name or a purpose."""
    text = "\0".join(map(str, words))
    return np.uint64(int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "little"))


def battle_keys(seed: int, battles: ArrayLike) -> Keys:
    """A key for each numbered battle of a seed."""
    numbers = np.atleast_1d(np.asarray(battles, np.uint64))
    return mix(numbers * np.uint64(_WEYL) + key("seed", int(seed)))


def throw(keys: Keys, purpose: str, time: int = 0) -> Keys:
    """Keys for one throw. `keys` say who throws, and in which battle."""
    return mix(keys + np.uint64((int(key(purpose)) + time * _WEYL) % 2**64))


def below(keys: Keys, limit: Ints | int, draw: Ints | int = 0) -> Ints:
    """Whole numbers from 0 to under `limit`. Each `draw` of one throw is independent of the others."""
    offset = np.atleast_1d(np.asarray(draw, np.uint64)) * np.uint64(_WEYL)
    bits = (mix(keys + offset) >> np.uint64(33)).view(np.int64)
    return (bits * limit) >> 31


def roll(keys: Keys, count: Ints | int = 1, sides: int = 6) -> Ints:
    """The total of `count` dice for each key."""
    total = np.zeros(keys.shape, np.int64)
    for die in range(int(np.max(count, initial=0))):
        total += (below(keys, sides, die) + 1) * (die < count)
    return total
