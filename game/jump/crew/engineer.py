"""Rule 4.6: the engineer tries to shorten the trip."""

from typing import NamedTuple

import numpy as np

from game.core.lanes import Ints, Mask, divide_up
from game.definitions.jump_rules import JumpRules
from game.jump.choices import Floats
from game.jump.crew.skill import SkillResult, is_success, result
from game.jump.rolls import Throw, rolled


class Tuning(NamedTuple):
    result: Ints
    """A `SkillResult`. Ignore it for an engineer who did not try."""
    percent: Floats
    """Added to the travel time, so a saving is negative."""
    harms_drive: Mask


def tune(rules: JumpRules, skill: Ints, throw: Throw, where: Mask | bool = True) -> Tuning:
    table, total = rules.engineer, rolled(throw, "engineer", where)
    outcome = result(rules, skill, total)
    rate = np.where(outcome == SkillResult.CRITICAL_SUCCESS, table.critical_factor, 1) * table.saving_percent
    saving = np.clip((skill - total) * rate, 0, table.most_saving_percent)
    failed = ~is_success(outcome) & where
    delay = rolled(throw, "engineer-delay", failed) * table.delay_percent
    percent = np.where(failed, delay, 0 - saving * where)
    return Tuning(outcome, percent, failed & (outcome >= SkillResult.CRITICAL_FAILURE))


def estimate_modifier(rules: JumpRules, percent_passed: Ints) -> Ints:
    """For working out the engineer's effect once this much of the standard time has passed."""
    table = rules.engineer
    late = percent_passed - table.estimate_percent
    return np.where(
        late < 0,
        divide_up(-late, table.estimate_step_percent) * table.estimate_early,
        late // table.estimate_step_percent * table.estimate_late,
    )
