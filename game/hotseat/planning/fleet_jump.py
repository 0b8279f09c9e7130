"""The order "align and jump": link up, run for a legal hex so as to arrive together, and leave as one.

The standard captain works out these orders, on a copy of the battle. It reads only that side's view.
"""

from collections.abc import Collection, Iterable
from functools import cache

import numpy as np

from game.battle.components import Condition, Presence, Status
from game.battle.mechanics.escape.charging import DriveOrders
from game.battle.mechanics.escape.links import LinkOrders
from game.battle.mechanics.flight.hangars import HangarOrders
from game.battle.orders import CaptainOrders, decode, energy_keys
from game.battle.starting.building import duplicate
from game.battle.state import State
from game.battle.views.view import Captain, View
from game.content.captains import load_captain
from game.core.lanes import NOBODY
from game.definitions.scenario import Objective
from game.hotseat.planning.draft_orders import OrderKeys, OrdersByUnit, rows_of

FLEET_JUMP_KEYS = ("speed", "link", "jump", "wait_for", "course")
"""Orders that are worked out afresh whenever the player plans, until one of them is set by hand."""


@cache
def _navigator() -> Captain:
    captain = load_captain("standard")
    assert captain
    return captain


def fleet_jump_orders(
    state: State, side: str, names: Collection[str], keys: Iterable[str] = FLEET_JUMP_KEYS
) -> dict[str, OrderKeys]:
    """Orders for those of these units that are ships on the board and able to jump."""
    able = rows_of(state, names) & state[Presence].active & state[Condition].eligible & state.specs.is_ship
    if not able.any():
        return {}
    twin, number = duplicate(state), state.roster.sides.index(side)
    twin[CaptainOrders].autopilot[:] = able
    view = View(twin, number)
    if not view.objective.jumped:
        gone = (state[Presence].status == Status.JUMPED) & state.specs.is_ship & (state.specs.side == number)
        view.objective = Objective(jumped=int(able.sum() + gone.sum()))
    _navigator().command(view)
    link = twin[LinkOrders].link
    link[(link != NOBODY) & ~twin[DriveOrders].jump.take(link)] = NOBODY
    wanted = [key for key in keys if state.impulse == 1 or key not in energy_keys()]
    return {
        state.roster.names[row]: decode(twin, row, wanted).given() for row in np.flatnonzero(able).tolist()
    }


def align_and_jump(state: State, side: str, names: Collection[str]) -> OrdersByUnit:
    """Craft with a hyperdrive go with the ships, and those without one go home."""
    fresh: OrderKeys = {"face": "", "waypoints": ()}
    plan = {
        name: keys | fresh
        for name, keys in fleet_jump_orders(state, side, names, {*FLEET_JUMP_KEYS, *energy_keys()}).items()
    }
    roster, link = state.roster, state[LinkOrders].link
    links = [keys["link"] for keys in plan.values()]
    links += [roster.names[row] for row in link[roster.rows_of_side[roster.sides.index(side)], 0] if row >= 0]
    leaders = [name for name in plan if state[Condition].can_lead[roster.row[name], 0]]
    controller = next(filter(None, links + leaders), "")
    for row in np.flatnonzero(rows_of(state, names) & ~state.specs.is_ship & state[Presence].active).tolist():
        if state[Condition].eligible[row, 0]:
            plan[roster.names[row]] = fresh | {"jump": True, "course": "jump-run", "link": controller}
        elif state[HangarOrders].carrier[row, 0] != NOBODY:
            plan[roster.names[row]] = {"launch": False}
    return plan
