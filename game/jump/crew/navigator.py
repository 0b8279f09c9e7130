"""Rule 4.2: the navigator works out the jump, before it is made."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.core.lanes import Ints, Mask
from game.definitions.jump_rules import JumpRules
from game.definitions.rules import Rules
from game.jump.choices import Modifiers, modified
from game.jump.course import Arrive, Course, Target, Traveller
from game.jump.crew.skill import SkillResult, is_success, result
from game.jump.rolls import Throw, again, rolled
from game.jump.route.durations import calculation_minutes
from game.jump.route.uncharted import looks_safe
from game.jump.route.windows import window_modifier


class Calculation(NamedTuple):
    window: Ints
    result: Ints
    unsafe: Mask
    """Whether the navigator failed on an uncharted route (5.3)."""
    noticed: Mask
    """Whether it is unsafe and the navigator knows that."""
    minutes: Ints
    """The time taken by all attempts so far."""
    attempts: Ints


def navigator_modifiers(rules: JumpRules, course: Course, ship: Traveller, window: Ints) -> Modifiers:
    table = rules.navigator
    return {
        "arrive": Arrive.look_up(table.arrive, course.arrive),
        "target": Target.look_up(table.target, course.target),
        "harder": -course.harder,
        "modules": (ship.modules - 1) * table.needed_module,
        "spare_modules": ship.spare_modules * table.spare_module,
        "window": window,
        "no_data": np.where(course.precise_data & ~course.uncharted, 0, table.no_data),
        "easy": course.easy * table.easy,
    }


def route_window(rules: Rules, course: Course, throw: Throw, where: Mask | bool = True) -> Ints:
    """The course's window, rolled if it is not known."""
    unknown = np.logical_not(course.window_known) & where & rules.drift_and_dice
    return np.where(unknown, window_modifier(rules.jump, rolled(throw, "window", unknown)), course.window)


def navigate(
    rules: Rules, course: Course, ship: Traveller, window: Ints, throw: Throw, where: Mask | bool = True
) -> Ints:
    """The navigator's `SkillResult`."""
    if not rules.drift_and_dice:
        return np.array(SkillResult.SUCCESS)
    skill = modified(ship.navigator, navigator_modifiers(rules.jump, course, ship, window))
    return result(rules.jump, skill, rolled(throw, "navigator", where))


def calculate(
    rules: Rules, course: Course, ship: Traveller, throw: Throw, where: Mask | bool = True
) -> Calculation:
    """One attempt, by the ships in `where`."""
    window = route_window(rules, course, throw, where)
    minutes = calculation_minutes(rules.jump, course.route, ship.aided, rolled(throw, "calculation", where))
    outcome = navigate(rules, course, ship, window, throw, where)
    unsafe = course.uncharted & ~is_success(outcome) & where
    noticed = unsafe & ~looks_safe(rules.jump, rolled(throw, "looks-safe", unsafe))
    return Calculation(window, outcome, unsafe, noticed, minutes, np.array(1))


def calculate_with_retries(
    rules: Rules, course: Course, ship: Traveller, throw: Throw, where: Mask | bool = True
) -> Calculation:
    """Calculate, and do so again for as long as a failure is noticed."""
    kept = calculate(rules, course, ship, throw, where)
    course = replace(course, window=kept.window, window_known=np.array(True))
    for attempt in range(2, rules.jump.uncharted.most_plots + 1):
        if not kept.noticed.any():
            break
        fresh = calculate(rules, course, ship, again(throw, attempt), kept.noticed)
        fresh = fresh._replace(minutes=kept.minutes + fresh.minutes, attempts=np.array(attempt))
        kept = Calculation(*(np.where(kept.noticed, new, old) for new, old in zip(fresh, kept, strict=True)))
    return kept
