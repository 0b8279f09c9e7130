"""The ways across a sector, for either side."""

import heapq
from functools import lru_cache
from math import inf
from typing import NamedTuple

from game.definitions.base import Hex
from game.pursuit.rules.config import FLEET, SideName
from game.pursuit.rules.drives import force_reach
from game.pursuit.rules.setup import CampaignSetup, Leg

_STOP = 2
"""A stop on the way counts as this many sectors."""
_ROUGH = {"safe": 0, "murky": 2, "uncharted": 20}


class PathCost(NamedTuple):
    length: int
    jumps: int


@lru_cache(maxsize=4096)
def open_legs(setup: CampaignSetup, side: SideName, start: Hex) -> list[Leg]:
    """The fleet's are those that hold no risk. The hunter's may be uncharted, but not to the haven."""
    near = (leg for leg in setup.legs(start).values() if leg.sectors <= force_reach(setup, side))
    return [leg for leg in near if (leg.number is not None if side == FLEET else leg.to is not setup.haven)]


def length(leg: Leg) -> int:
    return leg.sectors + _STOP + _ROUGH[leg.route]


@lru_cache(maxsize=1024)
def shortest_paths(setup: CampaignSetup, side: SideName, start: Hex) -> dict[Hex, PathCost]:
    """The shortest to each system that the side's open legs reach."""
    found: dict[Hex, PathCost] = {}
    edge = [(PathCost(0, 0), start)]
    while edge:
        way, where = heapq.heappop(edge)
        if where not in found:
            found[where] = way
            for leg in open_legs(setup, side, where):
                heapq.heappush(edge, (PathCost(way.length + length(leg), way.jumps + 1), leg.to.hex))
    return found


def length_to_haven(setup: CampaignSetup, where: Hex) -> float:
    """How far the fleet has to go, if it takes no risk."""
    way = shortest_paths(setup, FLEET, setup.haven.hex).get(where)
    return way.length if way else inf
