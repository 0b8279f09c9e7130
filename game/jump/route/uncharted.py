"""Rule 5.3: the dangers of uncharted space. Each `percentile` is a d100."""

import numpy as np

from game.core.lanes import Ints, Mask
from game.definitions.jump_rules import JumpRules
from game.jump.crew.skill import wins
from game.jump.rolls import Throw, rolled


def looks_safe(rules: JumpRules, percentile: Ints) -> Mask:
    return percentile <= rules.uncharted.looks_safe_percent


def unsafe_skill(rules: JumpRules, navigator: Ints) -> Ints:
    """The navigator's own skill, capped. The modifiers of 4.2 do not apply."""
    return np.minimum(navigator, rules.uncharted.skill_cap)


def survives_unsafe(rules: JumpRules, navigator: Ints, throw: Throw, where: Mask | bool = True) -> Mask:
    total, resisting = rolled(throw, "unsafe", where), rolled(throw, "unsafe-resistance", where)
    return wins(rules, unsafe_skill(rules, navigator), total, rules.uncharted.resistance, resisting)


def only_off_course(rules: JumpRules, percentile: Ints) -> Mask:
    """Whether a ship that failed `survives_unsafe` is only off course, and not gone for good."""
    return percentile <= rules.uncharted.off_course_percent


def mass_pulls_out(rules: JumpRules, percentile: Ints) -> Mask:
    return percentile <= rules.uncharted.mass_percent
