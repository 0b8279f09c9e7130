"""Format 1 held no states. Those worked out from its film are compared with the true ones."""

import random
from dataclasses import replace

import numpy as np
import pytest

from game.api import new_battle
from game.battle.battle import Refused
from game.battle.saving.past import PastStates
from game.content.scenarios import bundled_scenarios, load_scenario
from game.records.held_states import held_states
from game.records.recorder import Recorder
from game.records.resuming import resume
from tests import tiny
from tests.records.battles import FULL, fleet_jump, recorded

STUDIES = [name for name, path in bundled_scenarios().items() if path.parent.name == "studies"]


def as_format_1(record):
    return replace(record, state=None, past=[])


def in_use(values, names):
    """Without the cells that no rule reads before it writes them."""
    cells = {key: np.array(value) for key, value in values.items()}
    flying = cells["presence.status"] == "on-board"
    plotting = {name for name, length in zip(names, cells["plot.length"], strict=True) if length}
    used = {
        key: flying
        for key in cells
        if key.startswith(("solution.", "orders.steer", "position.s", "sightings."))
    } | {key: cells["missiles.flying"] for key in cells if key.startswith("missiles.")}
    used["following.controller"] = flying & np.isin(cells["orders.link"], list(plotting))
    used["drive_ready.at"] = flying
    used["plot.last_phase"] = used["following.left_behind"] = flying & False
    assert used.keys() <= cells.keys()
    return {key: value[..., used.get(key, slice(None))].tolist() for key, value in cells.items()}


def assert_recovered(recorder):
    battle = recorder.battle
    true, found = battle.past.blocks(), held_states(as_format_1(recorder.record())).past
    names, last = battle.state.roster.names, len(battle.film) - battle.over
    for length in range(1, last + 1, 1 if FULL else 3):
        wanted, got = (in_use(PastStates(blocks, length).latest(), names) for blocks in (true, found))
        assert {key: (wanted[key], got[key]) for key in wanted if wanted[key] != got[key]} == {}, length


@pytest.mark.parametrize("name", [*STUDIES, "duel", "convoy"])
def test_every_state_of_a_bundled_battle_is_recovered(name):
    for seed in range(10 if FULL else 1):
        assert_recovered(recorded(load_scenario(name), seed=seed))


def crowd(rules, **keys):
    ships = [
        tiny.ship("Flag", "leader", at=(10, 14), speed=8, engineering=3),
        tiny.ship("Gunboat", "with-dart", at=(12, 14), speed=8, untuned=3),
        tiny.ship("Moth", "fighter", at=None, carrier="Flag"),
        tiny.foe("Hunter", "tracker", at=(11, 6), speed=6, facing="D"),
        tiny.foe("Hound", "with-popgun", at=(13, 7), speed=6, facing="D"),
    ]
    mounts = [{"weapon": "swatter", "arc": "all"}, {"weapon": "dicey"}]
    classes = {
        "leader": {"warp": 40, "flag_bridge": 1, "bays": 1, "berths": 2, "hull": 60, "mounts": mounts},
        "tracker": {"warp": 20, "hull": 60, "sensors": 2, "advanced_sensors": True, "mounts": mounts},
    }
    clouds = [(column, row) for column in range(8, 14) for row in range(9, 13)]
    on = tiny.board(size=(24, 20), nebula=clouds, asteroids=[(5, 5), (15, 9), (16, 9)])
    return tiny.scenario(*ships, rules=rules, on=on, classes=classes, turns=5, **keys)


def meddle(battle, chance):
    """One order or edit, by lot."""
    ship = chance.choice(battle.state.roster.names)
    place = [chance.randrange(24), chance.randrange(20)]
    orders = [
        {"speed": chance.randrange(20), "waypoints": [place, [12, 10], [3, 3]], "fire": "free"},
        {"steer": chance.choice(["port", "starboard", "slip-port", "ahead"])},
        {"jump": True, "course": "jump-run"},
        {"hyperdrive": 20, "link": "Flag", "jump": True},
        {"plot": chance.random() < 0.8, "hyperdrive": 20},
        {"launch": chance.random() < 0.5, "speed": 20},
        {"shields": chance.random() < 0.5, "repair": 4},
        {"tunnel": 3},
        {"speed": 0, "face": "C", "course": "straight"},
    ]
    try:
        if chance.random() < 0.9:
            battle.order(ship, **chance.choice(orders))
        elif ship != "Moth":
            battle.edit(ship, destroy={"warp": 2}, force={"to-hit": 6, "pilot": chance.randrange(3, 19)})
    except Refused:
        pass


@pytest.mark.parametrize(
    ("rules", "keys"),
    [
        ("standard", {"destination": {"route": "uncharted", "sectors": 3, "calculated": False}}),
        ({"spin_up_turns": 1, "plot_phases": 6}, {"destination": {"sectors": 2}}),
        ("tactical", {}),
        ("roleplay", {"destination": {"sectors": 1}}),
    ],
)
def test_every_state_is_recovered_under_random_orders_and_edits(rules, keys):
    for seed in range(60 if FULL else 2):
        chance, battle = random.Random(seed), new_battle(crowd(rules, **keys), seed)
        while not battle.over:
            if chance.random() < (0.5 if battle.state.part == 0 else 0.01):
                meddle(battle, chance)
            battle.step_part()
        assert_recovered(Recorder(battle))


@pytest.mark.parametrize("parts", [0, 3, 7])
def test_a_save_goes_on_as_it_would_have_and_tells_of_a_part_impulse(parts):
    recorder = recorded(fleet_jump(), 20)
    battle = recorder.battle
    battle.order("Hunter", speed=9, waypoints=[[3, 4]])
    for _ in range(parts):
        battle.step_part()
    record = as_format_1(recorder.record())
    resumed = resume(record).battle
    assert bool(record.notices) == bool(parts)
    assert (resumed.picture(), resumed.events) == (battle.picture(), battle.events)
    assert (resumed.play(), resumed.film) == (battle.play(), battle.film)
