"""The named rolls of rules 4 to 6, and how their dice are asked for."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from game.core import dice
from game.core.lanes import Ints, Mask

Throw: TypeAlias = Callable[[str, Ints, int], Ints]
"""`throw(name, count, sides)` gives the total of `count` dice for each ship.

`count` is 0 for a ship that does not make the roll, and its total is ignored. A roll that nobody makes is
not asked for. A roll that is made again is asked for as `navigator-2`, `navigator-3` and so on.
"""


class Roll(NamedTuple):
    rule: str
    source: str
    """Whose roll it is: D, L, T or ours."""
    dice: int | None
    """None where earlier rolls decide."""
    sides: int | None = 6


ROLLS = {
    "window": Roll("4.7", "D", 3),
    "window-hold": Roll("4.7", "D", 3),
    "calculation": Roll("5.1", "L", 1),
    "navigator": Roll("4.2", "D", 3),
    "looks-safe": Roll("5.3", "L", 1, 100),
    "recalibration": Roll("6.1", "T", 2),
    "pilot": Roll("4.3", "D", 3),
    "disaster": Roll("4.5", "ours", 1),
    "unsafe": Roll("5.3", "L", 3),
    "unsafe-resistance": Roll("5.3", "L", 3),
    "unsafe-fate": Roll("5.3", "L", 1, 100),
    "route-delay": Roll("5.1", "L", 1, 10),
    "engineer": Roll("4.6", "D", 3),
    "engineer-delay": Roll("4.6", "D", 3),
    "tunnel": Roll("6.2", "T", 1),
    "tunnel-problem": Roll("6.3", "T", 2),
    "batteries": Roll("6.3", "T", 1),
    "misjump-direction": Roll("6.3", "T", 1),
    "misjump-dice": Roll("6.3", "T", 1),
    "misjump-sectors": Roll("6.3", "T", None),
    "mass": Roll("5.3", "ours", 1, 100),
    "scatter": Roll("4.4", "D", None),
    "easy-orbit": Roll("4.2", "ours", 1, None),
    "easy-distance": Roll("4.2", "ours", 2),
    "jury-rig": Roll("6.3", "T", 2),
    "retuning": Roll("4.8", "D", 3),
    "sensors": Roll("5.4", "L", 3),
    "sensors-resistance": Roll("5.4", "L", 3),
    "analysis": Roll("5.4", "L", 3),
    "analysis-resistance": Roll("5.4", "L", 3),
}


def rolled(
    throw: Throw, name: str, where: Mask | bool = True, count: Ints | None = None, sides: int = 6
) -> Ints:
    """The totals of a named roll. Where it is not made they are its lowest, so that any table has them.

    `count` and `sides` are for the rolls that leave them open.
    """
    roll = ROLLS[name]
    lowest = np.asarray(roll.dice if count is None else count, np.int64)
    thrown = np.asarray(lowest * where)
    if not thrown.any():
        return lowest + thrown
    return np.where(thrown > 0, throw(name, thrown, roll.sides or sides), lowest)


def again(throw: Throw, attempt: int) -> Throw:
    """The dice of a numbered attempt at the same rolls. The first is 1."""
    if attempt == 1:
        return throw
    return lambda name, count, sides: throw(f"{name}-{attempt}", count, sides)


def plain_name(name: str) -> str:
    """A roll's name in `ROLLS`, without its attempt."""
    return name.rstrip("0123456789").removesuffix("-")


def hashed(keys: dice.Keys, time: int = 0) -> Throw:
    """Dice that depend only on who throws, when, and the roll's name."""
    return lambda name, count, sides: dice.roll(dice.throw(keys, name, time), count, sides)
