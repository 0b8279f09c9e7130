"""Ratings from pairs of battles. A pair has the same dice with the seats swapped, and is scored as one."""

from collections.abc import Mapping

import numpy as np

from game.core.lanes import Ints
from game.jump.choices import Floats
from game.lab.stats.scores import Estimate

PAIR_SCORES = np.linspace(0, 1, 5)
"""A win is 1, a draw half, and a pair's score the mean of its two battles."""
_PRIOR = np.array([0.5, 0, 0, 0, 0.5])
"""Half a pair won and half a pair lost, which keeps a clean sweep's rating finite."""
_DRAWS = 4000
_ELO = 400 / np.log(10)


def pair_score(counts: Ints) -> Estimate:
    """`counts` are of pairs, by `PAIR_SCORES`."""
    return _estimate(float(counts @ PAIR_SCORES / counts.sum()), _redrawn(counts, np.random.default_rng(0)))


def ratings(players: int, pairings: Mapping[tuple[int, int], Ints]) -> list[Estimate]:
    """On the Elo scale, with a mean of 0. Pairings are of one size, counted by the first player's score."""
    random = np.random.default_rng(0)
    scores = np.full((1 + _DRAWS, players, players), 0.5)
    for (first, second), counts in pairings.items():
        scores[0, first, second] = (counts + _PRIOR) @ PAIR_SCORES / (counts + _PRIOR).sum()
        scores[1:, first, second] = _redrawn(counts, random)
        scores[:, second, first] = 1 - scores[:, first, second]
    fitted = _bradley_terry(scores) * _ELO
    return [_estimate(float(column[0]), column[1:]) for column in fitted.T]


def _redrawn(counts: Ints, random: np.random.Generator) -> Floats:
    """Mean scores that the counts could have come from: a Bayesian bootstrap over pairs."""
    weights = random.standard_gamma(counts + _PRIOR, (_DRAWS, len(counts)))
    return np.asarray(weights @ PAIR_SCORES / weights.sum(axis=1))


def _estimate(value: float, draws: Floats) -> Estimate:
    low, high = np.quantile(draws, [0.025, 0.975]).tolist()
    return Estimate(value, (min(low, value), max(high, value)))


def _bradley_terry(scores: Floats) -> Floats:
    """For each table of scores, the strengths whose expected totals are the real ones. Newton's method."""
    scores = scores.clip(1e-9, 1 - 1e-9)
    players = scores.shape[-1]
    strength = np.zeros(scores.shape[:-1])
    for _ in range(200):
        expected = 1 / (1 + np.exp(strength[:, None, :] - strength[:, :, None]))
        slope = expected * (1 - expected)
        curvature = np.eye(players) * slope.sum(axis=-1, keepdims=True) - slope + 1 / players
        step = np.linalg.solve(curvature, (scores - expected).sum(axis=-1, keepdims=True))[..., 0]
        strength += step / np.maximum(abs(step).max(axis=-1, keepdims=True), 1)
        if abs(step).max() < 1e-5:
            break
    return strength
