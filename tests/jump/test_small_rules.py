"""The rules that stand apart from a voyage."""

from itertools import islice
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.dice import battle_keys
from game.core.problems import BadInput
from game.definitions.checking import checked
from game.definitions.destination import Destination
from game.jump.course import Arrive, RouteKind, Target
from game.jump.crew import engineer
from game.jump.detection import scans, tracking
from game.jump.drive import retuning, tunnel, wear
from game.jump.rolls import hashed
from game.jump.route import durations, windows
from tests.jump.bench import JUMP, RULES, many

A = np.array


def test_a_drive_is_damaged_with_half_its_warp_gone():
    left, new = A([16, 15, 3, 2, 0, 500], np.int16), A([30, 30, 5, 5, 0, 1000], np.int16)
    assert wear.drive_damaged(JUMP, left, new).tolist() == [False, True, False, True, False, True]


def test_estimates_round_against_the_roller():
    passed = A([0, 14, 15, 19, 20, 24, 25, 100])
    assert engineer.estimate_modifier(JUMP, passed).tolist() == [-8, -4, -2, -2, 0, 0, 1, 16]


def test_windows_in_lanes_are_those_of_each_route_alone():
    together = A(list(islice(windows.forecast(JUMP, many(8)), 60)))
    assert abs(np.diff(together, axis=0)).max() == 1
    for lane in range(8):
        alone = islice(windows.forecast(JUMP, hashed(battle_keys(1, lane))), 60)
        assert [modifier.item() for modifier in alone] == together[:, lane].tolist()


def test_the_first_engineer_free_takes_the_next_module():
    hours = A([[9, 9], [4, 4], [4, 4], [3, 3]])
    assert retuning.start_hours(hours, A([2, 1])).T.tolist() == [[0, 0, 4, 8], [0, 9, 13, 17]]


def test_an_interruption_loses_only_unfinished_work():
    assert retuning.start_hours(A([5, 5, 5]), A(1), 7).tolist() == [0, 7, 12]
    assert retuning.start_hours(A([5, 5, 5]), A(1), 5).tolist() == [0, 5, 10]


@given(st.lists(st.integers(1, 20), min_size=1, max_size=12), st.integers(1, 15), st.integers(0, 30))
def test_no_schedule_overworks_the_engineers(hours, at_once, interrupted_at):
    starts = retuning.start_hours(A(hours), A(at_once), interrupted_at)
    ends = starts + hours
    assert max(((starts <= hour) & (hour < ends)).sum() for hour in starts) <= at_once
    assert not ((starts < interrupted_at) & (interrupted_at < ends)).any()


def test_scans_count_whole_doublings_against_the_roller():
    scan = scans.Scan(A([0, 0.5, 0.6, 1, 1.1, 4]), A([20, 39, 40, 80, 640, 9999]))
    modifiers = scans.scan_modifiers(JUMP, scan)
    assert modifiers["range"].tolist() == [10, 1, 0, 0, -1, -2]
    assert modifiers["time"].tolist() == [0, 0, 1, 2, 5, 5]


def test_calculation_on_the_battles_clock():
    assert durations.calculation_impulses(RULES, A([1, 3, 6120], np.int16)).tolist() == [11, 32, 65_280]


def test_stored_hops_are_few_and_short():
    assert durations.can_hop(JUMP, A([2, 3, 2]), A([2, 0, 3])).tolist() == [True, False, False]


def test_trails():
    assert tracking.trail_lasts(JUMP, A(30), A([0, 29, 30])).tolist() == [True, True, False]
    assert tracking.can_track(*~np.eye(3, 4, dtype=bool)).tolist() == [False, False, False, True]


def test_range_fuel_and_retrying():
    assert tunnel.reach(A(2), A([1, 2, 1]), A([0, 0, 5])).tolist() == [2, 4, 5]
    assert tunnel.fuel_sectors(A(2), A([4, 5]), A([0, 5])).tolist() == [4, 2]
    failed_at = A([tunnel.NEVER_FAILED, 2, 2])
    assert tunnel.may_recalibrate(A([0, 2, 3]), failed_at).tolist() == [True, False, True]


@pytest.mark.parametrize(("key", "choices"), [("route", RouteKind), ("target", Target), ("arrive", Arrive)])
def test_files_and_arrays_know_the_same_words(key, choices):
    assert list(get_args(Destination.model_fields[key].annotation)) == [choice.word for choice in choices]


def test_a_mass_lies_short_of_the_destination():
    with pytest.raises(BadInput, match="mass_at must be less than sectors"):
        checked(Destination, {"sectors": 2, "mass_at": 2}, "a file")
