"""A variant's running totals, and the rates and differences that follow from them."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from game.battle.mechanics.victory import ENDINGS
from game.core.lanes import NOBODY
from game.lab.chunks import Outcomes
from game.lab.report.collector import Findings
from game.lab.report.example_battles import ExamplePicker
from game.lab.stats.intervals import Interval, paired, wilson
from game.lab.variants import Variant


@dataclass(frozen=True)
class Estimate:
    """A share, or the difference of two."""

    value: float
    interval: Interval

    @property
    def half_width(self) -> float:
        return (self.interval[1] - self.interval[0]) / 2

    @property
    def verdict(self) -> Literal["higher", "lower", "cannot tell"]:
        """Whether a difference is surely above or below 0."""
        return "higher" if self.interval[0] > 0 else "lower" if self.interval[1] < 0 else "cannot tell"

    def as_rate(self) -> str:
        return f"{self.value:.1%} ({100 * self.interval[0]:.1f} to {100 * self.interval[1]:.1f})"

    def as_difference(self) -> str:
        """In percentage points. An end that is near 0 gets more figures, as the verdict hangs on it."""
        low, high = (format(100 * end, "+.1f" if abs(end) >= 0.0005 else "+.1g") for end in self.interval)
        return f"{100 * self.value:+z.1f} ({low} to {high})"

    def difference_fields(self) -> dict[str, Any]:
        return {"change": self.value, "interval": self.interval, "verdict": self.verdict}


def share(count: int, battles: int) -> Estimate:
    return Estimate(count / max(battles, 1), wilson(count, battles))


class Score:
    """Arrays by winner have the draws last, so that `NOBODY` (-1) indexes them."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        sides = len(variant.sides)
        self.battles = self._impulses = 0
        self.endings = np.zeros((sides + 1, len(ENDINGS)), np.int64)
        """By winner and ending."""
        self.against_first = np.zeros((sides + 1, sides + 1), np.int64)
        """By the winner in the experiment's first variant, and the winner here on the same dice."""
        self._sums = {name: np.zeros(sides, np.int64) for name in ("points", "jumped", "destroyed")}
        self.findings: Findings = Counter()
        self.examples = ExamplePicker(variant.setup)

    def add(self, outcomes: Outcomes, first: Outcomes) -> None:
        self.battles += len(outcomes)
        self._impulses += int(outcomes.time.sum()) - len(outcomes) * (self.variant.setup.first - 1)
        np.add.at(self.endings, (outcomes.winner, outcomes.ending), 1)
        np.add.at(self.against_first, (first.winner, outcomes.winner), 1)
        for name, sums in self._sums.items():
            sums += getattr(outcomes, name).sum(axis=1)

    def wins(self, side: int) -> int:
        return int(self.endings[side].sum())

    def wins_at_limit(self, side: int) -> int:
        return int(self.endings[side, ENDINGS.index("turn-limit")])

    def rate(self, side: int) -> Estimate:
        return share(self.wins(side), self.battles)

    def difference(self, side: int) -> Estimate:
        """This variant's win rate less the first's."""
        both = int(self.against_first[side, side])
        gained, lost = self.wins(side) - both, int(self.against_first[side].sum()) - both
        return Estimate((gained - lost) / max(self.battles, 1), paired(gained, lost, self.battles))

    def mean(self, name: str, side: int) -> float:
        """A side's "points", or its ships "jumped" or "destroyed"."""
        return int(self._sums[name][side]) / max(self.battles, 1) / (100 if name == "points" else 1)

    @property
    def mean_impulses(self) -> float:
        return self._impulses / max(self.battles, 1)

    def fields(self, compared: bool) -> dict[str, Any]:
        """For JSON. `compared` adds each side's difference from the first variant."""
        sides = {
            name: {
                "captain": captain,
                "wins": self.wins(side),
                "rate": self.rate(side).value,
                "interval": self.rate(side).interval,
                "wins_at_turn_limit": self.wins_at_limit(side),
                **{f"mean_{figure}": self.mean(figure, side) for figure in self._sums},
                **({"difference": self.difference(side).difference_fields()} if compared else {}),
            }
            for side, (name, captain) in enumerate(self.variant.captains.items())
        }
        return {
            "battles": self.battles,
            "draws": self.wins(NOBODY),
            "sides": sides,
            "endings": dict(zip(ENDINGS, self.endings.sum(axis=0).tolist(), strict=True)),
            "mean_impulses": self.mean_impulses,
            "rules_hash": self.variant.rules_hash,
        }
