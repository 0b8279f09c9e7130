"""Hex geometry in axial coordinates (q, r), over arrays.

Facings run clockwise from A = 0 to F = 5. A bearing is an hour on a clock face: even hours are the six
60° sectors, and odd hours are the spines exactly between two of them.
"""

import numpy as np

from game.core.lanes import Ints

FACINGS = "ABCDEF"
STEP_Q = np.array([0, 1, 1, 0, -1, -1], np.int16)
STEP_R = np.array([-1, -1, 0, 1, 1, 0], np.int16)
SAME_HEX = 12
"""The bearing of something in one's own hex."""

SHIELD_AT_HOUR = np.array([0, 0, 1, 1, 2, 2, 3, 4, 4, 5, 5, 0], np.int8)
"""A shot along a spine strikes the shield nearer the bow, which is the same seen from any side."""


def distance(dq: Ints, dr: Ints) -> Ints:
    return (abs(dq) + abs(dr) + abs(dq + dr)) >> 1


def _wedge(dq: Ints, dr: Ints) -> Ints:
    """Which side of each of the three spine lines an offset lies on, as a number from 0 to 26."""
    across = dq + dr
    wedge: Ints = np.sign(across + dq) * 9 + np.sign(across + dr) * 3 + np.sign(dq - dr) + 13
    return wedge


def _hours() -> Ints:
    hour = np.arange(12)
    left, right = hour // 2, (hour + 1) // 2 % 6
    table = np.full((27, 6), SAME_HEX, np.int8)
    wedges = _wedge(STEP_Q[left] + STEP_Q[right], STEP_R[left] + STEP_R[right])
    table[wedges] = (hour[:, None] - 2 * np.arange(6)) % 12
    return table


_HOURS = _hours()


def bearing(dq: Ints, dr: Ints, facing: Ints | int = 0) -> Ints:
    """The hour at which an offset lies, seen from a unit with this facing: 0 is ahead, 6 is astern."""
    return np.asarray(_HOURS.take(_wedge(dq, dr) * 6 + facing))


def shield_struck(dq: Ints, dr: Ints, facing: Ints, attacker_facing: Ints) -> Ints:
    """The shield (0 is the bow, then clockwise) that faces an attacker at this offset from the ship.

    An attacker in the same hex counts as coming from the hex behind itself.
    """
    hour = bearing(dq, dr, facing)
    return SHIELD_AT_HOUR.take(np.where(hour == SAME_HEX, (attacker_facing + 3 - facing) % 6 * 2, hour))


def arc(sectors: tuple[int, ...]) -> int:
    """A bit per bearing that these sectors cover. They include their spines and the unit's own hex."""
    hours = {(2 * sector + edge) % 12 for sector in sectors for edge in (-1, 0, 1)} | {SAME_HEX}
    return sum(1 << hour for hour in hours)


def line(dq: Ints, dr: Ints) -> tuple[Ints, Ints]:
    """The hexes that a straight line to each offset crosses, shaped `(2, steps, offsets)`.

    Where the line runs between two hexes, the two layers hold one each; elsewhere they agree. Lines
    shorter than the longest repeat their last hex.
    """
    length = np.maximum(distance(dq, dr), 1).astype(np.int64)
    step = np.minimum(np.arange(1, length.max() + 1)[:, None], length)
    nudge = np.array([1, -1])[:, None, None]
    scale = 16 * length
    # One of the three hex axes is whole at every step, so rounding q and r apart finds the nearest hex.
    q, r = ((32 * step * axis + lean + scale) // (2 * scale) for axis, lean in ((dq, nudge), (dr, -nudge)))
    return q, r
