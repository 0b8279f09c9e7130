"""Rule 3.14."""

import pytest

from game.battle.battle import Refused
from game.battle.mechanics.escape.jumping import Jumped, LeftBehind
from game.battle.mechanics.escape.links import LinkBroken
from game.battle.mechanics.escape.plotting import PlotLost
from game.battle.mechanics.flight.speed import Drifted
from tests.tiny import battle, board, events, foe, play_to, reasons, sheet, ship, times


def fleet(follower=None, *, link=True, **keys):
    game = battle(ship("Flag", speed=2), ship("B", "hulk", (20, 40), **(follower or {})), **keys)
    game.order("Flag", jump=True)
    game.order("B", jump=True, **({"link": "Flag"} if link else {}))
    return game


@pytest.mark.parametrize(
    ("rules", "when"), [("tactical", (1, 16)), ("standard", (3, 32)), ("roleplay", (3, 32))]
)
def test_a_follower_goes_at_any_speed_on_its_controllers_plot_alone(rules, when):
    game = fleet({"speed": 6, "crew": "poor"}, rules=rules)
    game.play()
    assert times(game, Jumped) == [when, when]
    assert len(events(game, Drifted)) == (0 if rules == "tactical" else 2)


def test_a_departing_follower_does_not_move_on_the_last_phase():
    game = fleet({"speed": 6})
    game.play()
    assert sheet(game, "B").contact.hex == (20, 38)


def test_one_that_faces_wrong_is_left_with_its_charge_and_plots_from_the_start():
    game = play_to(fleet({"facing": "B"}), 1, 16)
    assert (reasons(game, LeftBehind), sheet(game, "B").secrets.charge) == (["wrong-facing"], 10)
    game.play()
    assert times(game, Jumped, "B") == [(1, 32)]


def test_an_unready_follower_stays_alone():
    game = fleet()
    game.order("B", jump=False, hyperdrive=9)
    assert (reasons(play_to(game, 1), LeftBehind), times(game, Jumped)) == (["not-charged"], [(1, 16)])


def test_a_follower_in_a_gravity_shadow_stays():
    game = play_to(fleet(on=board([("moon", 200, (22, 40))])), 1)
    assert reasons(game, LeftBehind) == ["gravity"]


def test_a_late_link_does_not_count_and_replaces_the_ships_own_plot():
    game = play_to(fleet(link=False), 1, 1)
    game.order("B", link="Flag")
    play_to(game, 1, 16)
    assert (reasons(game, PlotLost), reasons(game, LeftBehind)) == (["took-a-link"], ["late-link"])


def test_a_plot_of_its_own_replaces_a_link():
    game = play_to(fleet(), 1, 4)
    game.order("B", plot=True)
    game.play()
    assert times(game, Jumped) == [(1, 16), (1, 20)]


def test_a_lost_flag_bridge_breaks_the_links_but_not_the_controllers_plot():
    game = play_to(fleet(), 1, 13)
    game.edit("Flag", destroy={"flag_bridge": 1})
    game.play()
    assert reasons(game, LinkBroken) == ["flag-bridge-lost"]
    assert (times(game, Jumped, "Flag"), times(game, Jumped, "B")) == ([(1, 16)], [(1, 29)])


def test_an_ineligible_controller_breaks_the_links():
    game = play_to(fleet(), 1, 13)
    game.edit("Flag", destroy={"warp": 30})
    assert reasons(game, LinkBroken) == ["controller-ineligible"]


@pytest.mark.parametrize(("fumbler", "gone"), [("Flag", []), ("B", ["Flag"])])
def test_each_ship_under_power_cuts_its_own_engines(fumbler, gone):
    game = battle(ship("Flag"), ship("B", "hulk"), rules="roleplay")
    game.order("Flag", hyperdrive=5, plot=True)
    game.order("B", hyperdrive=5, link="Flag")
    for name in ("Flag", "B"):
        game.edit(name, force={"cut_engines": 17 if name == fumbler else 5})
    assert [event.unit for event in events(play_to(game, 3), Jumped)] == gone


def test_a_controller_can_wait_for_its_followers():
    game = fleet({"facing": "C", "speed": 4}, rules="standard")
    game.order("Flag", wait_for=1)
    play_to(game, 3).order("B", course="jump-run")
    game.play()
    assert times(game, Jumped) == [(5, 1), (5, 1)]
    assert events(game, LeftBehind) == []


@pytest.mark.parametrize(("follower", "controller"), [("Flag", "B"), ("Flag", "Flag"), ("B", "X")])
def test_only_another_friendly_ship_with_a_flag_bridge_can_lead(follower, controller):
    game = battle(ship("Flag"), ship("B", "hulk"), foe("X", "carrier"))
    with pytest.raises(Refused, match="flag bridge"):
        game.order(follower, link=controller)
