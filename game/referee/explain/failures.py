"""Follows a batch of battles, and finds one cause for each unit that does not get away."""

from enum import Enum
from typing import Any

import numpy as np

from game.battle.components import Condition, Lanes, Presence, Status, Verdict
from game.battle.mechanics.combat.condition import EligibilityLost
from game.battle.mechanics.combat.leaving import CARRIER_LOST
from game.battle.mechanics.escape.charging import Charge, DriveOrders
from game.battle.mechanics.escape.links import LinkOrders
from game.battle.mechanics.escape.navigation import NOT_CALCULATED
from game.battle.mechanics.escape.plotting import Plot, blockers
from game.battle.mechanics.escape.voyages import Trips, earliest_plot, range_bar
from game.battle.state import State
from game.core.lanes import NOBODY, Ints, Selection
from game.lab.setbacks import Setbacks


class Failure(Enum):
    """Why a unit did not get away, in the order in which the causes are looked for."""

    NONE = "got away"
    DESTROYED = "destroyed"
    LOST = "never came out"
    ABOARD = "still in its carrier's bay"
    INELIGIBLE = "unable to jump"
    SET_BACK = "set back, and did not recover"
    DID_NOT_TRY = "did not try to leave"
    BARRED = "unable to reach its destination"
    NOT_NEEDED = "its side won before it left"
    BEATEN = "the enemy won first"
    KEPT_WAITING = "ready, but its controller never jumped"
    TOO_LATE = "time ran out"

    @property
    def rule(self) -> tuple[str, str]:
        """The rule and its source, for a failure that has no `Reason` to give them."""
        own = {Failure.ABOARD: ("2.4", "ours"), Failure.KEPT_WAITING: ("3.14", "B")}
        return own.get(self, ("2.7", "ours"))


FAILURES = tuple(Failure)


class FailureLog(Setbacks):
    """Its `watch` must be called after each impulse."""

    def __init__(self, state: State) -> None:
        super().__init__(state, ignored=EligibilityLost)  # A repair can undo it, so `_judge` looks.
        self.failure, self.reason = np.zeros(self.shape, np.int8), np.zeros(self.shape, np.int8)
        """A place in `FAILURES`, so 0 for a unit that got away; and the code of its reason, or 0."""
        self.fate = np.full(self.shape, NOBODY, np.int8)
        self.hours, self.distance_au = np.zeros(self.shape), np.zeros(self.shape)
        self._tried = np.zeros(self.shape, bool)

    def watch(self, state: State) -> None:
        verdict, starts = state[Verdict], state[Lanes].start
        trying = state[DriveOrders].jump | (state[LinkOrders].link != NOBODY) | (state[Plot].length > 0)
        trying[state.roster.ships] |= state[Charge].points > 0
        self._tried[:, starts] |= trying
        ended = verdict.over & (verdict.time == state.now - 1)
        if ended.any():
            units = Selection.where(np.broadcast_to(ended, trying.shape))
            cells = self.cells(state, units)
            self._judge(state, units, cells)
            if trips := state.find(Trips):
                for field in ("fate", "hours", "distance_au"):
                    cells.set(getattr(self, field), units.get(getattr(trips, field)))

    def _judge(self, state: State, units: Selection, cells: Selection) -> None:
        status, bar = units.get(state[Presence].status), units.get(state[Condition].bar)
        latest, alone = cells.get(self.latest), units.get(state[LinkOrders].link) == NOBODY
        controllers = units.in_rows(np.where(alone, units.row, units.get(state[LinkOrders].link)))
        too_far = np.where(alone, range_bar(state, units), range_bar(state, units, controllers))
        uncalculated = alone & (earliest_plot(state, units) > state.now)
        unready = np.where(uncalculated, NOT_CALCULATED.code, blockers(state, units))
        winner, cut_short = state[Verdict].winner.take(units.lane), state.now <= state.setup.last
        cases: dict[Failure, tuple[Any, Ints | int]] = {
            Failure.NONE: (status == Status.JUMPED, 0),
            Failure.DESTROYED: (status == Status.DESTROYED, latest),
            Failure.LOST: (status == Status.LOST, np.where(latest > 0, latest, CARRIER_LOST.code)),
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
        cells.set(
            self.failure, np.select(whens, [*map(FAILURES.index, cases)], FAILURES.index(Failure.TOO_LATE))
        )
        cells.set(self.reason, np.select(whens, reasons, unready))
