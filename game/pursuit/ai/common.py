"""What both AIs reckon with."""

import heapq
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from game.core import dice
from game.definitions.base import Hex
from game.pursuit.rules.drives import damage_levels, reach
from game.pursuit.rules.setting import Leg, Setting
from game.pursuit.rules.state import Order, Vessel
from game.pursuit.rules.terms import FLEET, SideName

_STOP = 2
"""A stop on the way counts as this many sectors."""
_ROUGH = {"safe": 0, "murky": 1, "uncharted": 4}
_SURE_HAND = 14
"""Engineers of this skill seldom fail the optional roll for re-tuning."""


@lru_cache(maxsize=16)
def force_reach(setting: Setting, side: SideName) -> int:
    return min(reach(setting, name) for name in setting.ships if setting.members[name].side == side)


@lru_cache(maxsize=4096)
def ways(setting: Setting, side: SideName, start: Hex) -> list[Leg]:
    """The hunter keeps to routes within its range. It supposes that the fleet may dare more."""
    near = [leg for leg in setting.legs(start).values() if leg.sectors <= force_reach(setting, side)]
    if side == FLEET:
        return list(dict.fromkeys([*setting.routes(start), *near]))
    return [leg for leg in near if leg.number is not None and leg.to is not setting.haven]


def length(leg: Leg) -> float:
    return leg.sectors + _STOP + _ROUGH[leg.route]


@lru_cache(maxsize=1024)
def distances(setting: Setting, side: SideName, start: Hex) -> dict[Hex, float]:
    """By its ways, nearest first."""
    found: dict[Hex, float] = {}
    edge = [(0.0, start)]
    while edge:
        far, where = heapq.heappop(edge)
        if where not in found:
            found[where] = far
            for leg in ways(setting, side, where):
                heapq.heappush(edge, (far + length(leg), leg.to.hex))
    return found


def wear(setting: Setting, ships: Sequence[Vessel]) -> int:
    """Of the worst drive that re-tuning would help."""
    return max((one.untuned + damage_levels(setting, one) for one in ships if one.untuned), default=0)


def retuning(setting: Setting, ships: Sequence[Vessel]) -> Order:
    return Order(
        "retune", hurry=all(setting.members[one.name].engineer >= _SURE_HAND for one in ships if one.untuned)
    )


def whims(setting: Setting, key: dice.Keys, time: int) -> dict[Hex, float]:
    """From 0 to 1, for each system."""
    draws = dice.below(dice.throw(key, "whim", time), 1000, np.arange(len(setting.system_at))) / 1000
    return dict(zip(setting.system_at, draws.tolist(), strict=True))
