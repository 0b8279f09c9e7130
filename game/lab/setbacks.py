"""What last set a unit's escape back. `explain`, the report and the screen after a battle all ask this."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from game.battle.components import Lanes
from game.battle.events import jumps
from game.battle.events.combat import Destroyed
from game.battle.events.event import Event
from game.battle.events.reasons import Reason, code
from game.battle.events.ships import OrderRefused
from game.battle.state import State
from game.core.lanes import Pairs

_FINAL = (Destroyed, jumps.GoneForGood, jumps.DisasterStruck)
"""Of several setbacks on one impulse the first is kept, as it caused the rest. These always replace it."""
_SETBACKS = (
    *_FINAL,
    jumps.ChargeLost,
    jumps.SpinUpLost,
    jumps.EligibilityLost,
    jumps.PlotLost,
    jumps.LinkBroken,
    jumps.LeftBehind,
    jumps.RecalibrationFailed,
)
_JUMP_ORDERS = ("hyperdrive", "plot", "link", "jump", "tunnel")


def _reason(kind: type[Event], details: Mapping[str, Any]) -> Reason | None:
    """None unless the event is a setback. A disaster counts once, and not again for what it leads to."""
    if kind is jumps.DisasterStruck:
        return Reason.DISASTER
    counts = details["order"] in _JUMP_ORDERS if kind is OrderRefused else kind in _SETBACKS
    reason: Reason | None = details["reason"] if counts else None
    return None if reason in (Reason.TOOK_A_LINK, Reason.DISASTER) else reason


def latest_setbacks(events: Iterable[Event]) -> dict[str, Event]:
    """By unit, in one battle."""
    latest: dict[str, Event] = {}
    for event in events:
        if _reason(type(event), vars(event)):
            kept = latest.setdefault(event.unit, event)
            if (kept.turn, kept.impulse) < (event.turn, event.impulse) or type(event) in _FINAL:
                latest[event.unit] = event
    return latest


class Setbacks:
    """The same for a batch, as its state's `log`. Arrays are by unit and by a battle's first lane."""

    def __init__(self, state: State, ignored: type[Event]) -> None:
        self._ignored = ignored
        self.shape = len(state.roster), state.lanes
        self.latest = np.zeros(self.shape, np.int8)
        """The code of the setback's reason, or 0."""
        self._latest_at = np.zeros(self.shape, np.int16)

    def cells(self, state: State, units: Pairs) -> Pairs:
        """Where these units are in the arrays."""
        return Pairs.at(units.row, state[Lanes].start.take(units.lane), self.shape[1])

    def record(self, state: State, kind: type[Event], units: Pairs, details: dict[str, Any]) -> None:
        if kind is not self._ignored and (reason := _reason(kind, details)):
            cells = self.cells(state, units)
            cells = cells.keep((cells.get(self._latest_at) < state.now) | (kind in _FINAL))
            cells.set(self.latest, code(reason))
            cells.set(self._latest_at, state.now)
