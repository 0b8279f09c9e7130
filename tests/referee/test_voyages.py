import numpy as np
import pytest

from game.api import new_battle
from game.battle.giving_orders import OrderRefused
from game.battle.mechanics.escape.jump_dice import DiceRolled, SkillRolled
from game.battle.mechanics.escape.jumping import Jumped, LeftBehind
from game.battle.mechanics.escape.navigation import (
    Calculated,
    CalculationBegun,
    NavigatorRoll,
    RecalibrationFailed,
)
from game.battle.mechanics.escape.tracking import MisjumpPlaced, TrailRead
from game.battle.mechanics.escape.travelling import Emerged, GoneForGood
from game.battle.mechanics.escape.voyages import DriveSettings, Heading, Trips
from game.battle.mechanics.flight.speed import Drifted
from game.battle.schedule import play_impulse
from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy, derive_opening
from game.battle.views.outcome import arrivals
from game.definitions.orders import Order
from game.jump.drive.tunnel import TunnelProblem
from game.jump.voyage import Fate
from tests.tiny import battle, board, events, foe, play_to, reasons, scenario, ship, times

CLASSES = {
    "long-legs": {"warp": 30, "flag_bridge": 1, "drive_rating": 2, "modules": 3, "ftl_speed": 2},
    "abacus": {"warp": 30, "navicomputer": False},
    "hopper": {"kind": "craft", "navicomputer": False, "drive_rating": 4},
    "hound": {"warp": 10, "sensors": 1, "advanced_sensors": True, "tracker": True},
}
SURE_TRAIL = {"sensors": 4, "analysis": 9, "sensors-resistance": 18, "analysis-resistance": 18}


def bound(*ships, rules="standard", jumping="A", keys=None, **destination):
    game = battle(*ships, rules=rules, classes=CLASSES, destination={"window": 0} | destination, **keys or {})
    for name in jumping:
        game.order(name, jump=True)
    return game


@pytest.mark.parametrize(
    ("rules", "leaves"), [("standard", (6, 6)), ("tactical", (6, 6)), ("roleplay", (5, 23))]
)
def test_the_jump_order_waits_for_the_navigator_and_drifts_only_then(rules, leaves):
    game = battle(
        ship("A"), rules={"base": rules, "jump": {"routes": {"minutes": {"safe": 7}}}},
        destination={"calculated": False},
    )  # fmt: skip
    game.order("A", jump=True)
    game.edit("A", force={"calculation": 2})
    game.play()
    assert times(game, Calculated) == [(5, 23)]  # 14 minutes are 150 impulses.
    assert times(game, Jumped) == [leaves]
    assert times(game, Drifted) == ([] if rules == "tactical" else [(leaves[0], 1)])


def test_a_plot_is_refused_until_the_minutes_have_passed():
    game = bound(ship("A"), jumping="", minutes_left=3)
    play_to(game, 1, 31)
    assert "rule 5.2" in game.objections("A", Order(plot=True))[0]
    game.step()
    assert game.objections("A", Order(plot=True)) == []


@pytest.mark.parametrize(("gifted", "minutes"), [(False, 2 * 17 * 60), (True, 2)])
def test_no_navicomputer_takes_hours_unless_the_navigator_is_gifted(gifted, minutes):
    game = bound(ship("A", "abacus", gifted=gifted), calculated=False)
    game.edit("A", force={"calculation": 2})
    game.play()
    assert events(game, CalculationBegun)[0].minutes == minutes
    assert game.outcome.statuses["A"] == ("jumped" if gifted else "on-board")


def test_a_noticed_failure_is_redone_and_the_dice_stay_behind_the_screen():
    game = bound(ship("A"), route="uncharted", calculated=False)
    game.edit(
        "A", force={"calculation": 1, "navigator": 16, "looks-safe": 99, "calculation-2": 2, "Navigator 2": 4}
    )
    game.step()
    (begun,) = events(game, CalculationBegun)
    assert (begun.minutes, begun.attempts, begun.seen_by) == (300, 2, ("blue",))
    assert {event.seen_by for event in events(game, DiceRolled)} == {()}


