"""The ways across a sector, for either side."""

import heapq
from functools import lru_cache
from math import inf
from typing import NamedTuple

from game.definitions.base import Hex
from game.pursuit.rules.drives import force_reach
from game.pursuit.rules.setting import Leg, Setting
from game.pursuit.rules.terms import FLEET, SideName

_STOP = 2
"""A stop on the way counts as this many sectors."""
_ROUGH = {"safe": 0, "murky": 2, "uncharted": 20}


class Way(NamedTuple):
    length: int
    jumps: int


@lru_cache(maxsize=4096)
def open_legs(setting: Setting, side: SideName, start: Hex) -> list[Leg]:
    """The fleet's are those that hold no risk. The hunter's may be uncharted, but not to the haven."""
    near = (leg for leg in setting.legs(start).values() if leg.sectors <= force_reach(setting, side))
    return [leg for leg in near if (leg.number is not None if side == FLEET else leg.to is not setting.haven)]


def length(leg: Leg) -> int:
    return leg.sectors + _STOP + _ROUGH[leg.route]


@lru_cache(maxsize=1024)
def ways_from(setting: Setting, side: SideName, start: Hex) -> dict[Hex, Way]:
    """The shortest to each system that the side's open legs reach."""
    found: dict[Hex, Way] = {}
    edge = [(Way(0, 0), start)]
    while edge:
        way, where = heapq.heappop(edge)
        if where not in found:
            found[where] = way
            for leg in open_legs(setting, side, where):
                heapq.heappush(edge, (Way(way.length + length(leg), way.jumps + 1), leg.to.hex))
    return found


def way_home(setting: Setting, where: Hex) -> float:
    """How far the fleet has to go, if it takes no risk."""
    way = ways_from(setting, FLEET, setting.haven.hex).get(where)
    return way.length if way else inf
