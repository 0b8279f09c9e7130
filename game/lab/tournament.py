"""A round robin of captains in a scenario with two sides."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from game.core import dice
from game.core.lanes import NOBODY, Ints
from game.core.problems import Problems
from game.lab.experiment import Lab
from game.lab.stats import ratings
from game.lab.stats.scores import Estimate
from game.lab.variants import Variant

MAX_CAPTAINS = 24


@dataclass(frozen=True)
class Pairing:
    """Wins, losses and scores are the first captain's."""

    captains: tuple[str, str]
    seed: int
    """Each pairing has dice of its own, so that their errors are independent."""
    wins: int
    draws: int
    losses: int
    pairs: Ints
    """By `ratings.PAIR_SCORES`."""

    @property
    def score(self) -> Estimate:
        return ratings.pair_score(self.pairs)


def round_robin(lab: Lab, base: Variant, captains: Sequence[str], seed: int, pairs: int) -> list[Pairing]:
    _check(base, captains)
    return [_play(lab, base, both, seed, pairs) for both in combinations(sorted(captains), 2)]


def standings(pairings: Sequence[Pairing]) -> dict[str, Estimate]:
    """Each captain's rating, best first."""
    names = sorted({name for pairing in pairings for name in pairing.captains})
    counts = {(names.index(one.captains[0]), names.index(one.captains[1])): one.pairs for one in pairings}
    rated = zip(names, ratings.ratings(len(names), counts), strict=True)
    return dict(sorted(rated, key=lambda entry: -entry[1].value))


def _play(lab: Lab, base: Variant, captains: tuple[str, str], seed: int, pairs: int) -> Pairing:
    seatings = [
        base.with_captains(dict(zip(base.sides, seats, strict=True))) for seats in (captains, captains[::-1])
    ]
    own_seed = int(dice.key("pairing", seed, *captains)) >> 16
    there, back = lab.scores(seatings, own_seed, pairs)
    half_points = np.array([2, 0, 1])  # For the first seat, by winner.
    counts = np.zeros(len(ratings.PAIR_SCORES), np.int64)
    np.add.at(counts, half_points[:, None] + (2 - half_points), back.against_first)
    wins, losses = there.wins(0) + back.wins(1), there.wins(1) + back.wins(0)
    return Pairing(captains, own_seed, wins, there.wins(NOBODY) + back.wins(NOBODY), losses, counts)


def _check(base: Variant, captains: Sequence[str]) -> None:
    problems = Problems()
    if len(base.sides) != 2:
        problems.add(f"{base.path}: a tournament needs two sides, and this has {len(base.sides)}")
    if not 2 <= len(captains) <= MAX_CAPTAINS or len(set(captains)) < len(captains):
        problems.add(f"--captains: name from 2 to {MAX_CAPTAINS} captains, each once")
    for name in captains:
        with problems.gathered("--captains: "):
            base.with_captains({base.sides[0]: name})
    problems.report()
