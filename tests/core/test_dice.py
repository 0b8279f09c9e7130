import numpy as np
import pytest
from scipy import stats

from game.core import dice

BATTLES = dice.battle_keys(7, np.arange(120_000))


def d6(unit="a", purpose="to_hit", time=1, draw=0, battles=BATTLES):
    return dice.below(dice.throw(battles ^ dice.key("unit", unit), purpose, time), 6, draw)


def test_each_face_is_as_likely_as_the_next():
    assert stats.chisquare(np.bincount(d6())).pvalue > 0.001


@pytest.mark.parametrize(
    "other",
    [
        {"unit": "b"},
        {"purpose": "pilot"},
        {"time": 2},
        {"draw": 1},
        {"battles": np.roll(BATTLES, 1)},
        {"battles": dice.battle_keys(8, np.arange(120_000))},
    ],
    ids=["unit", "purpose", "time", "draw", "battle", "seed"],
)
def test_throws_that_differ_in_one_thing_are_independent(other):
    assert stats.chisquare(np.bincount(d6() * 6 + d6(**other), minlength=36)).pvalue > 0.001


def test_three_dice_have_the_bell_curve():
    ways = np.convolve(np.convolve(np.ones(6), np.ones(6)), np.ones(6))
    totals = np.bincount(dice.roll(dice.throw(BATTLES, "pilot"), 3), minlength=19)[3:]
    assert stats.chisquare(totals, ways / 216 * len(BATTLES)).pvalue > 0.001


def test_the_scrambler_is_splitmix64_on_any_numpy():
    """Its first outputs from seed 0 are published test values."""
    states = np.array([0x9E3779B97F4A7C15 * step % 2**64 for step in (1, 2)], np.uint64)
    assert dice.mix(states).tolist() == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]
