import tomllib

import pytest

from game.content.bundled import ASSETS, bundled
from game.content.scenarios import resolve_scenario
from game.referee.check.expectations import check
from tests.command import hyperspeed

STUDIES = bundled(ASSETS / "studies", ".toml")
RUNNER = """
rules = "tactical"
turns = 2
sides.blue.captain = "none"
classes.cutter.warp = 10
ships = [{ name = "Aegis", side = "blue", class = "cutter", hex = [10, 40], speed = 2 }]
orders = [{ ship = "Aegis", turn = 1, jump = true }]
"""
OTHERWISE = {
    "status": lambda status: "landed",
    "charge": lambda charge: charge + 1,
    "plot": lambda plot: plot + 1,
    "hex": lambda at: [at[0], at[1] + 1],
    "winner": lambda winner: "none",
    "event": lambda event: "stopped",
    "reason": lambda reason: "board-edge",
    "hours": lambda span: [span[1] + 0.01, 99],
    "distance_au": lambda span: [0, span[0] - 0.01],
}


def checked(tmp_path, expect, *flags):
    path = tmp_path / "runner.toml"
    path.write_text(f"{RUNNER}expect = [{expect}]")
    return hyperspeed("check", path, *flags)


def test_every_study_passes():
    ran = hyperspeed("check", "studies", "--json")
    assert [one["path"] for one in ran.json["scenarios"] if not one["passed"]] == []
    assert (ran.status, len(ran.json["scenarios"])) == (0, len(STUDIES))
    assert len(STUDIES) >= 8


@pytest.mark.parametrize("name", ["flag-bridge-lost", "missile-race", "moon-shadow", "slow-calculation"])
def test_altering_any_fact_of_a_study_fails_it(name):
    table = tomllib.loads(STUDIES[name].read_text("utf-8"))
    table["expect"] = [
        one | {key: OTHERWISE[key](one[key])} for one in table["expect"] for key in OTHERWISE if key in one
    ]
    assert {finding.passed for finding in check(resolve_scenario(table, STUDIES[name]))} == {False}


@pytest.mark.parametrize(
    ("expect", "status"),
    [
        ('turn = 1, impulse = 15, status = "on-board", plot = 15, speed = 2, facing = "a"', 0),
        ('turn = 1, impulse = 15, status = "jumped"', 1),
        ('turn = 1, impulse = 16, status = "JUMPED", hex = [10, 40]', 0),
        ('turn = 400, status = "jumped"', 0),
        ('turn = 1, impulse = 15, event = "jumped"', 1),
        ('event = "Plot Begun"', 0),
        ('event = "plot-lost", chance = [0, 0]', 0),
        ('status = "jumped", chance = [0.2, 0.9]', 1),
        ('turn = 1, impulse = 3, winner = "None"', 1),
        ('winner = "None"', 0),
    ],
)
def test_an_expectation_is_read_at_its_moment(tmp_path, expect, status):
    assert checked(tmp_path, f'{{ ship = "Aegis", {expect} }}').status == status


def test_a_failure_shows_expected_against_actual_and_the_events_so_far(tmp_path):
    expect = '{ ship = "Aegis", turn = 1, impulse = 4, charge = 3 }'
    out = checked(tmp_path, expect).out
    assert "expected  charge 3" in out
    assert "actual    charge 5" in out
    assert "Aegis begins a plot of 16 phases" in out
    assert "Aegis jumps" not in out
    (found,) = checked(tmp_path, expect, "--json").json["scenarios"][0]["expect"]
    assert (found["passed"], found["expected"]["charge"], found["actual"]) == (False, 3, {"charge": 5})


@pytest.mark.parametrize(
    ("expect", "message"),
    [
        ("", "nothing to check"),
        ('{ ship = "Aegis" }', "checks nothing"),
        ('{ ship = "Aegis", plot = 1, chance = [0, 1] }', "checks nothing"),
        ('{ ship = "Aegys", plot = 1 }', "did you mean 'Aegis'?"),
        ('{ event = "jumpd" }', "did you mean 'jumped'?"),
        ('{ ship = "Aegis", fate = "arrives" }', "needs a destination"),
        ('{ event = "jumped", reason = "gravity", chance = [0, 0] }', "never has a reason"),
    ],
)
def test_an_expectation_that_cannot_be_tested_is_bad_input(tmp_path, expect, message):
    ran = checked(tmp_path, expect, "--json")
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_a_folder_is_searched_for_scenarios_and_must_hold_one(tmp_path):
    (tmp_path / "house.toml").write_text("plot_phases = 8")
    assert hyperspeed("check", tmp_path).status == 2
    (tmp_path / "inner").mkdir()
    checked(tmp_path / "inner", '{ event = "jumped" }')
    assert hyperspeed("check", tmp_path, "--json").json["checked"] == 1
    (tmp_path / "broken.toml").write_text("title = ")
    ran = hyperspeed("check", tmp_path, tmp_path / "absent.toml")
    assert ran.status == 2
    assert "broken.toml: not valid TOML" in ran.err
    assert "absent.toml" in ran.err
