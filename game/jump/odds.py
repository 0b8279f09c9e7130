"""The exact odds of one ship's jump, from running every dice total through the rules."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.core.lanes import Ints
from game.definitions.jump_rules import JumpRules
from game.definitions.rules import Rules
from game.jump.choices import Floats
from game.jump.course import Course, Traveller
from game.jump.crew.engineer import tune
from game.jump.crew.navigator import calculate, route_window
from game.jump.crew.pilot import scatter_dice
from game.jump.crew.skill import SkillResult, result
from game.jump.drive.tunnel import TunnelProblem, jury_rigs, recalibrates, tunnel_problem
from game.jump.drive.wear import Disaster, disaster
from game.jump.every_total import EveryTotal, totals_of
from game.jump.rolls import rolled
from game.jump.route.durations import delay_percent, travel_hours
from game.jump.route.scatter import easy_scatter_au, scatter_au
from game.jump.route.uncharted import mass_pulls_out, only_off_course, survives_unsafe
from game.jump.voyage import Fate, fly

ROLLED_RESULTS = SkillResult.DISASTER.value
"""How many results the dice alone can give."""


class CalculationOdds(NamedTuple):
    results: Floats
    """The chance of each `SkillResult` on the first attempt."""
    looks_safe_but_is_not: float
    noticed: float
    flown_unsafe: float
    """The chance that the plot is still unsafe after the last attempt."""
    mean_minutes: float
    """The mean time of all attempts together."""


class ExactOdds(NamedTuple):
    calculation: CalculationOdds
    pilot: Floats
    """By `SkillResult`, after wear."""
    scatter: dict[float, float]
    """Chances by AU, on the first calculation, given no disaster. Empty if that is certain."""
    mean_hours: float
    """The mean travel time, if the ship goes the whole way."""
    engineer_harms_drive: float
    survives_unsafe: float
    problems: Floats
    """By `TunnelProblem`, for a ship that comes out."""
    fates: Floats

    @property
    def mean_au(self) -> float | None:
        return sum(au * chance for au, chance in self.scatter.items()) if self.scatter else None


def skill_odds(rules: JumpRules, skill: Ints) -> Floats:
    """The chance of each `SkillResult` of a skill roll."""
    totals, chances = totals_of(3)
    return np.bincount(result(rules, skill, totals), chances, ROLLED_RESULTS).astype(np.float64)


def success_odds(rules: JumpRules, skill: Ints) -> float:
    return float(skill_odds(rules, skill)[: SkillResult.FAILURE].sum())


def jump_odds(rules: Rules, course: Course, ship: Traveller, recalculate: bool = True) -> ExactOdds:
    """With `recalculate`, a failure that the navigator notices is redone, as `voyage` does."""
    jump = rules.jump
    calculation = _calculation_odds(rules, course, ship, jump.uncharted.most_plots if recalculate else 1)
    flying, travel, unsafe, tunnel = (EveryTotal() for _ in range(4))
    pilot = flying.shares(fly(rules, ship, flying), len(SkillResult))
    tuning = tune(jump, ship.engineer, travel, ship.tunes)
    hours = travel_hours(jump, course, ship, delay_percent(jump, course.route, travel), tuning.percent)
    survives = unsafe.mean(survives_unsafe(jump, ship.navigator, unsafe))
    problems = tunnel.shares(tunnel_problem(jump, ship.tunnel, tunnel), len(TunnelProblem))
    return ExactOdds(
        calculation=calculation,
        pilot=pilot,
        scatter=_scatter_odds(rules, course, calculation.results, pilot[:ROLLED_RESULTS]),
        mean_hours=travel.mean(hours),
        engineer_harms_drive=travel.mean(tuning.harms_drive),
        survives_unsafe=survives,
        problems=problems,
        fates=_fates(jump, course, pilot, calculation.flown_unsafe * (1 - survives), problems),
    )


def _calculation_odds(rules: Rules, course: Course, ship: Traveller, attempts: int) -> CalculationOdds:
    """All attempts share one window, so the odds are found for each window and then averaged."""
    windows, rows = EveryTotal(), []
    modifiers, chances = windows.spread(route_window(rules, course, windows))
    for modifier in modifiers:
        every = EveryTotal()
        first = calculate(rules, replace(course, window=modifier, window_known=np.array(True)), ship, every)
        hidden, noticed = every.mean(first.unsafe & ~first.noticed), every.mean(first.noticed)
        made = sum(noticed**attempt for attempt in range(attempts))
        flown, minutes = hidden * made + noticed**attempts, every.mean(first.minutes) * made
        rows.append([hidden, noticed, flown, minutes, *every.shares(first.result, ROLLED_RESULTS)])
    means = np.average(rows, axis=0, weights=chances)
    return CalculationOdds(means[4:], *means[:4].tolist())


def _scatter_odds(rules: Rules, course: Course, navigator: Floats, pilot: Floats) -> dict[float, float]:
    if not pilot.any():
        return {}
    if not rules.drift_and_dice:
        return {0.0: 1.0}
    parts = []
    if course.easy:
        every = EveryTotal()
        parts.append(every.spread(easy_scatter_au(rules.jump, course, every)))
    else:
        for plotted, flown in np.argwhere(np.outer(navigator, pilot)):
            totals, chances = totals_of(int(scatter_dice(rules.jump, flown, plotted, course.target)))
            chance = navigator[plotted] * pilot[flown] / pilot.sum()
            parts.append((scatter_au(rules.jump, plotted, totals), chances * chance))
    values, weights = np.concatenate(parts, axis=1)
    distinct, which = np.unique(values.round(9), return_inverse=True)
    return dict(zip(distinct.tolist(), np.bincount(which, weights).tolist(), strict=True))


def _fates(rules: JumpRules, course: Course, pilot: Floats, strays: float, problems: Floats) -> Floats:
    """The hazards are independent, and a ship meets them in the order of `Fate`."""
    faces, percentiles = np.arange(1, 7), np.arange(1, 101)
    off_course = only_off_course(rules, percentiles).mean()
    pulled = mass_pulls_out(rules, percentiles).mean() * (course.mass_at > 0)
    sound = pilot[:ROLLED_RESULTS].sum()
    on_course = sound * (1 - strays) * (1 - problems[TunnelProblem.MISJUMP])
    fates = np.zeros(len(Fate))
    fates[: len(Disaster)] = np.bincount(disaster(rules, faces), minlength=len(Disaster)) / len(faces)
    fates *= pilot[SkillResult.DISASTER]
    fates[Fate.GONE_FOR_GOOD] = sound * strays * (1 - off_course)
    fates[Fate.MISJUMPS] = sound * (strays * off_course + (1 - strays) * problems[TunnelProblem.MISJUMP])
    fates[Fate.PULLED_OUT] = on_course * pulled
    fates[Fate.ARRIVES] = on_course * (1 - pulled)
    return fates


def recalibration_odds(rules: JumpRules, engineering: Ints) -> float:
    every = EveryTotal()
    return every.mean(recalibrates(rules, engineering, rolled(every, "recalibration")))


def jury_rig_odds(rules: JumpRules, engineering: Ints) -> tuple[float, float]:
    """The chance on one day, and before the batteries run out."""
    every = EveryTotal()
    a_day = every.mean(jury_rigs(rules, engineering, rolled(every, "jury-rig")))
    return a_day, every.mean(1 - (1 - a_day) ** rolled(every, "batteries"))
