"""Whole jumps: with scripted dice, and in bulk against the exact odds."""

import numpy as np
import pytest

from game.core.dice import battle_keys
from game.jump.crew.navigator import calculate, calculate_with_retries
from game.jump.crew.skill import SkillResult
from game.jump.drive.tunnel import TunnelProblem
from game.jump.odds import jump_odds
from game.jump.rolls import hashed
from game.jump.voyage import Fate, voyage
from tests.jump.bench import RULES, course, many, scripted, ship

approx = pytest.approx


PLAIN = {"calculation": 1, "navigator": 10, "pilot": 10, "scatter": 9}
UNSAFE = PLAIN | {"navigator": 12, "looks_safe": 50, "route_delay": 5, "unsafe": 10}
ASTRAY = {"misjump_direction": 3, "misjump_dice": 2, "misjump_sectors": 11}
RISKY = course(route="uncharted", sectors=4, mass_at=1, target="large-gas-giant")


def test_a_plain_jump():
    trip = voyage(RULES, course(window=0, sectors=3), ship(ftl_speed=2), scripted(**PLAIN))
    assert (trip.fate, trip.hours, trip.sectors) == (Fate.ARRIVES, 1.5, 3)
    assert trip.distance_au == approx(0.9)


def test_no_scatter_still_keeps_80_diameters_off():
    dice = scripted(calculation=1, navigator=4, pilot=3)
    trip = voyage(RULES, course(window=0, target="large-planet", diameter_km=149_597.871), ship(), dice)
    assert (trip.scatter_au, trip.distance_au) == approx((0, 0.08))


@pytest.mark.parametrize(("die", "fate"), list(enumerate([0, 0, 1, 2, 3, 3], 1)))
def test_disasters(die, fate):
    trip = voyage(RULES, course(window=0), ship(untuned=2, damaged=2), scripted(**PLAIN, disaster=die))
    assert (trip.fate, trip.hours, trip.distance_au) == (fate, 0, 0)


@pytest.mark.parametrize(
    ("resistance", "percentile", "fate"),
    [(17, None, Fate.ARRIVES), (16, 30, Fate.MISJUMPS), (16, 31, Fate.GONE_FOR_GOOD)],
)
def test_an_unsafe_plot_must_win_outright(resistance, percentile, fate):
    dice = scripted(**UNSAFE, **ASTRAY, unsafe_resistance=resistance, unsafe_fate=percentile)
    assert voyage(RULES, course(window=0, route="uncharted"), ship(), dice).fate == fate


def test_a_noticed_failure_is_redone_in_the_same_window():
    dice = scripted(window=12, calculation=2, navigator=11, looks_safe=51, calculation_2=3, navigator_2=10)
    assert calculate(RULES, course(route="uncharted"), ship(), dice).noticed
    kept = calculate_with_retries(RULES, course(route="uncharted"), ship(), dice)
    assert (kept.window, kept.result, kept.unsafe, kept.minutes, kept.attempts) == (2, 1, False, 500, 2)


def test_a_misjump_replaces_scatter():
    dice = scripted(**PLAIN, **ASTRAY, tunnel=3, tunnel_problem=10)
    trip = voyage(RULES, course(window=0), ship(tunnel=3), dice)
    assert (trip.fate, trip.direction, trip.sectors, trip.distance_au) == (Fate.MISJUMPS, 2, 11, 0)


def test_drive_failure():
    trip = voyage(
        RULES, course(window=0), ship(tunnel=3), scripted(**PLAIN, tunnel=1, tunnel_problem=6, batteries=4)
    )
    assert (trip.fate, trip.problem, trip.battery_days) == (Fate.ARRIVES, TunnelProblem.DRIVE_FAILURE, 4)
    assert trip.drive_harmed


def test_a_mass_ends_the_trip_early():
    trip = voyage(RULES, course(window=0, sectors=8, mass_at=2), ship(), scripted(**PLAIN, mass=50))
    assert (trip.fate, trip.sectors, trip.hours) == (Fate.PULLED_OUT, 2, 2)


