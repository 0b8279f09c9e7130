"""Taking a unit out of the battle. Craft in a bay share their carrier's fate (rule 2.4)."""

from collections.abc import Sequence

import numpy as np

from game.battle.components import Presence, Status
from game.battle.declaring.events import Explained, Known
from game.battle.declaring.reasons import Reason
from game.battle.mechanics.escape.charging import lose_charge
from game.battle.mechanics.escape.plotting import PlotCommand, PlotOrders, lose_plot
from game.battle.mechanics.flight.hangars import Berth, craft_in_bays
from game.battle.state import State
from game.core.lanes import Ints, Selection
from game.core.names import in_runs

WRECKED = Reason("wrecked", "damage left nothing of it", "2.2")
CARRIER_LOST = Reason("carrier-lost", "it was aboard its carrier", "2.4")
WAS_DESTROYED = Reason("destroyed", "it was destroyed", "3.1", "B")


class Destroyed(Explained, known=Known.TO_ALL):
    """It is destroyed."""

    TEXT = "{unit} is destroyed"
    TONE, SOUND, ALIKE_IN = "loss", "explosion", ("reason",)

    @staticmethod
    def line(events: Sequence["Destroyed"]) -> str:
        text = f"{in_runs(event.unit for event in events)} {'are' if len(events) > 1 else 'is'} destroyed"
        return text if events[0].reason is WRECKED else f"{text}: {events[0].reason.cited}"


def stop_jump(state: State, units: Selection, why: Reason | Ints) -> None:
    """The charge, the spin-up and the plot are all lost (rule 3.1)."""
    reasons = np.full(len(units), why.code, np.int8) if isinstance(why, Reason) else why
    lose_plot(state, units, reasons)
    units.set(state[PlotOrders].plot, PlotCommand.CARRY_ON)
    lose_charge(state, units, reasons)


def leave(state: State, units: Selection, status: int) -> None:
    if not len(units):
        return
    presence = state[Presence]
    units.update(presence, status=status, active=False, left_at=state.now)
    if berth := state.find(Berth):
        craft, carriers = craft_in_bays(state, berth)
        aboard = craft.keep(np.isin(carriers.index, units.index))
        aboard.update(presence, status=status, active=False, left_at=state.now)
        if status == Status.DESTROYED:
            state.record(Destroyed, aboard, reason=CARRIER_LOST)


def destroy(state: State, units: Selection, reason: Reason) -> None:
    if len(units):
        stop_jump(state, units, WAS_DESTROYED)
        state.record(Destroyed, units, reason=reason)
        leave(state, units, Status.DESTROYED)
