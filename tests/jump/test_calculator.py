"""`hyperspeed jump` as a referee uses it."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from game.jump.rolls import ROLLS, plain_name
from tests.command import hyperspeed

MANUAL = (Path(__file__).parents[2] / "docs" / "jump-calculator.md").read_text(encoding="utf-8")
SOURCE_DICE = "6,13,12,11,5,13,4,8,14,13,15,13,12,11,8,16,10,13,10,10,9,11,13,10,12,8,8,16,13,9,13"
SOURCE_WINDOW = [
    *(-4, -3, -2, -1, -2, -1, -2),
    *[-2] * 14,
    *(-1, 0, 1, 2, 1, 0, 1, 0, 1, 0),
    *[0] * 9,
    *(1, 2, 1, 2, 1, 0, 1, 2, 1, 2),
]


def jump(line):
    return hyperspeed("jump", *shlex.split(line))


def test_the_sources_fifty_cycles():
    answer = jump(f"window --dice {SOURCE_DICE} --cycles 50 --json").json
    assert (answer["modifiers"], answer["unused"]) == (SOURCE_WINDOW, [])
    assert answer["best"] == {"cycle": 25, "wait": 24, "modifier": 2}
    assert jump(f"window --dice {SOURCE_DICE} --json").json["modifiers"] == SOURCE_WINDOW
    assert jump(f"window --dice {SOURCE_DICE} --cycles 21 --json").json["best"]["wait"] == 3


def test_a_tie_on_the_last_cycle_needs_no_more_dice():
    assert jump("window --dice 8,8 --cycles 2 --json").json["modifiers"] == [-2, -2]


@pytest.mark.parametrize("dice", ["2,10,9,8", "' 2, 10  9,8, '", "'Pilot = 9, scatter=8, 2, navigator=10'"])
def test_thrown_dice_however_they_are_typed(dice):
    answer = jump(f"roll --window 0 --dice {dice} --json").json
    assert [roll["name"] for roll in answer["rolls"]] == ["calculation", "navigator", "pilot", "scatter"]
    assert (answer["fate"], answer["distance_au"], answer["seed"]) == ("arrives", 0.8, None)


def test_a_roll_with_no_seed_names_one_that_repeats_it():
    first = jump("roll --route uncharted --json").json
    assert jump(f"roll --route uncharted --seed {first['seed']} --json").json == first


def test_tactical_rules_roll_no_scatter():
    answer = jump("roll --rules tactical --untuned 9 --dice 3 --json").json
    assert (answer["fate"], answer["distance_au"]) == ("arrives", 0)


def test_a_failed_recalibration_is_no_jump():
    assert jump("roll --tunnel 2 --engineering 3 --dice 5 --json").json["fate"] is None


def test_every_roll_of_a_jump_is_told():
    flags = "--route uncharted --engineer 9 --untuned 2 --tunnel 5 --engineering 5 --sectors 5 --mass-at 2"
    told = set()
    for seed in range(50):
        extra = ("", "--easy", "--dice tunnel-problem=6")[seed % 3]
        answer = jump(f"roll {flags} {extra} --navigator 15 --pilot 9 --seed {seed} --json").json
        told |= {plain_name(roll["name"]) for roll in answer["rolls"]}
    told |= {roll["name"] for roll in jump("roll --untuned 5 --seed 0 --json").json["rolls"]}
    assert told == {
        name for name in ROLLS if not re.match("window-hold|jury|retuning|sensors|analysis", name)
    }


def test_retuning_waits_for_power():
    answer = jump("retune --modules 3 --engineers 3 --power 2 --ftl-speed 2 --json").json
    assert (answer["at_once"], answer["hours"]) == (2, 12)
    assert jump("retune --modules 3 --engineers 9 --engineer 12 --dice 3,13,17 --json").json["modules"] == [
        {"start": 0, "end": 3, "result": "critical_success"},
        {"start": 0, "end": 9, "result": "failure"},
        {"start": 0, "end": 10, "result": "critical_failure"},
    ]


def test_signals_arrive_out_of_order():
    signals = jump("lag --au 1,0.7 --sent 0,100 --json").json["signals"]
    assert [(signal["signal"], signal["heard"]) for signal in signals] == [(2, 449.3), (1, 499)]


def test_a_faded_trail_cannot_be_read():
    answer = jump("track --sensors 30 --analysis 30 --warp 8 --minutes 8 --seed 1 --json").json
    assert (answer["faded"], answer["direction"], answer["attempt"]["direction"]) == (True, 0, False)


def test_a_rules_file_changes_the_answer(tmp_path):
    path = tmp_path / "slow.toml"
    path.write_text("[jump.routes]\nhours_per_sector = 24\n")
    assert hyperspeed("jump", "odds", "--rules", path, "--json").json["mean_hours"] == 24
    path.write_text("[jump.navigator.target]\nstarr = 1\n")
    assert "did you mean 'star'" in hyperspeed("jump", "odds", "--rules", path).err


@pytest.mark.parametrize(
    "line",
    [
        "odds --navigator 31",
        "odds --pilot -1",
        "odds --window 9",
        "odds --modules 0",
        "odds --sectors 0",
        "odds --ftl-speed 0",
        "odds --tunnel 7",
        "odds --engineering 6",
        "odds --unused-modules 1",
        "odds --unused-spares 1",
        "odds --mass-at 1",
        "odds --target moon",
        "odds --orbits nan",
        "odds --rules nowhere",
        "roll --dice 19",
        "roll --dice 10",
        "roll --dice ten",
        "roll --dice pilto=9",
        "roll --dice pilot=9,pilot=8",
        "window --cycles 0",
        "window --cycles 3 --dice 10,11",
        "window --dice ''",
        "retune --engineers 0",
        "lag --au inf",
        "lag --au 1,2 --sent 0",
        "scan --seconds 19",
        "scan --light-seconds nan",
        "scan --light-seconds 1 --au 1",
        "estimate --at 101",
    ],
)
def test_a_bad_value_names_its_flag(line):
    ran = jump(line)
    assert (ran.status, ran.out) == (2, "")
    assert re.findall("--[a-z-]+", line)[-1] in ran.err


def test_every_problem_is_told_at_once():
    assert len(jump("odds --route murkey --arrive near --tunnel 9").err.splitlines()) == 3


@pytest.mark.parametrize("line", re.findall(r"^\$? ?hyperspeed jump (.+)$", MANUAL, re.MULTILINE))
def test_the_manuals_commands_run_and_fit_80_columns(line, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    ran = jump(line)
    assert (ran.status, ran.err) == (0, "")
    assert max(map(len, ran.out.splitlines())) <= 80
    assert "…" not in ran.out
    assert jump(f"{line} --json").json


def test_help_imports_nothing_slow():
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "game", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert imported & {"typer", "numpy", "pydantic", "rich"} == {"typer"}
