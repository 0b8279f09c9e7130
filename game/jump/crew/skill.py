"""Rule 4.1: skill rolls. `skill` includes its modifiers, and `total` is 3d6."""

import numpy as np

from game.core.lanes import Ints, Mask
from game.definitions.jump_rules import JumpRules
from game.jump.choices import WordEnum


class SkillResult(WordEnum):
    """Best to worst. Only a worn drive (4.5) reaches a disaster."""

    CRITICAL_SUCCESS = 0
    SUCCESS = 1
    FAILURE = 2
    CRITICAL_FAILURE = 3
    NATURAL_CRITICAL_FAILURE = 4
    DISASTER = 5


def succeeds(rules: JumpRules, skill: Ints, total: Ints) -> Mask:
    roll = rules.skill
    made = (total <= skill) | (total <= roll.critical_success)
    return made & (skill >= roll.least) & (total < min(roll.always_fails, roll.natural_critical_failure))


def result(rules: JumpRules, skill: Ints, total: Ints) -> Ints:
    roll, margin = rules.skill, skill - total
    critical_success = (total <= roll.critical_success) | (
        (total <= roll.best_critical_success) & (margin >= roll.critical_margin)
    )
    critical_failure = (margin <= -roll.critical_margin) | (
        (total >= roll.always_fails) & (skill < roll.spared_critical_failure)
    )
    success = np.where(critical_success, SkillResult.CRITICAL_SUCCESS, SkillResult.SUCCESS)
    failure = np.where(critical_failure, SkillResult.CRITICAL_FAILURE, SkillResult.FAILURE)
    failure = np.where(total >= roll.natural_critical_failure, SkillResult.NATURAL_CRITICAL_FAILURE, failure)
    return np.where(succeeds(rules, skill, total), success, failure)


def is_success(result: Ints) -> Mask:
    return result <= SkillResult.SUCCESS.value


def wins(rules: JumpRules, skill: Ints, total: Ints, resistance: int, resisting_total: Ints) -> Mask:
    """A resisted roll: the actor must succeed, and by more than the resistance does."""
    return succeeds(rules, skill, total) & (skill - total > resistance - resisting_total)
