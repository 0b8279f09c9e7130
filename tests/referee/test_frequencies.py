"""Every dice table, as simulated battles throw it, against the calculator's exact odds."""

from collections import defaultdict
from functools import cache

import numpy as np
import pytest
from scipy import stats

from game.battle.declaring.rolls import ROLLS
from game.battle.mechanics.combat.damage import SeenDamage
from game.battle.mechanics.escape.jump_dice import DiceRolled, SkillRolled
from game.battle.mechanics.escape.tracking import Trails
from game.battle.mechanics.escape.voyages import DriveSettings, Trips
from game.battle.schedule import play_impulse
from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy
from game.content.rules import load_rules
from game.definitions.destination import Destination
from game.jump.course import Course, Traveller
from game.jump.crew.pilot import Maneuver
from game.jump.detection.tracking import read_trail, tracking_modifiers
from game.jump.every_total import EveryTotal, totals_of
from game.jump.odds import jump_odds, recalibration_odds
from game.jump.rolls import plain_name
from game.jump.voyage import Fate
from tests.tiny import foe, scenario, ship

BATTLES = 40_000
RULES = load_rules()
CREW = {"navigator": 13, "pilot": 12, "engineer": 11, "tunes": True}
TRIPS = {
    "worn": ({"untuned": 2}, {"route": "murky", "target": "large-gas-giant", "sectors": 2}),
    "uncharted": ({"tunnel": 4, "untuned": 1}, {"route": "uncharted", "sectors": 4, "mass_at": 1}),
    "easy": ({}, {"easy": True, "window": 2}),
}


class Rolls:
    """A log of every total, by the roll's name and dice."""

    def __init__(self):
        self.totals = defaultdict(list)

    def record(self, state, kind, units, details):
        if kind in (DiceRolled, SkillRolled):
            counts = np.broadcast_to(details.get("dice", 3), len(units))
            for count in np.unique(counts).tolist():
                dice = plain_name(details["purpose"]), count, details.get("sides", 6)
                self.totals[dice] += details["roll"][counts == count].tolist()


@cache
def flown(name):
    """A ship on its last phase, a tracker beside it, and two that make the rolls that it does not."""
    keys, destination = TRIPS[name]
    leaving = {"charge": 15, "spin_up": 3, "plot": 15}
    made = scenario(
        ship("A", drifting=True, **CREW | keys | leaving),
        ship("Powered", **leaving, destination={}),
        ship("Slow", engineering=3, destination={"calculated": False}),
        foe("Tracker", "hound", sensors=15, analysis=17),
        classes={"hound": {"warp": 10, "advanced_sensors": True, "tracker": True}},
        rules="standard", start={"turn": 3, "impulse": 32}, destination=destination,
        orders=[{"ship": "Slow", "turn": 3, "impulse": 32, "tunnel": 3}],
    )  # fmt: skip
    state = deploy(Setup(made), 1, range(BATTLES))
    state.log = Rolls()
    play_impulse(state)
    traveller = Traveller(
        **{key: np.array(value) for key, value in (CREW | keys | {"maneuver": Maneuver.DRIFT}).items()}
    )
    return state, jump_odds(RULES, Course.to(Destination(**destination)), traveller)


def agrees(values, chances):
    """`values` count from 0. Rare ones are pooled, as the chi-squared test needs."""
    chances = np.asarray(chances, float)
    counts = np.bincount(np.asarray(values, int), minlength=len(chances))
    expected = chances * counts.sum()
    assert not counts[expected < 1e-9].any()
    pool = np.where(expected < 10, expected.argmax(), np.arange(len(expected)))
    counts, expected = (np.bincount(pool, each)[np.unique(pool)] for each in (counts, expected))
    return len(counts) == 1 or stats.chisquare(counts, expected).pvalue > 1e-4


def test_the_comparison_notices_a_loaded_die():
    assert not agrees(np.arange(BATTLES) % 6, [0.18, *[0.164] * 5])


def test_every_roll_is_made_and_falls_as_its_dice_should():
    made = set()
    for trip in TRIPS:
        for (name, count, sides), totals in flown(trip)[0].log.totals.items():
            possible, chances = totals_of(count, sides)
            assert agrees(np.subtract(totals, possible[0]), chances), (trip, name)
            made.add(name)
    assert made == ROLLS.keys() - {"to-hit"}


@pytest.mark.parametrize("name", TRIPS)
def test_fates_pilots_problems_and_travel_times(name):
    state, odds = flown(name)
    trips = state[Trips]
    fate = trips.fate[0]
    assert agrees(fate, odds.fates)
    assert agrees(trips.pilot[0], odds.pilot)
    assert agrees(trips.problem[0, fate >= Fate.MISJUMPS], odds.problems)
    hours = trips.hours[0, fate == Fate.ARRIVES]
    assert hours.mean() == pytest.approx(odds.mean_hours, abs=4 * stats.sem(hours))
    harmed = trips.drive_harmed[0, (fate >= Fate.MISJUMPS) & (trips.problem[0] == 0)]
    assert agrees(harmed, [1 - odds.engineer_harms_drive, odds.engineer_harms_drive])


@pytest.mark.parametrize("name", ["worn", "easy"])
def test_navigators_and_scatter(name):
    state, odds = flown(name)
    trips = state[Trips]
    arrived = trips.fate[0] == Fate.ARRIVES
    assert agrees(trips.navigator[0, arrived], odds.calculation.results)
    places = {au: place for place, au in enumerate(odds.scatter)}
    assert agrees([places[au] for au in trips.scatter_au[0, arrived].round(9)], list(odds.scatter.values()))


def test_recalibration_and_tracking():
    state, _ = flown("easy")
    chance = recalibration_odds(RULES.jump, np.array(3))
    assert agrees(state[DriveSettings].tunnel[state.roster.row["Slow"]] > 0, [1 - chance, chance])
    every, modifiers = EveryTotal(), tracking_modifiers(RULES.jump, np.array(False), np.array(True))
    chance = every.mean(read_trail(RULES.jump, np.array(15), np.array(17), modifiers, every).direction)
    assert agrees(state[Trails].direction_known[1, 0], [1 - chance, chance])


def test_shots_hit_as_their_table_says():
    orders = [{"ship": "A", "turn": 1, "fire": "free"}]
    state = deploy(Setup(scenario(ship("A", "with-dicey"), foe("B"), orders=orders)), 1, range(BATTLES))
    play_impulse(state)
    assert agrees(state[SeenDamage].struck[:, 1].sum(axis=0), [0.5, 0.5])
