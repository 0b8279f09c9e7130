import pytest

from game.battle.mechanics.escape.jumping import Jumped
from game.hotseat.debrief import fates
from game.hotseat.planning import commands
from game.hotseat.planning.jump_board import JumpFix, apply_fix, forecasts
from game.hotseat.planning.warnings import draft_warnings
from game.hotseat.saves.battle import restore_game
from game.records.record import BATTLE, load_record
from tests.hotseat.games import NO_BREAKS, commit_all, new_game, play_turn
from tests.tiny import board, events, foe, sheet, ship

FAR = foe("Far", at=(70, 5))
READY = {"charge": 15, "spin_up": 4, "speed": 8}


def board_of(planning):
    return dict(forecasts(planning))


def askew():
    game = new_game(ship("Aegis", facing="B", **READY), ship("Stray", at=(14, 30), facing="C", **READY), FAR)
    planning = game.start_planning("blue")
    planning.order(["Stray"], link="Aegis")
    planning.order(["Aegis"], plot=True)
    return game, planning


def test_a_ship_facing_the_wrong_way_is_told_so_and_its_button_fixes_it():
    game, planning = askew()
    row = board_of(planning)["Stray"]
    assert (row.blocker, row.fix) == ("will be left behind: faces C, fleet faces B", JumpFix.TURN)
    assert "Stray will be left behind on impulse 16" in draft_warnings(planning)[0].text
    assert apply_fix(planning, "Stray", row.fix) == "Stray now leaves on turn 1, impulse 16"
    game.commit(planning)
    play_turn(game)
    assert [(one.unit, one.impulse) for one in events(game.battle, Jumped)] == [("Aegis", 16), ("Stray", 16)]


def test_the_result_says_why_a_ship_stayed():
    game, planning = askew()
    game.commit(planning)
    play_turn(game)
    why = {fate.name: fate.why for fate in fates(game.setup, game.battle.picture(), game.battle.events)}
    assert why["Aegis"] == "Jumped on turn 1, impulse 16"
    assert why["Stray"] == "Is left behind: it does not face as its controller does"


def test_the_fleet_can_be_made_to_wait_for_a_cold_drive():
    game = new_game(ship("Aegis", **READY), ship("Cold", at=(14, 40), speed=8), FAR, rules="standard")
    planning = game.start_planning("blue")
    planning.order(["Cold"], link="Aegis")
    planning.order(["Aegis"], jump=True)
    assert board_of(planning)["Cold"].fix is JumpFix.WAIT
    apply_fix(planning, "Cold", JumpFix.WAIT)
    assert [row.leaves_at for row in board_of(planning).values()] == [96, 96]


def test_a_controller_that_waits_in_vain_can_be_told_to_go():
    planning = new_game(ship("Aegis", **READY | {"speed": 0}), FAR).start_planning("blue")
    planning.order(["Aegis"], jump=True, wait_for=3)
    row = board_of(planning)["Aegis"]
    assert (row.blocker, row.fix) == ("waits for 3 followers, and fewer can come", JumpFix.GO)
    apply_fix(planning, "Aegis", row.fix)
    assert board_of(planning)["Aegis"].leaves_at == 16


def test_the_pilots_odds_are_the_rulebooks():
    planning = new_game(ship("Aegis", pilot=14, **READY), FAR, rules="standard").start_planning("blue")
    planning.order(["Aegis"], plot=True)
    row = board_of(planning)["Aegis"]
    assert row.odds == pytest.approx((196 / 216, 56 / 216, 0))
    apply_fix(planning, "Aegis", row.fix)
    assert board_of(planning)["Aegis"].odds == pytest.approx((1, 160 / 216, 0))


def test_craft_left_outside_are_warned_of_and_can_be_recalled():
    moth = ship("Moth", "moth", (12, 40), carrier="Aegis", speed=16)
    classes = {"moth": {"kind": "craft", "hyperdrive": False}}
    planning = new_game(ship("Aegis", **READY | {"speed": 0}), moth, FAR, classes=classes).start_planning(
        "blue"
    )
    planning.order(["Aegis"], jump=True)
    planning.preview.finish()
    assert "Moth will still be out when Aegis jumps" in [loss.text for loss in draft_warnings(planning)]
    apply_fix(planning, "Moth", board_of(planning)["Moth"].fix)
    planning.preview.finish()
    assert draft_warnings(planning) == []


def fleet_jump():
    """Three ships facing three ways, inside a moon's limit."""
    fleet = [ship(name, at=(20 + 2 * n, 25), facing="ABF"[n], speed=4) for n, name in enumerate("XYZ")]
    game = new_game(*fleet, FAR, rules="standard", on=board([("moon", 500, (22, 29))]))
    planning = game.start_planning("blue")
    commands.align_and_jump(planning, planning.units)
    foreseen = board_of(planning)
    game.commit(planning)
    return game, foreseen


def finish(game):
    while not game.battle.over:
        play_turn(game)
    return game.battle.outcome, game.battle.film[-1]


def test_one_order_jumps_a_fleet_when_the_board_says_it_will():
    game, foreseen = fleet_jump()
    finish(game)
    jumps = {
        one.unit: game.battle.scenario.time(one.turn, one.impulse) for one in events(game.battle, Jumped)
    }
    assert jumps == {name: row.leaves_at for name, row in foreseen.items()} == dict.fromkeys("XYZ", 96)
    assert sheet(game.battle, "X").contact.drifting


def test_a_fleet_does_not_wait_for_a_ship_that_it_loses_in_mid_turn():
    game, _ = fleet_jump()
    play_turn(game)
    play_turn(game)
    commit_all(game)
    game.step()
    follower = next(name for name in "XYZ" if game.battle.orders_of(name).link)
    game.battle.edit(follower, destroy={"warp": 30})
    play_turn(game)
    assert [(one.turn, one.impulse) for one in events(game.battle, Jumped)] == [(3, 32)] * 2


def test_a_game_saved_during_a_fleet_jump_ends_the_same(tmp_path):
    game, _ = fleet_jump()
    kept = []
    while not game.battle.over:
        if game.picture.time in (0, 32, 64, 85, 95):
            kept.append(tmp_path / f"{game.picture.time}.json")
            BATTLE.write(kept[-1], game.recorder.body({"seating": game.hotseat_state.model_dump()}))
        commit_all(game, NO_BREAKS)
        game.step()
    for path in kept:
        again = restore_game(load_record(path))
        assert finish(again) == (game.battle.outcome, game.battle.film[-1])
        assert again.events == game.events
