"""A chance in words. Rounding never makes it look surer than it is."""

import math

from game.odds.chances import Chance


def span(chance: Chance) -> str:
    low, high = chance.interval
    return f"{math.floor(100 * low)}–{math.ceil(100 * high)}"


def trial_count(chance: Chance) -> str:
    return f"in {chance.times} of {chance.rollouts} trial battles (95% interval {span(chance)}%)"
