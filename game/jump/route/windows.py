"""Rule 4.7: each route's window drifts from cycle to cycle."""

from collections.abc import Iterator

import numpy as np

from game.core.lanes import Ints, Mask
from game.definitions.jump_rules import JumpRules
from game.jump.rolls import Throw, again, rolled


def window_modifier(rules: JumpRules, total: Ints) -> Ints:
    return total + rules.window.offset


def forecast(rules: JumpRules, throw: Throw) -> Iterator[Ints]:
    """The modifier of each cycle in turn, without end. No dice are asked for before they matter."""
    modifier = window_modifier(rules, rolled(throw, "window"))
    tied, rolls_again, cycle = np.array(False), np.array(2), 1
    while True:
        yield modifier
        hold = rolled(again(throw, cycle), "window-hold", tied)
        rolls_again = np.where(tied, cycle + hold, rolls_again)
        cycle += 1
        free = cycle >= rolls_again
        gap = window_modifier(rules, rolled(again(throw, cycle), "window", free)) - modifier
        tied = free & (gap == 0)
        modifier = modifier + np.clip(gap, -rules.window.step, rules.window.step) * free


def worth_waiting_for(modifiers: Ints) -> Mask:
    """The cycles, along the first axis, that are better than all before them. The last is the best."""
    best = np.maximum.accumulate(modifiers)
    return np.diff(best, axis=0, prepend=best[:1] - 1) > 0


def forecast_days(rules: JumpRules, positional_data: Mask) -> Ints:
    """The least that a navigator's own forecast takes. Its roll is unmodified."""
    return np.where(positional_data, 0, rules.window.forecast_days)
