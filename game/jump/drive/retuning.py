"""Rule 4.8: re-tuning the modules that a jump used."""

import numpy as np

from game.core.lanes import Ints
from game.definitions.jump_rules import JumpRules


def module_hours(rules: JumpRules, ftl_speed: Ints, result: Ints | None = None) -> Ints:
    """The time to re-tune one module. `result` is the engineer's `SkillResult`, if the roll is made."""
    table = rules.retuning
    for_speed = np.asarray(ftl_speed, np.int64) * table.hours_per_speed
    unrolled = table.hours + for_speed
    if result is None:
        return unrolled
    bases = (table.critical_success_hours, table.success_hours, table.failure_hours)
    hours = [*(base + for_speed for base in bases), unrolled * table.critical_failure_factor]
    return np.asarray(np.choose(result, hours, mode="clip"))


def modules_at_once(rules: JumpRules, engineers: Ints, power: Ints) -> Ints:
    return np.minimum(engineers, power // rules.retuning.power)


def start_hours(hours: Ints, at_once: Ints, interrupted_at: Ints | int = 0) -> Ints:
    """When the work that finishes each module starts. `hours` has a row per module.

    Whoever is free first takes the next module, and `at_once` is at least 1. Work that is under way at
    `interrupted_at` starts over then.
    """
    rows = np.indices(hours.shape)[0]
    free_at = np.where(rows < at_once, 0, np.iinfo(np.int64).max)
    starts = np.zeros(hours.shape, np.int64)
    for module, needed in enumerate(hours):
        start = free_at.min(axis=0)
        cut_short = (start < interrupted_at) & (interrupted_at < start + needed)
        starts[module] = np.where(cut_short, interrupted_at, start)
        free_at = np.where(rows == free_at.argmin(axis=0), starts[module] + needed, free_at)
    return starts
