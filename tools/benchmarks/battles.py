"""The engine through the Python API: usual and unusual fleets, the admiral, and ten times the size."""

import time
import tracemalloc
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from game.api import new_battle
from game.battle.setup.setup import Setup
from game.battle.views.view import consult
from game.content.captains import load_captains
from game.content.files import read_toml
from game.content.scenarios import find_scenario, load_scenario, resolve_scenario
from game.definitions.board import Board
from game.definitions.scenario import Scenario
from game.lab.batch import play_battles


def _mirror(*fleet: tuple[str, int], **keys: Any) -> Scenario:
    ships = []
    for side, (column, row), facing in (("blue", (15, 27), "B"), ("red", (44, 12), "E")):
        for name, count in fleet:
            place = {"hex": [column, row], "facing": facing, "speed": 10}
            ships.append({"name": f"{side} {name}", "side": side, "class": name, "count": count, **place})
    return resolve_scenario({"map": "open-reach", "turns": 8, "ships": ships} | keys, Path("mirror.toml"))


def _cost(scenario: Scenario, battles: int, **captains: str) -> float:
    """Microseconds for each unit in each impulse."""
    began = time.process_time()
    results = play_battles(Setup(scenario), load_captains(scenario, captains), 0, range(battles))
    return (time.process_time() - began) * 1e6 / (results.time.sum() * len(scenario.ships))


def _peak_megabytes(scenario: Scenario, battles: int, **captains: str) -> float:
    tracemalloc.start()
    _cost(scenario, battles, **captains)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _impulses(name: str) -> list[float]:
    battle, times = new_battle(name), []
    while not battle.over:
        began = time.process_time()
        battle.step()
        times.append((time.process_time() - began) * 1e3)
    return times


def _admirals_worst_turn(name: str, side: str) -> float:
    battle, turns = new_battle(name), np.zeros(20)
    admiral = {side: load_captains(battle.scenario, {side: "admiral"})[side]}
    del battle.captains[side]
    while not battle.over:
        began = time.process_time()
        consult(battle.state, admiral)
        turns[battle.turn] += time.process_time() - began
        battle.step()
    return float(turns.max())


def measure() -> Iterator[tuple[str, float, str, float | None]]:
    for name in ("duel", "convoy", "exodus"):
        times = _impulses(name)
        yield f"one {name} impulse with its log and picture, mean", float(np.mean(times)), "ms", 16
    yield "the same, slowest", max(times), "ms", None
    for side in ("convoy", "raiders"):
        yield f"admiral's slowest turn in convoy, as {side}", _admirals_worst_turn("convoy", side), "s", 2

    path = find_scenario("squadrons")
    squadrons = load_scenario(path)
    usual = _cost(squadrons, 4000)
    yield "a unit's impulse in a batch: squadrons", usual, "µs", None
    for name, scenario, battles in (
        ("fighter-heavy, 44 units", _mirror(("stinger", 20), ("escort", 2)), 1000),
        ("missile-heavy, 20 units", _mirror(("marauder", 8), ("escort", 2)), 2000),
        ("terrain-heavy", resolve_scenario(read_toml(path) | {"map": "shoals"}, path), 4000),
        (
            "ten times the units",
            _mirror(("line-cruiser", 20), ("escort", 10), ("marauder", 10), ("corsair", 10)),
            400,
        ),
        ("ten times the turns", squadrons.model_copy(update={"turns": 80}), 4000),
        (
            "ten times as wide and high",
            squadrons.model_copy(update={"board": Board(columns=600, rows=400)}),
            4000,
        ),
    ):
        yield f"  {name}, as a multiple of that", _cost(scenario, battles) / usual, "times", 4
    huge = _mirror(("line-cruiser", 500), ("corsair", 500), ("stinger", 500), turns=3)
    yield "  one battle of 3,000 units, as a multiple of that", _cost(huge, 1) / usual, "times", None
    yield "  its memory", _peak_megabytes(huge, 1), "MB", 500
