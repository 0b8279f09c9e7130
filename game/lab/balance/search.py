"""Finds the value of a key that gives a side a chosen win rate."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

from game.lab.experiment import Lab
from game.lab.stats.scores import Estimate, Score
from game.lab.variants import Variant, vary
from game.lab.vary.sweeps import Sweep

_POINTS = 5
"""Values that each round spreads over what is left of the range."""


@dataclass(frozen=True)
class BalanceGoal:
    side: int
    seed: int
    battles: int
    target: float
    tolerance: float

    @property
    def fresh_seed(self) -> int:
        return (self.seed + 1) % 2**63

    @property
    def fresh_battles(self) -> int:
        return 2 * self.battles

    def judge(self, rate: Estimate) -> Literal["on target", "off target", "cannot tell"]:
        """Whether the whole interval is within the tolerance of the target, or wholly outside it."""
        low, high = self.target - self.tolerance, self.target + self.tolerance
        if low <= rate.interval[0] and rate.interval[1] <= high:
            return "on target"
        return "off target" if rate.interval[1] < low or high < rate.interval[0] else "cannot tell"


@dataclass(frozen=True)
class SearchResult:
    tried: list[tuple[Any, Estimate]]
    """Values in the sweep's order, each with the side's win rate."""
    value: Any
    """The one nearest the target."""
    crossed: bool
    """Whether some rates were above the target and some below."""
    trend: Estimate
    """The win rate at the last value, less that at the first."""


def search(lab: Lab, base: Variant, sweep: Sweep, question: BalanceGoal) -> SearchResult:
    """Close in on where the rate crosses the target or, if it does not, on where it comes nearest."""
    rates: dict[int, Estimate] = {}

    def miss(place: int) -> float:
        return rates[place].value - question.target

    def play(places: Sequence[int]) -> list[Score]:
        variants = vary(base, [{sweep.key: sweep.values[place]} for place in places])
        scores = lab.scores(variants, question.seed, question.battles)
        rates.update(zip(places, (score.rate(question.side) for score in scores), strict=True))
        return scores

    ordered = all(type(value) in (int, float) for value in sweep.values)
    trend = play(_spread(0, len(sweep.values) - 1) if ordered else range(len(sweep.values)))[-1]
    while True:
        gaps = list(pairwise(sorted(rates)))
        crossings = [gap for gap in gaps if miss(gap[0]) * miss(gap[1]) <= 0]
        nearest = min(sorted(rates), key=lambda place: abs(miss(place)))
        around = [place for gap in gaps if nearest in gap for place in gap] or [nearest]
        ends = min(crossings, key=lambda gap: min(map(abs, map(miss, gap))), default=(around[0], around[-1]))
        if not (untried := [place for place in _spread(*ends) if place not in rates]):
            break
        play(untried)
    tried = [(sweep.values[place], rates[place]) for place in sorted(rates)]
    return SearchResult(tried, sweep.values[nearest], bool(crossings), trend.difference(question.side))


def _spread(low: int, high: int) -> list[int]:
    return sorted({low + round((high - low) * point / (_POINTS - 1)) for point in range(_POINTS)})


def confirm(lab: Lab, variant: Variant, question: BalanceGoal) -> Estimate:
    """The win rate on fresh dice, because the best of many tries is biased by its luck."""
    (score,) = lab.scores([variant], question.fresh_seed, question.fresh_battles)
    return score.rate(question.side)


def opposed(differences: Sequence[Estimate]) -> bool:
    """Whether one is surely a gain and another surely a loss."""
    return {"higher", "lower"} <= {difference.verdict for difference in differences}