def test_a_fleet_arrives_together_on_its_controllers_rolls_and_at_its_destination():
    follower = ship("B", link="A", navigator=3, pilot=3, destination={"name": "Elsewhere"})
    game = bound(
        ship("A", "long-legs"), follower, ship("F", "fighter", None, carrier="B"),
        jumping="AB", name="Haven", sectors=2,
    )  # fmt: skip
    game.edit("A", force={"navigator": 13, "pilot": 9, "scatter": 7})
    came_out = game.play().arrivals
    assert came_out["A"] == came_out["B"] == came_out["F"]
    assert (came_out["B"].destination, came_out["B"].hours, came_out["B"].distance_au) == ("Haven", 1, 3.5)
    assert events(game, Emerged, "B")[0].text() == "After 1 hour B comes out 3.5 AU from Haven"


def test_a_follower_that_cannot_reach_is_left_behind():
    game = bound(ship("A", "long-legs"), ship("B", link="A"), jumping="AB", sectors=5)
    assert game.play().statuses == {"A": "jumped", "B": "on-board"}
    assert reasons(game, LeftBehind) == ["out-of-range"]


@pytest.mark.parametrize(("sectors", "spares", "best_roll"), [(2, 0, 12), (5, 0, 14), (3, 2, 15), (1, 2, 16)])
def test_modules_help_the_navigator(sectors, spares, best_roll):
    for roll, scatter in ((best_roll, 0.8), (best_roll + 1, 4)):
        game = bound(ship("A", "long-legs", spare_modules=spares), sectors=sectors)
        game.edit("A", force={"navigator": roll, "pilot": 9, "scatter": 8})
        assert game.play().arrivals["A"].scatter_au == pytest.approx(scatter)


def test_an_unsafe_plot_takes_the_whole_fleet():
    game = bound(ship("A"), ship("B", link="A"), jumping="AB", route="uncharted")
    game.edit("A", force={"navigator": 15, "looks-safe": 1, "unsafe": 16, "unsafe-fate": 31})
    assert game.play().statuses == {"A": "lost", "B": "lost"}
    assert reasons(game, GoneForGood) == ["unsafe-plot"] * 2


def test_an_engineer_who_fails_cannot_try_again():
    game = bound(ship("A", engineering=3), jumping="", sectors=4)
    assert "rule 6.1" in game.objections("A", Order(plot=True))[0]
    assert "that long" in game.objections("A", Order(tunnel=7))[0]
    game.edit("A", force={"recalibration": 5})
    game.order("A", tunnel=4, plot=True, jump=True)
    game.step()
    assert "already failed" in game.objections("A", Order(tunnel=4))[0]
    assert game.play().statuses["A"] == "on-board"
    assert reasons(game, RecalibrationFailed) == ["not-recalibrated"]


def test_the_jump_order_tunnels_when_it_must_and_the_problem_comes_on_arrival():
    game = bound(ship("A", engineering=3), sectors=4)
    game.edit("A", force={"recalibration": 6, "tunnel": 4, "tunnel-problem": 6, "batteries": 2})
    arrival = game.play().arrivals["A"]
    assert (arrival.problem, arrival.battery_days, arrival.drive_harmed) == (
        TunnelProblem.DRIVE_FAILURE,
        2,
        True,
    )
    assert game.state[DriveSettings].tunnel[0, 0] == 0


def test_a_tunnel_is_not_risked_within_range_nor_ordered_with_no_destination():
    game = bound(ship("A", tunnel=6), sectors=2)
    assert game.play().arrivals["A"].problem is TunnelProblem.NONE
    assert "no destination" in battle(ship("A")).objections("A", Order(tunnel=3))[0]


