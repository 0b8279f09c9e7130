"""A variant's findings, sorted into what a report shows."""

import shlex
from collections import Counter
from typing import Any, NamedTuple

from game.battle.components import Status
from game.battle.declaring.reasons import REASONS, Reason
from game.battle.mechanics.victory import DECIDERS, ENDINGS
from game.battle.views.outcome import Outcome
from game.core.lanes import NOBODY
from game.core.words import amount
from game.lab.report.collector import STEPS, findings_on
from game.lab.report.example_battles import ExampleBattle
from game.lab.stats.scores import Score
from game.lab.variants import Variant
from game.lab.vary.sweeps import written


class FunnelStep(NamedTuple):
    name: str
    ships: int
    stopped_by: list[tuple[Reason | None, int]]
    """Ships that took the step before but not this one, by their last setback. Commonest first."""


def funnel(score: Score, side: int) -> tuple[int, list[FunnelStep]]:
    """How many ships with hyperdrives the side had in all its battles, and how many took each step."""
    found = sorted(findings_on(score.findings, "steps", side).items(), key=lambda item: (-item[1], item[0]))
    steps = [
        FunnelStep(
            name,
            sum(ships for (taken, _), ships in found if taken > number),
            [(REASONS[why] if why else None, ships) for (taken, why), ships in found if taken == number],
        )
        for number, name in enumerate(STEPS)
    ]
    return sum(ships for _, ships in found), steps


def funnel_fields(score: Score) -> dict[str, Any]:
    """Each side's funnel, for JSON."""
    return {
        name: [
            {
                "step": step.name,
                "ships": step.ships,
                "stopped_by": {why or "battle-ended": ships for why, ships in step.stopped_by},
            }
            for step in funnel(score, side)[1]
        ]
        for side, name in enumerate(score.variant.sides)
    }


def jump_times(score: Score, side: int) -> list[tuple[int, int]]:
    """Each impulse on which ships jumped, in order, and how many did."""
    return sorted((time, ships) for (time,), ships in findings_on(score.findings, "jump-time", side).items())


def median_jump(score: Score, side: int) -> str:
    times = jump_times(score, side)
    left = sum(ships for _, ships in times) / 2
    for time, ships in times:
        if (left := left - ships) <= 0:
            return "turn {}, impulse {}".format(*score.variant.scenario.clock(time))
    return ""


def damage(score: Score, side: int) -> list[tuple[str, float]]:
    """What the side takes in a battle, by weapon, most first."""
    taken = findings_on(score.findings, "damage", side)
    return sorted(
        ((weapon, total / score.battles) for (weapon,), total in taken.items()),
        key=lambda item: (-item[1], item[0]),
    )


class ClassLosses(NamedTuple):
    ship_class: str
    units: int
    destroyed: float
    jumped: float
    """Both are shares of its units."""


def losses(score: Score, side: int) -> list[ClassLosses]:
    fates = findings_on(score.findings, "fate", side)
    totals: Counter[str] = Counter()
    for (name, _), units in fates.items():
        totals[name] += units
    return [
        ClassLosses(
            name,
            total // score.battles,
            (fates[name, Status.DESTROYED] + fates[name, Status.LOST]) / total,
            fates[name, Status.JUMPED] / total,
        )
        for name, total in sorted(totals.items())
    ]


def outcome_text(variant: Variant, example: ExampleBattle) -> str:
    ended, sides = example.outcome, variant.sides
    outcome = Outcome(
        None if ended.winner == NOBODY else sides[ended.winner],
        *variant.scenario.clock(int(ended.time)),
        ENDINGS[ended.ending],
        DECIDERS[ended.decider],
        dict(zip(sides, (ended.points / 100).tolist(), strict=True)),
        {},
    )
    fleets = (
        f"{side} lost {amount(destroyed, 'ship')} and jumped {jumped}"
        for side, destroyed, jumped in zip(
            sides, ended.destroyed.tolist(), ended.jumped.tolist(), strict=True
        )
    )
    return f"{outcome.text()} In all, {'; '.join(fleets)}."


def replay_command(variant: Variant, scenario: str, seed: int, battle: int) -> str:
    """`run` knows no variants, so a changed scenario is recorded by `sim`."""
    changes = [
        f"{key}={written(value)}"
        for key, value in variant.values.items()
        if not variant.side_of_captain_key(key)
    ]
    file = f"battle-{battle}.json"
    words = ["hyperspeed", "sim" if changes else "run", scenario]
    words += [word for change in changes for word in ("--vary", change)]
    words += [word for pair in variant.overrides.items() for word in ("--captain", "=".join(pair))]
    words += ["--seed", str(seed), "--battle", str(battle), "--record", file]
    return f"{shlex.join(words)}\nhyperspeed replay {file}"
