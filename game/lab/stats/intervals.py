"""95% confidence intervals. Each takes counts or sums, so no batch needs to keep its battles."""

from math import sqrt
from statistics import NormalDist
from typing import TypeAlias

Interval: TypeAlias = tuple[float, float]

Z = NormalDist().inv_cdf(0.975)


def wilson(successes: int, trials: int) -> Interval:
    """Wilson's score interval for a share. With no trials it is all of 0 to 1."""
    if not trials:
        return 0.0, 1.0
    middle = (successes + Z**2 / 2) / (trials + Z**2)
    reach = Z * sqrt(successes * (trials - successes) / trials + Z**2 / 4) / (trials + Z**2)
    return middle - reach if successes else 0.0, middle + reach if successes < trials else 1.0


def paired(gained: int, lost: int, pairs: int) -> Interval:
    """For the change in a share. It is the Wald interval, with one more pair gained and one more lost."""
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    reach = Z * sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    return max(-1.0, up - down - reach), min(1.0, up - down + reach)