@pytest.mark.parametrize(("sectors", "used", "leaves"), [(2, 2, True), (2, 3, False), (3, 0, False)])
def test_a_craft_with_no_navicomputer_needs_a_stored_hop(sectors, used, leaves):
    script = {"orders": [{"ship": "A", "turn": 1, "plot": True}], "turns": 1}
    craft = ship("A", "hopper", hops_used=used)
    game = bound(craft, rules="tactical", jumping="", keys=script, sectors=sectors, calculated=False)
    came_out = game.play().arrivals
    assert reasons(game, OrderRefused) == ([] if leaves else ["no-stored-hop"])
    assert [one.hours for one in came_out.values()] == [4] * leaves


def test_or_else_a_link():
    game = bound(ship("A", "long-legs"), ship("H", "hopper", link="A"), jumping="AH", sectors=4)
    assert game.play().statuses["H"] == "jumped"


def test_a_trail_gives_the_direction_to_the_pursuer_alone_and_a_critical_places_a_misjump():
    game = bound(ship("A", tunnel=3), foe("H", "hound"), sectors=3, direction="E")
    game.edit("A", force={"tunnel": 1, "tunnel-problem": 10, "misjump-direction": 2, "misjump-dice": 2})
    game.edit("A", force={"misjump-sectors": 9})
    game.edit("H", force=SURE_TRAIL)
    assert game.play().arrivals["A"].fate is Fate.MISJUMPS
    (read,), (placed,) = events(game, TrailRead), events(game, MisjumpPlaced)
    assert (read.target, read.direction, read.seen_by) == ("A", 4, ("red",))
    assert (placed.direction, placed.seen_by) == (1, ("red",))
    assert abs(placed.sectors - 9) <= 1
    assert events(game, Emerged)[0].seen_by == ("blue",)


def test_a_fleet_leaves_one_trail_which_is_tried_once_on_coming_near():
    ships = ship("A"), ship("B", link="A"), ship("Stays"), foe("H", "hound", (10, 10), facing="D", speed=8)
    game = bound(*ships, rules="tactical", jumping="AB", keys={"on": board(busy=[(10, 40)]), "turns": 3})
    game.play()
    (roll,) = [one for one in events(game, SkillRolled) if one.purpose == "sensors"]
    assert (roll.turn, roll.impulse, roll.skill) == (2, 28, 12 + 6 - 10)


def test_a_blinded_tracker_reads_nothing():
    game = bound(ship("A"), foe("H", "hound", destroyed={"sensors": 1}))
    game.edit("H", force=SURE_TRAIL)
    assert game.play().statuses["A"] == "jumped"
    assert events(game, TrailRead) == []


def test_a_fork_keeps_its_own_calculation_time_but_no_secret_roll_and_no_enemy_tunnel():
    game = bound(ship("A"), foe("B", engineering=5), route="uncharted", calculated=False)
    game.order("B", tunnel=4)
    game.step()
    assert game.state[NavigatorRoll].made.all()
    fork = game.fork("blue", 3)
    assert (fork[Heading].calculated_at[0] == game.state[Heading].calculated_at[0]).all()
    assert not fork[NavigatorRoll].made.any()
    assert (game.state[DriveSettings].tunnel[1, 0], fork[DriveSettings].tunnel[1].max()) == (4, 0)
    play_impulse(fork)


def test_lanes_can_open_in_different_states_and_each_plays_as_it_would_alone():
    ships = (
        ship("A", engineering=4, tunes=True, untuned=3),
        ship("B", link="A", engineering=4),
        foe("H", "hound"),
    )
    made = scenario(
        *ships, rules="standard", classes=CLASSES, turns=4,
        destination={"route": "uncharted", "sectors": 3, "mass_at": 1},
        orders=[{"ship": name, "turn": 1, "jump": True} for name in "AB"],
        referee=[{"ship": "A", "turn": 1, "force": {"scatter": 5}}],
    )  # fmt: skip
    state = deploy(Setup(made), 0, range(40))
    state[Heading].calculated_at[:, 20:] = 1000
    derive_opening(state)
    for _ in range(128):
        play_impulse(state)
    assert len(np.unique(state[Trips].fate[0, :20])) > 2
    assert (state[Trips].fate[:, 20:] < 0).all()
    for lane in range(0, 20, 4):
        assert arrivals(state, lane) == new_battle(made, 0, lane).play().arrivals
