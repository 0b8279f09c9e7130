"""Battles for the tests of records. They stand alone, so that tuning a bundled one changes no test."""

import os
from functools import cache
from pathlib import Path

from pydantic_core import from_json, to_json

from game.api import new_battle
from game.content.scenarios import load_scenario
from game.records.record import BATTLE
from game.records.recorder import Recorder

FIXTURES = Path(__file__).parents[1] / "fixtures"
FULL = bool(os.environ.get("HYPERSPEED_FULL"))
"""Set it to run the long tests at their full size."""


@cache
def fleet_jump():
    return load_scenario(FIXTURES / "fleet-jump.toml")


def recorded(scenario=None, impulses=10_000, seed=0, number=0, captains=None):
    recorder = Recorder(new_battle(scenario or fleet_jump(), seed, number, captains), captains)
    for _ in range(impulses):
        if recorder.battle.over:
            break
        recorder.battle.step()
        recorder.keep_up()
    return recorder


def as_table(recorder):
    """The whole file, to tamper with."""
    return from_json(BATTLE.wrap(recorder.body()))


def written(table, path):
    path.write_bytes(to_json(table))
    return path


def backwards(value):
    """With the keys of every table in reverse order, as JSON allows a tool to write them."""
    if isinstance(value, dict):
        return {key: backwards(value[key]) for key in reversed(value)}
    return [backwards(part) for part in value] if isinstance(value, list) else value
