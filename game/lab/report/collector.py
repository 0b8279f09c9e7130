"""Watches a batch for a report: how far each ship got toward a jump, what hurt whom, and where."""

from collections import Counter
from typing import Any, TypeAlias

import numpy as np

from game.battle.components import Position, Presence, Status
from game.battle.declaring.events import Event
from game.battle.declaring.reasons import REASONS, reason_of
from game.battle.giving_orders import OrderRefused
from game.battle.mechanics.combat.damage import Struck
from game.battle.mechanics.combat.leaving import WAS_DESTROYED
from game.battle.mechanics.escape.charging import Charge, ChargeBegun, Charged
from game.battle.mechanics.escape.jumping import DRIVE_DISASTER
from game.battle.mechanics.escape.links import Following
from game.battle.mechanics.escape.plotting import Plot, PlotBegun
from game.battle.state import State
from game.core.lanes import NOBODY, Ints, Selection
from game.lab.batch import Results
from game.lab.setbacks import Setbacks

Findings: TypeAlias = Counter[tuple[Any, ...]]
"""Sums, so that chunks add up. Each key is a topic, a side's number, and then:

steps:            how many of the `STEPS` a ship took, and the `Reason` why it took no more, or ""
jump-time:        the impulse, counted from the start of turn 1
damage:           the weapon, or whatever else, that did it to that side
fate:             a class, and a `Status`
flown and struck: a column and a row
"""

STEPS = ("began charging", "charged", "plotted", "drifted or cut engines", "jumped")
_BEGAN, _CHARGED, _PLOTTED, _DRIFTED = range(4)
_STEP_OF: dict[type[Event], int] = {
    ChargeBegun: _BEGAN,
    Charged: _CHARGED,
    PlotBegun: _PLOTTED,
}


class ReportCollector(Setbacks):
    """A state's `log`. Its `watch` must also be called after each impulse."""

    def __init__(self, state: State) -> None:
        super().__init__(state, ignored=OrderRefused)
        self._roster, self._board = state.roster, state.grid.board
        self._side = state.specs.side.ravel().astype(np.intp)
        self._took = np.zeros((len(STEPS) - 1, *self.shape), bool)
        self._damage: Findings = Counter()
        self._maps = {
            topic: np.zeros((len(state.roster.sides), self._board.rows, self._board.columns), np.int64)
            for topic in ("flown", "struck")
        }
        if charge := state.find(Charge):
            ships = state.roster.ships
            self._took[_BEGAN, ships] = charge.points > 0
            self._took[_CHARGED, ships] = charge.points >= state.specs.charge_required[ships]

    def record(self, state: State, kind: type[Event], units: Selection, details: dict[str, Any]) -> None:
        super().record(state, kind, units, details)
        if kind in _STEP_OF:
            self.cells(state, units).set(self._took[_STEP_OF[kind]], True)
        elif kind is Struck:
            self._mark(state, "struck", units, details["damage"])
        elif kind.DAMAGE_FROM:
            rows = details.get("target", units.row)
            for side, damage in enumerate(np.bincount(self._side[rows], details["damage"]).tolist()):
                self._damage["damage", side, details.get(kind.DAMAGE_FROM, kind.DAMAGE_FROM)] += int(damage)

    def watch(self, state: State) -> None:
        ships, plot = self._roster.ships, state[Plot]
        active = state[Presence].active[ships]
        self._mark(state, "flown", Selection.where(active), 1)
        plotting = Selection.where(
            active & ((plot.length[ships] > 0) | (state[Following].controller[ships] != NOBODY))
        )
        self.cells(state, plotting).set(self._took[_PLOTTED], True)
        self.cells(state, plotting.keep(plotting.get(state[Position].drifting))).set(
            self._took[_DRIFTED], True
        )

    def _mark(self, state: State, topic: str, units: Selection, amount: Ints | int) -> None:
        position, board = state[Position], self._board
        column, row = board.to_hex(units.get(position.q), units.get(position.r))
        cells = (self._side.take(units.row) * board.rows + row) * board.columns + column
        np.add.at(self._maps[topic].reshape(-1), cells, np.asarray(amount, np.int64))

    def findings(self, results: Results) -> Findings:
        found, roster = +self._damage, self._roster
        for topic, amounts in self._maps.items():
            for side, row, column in np.argwhere(amounts).tolist():
                found[topic, side, column, row] = int(amounts[side, row, column])
        jumped = results.status == Status.JUMPED
        steps = np.where(jumped, len(STEPS), np.logical_and.accumulate(self._took).sum(axis=0))
        wrecked = (results.status == Status.DESTROYED) & (self.latest != DRIVE_DISASTER.code)
        setback = np.where(wrecked, WAS_DESTROYED.code, self.latest) * ~jumped
        for row, (unit, side) in enumerate(zip(roster.units, self._side.tolist(), strict=True)):
            for status, count in _counts(results.status[row]):
                found["fate", side, unit.ship_class, status] += count
            if row < roster.ships.stop and roster.specs.hyperdrive[row, 0]:
                for time, count in _counts(results.left_at[row][jumped[row]]):
                    found["jump-time", side, time] += count
                for both, count in _counts(steps[row] * (len(REASONS) + 1) + setback[row]):
                    taken, why = divmod(both, len(REASONS) + 1)
                    found["steps", side, taken, reason_of(why).value if why else ""] += count
        return found


def _counts(values: Ints) -> list[tuple[int, int]]:
    return list(zip(*(part.tolist() for part in np.unique(values, return_counts=True)), strict=True))


def findings_on(findings: Findings, topic: str, side: int) -> Findings:
    """One side's findings on a topic, keyed by the rest of each key."""
    return Counter({key[2:]: amount for key, amount in findings.items() if key[:2] == (topic, side)})
