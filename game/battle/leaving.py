"""Taking a unit out of the battle. Craft in a bay share their carrier's fate (rule 2.4)."""

import numpy as np

from game.battle.aborts import because, stop_jump
from game.battle.components import Berth, Presence, Status
from game.battle.events.combat import Destroyed
from game.battle.events.reasons import Reason
from game.battle.state import State
from game.core.lanes import Pairs


def leave(state: State, units: Pairs, status: int) -> None:
    if not len(units):
        return
    presence = state[Presence]
    _mark(state, units, status)
    for berth in state.each(Berth):
        landed = Pairs.where(presence.status[state.roster.craft] == Status.LANDED)
        craft = landed.shifted(state.roster.craft.start)
        aboard = craft.keep(np.isin(craft.in_rows(landed.get(berth.aboard)).index, units.index))
        _mark(state, aboard, status)
        if status == Status.DESTROYED:
            state.record(Destroyed, aboard, reason=Reason.CARRIER_LOST)


def destroy(state: State, units: Pairs, reason: Reason) -> None:
    if len(units):
        stop_jump(state, units, because(Reason.DESTROYED, units))
        state.record(Destroyed, units, reason=reason)
        leave(state, units, Status.DESTROYED)


def _mark(state: State, units: Pairs, status: int) -> None:
    presence = state[Presence]
    units.set(presence.status, status)
    units.set(presence.active, False)
    units.set(presence.left_at, state.now)
