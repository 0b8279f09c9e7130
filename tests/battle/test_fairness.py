"""A battle depends on its seed and number alone, and no seat has an edge."""

import tomllib

import numpy as np
import pytest
from scipy import stats

from game.api import new_battle
from game.battle.setup.setup import Setup
from game.content.captains import load_captains
from game.content.scenarios import find_scenario, load_scenario, resolve_scenario
from game.lab.batch import play_battles


def results(scenario, battles, seed=5, **captains):
    played = play_battles(Setup(scenario), load_captains(scenario, captains), seed, battles)
    return np.vstack(list(vars(played).values()))


@pytest.mark.parametrize(
    ("name", "captains"), [("duel", {}), ("squadrons", {"red": "random"}), ("convoy", {})]
)
def test_a_battle_is_the_same_alone_and_in_any_batch(name, captains):
    scenario = load_scenario(name)
    batch = results(scenario, range(40), **captains)
    assert len(np.unique(batch, axis=1).T) > 10
    assert np.array_equal(results(scenario, range(30, 37), **captains), batch[:, 30:37])
    alone = new_battle(scenario, 5, 33, captains)
    outcome = alone.play()
    assert alone.sides[batch[0, 33]] == outcome.winner or (batch[0, 33], outcome.winner) == (-1, None)
    assert batch[1, 33] == scenario.time(outcome.turn, outcome.impulse)
    assert (batch[4:6, 33] / 100).tolist() == list(outcome.points.values())


@pytest.mark.parametrize("name", ["squadrons", "convoy"])
def test_the_order_of_ships_in_the_file_changes_nothing(name):
    path = find_scenario(name)
    table = tomllib.loads(path.read_text(encoding="utf-8"))
    backwards = table | {"ships": table["ships"][::-1], "sides": dict(reversed(table["sides"].items()))}
    assert np.array_equal(*(results(resolve_scenario(one, path), range(20)) for one in (table, backwards)))


@pytest.mark.parametrize("name", ["duel", "squadrons"])
def test_the_mirrors_are_exact(name):
    scenario = load_scenario(name)
    board = scenario.board

    def turned(ship):
        return (
            ship.ship_class,
            (board.columns - 1 - ship.hex[0], board.rows - 1 - ship.hex[1]),
            "DEFABC"["ABCDEF".index(ship.facing)],
            ship.speed,
        )

    blue = sorted(turned(ship) for ship in scenario.ships if ship.side == "blue")
    assert blue == sorted(
        (one.ship_class, one.hex, one.facing, one.speed) for one in scenario.ships if one.side == "red"
    )
    assert np.array_equal(board.terrain, np.flip(board.terrain))


@pytest.mark.parametrize("name", ["duel", "squadrons"])
def test_neither_seat_wins_more_than_chance_allows(name):
    draws, blue, red = np.bincount(results(load_scenario(name), range(3000))[0] + 1)
    assert stats.binomtest(int(blue), int(blue + red)).pvalue > 0.001
    assert draws < 0.2 * 3000
