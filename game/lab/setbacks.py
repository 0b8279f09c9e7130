"""What last set a unit's escape back. `explain`, the report and the screen after a battle all ask this."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from game.battle.components import Lanes
from game.battle.declaring.events import Event
from game.battle.declaring.reasons import Reason
from game.battle.giving_orders import OrderRefused
from game.battle.mechanics.escape.jumping import DRIVE_DISASTER, DisasterStruck
from game.battle.mechanics.escape.navigation import RecalibrationFailed
from game.battle.mechanics.escape.plotting import TOOK_A_LINK
from game.battle.state import State
from game.core.lanes import Selection

_FINAL = "loss"
"""Of several setbacks on one impulse the first is kept, as it caused the rest, unless a loss follows."""
_JUMP_ORDERS = ("hyperdrive", "plot", "link", "jump", "tunnel")


def _reason(kind: type[Event], details: Mapping[str, Any]) -> Reason | None:
    """None unless the event is a setback. A disaster counts once, and not again for what it leads to."""
    if kind is DisasterStruck:
        return DRIVE_DISASTER
    counts = kind.TONE in ("setback", _FINAL) or kind is RecalibrationFailed
    counts |= kind is OrderRefused and details["order"] in _JUMP_ORDERS
    reason: Reason | None = details.get("reason") if counts else None
    return None if reason in (TOOK_A_LINK, DRIVE_DISASTER) else reason


def latest_setbacks(events: Iterable[Event]) -> dict[str, Event]:
    """Each unit's latest setback in one battle."""
    latest: dict[str, Event] = {}
    for event in events:
        if _reason(type(event), vars(event)):
            kept = latest.setdefault(event.unit, event)
            if (kept.turn, kept.impulse) < (event.turn, event.impulse) or event.TONE == _FINAL:
                latest[event.unit] = event
    return latest


class Setbacks:
    """A `log` that keeps each unit's latest setback in a batch, by unit and by a battle's first lane."""

    def __init__(self, state: State, ignored: type[Event]) -> None:
        self._ignored = ignored
        self.shape = len(state.roster), state.lanes
        self.latest = np.zeros(self.shape, np.int8)
        """The code of the setback's reason, or 0."""
        self._latest_at = np.zeros(self.shape, np.int16)

    def cells(self, state: State, units: Selection) -> Selection:
        """Where these units are in the arrays."""
        return Selection.at(units.row, state[Lanes].start.take(units.lane), self.shape[1])

    def record(self, state: State, kind: type[Event], units: Selection, details: dict[str, Any]) -> None:
        if kind is not self._ignored and (reason := _reason(kind, details)):
            cells = self.cells(state, units)
            cells = cells.keep((cells.get(self._latest_at) < state.now) | (kind.TONE == _FINAL))
            cells.set(self.latest, reason.code)
            cells.set(self._latest_at, state.now)
