"""Orders that are written but not yet given, and how to try them on a fork."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from game.battle.components import Presence, Status
from game.battle.giving_orders import give
from game.battle.orders import encode
from game.battle.setup.roster import Roster
from game.battle.state import State
from game.core.lanes import Mask
from game.definitions.orders import Order

OrderKeys: TypeAlias = dict[str, Any]
"""Some keys of an `Order`."""
OrdersByUnit: TypeAlias = Mapping[str, OrderKeys]
"""By unit."""

ANY_RANGE = 100
"""In an order, no limit."""


def merged(plan: OrdersByUnit, changes: OrdersByUnit) -> OrdersByUnit:
    result = dict(plan)
    for name, keys in changes.items():
        result[name] = both = plan.get(name, {}) | keys
        # A ship follows a link or its own plot, whichever it took up last.
        if keys.get("plot"):
            both["link"] = ""
        elif keys.get("link"):
            both.pop("plot", None)
    return result


def give_in_fork(state: State, plan: OrdersByUnit) -> None:
    """Give these orders in a fork. Units with the same orders get them together, which is much quicker."""
    alike = defaultdict(list)
    for name, keys in plan.items():
        alike[tuple(sorted(keys.items()))].append(name)
    for items, names in alike.items():
        changes, chosen = encode(state.setup, Order(**dict(items))), rows_of(state, names)
        for block in (state.roster.ships, state.roster.craft):
            give(state, block, chosen[block], changes)


def rows_of(state: State, names: Iterable[str]) -> Mask:
    chosen = np.zeros((len(state.roster), 1), bool)
    chosen[[state.roster.row[name] for name in names]] = True
    return chosen


def units_in_play(state: State, side: str) -> list[str]:
    """On the board or in a bay."""
    roster, status = state.roster, state[Presence].status[:, 0]
    rows = set(roster.rows_of_side[roster.sides.index(side)].tolist())
    return [
        name
        for name in listing_order(roster)
        if (row := roster.row[name]) in rows and status[row] <= Status.LANDED
    ]


@lru_cache(4)
def listing_order(roster: Roster) -> list[str]:
    """Ships and then craft, by name, with "Moth 2" before "Moth 10"."""

    def place(name: str) -> tuple[bool, str]:
        return roster.row[name] >= roster.ships.stop, re.sub(r"\d+", lambda run: run[0].zfill(8), name)

    return sorted(roster.names, key=place)
