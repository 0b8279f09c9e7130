"""Plays a scenario, and compares what happens with its `[[expect]]` entries."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from game.battle.battle import Battle
from game.battle.components import Lanes, Verdict
from game.battle.declaring.events import Event
from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy
from game.battle.state import State
from game.battle.views.logs import Tally
from game.battle.views.view import Captain
from game.content.captains import load_captains
from game.definitions.scenario import Expectation, Scenario
from game.lab.batch import chunk_lanes, play_out, split
from game.referee.check import facts

CHANCE_BATTLES = 10_000


@dataclass
class Sample:
    """One battle's answer to an expectation."""

    battle: int
    actual: dict[str, Any]


@dataclass
class CheckResult:
    number: int
    """The entry's place in its file, from 1."""
    expectation: Expectation
    time: int
    """When it is read, unless the battle has ended by then."""
    battles: int = 0
    held: int = 0
    samples: dict[bool, Sample] = field(default_factory=dict)
    """The first battle in which it held, and the first in which it did not."""
    events: list[Event] = field(default_factory=list)
    """The events of `sample`'s battle, up to `time`."""

    @property
    def share(self) -> float:
        return self.held / self.battles

    @property
    def passed(self) -> bool:
        low, high = self.expectation.chance or (1, 1)
        return low <= self.share <= high

    @property
    def sample(self) -> Sample:
        """For a failure, a battle that went the way that was too common."""
        too_rare = self.share < (self.expectation.chance or (1, 1))[0]
        return self.samples.get(not too_rare) or self.samples[too_rare]


def check(scenario: Scenario, seed: int = 0, *, all_events: bool = False) -> list[CheckResult]:
    """An entry with a `chance` is tried in `CHANCE_BATTLES` battles, and any other in battle 0.

    Failures come with their events, and with `all_events` so do the rest.
    """
    setup, captains = Setup(scenario), load_captains(scenario)
    findings = [
        CheckResult(number, one, _moment(scenario, one)) for number, one in enumerate(scenario.expect, 1)
    ]
    for by_chance, battles in ((False, 1), (True, CHANCE_BATTLES)):
        if these := [one for one in findings if bool(one.expectation.chance) == by_chance]:
            for chunk in split(range(battles), chunk_lanes(setup)):
                _play(setup, captains, seed, chunk, these)

    @cache
    def story(number: int) -> list[Event]:
        battle = Battle(scenario, seed, number, captains)
        battle.play()
        return battle.events

    for finding in findings:
        if all_events or not finding.passed:
            finding.events = _leading_to(scenario, finding, story(finding.sample.battle))
    return findings


def _moment(scenario: Scenario, expectation: Expectation) -> int:
    return scenario.time(expectation.turn or scenario.turns, expectation.impulse or scenario.rules.impulses)


def _play(
    setup: Setup, captains: Mapping[str, Captain], seed: int, battles: range, findings: list[CheckResult]
) -> None:
    state = deploy(setup, seed, battles)
    state.log = tally = Tally(state)

    def watch(state: State) -> None:
        played, verdict = state.now - 1, state[Verdict]
        just_ended = verdict.over & (verdict.time == played)
        any_ended = just_ended.any()
        for finding in findings:
            if finding.time == played or (finding.time > played and any_ended):
                due = np.flatnonzero(just_ended | (~verdict.over & (finding.time == played)))
                numbers = battles.start + state[Lanes].start
                found = facts.read(state, tally, finding.expectation)
                holds = np.logical_and.reduce([fact.holds for fact in found.values()])[due]
                finding.battles += len(due)
                finding.held += int(holds.sum())
                for held in set(holds.tolist()) - finding.samples.keys():
                    lane = due[holds == held][0]
                    actual = {key: fact.actual[[lane]].tolist()[0] for key, fact in found.items()}
                    finding.samples[held] = Sample(int(numbers[lane]), actual)

    play_out(state, captains, watch)


def _leading_to(scenario: Scenario, finding: CheckResult, events: list[Event]) -> list[Event]:
    """The events of the expectation's ship, of whoever acted on it, and of any controller it followed."""
    events = [event for event in events if scenario.time(event.turn, event.impulse) <= finding.time]
    if not (ship := finding.expectation.ship):
        return events
    concerned = {ship} | {one.link for one in scenario.ships if one.name == ship and one.link}
    concerned |= {getattr(event, "controller", ship) for event in events if event.unit == ship}
    return [event for event in events if {event.unit, getattr(event, "target", None)} & concerned]
