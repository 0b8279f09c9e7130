import numpy as np
import pytest
from scipy import optimize, special, stats

from game.lab.stats import ratings
from game.lab.stats.intervals import paired, wilson

ELO = 400 / np.log(10)


@pytest.mark.parametrize("trials", [1, 2, 10, 333, 10_000, 10**9])
def test_wilson_agrees_with_scipy(trials):
    for successes in {0, 1, trials // 3, trials - 1, trials}:
        theirs = stats.binomtest(successes, trials, successes / trials).proportion_ci(method="wilson")
        assert wilson(successes, trials) == pytest.approx(tuple(theirs), abs=1e-12)


def test_no_trials_say_nothing():
    assert wilson(0, 0) == (0, 1)


@pytest.mark.parametrize(("chance", "trials"), [(0.5, 100), (0.1, 200), (0.02, 1000), (0.93, 2000)])
def test_wilson_covers_95_times_in_100(chance, trials):
    counts = np.random.default_rng(1).binomial(trials, chance, 5000).tolist()
    intervals = [wilson(count, trials) for count in counts]
    assert 0.93 < np.mean([low <= chance <= high for low, high in intervals]) < 0.97


def test_a_large_paired_interval_agrees_with_scipys_paired_t_test():
    changes = np.repeat([1, -1, 0], [900, 600, 8500])
    theirs = stats.ttest_rel(changes, np.zeros_like(changes)).confidence_interval()
    assert paired(900, 600, 10_000) == pytest.approx(tuple(theirs), abs=2e-5)


@pytest.mark.parametrize(
    ("gain", "loss", "pairs", "most"),
    [(0.2, 0.1, 100, 0.97), (0.25, 0.25, 2000, 0.97), (0.01, 0.004, 2000, 0.98), (0.02, 0, 200, 1)],
)
def test_a_paired_interval_covers_95_times_in_100(gain, loss, pairs, most):
    counts = np.random.default_rng(2).multinomial(pairs, [gain, loss, 1 - gain - loss], 5000).tolist()
    intervals = [paired(gained, lost, pairs) for gained, lost, _ in counts]
    assert 0.935 < np.mean([low <= gain - loss <= high for low, high in intervals]) < most


def pair_chances(lead):
    """Two independent battles, with no draws."""
    win = special.expit(lead / ELO)
    return [(1 - win) ** 2, 0, 2 * win * (1 - win), 0, win**2]


def test_ratings_are_the_most_likely_ones_that_scipy_finds():
    pairings = {(0, 1): [10, 5, 40, 5, 40], (0, 2): [2, 0, 18, 10, 70], (1, 2): [30, 0, 20, 0, 50]}
    points = {pair: np.dot(counts, ratings.PAIR_SCORES) + 0.5 for pair, counts in pairings.items()}

    def unlikelihood(strength):
        leads = {pair: strength[pair[0]] - strength[pair[1]] for pair in points}
        wins = sum(points[pair] * special.log_expit(lead) for pair, lead in leads.items())
        losses = sum((101 - points[pair]) * special.log_expit(-lead) for pair, lead in leads.items())
        return sum(strength) ** 2 - wins - losses

    theirs = optimize.minimize(unlikelihood, np.zeros(3)).x * ELO
    ours = ratings.ratings(3, {pair: np.array(counts) for pair, counts in pairings.items()})
    assert [rating.value for rating in ours] == pytest.approx(theirs, abs=0.01)


def test_ratings_and_pair_scores_cover_95_times_in_100():
    random, truth, rated, scored = np.random.default_rng(3), [150, -30, -120], [], []
    for _ in range(100):
        pairings = {
            (a, b): random.multinomial(80, pair_chances(truth[a] - truth[b]))
            for a, b in [(0, 1), (0, 2), (1, 2)]
        }
        found = ratings.ratings(3, pairings)
        rated += [one.interval[0] <= true <= one.interval[1] for one, true in zip(found, truth, strict=True)]
        for (a, b), counts in pairings.items():
            low, high = ratings.pair_score(counts).interval
            scored.append(low <= special.expit((truth[a] - truth[b]) / ELO) <= high)
    assert 0.92 < np.mean(rated) < 0.98
    assert 0.92 < np.mean(scored) < 0.98


def test_clean_sweeps_give_finite_ratings_in_order():
    sweep = np.array([0, 0, 0, 0, 100_000])
    found = ratings.ratings(5, {(a, b): sweep for a in range(5) for b in range(a + 1, 5)})
    values = [rating.value for rating in found]
    assert values == sorted(values, reverse=True)
    assert np.isfinite([rating.interval for rating in found]).all()
