"""Follows a batch of battles, and finds one cause for each unit that does not get away."""

from enum import IntEnum
from typing import Any

import numpy as np

from game.battle.components import Charge, Condition, Lanes, Plot, Presence, Status, Verdict
from game.battle.events import jumps
from game.battle.events.combat import Destroyed
from game.battle.events.event import Event
from game.battle.events.reasons import Reason, code
from game.battle.events.ships import OrderRefused
from game.battle.orders import Orders
from game.battle.state import State
from game.battle.systems.plotting import blockers
from game.battle.travellers import earliest_plot, range_bar
from game.battle.voyages import Trips
from game.core.lanes import NOBODY, Ints, Pairs

_SETBACKS = (
    jumps.ChargeLost,
    jumps.SpinUpLost,
    jumps.PlotLost,
    jumps.LinkBroken,
    jumps.LeftBehind,
    jumps.RecalibrationFailed,
)
_JUMP_ORDERS = ("hyperdrive", "plot", "link", "jump", "tunnel")


class Failure(IntEnum):
    """In the order in which they are looked for."""

    NONE = 0
    DESTROYED = 1
    LOST = 2
    ABOARD = 3
    INELIGIBLE = 4
    SET_BACK = 5
    DID_NOT_TRY = 6
    BARRED = 7
    NOT_NEEDED = 8
    BEATEN = 9
    KEPT_WAITING = 10
    TOO_LATE = 11

    @property
    def text(self) -> str:
        return _TEXTS[self]

    @property
    def rule(self) -> tuple[str, str]:
        """And its source, for a failure that has no reason of its own."""
        return {Failure.ABOARD: ("2.4", "ours"), Failure.KEPT_WAITING: ("3.14", "B")}.get(
            self, ("2.7", "ours")
        )


_TEXTS = {
    Failure.NONE: "got away",
    Failure.DESTROYED: "destroyed",
    Failure.LOST: "never came out",
    Failure.ABOARD: "still in its carrier's bay",
    Failure.INELIGIBLE: "unable to jump",
    Failure.SET_BACK: "set back, and did not recover",
    Failure.DID_NOT_TRY: "did not try to leave",
    Failure.BARRED: "unable to reach its destination",
    Failure.NOT_NEEDED: "its side won before it left",
    Failure.BEATEN: "the enemy won first",
    Failure.KEPT_WAITING: "ready, but its controller never jumped",
    Failure.TOO_LATE: "time ran out",
}


class Setbacks:
    """A log. Its arrays are by unit and by the lane that a battle began in."""

    def __init__(self, state: State) -> None:
        shape = len(state.roster), state.lanes
        self.failure, self.reason = np.zeros(shape, np.int8), np.zeros(shape, np.int8)
        """A `Failure`, and the code of its reason or 0."""
        self.fate = np.full(shape, NOBODY, np.int8)
        self.hours, self.distance_au = np.zeros(shape), np.zeros(shape)
        self._latest, self._latest_at = np.zeros(shape, np.int8), np.zeros(shape, np.int16)
        self._tried = np.zeros(shape, bool)

    def record(self, state: State, kind: type[Event], units: Pairs, details: dict[str, Any]) -> None:
        """Keeps each unit's latest setback. Of several on one impulse, the first is what led to the rest."""
        reason = Reason.DISASTER if kind is jumps.DisasterStruck else details.get("reason")
        final = kind in (Destroyed, jumps.GoneForGood, jumps.DisasterStruck)
        refused = kind is OrderRefused and details["order"] in _JUMP_ORDERS
        if reason and reason is not Reason.TOOK_A_LINK and (final or refused or kind in _SETBACKS):
            cells = Pairs.at(units.row, state[Lanes].start.take(units.lane), self._latest.shape[1])
            cells = cells.keep((cells.get(self._latest_at) < state.now) | final)
            cells.set(self._latest, code(reason))
            cells.set(self._latest_at, state.now)

    def watch(self, state: State) -> None:
        orders, verdict, starts = state[Orders], state[Verdict], state[Lanes].start
        trying = orders.jump | (orders.link != NOBODY) | (state[Plot].length > 0)
        trying[state.roster.ships] |= state[Charge].points > 0
        self._tried[:, starts] |= trying
        ended = verdict.over & (verdict.time == state.now - 1)
        if ended.any():
            units = Pairs.where(np.broadcast_to(ended, trying.shape))
            cells = Pairs.at(units.row, starts.take(units.lane), self._latest.shape[1])
            self._judge(state, units, cells)
            for trips in state.each(Trips):
                for field in ("fate", "hours", "distance_au"):
                    cells.set(getattr(self, field), units.get(getattr(trips, field)))

    def _judge(self, state: State, units: Pairs, cells: Pairs) -> None:
        status, bar = units.get(state[Presence].status), units.get(state[Condition].bar)
        latest, alone = cells.get(self._latest), units.get(state[Orders].link) == NOBODY
        controllers = units.in_rows(np.where(alone, units.row, units.get(state[Orders].link)))
        too_far = np.where(alone, range_bar(state, units), range_bar(state, units, controllers))
        uncalculated = alone & (earliest_plot(state, units) > state.now)
        unready = np.where(uncalculated, code(Reason.NOT_CALCULATED), blockers(state, units))
        winner, cut_short = state[Verdict].winner.take(units.lane), state.now <= state.setup.last
        cases: dict[Failure, tuple[Any, Ints | int]] = {
            Failure.NONE: (status == Status.JUMPED, 0),
            Failure.DESTROYED: (status == Status.DESTROYED, latest),
            Failure.LOST: (status == Status.LOST, np.where(latest > 0, latest, code(Reason.CARRIER_LOST))),
            Failure.ABOARD: (status == Status.LANDED, 0),
            Failure.INELIGIBLE: (bar > 0, bar),
            Failure.SET_BACK: (latest > 0, latest),
            Failure.DID_NOT_TRY: (~cells.get(self._tried), 0),
            Failure.BARRED: (too_far > 0, too_far),
            Failure.NOT_NEEDED: (cut_short & (winner == units.get(state.specs.side)), 0),
            Failure.BEATEN: (cut_short & (winner != NOBODY), 0),
            Failure.KEPT_WAITING: (~alone & (unready == 0), 0),
        }
        whens, reasons = zip(*cases.values(), strict=True)
        cells.set(self.failure, np.select(whens, list(cases), Failure.TOO_LATE))
        cells.set(self.reason, np.select(whens, reasons, unready))
