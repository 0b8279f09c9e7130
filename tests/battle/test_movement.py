"""Rules 1.3 to 1.6, and the helm's lasting courses."""

from itertools import pairwise

import pytest

from game.battle.giving_orders import OrderRefused
from game.battle.mechanics.flight.movement import AsteroidsHit, Stopped
from game.battle.mechanics.flight.speed import SpeedLimited
from game.core import hexes
from tests.tiny import battle, board, events, foe, play_to, reasons, sheet, ship, times

FAST = {"fast": {"warp": 40}}


def track(game, name):
    return [picture.units[name].contact for picture in game.film]


def apart(game, one, other):
    (q, r), (to_q, to_r) = (
        game.scenario.board.to_axial(*sheet(game, name).contact.hex) for name in (one, other)
    )
    return hexes.distance(q - to_q, r - to_r)


@pytest.mark.parametrize("speed", [0, 1, 3, 12, 17, 31])
def test_a_ship_moves_on_the_impulses_of_its_speed(speed):
    game = play_to(battle(ship("A", "fast", speed=speed), classes=FAST), 1)
    moved = [
        impulse for impulse, (was, now) in enumerate(pairwise(track(game, "A")), 1) if was.hex != now.hex
    ]
    assert moved == [i for i in range(1, 33) if speed * i // 32 > speed * (i - 1) // 32]


def test_speed_rises_by_ten_or_doubles_and_stops_at_the_top():
    game = battle(ship("A", "fast", (1, 48), facing="B"), classes=FAST)
    game.order("A", speed=32)
    assert [sheet(play_to(game, turn, 1), "A").contact.speed for turn in (1, 2, 3)] == [10, 20, 31]
    assert reasons(game, SpeedLimited) == ["acceleration"] * 2


def test_a_turn_needs_straight_hexes_and_the_count_carries_across_turns():
    game = battle(ship("A", "fast", (40, 25), speed=16), classes=FAST)  # Turn mode 2 at 16 needs three.
    facings = []
    for _ in range(64):
        game.order("A", steer="starboard")
        game.step()
    facings = [now.facing for was, now in pairwise(track(game, "A")) if was.hex != now.hex]
    assert facings == [(1 + move // 3) % 6 for move in range(32)]
    assert set(reasons(game, OrderRefused)) == {"turn-mode"}


def test_a_sideslip_keeps_the_facing_and_needs_a_straight_hex_between():
    game = battle(ship("A", at=(10, 40), speed=4))
    for _ in range(32):
        game.order("A", steer="slip-starboard")
        game.step()
    assert list(dict.fromkeys(at.hex for at in track(game, "A"))) == [
        (10, 40),
        (11, 39),
        (11, 38),
        (12, 38),
        (12, 37),
    ]
    assert sheet(game, "A").contact.facing == 0


def test_the_edge_stops_a_ship_which_may_then_turn_on_the_last_impulse():
    game = play_to(battle(ship("A", at=(10, 1), speed=8)), 1, 20)
    game.order("A", face="F")
    assert sheet(play_to(game, 1, 31), "A").contact[1:3] == ((10, 0), 0)
    assert sheet(play_to(game, 1), "A").contact[1:3] == ((10, 0), 5)
    assert (times(game, Stopped), reasons(game, Stopped)) == ([(1, 8)], ["board-edge"])


def test_a_ship_at_rest_turns_once_a_turn():
    game = battle(ship("A"))
    game.order("A", face="C")
    assert [
        sheet(play_to(game, *when), "A").contact.facing for when in [(1, 31), (1, 32), (2, 32), (3, 32)]
    ] == [0, 1, 2, 2]


def test_a_moon_stops_a_ship():
    game = play_to(battle(ship("A", speed=8), on=board(body=[(10, 37)])), 1)
    assert (sheet(game, "A").contact.hex, reasons(game, Stopped)) == ((10, 38), ["body"])


@pytest.mark.parametrize(("speed", "damage"), [(4, []), (5, [1]), (12, [2]), (20, [4])])
def test_asteroids_hurt_more_with_speed(speed, damage):
    game = play_to(battle(ship("A", "fast", speed=speed), classes=FAST, on=board(asteroids=[(10, 38)])), 1)
    assert [event.damage for event in events(game, AsteroidsHit)] == damage
    assert sheet(game, "A").damage.hit_points == 54 - sum(damage)


def test_a_ship_with_no_thrusters_cannot_turn():
    game = battle(ship("A", speed=8, destroyed={"thrusters": 2}))
    game.order("A", steer="port", face="C")
    assert sheet(play_to(game, 1), "A").contact[1:3] == ((10, 32), 0)
    assert reasons(game, OrderRefused) == ["no-thrusters"]


def test_waypoints_are_flown_in_order_and_end_on_the_facing_given():
    game = battle(ship("A", speed=7))
    route = [(14, 30), (24, 28), (26, 38)]
    game.order("A", waypoints=route, face="E")
    flown = [at.hex for at in track(play_to(game, 6), "A")]
    assert [at for at in dict.fromkeys(flown) if at in route] == route
    assert (sheet(game, "A").contact.facing, game.orders_of("A").waypoints) == (4, ())


def test_a_waypoint_too_close_to_turn_in_is_not_circled_for_ever():
    game = battle(ship("A", "fast", (40, 25), speed=28), classes=FAST)
    game.order("A", waypoints=[(41, 25)])
    assert play_to(game, 1).orders_of("A").waypoints == ()


def test_intercept_closes_and_keep_range_holds_off():
    game = battle(ship("A", speed=7), ship("B", speed=7), foe("X", at=(30, 25)))
    game.order("A", course="intercept")
    game.order("B", course="keep-range", follow="X", range=10)
    play_to(game, 6)
    assert apart(game, "A", "X") <= 2
    assert 8 <= apart(game, "B", "X") <= 12


def test_an_escort_catches_up_and_stays():
    game = battle(ship("A", at=(10, 45), facing="B", speed=6), ship("B", at=(5, 35), speed=9))
    game.order("B", course="escort", follow="A")
    assert apart(play_to(game, 7), "A", "B") <= 4


def test_a_fleeing_ship_turns_before_the_edge():
    game = battle(ship("A", at=(10, 10), speed=14), foe("X", at=(20, 20)))
    game.order("A", course="keep-range", range=500)
    assert events(play_to(game, 8), Stopped) == []


def test_a_jump_run_goes_round_a_moon_to_the_jump_point():
    wall = [(column, 30) for column in range(6, 15)]
    on = board(body=wall, jump_point=[(column, row) for column in range(8, 13) for row in range(14, 19)])
    game = battle(ship("A", speed=7), on=on, sides={"blue": {"jump_point": True}})
    game.order("A", course="jump-run", jump=True)
    assert game.play().statuses == {"A": "jumped"}
    assert events(game, Stopped) == []
