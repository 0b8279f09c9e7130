"""Rules 2.1 and 3.9: allocation, shortage and repair."""

import pytest

from game.battle.battle import Refused
from game.battle.giving_orders import OrderRefused
from game.battle.mechanics.allocation import Repaired
from game.battle.mechanics.power import PowerShort
from game.battle.views.picture import Allocation
from game.definitions.classes import Box
from tests.tiny import battle, events, play_to, reasons, sheet, ship

WARSHIP = {
    "warship": {
        "warp": 20, "reactor": 2, "shields": [5] * 6, "shield_cost": 2, "hexes_per_point": 2,
        "mounts": [{"weapon": "popgun"}, {"weapon": "big-gun"}, {"weapon": "popgun"}],
    }
}  # fmt: skip


def warship(**keys):
    return battle(ship("A", "warship", speed=9), classes=WARSHIP, **keys)


def allocation(game, turn):
    return sheet(play_to(game, turn, 1), "A").secrets.allocation


def test_weapons_and_reinforcement_take_what_is_left():
    game = warship()
    game.order("A", hyperdrive=4)
    assert allocation(game, 1) == Allocation(1, 4, 5, 2, 5, 5, 0)
    assert sheet(game, "A").secrets.reinforcement == 2


def test_overspending_is_refused_and_changes_nothing():
    game = warship()
    game.order("A", hyperdrive=10, reinforce=4)
    with pytest.raises(Refused, match="more power than it has"):
        game.order("A", reinforce=5, fire="hold")
    assert (game.orders_of("A").reinforce, game.orders_of("A").fire) == (4, "defend")


def test_a_script_that_overspends_is_told_so():
    game = warship(orders=[{"ship": "A", "turn": 1, "hyperdrive": 10, "reinforce": 5}])
    assert allocation(game, 1).hyperdrive == 0
    assert reasons(game, OrderRefused) == ["overspent"]


def test_damage_cuts_the_allocation_from_the_end_of_the_list_and_says_so():
    game = warship()
    game.order("A", hyperdrive=3, weapons=5, reinforce=2, repair=3)
    play_to(game, 1)
    game.edit("A", destroy={"warp": 14})
    assert allocation(game, 2) == Allocation(1, 3, 4, 0, 0, 0, 0)
    assert sheet(game, "A").contact.speed == 8
    assert [event.use for event in events(game, PowerShort)] == ["movement", "shields", "weapons", "repair"]


def test_a_damaged_ship_may_cut_back_by_steps():
    game = warship()
    game.order("A", hyperdrive=10, reinforce=4)
    game.edit("A", destroy={"warp": 15})
    game.order("A", reinforce=0)
    assert game.orders_of("A").reinforce == 0


def test_mounts_are_armed_in_their_order_and_whole():
    game = warship()
    game.order("A", weapons=3)
    assert [weapon.armed for weapon in sheet(play_to(game, 1, 1), "A").secrets.weapons] == [1, 0, 1]


def test_drift_frees_power_for_the_hyperdrive_alone():
    game = warship()
    with pytest.raises(Refused):
        game.order("A", drift=True, reinforce=15)
    game.order("A", drift=True, hyperdrive=10, reinforce=9, speed=0, face="C")
    assert allocation(game, 1) == Allocation(1, 10, 0, 2, 0, 9, 0)
    assert sheet(play_to(game, 1), "A").contact[1:5] == ((10, 31), 0, 9, True)


def test_repair_mends_the_bridge_first_and_never_hull():
    game = warship()
    game.edit("A", destroy={"hull": 3, "bridge": 1, "warp": 1, "reactor": 1})
    game.order("A", repair=9)
    play_to(game, 3)
    assert [(event.turn, event.box) for event in events(game, Repaired)] == [
        (1, Box.BRIDGE),
        (1, Box.WARP),
        (2, Box.REACTOR),
    ]