def test_a_fleet_arrives_on_its_controllers_rolls_but_each_drive_answers_for_itself():
    ships = ship(navigator=[3, 14, 3, 3], pilot=[3, 14, 3, 12], untuned=[0, 0, 4, 0], engineer=8, tunes=True)
    dice = scripted(
        **PLAIN | {"scatter": [15, 8, 15, 10]}, disaster=1, engineer=[4, 17, 4, 8], engineer_delay=10
    )
    trip = voyage(RULES, course(window=0), ships, dice, leader=np.array([1, 1, 1, 3]))
    assert trip.fate.tolist() == [Fate.ARRIVES, Fate.ARRIVES, Fate.NEVER_EMERGES, Fate.ARRIVES]
    assert trip.scatter_au == approx([0.8, 0.8, 0, 5])
    assert trip.hours == approx([1.1, 1.1, 0, 1])
    assert trip.drive_harmed.tolist() == [False, True, False, False]


def test_followers_that_come_out_are_together_whatever_befalls_the_controller():
    keys = battle_keys(3, np.arange(9000)).reshape(3, -1)
    ships = ship(untuned=[[3], [0], [0]])
    trip = voyage(RULES, RISKY, ships, hashed(keys), leader=np.zeros(keys.shape, int))
    assert set(trip.fate[0]) == set(Fate)
    assert (trip.sectors[1] > 0).tolist() == (trip.fate[1] >= Fate.MISJUMPS).tolist()
    whole = trip.fate[0] >= Fate.GONE_FOR_GOOD
    for field in trip.fate, trip.hours, trip.distance_au, trip.sectors, trip.direction:
        assert (field[1] == field[2]).all()
        assert (field[0] == field[1])[whole].all()


def test_a_jump_goes_the_same_alone_as_in_a_batch():
    traveller = ship(untuned=2, tunnel=4, engineer=9, tunes=True)
    batch = voyage(RULES, RISKY, traveller, many(60))
    for battle in range(60):
        alone = voyage(RULES, RISKY, traveller, hashed(battle_keys(1, battle)))
        for name, values in vars(batch).items():
            assert getattr(alone, name)[0] == values[battle], name


def close(sample, mean):
    return abs(sample.mean() - mean) <= 4.5 * sample.std() / len(sample) ** 0.5 + 1e-4


def test_frequencies_agree_with_the_odds():
    traveller, dice = ship(16, 11, untuned=2, tunnel=4, engineer=9, tunes=True), many(100_000)
    odds, trip = jump_odds(RULES, RISKY, traveller), voyage(RULES, RISKY, traveller, dice)
    whole = trip.fate >= Fate.MISJUMPS
    assert all(close(trip.fate == fate, odds.fates[fate]) for fate in Fate)
    assert all(close(trip.pilot == level, odds.pilot[level]) for level in SkillResult)
    assert all(close(trip.problem[whole] == problem, odds.problems[problem]) for problem in TunnelProblem)
    assert close(trip.unsafe, odds.calculation.flown_unsafe)
    assert close(trip.hours[trip.fate == Fate.ARRIVES], odds.mean_hours)
    assert close(trip.sectors[trip.fate == Fate.MISJUMPS], 3.5 * 3.5)
    assert close(calculate_with_retries(RULES, RISKY, traveller, dice).minutes, odds.calculation.mean_minutes)


@pytest.mark.parametrize("keys", [{}, {"target": "small-planet"}, {"easy": True}])
def test_mean_scatter_agrees_with_the_odds(keys):
    trip = voyage(RULES, course(**keys), ship(damaged=1), many(50_000))
    mean = jump_odds(RULES, course(**keys), ship(damaged=1)).mean_au
    assert close(trip.scatter_au[trip.fate == Fate.ARRIVES], mean)
