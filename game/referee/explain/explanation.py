"""Each unit's chance of getting away: how soon, how often, why not, and where it ends up."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.battle.components import Status
from game.battle.declaring.reasons import reason_of
from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy
from game.battle.views.view import Captain
from game.core.lanes import NEVER, NOBODY
from game.definitions.scenario import Scenario
from game.jump.voyage import Fate
from game.lab.batch import chunk_lanes, play_out, split
from game.lab.stats.intervals import Interval, wilson
from game.referee.explain.earliest_jumps import earliest_jumps
from game.referee.explain.failures import FAILURES, FailureLog
from game.referee.explain.obstacles import Obstacle, obstacles


@dataclass(frozen=True)
class Frequency:
    count: int
    share: float
    interval: Interval
    """95%."""

    @classmethod
    def of(cls, count: Any, battles: int) -> "Frequency":
        return cls(int(count), int(count) / battles, wilson(int(count), battles))


@dataclass(frozen=True)
class Cause:
    count: int
    share: float
    text: str
    reason: str | None
    rule: str
    source: str
    battle: int
    """The number of the first battle that went this way."""


@dataclass(frozen=True)
class Quantiles:
    median: float
    nine_in_ten: float


@dataclass(frozen=True)
class UnitExplanation:
    side: str
    earliest: tuple[int, int] | None
    """Turn and impulse."""
    obstacles: list[Obstacle]
    escapes: Frequency
    causes: list[Cause]
    """Commonest first."""
    fates: dict[str, float]
    """Shares of all battles, if the scenario names a destination."""
    hours: Quantiles | None
    distance_au: Quantiles | None


@dataclass(frozen=True)
class SideExplanation:
    wins: Frequency
    ships_out: list[float]
    """The share of battles in which none of its ships got away, then one, and so on up to all."""


@dataclass(frozen=True)
class Explanation:
    battles: int
    sides: dict[str, SideExplanation]
    ships: dict[str, UnitExplanation]


def usual_battles(scenario: Scenario) -> int:
    """As many as take a few seconds."""
    return max(100, min(10_000, 50_000 // len(scenario.ships) // 100 * 100))


def explain(scenario: Scenario, captains: Mapping[str, Captain], battles: int, seed: int = 0) -> Explanation:
    setup, parts = Setup(scenario), []
    for chunk in split(range(battles), chunk_lanes(setup)):
        state = deploy(setup, seed, chunk)
        state.log = log = FailureLog(state)
        results = play_out(state, captains, log.watch)
        left_at = np.where(results.status == Status.JUMPED, results.left_at, NEVER)
        parts.append((results.winner, left_at, log.failure, log.reason, log.fate, log.hours, log.distance_au))
    winner, left_at, failure, reason, fate, hours, distance_au = (
        np.concatenate(arrays, axis=-1) for arrays in zip(*parts, strict=True)
    )
    opening, roster = deploy(setup, seed, [0]), setup.roster
    unopposed = {
        name: time for side in roster.sides for name, time in earliest_jumps(scenario, side, seed).items()
    }
    ships = {}
    for row, unit in enumerate(roster.units):
        soonest = min(unopposed[unit.name], int(left_at[row].min()))
        fates = Counter(fate[row][fate[row] != NOBODY].tolist())
        ships[unit.name] = UnitExplanation(
            side=unit.side,
            earliest=scenario.clock(soonest) if soonest < NEVER else None,
            obstacles=list(obstacles(opening, row)),
            escapes=Frequency.of((failure[row] == 0).sum(), battles),
            causes=_causes(failure[row], reason[row]),
            fates={Fate(one).word: count / battles for one, count in fates.most_common()},
            hours=_quantiles(hours[row][fate[row] >= Fate.MISJUMPS]),
            distance_au=_quantiles(distance_au[row][fate[row] == Fate.ARRIVES]),
        )
    sides = {}
    for number, (side, rows) in enumerate(zip(roster.sides, roster.rows_of_side, strict=True)):
        out = failure[rows[rows < roster.ships.stop]] == 0
        shares = np.bincount(out.sum(axis=0), minlength=len(out) + 1) / battles
        sides[side] = SideExplanation(Frequency.of((winner == number).sum(), battles), shares.tolist())
    return Explanation(battles, sides, ships)


def _causes(failure: NDArray[Any], reason: NDArray[Any]) -> list[Cause]:
    kinds, firsts, counts = np.unique([failure, reason], axis=1, return_index=True, return_counts=True)
    causes = []
    for (kind, code), first, count in zip(kinds.T.tolist(), firsts.tolist(), counts.tolist(), strict=True):
        how, share = FAILURES[int(kind)], count / len(failure)
        if code:
            why = reason_of(code)
            text = f"{how.value}: {why.text}"
            causes.append(Cause(count, share, text, why.value, why.rule, why.source, first))
        elif kind:
            causes.append(Cause(count, share, how.value, None, *how.rule, first))
    return sorted(causes, key=lambda cause: -cause.count)


def _quantiles(values: NDArray[Any]) -> Quantiles | None:
    return (
        Quantiles(*np.quantile(values, (0.5, 0.9), method="inverted_cdf").tolist()) if len(values) else None
    )
