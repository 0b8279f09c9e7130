"""A worker's job: some numbered battles of one variant."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from game.battle.components import Status
from game.battle.setup.roster import Roster
from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy
from game.content.captains import captain_fingerprint, load_captains
from game.core.lanes import Ints
from game.core.problems import BadInput
from game.definitions.scenario import Scenario
from game.lab.batch import Results, Verdicts, play_out
from game.lab.engine_version import engine_version
from game.lab.report.collector import Findings, ReportCollector


@dataclass
class Outcomes(Verdicts):
    """What the lab keeps of each battle."""

    jumped: Ints
    """Ships, by side."""
    destroyed: Ints
    """Ships, by side, with those that never emerged."""

    @classmethod
    def of(cls, results: Results, roster: Roster) -> Self:
        fleets = [results.status[rows[rows < roster.ships.stop]] for rows in roster.rows_of_side]
        jumped = np.array([(fleet == Status.JUMPED).sum(axis=0) for fleet in fleets], np.int16)
        destroyed = np.array([(fleet >= Status.LOST).sum(axis=0) for fleet in fleets], np.int16)
        verdicts = results.winner, results.time, results.ending, results.decider, results.points
        return cls(*verdicts, jumped, destroyed)


class ChunkResult(NamedTuple):
    outcomes: Outcomes
    findings: Findings


def code_fingerprint(captains: Iterable[str]) -> frozenset[tuple[str, str]]:
    """What decides a battle, besides its scenario and dice: each part's name, and its contents or hash."""
    return frozenset({("the game's code", engine_version())}).union(*map(captain_fingerprint, captains))


@dataclass(frozen=True)
class Chunk:
    scenario: Scenario
    captains: Mapping[str, str]
    """Names, in place of the scenario's. Each worker loads its own."""
    fingerprint: frozenset[tuple[str, str]]
    """The `code_fingerprint` that the run began with. A worker with another refuses to play."""
    seed: int
    battles: range
    for_report: bool
    """Whether to gather what a report needs."""

    def play(self) -> ChunkResult:
        setup, captains = Setup(self.scenario), load_captains(self.scenario, self.captains)
        names = (self.captains.get(name, side.captain) for name, side in self.scenario.sides.items())
        if changed := sorted({part for part, _ in self.fingerprint ^ code_fingerprint(names)}):
            raise BadInput(*(f"{part} differs from the copy that this run began with" for part in changed))
        state = deploy(setup, self.seed, self.battles)
        state.log = collector = ReportCollector(state) if self.for_report else None
        results = play_out(state, captains, collector.watch if collector else None)
        findings = collector.findings(results) if collector else Counter()
        return ChunkResult(Outcomes.of(results, setup.roster), findings)
