import pytest

from game.battle.events.jumps import Jumped
from game.records.record import BATTLE, load_record
from game.table import commands, saves
from game.table.debrief import fates
from game.table.jump_board import Fix, apply_fix, forecasts
from game.table.losses import losses
from tests.table.seats import NO_BREAKS, commit_all, play_turn, seated
from tests.tiny import board, events, foe, sheet, ship

FAR = foe("Far", at=(70, 5))
READY = {"charge": 15, "spin_up": 4, "speed": 8}


def board_of(sitting):
    return dict(forecasts(sitting))


def askew():
    table = seated(ship("Aegis", facing="B", **READY), ship("Stray", at=(14, 30), facing="C", **READY), FAR)
    sitting = table.sit("blue")
    sitting.order(["Stray"], link="Aegis")
    sitting.order(["Aegis"], plot=True)
    return table, sitting


def test_a_ship_facing_the_wrong_way_is_told_so_and_its_button_fixes_it():
    table, sitting = askew()
    row = board_of(sitting)["Stray"]
    assert (row.blocker, row.fix) == ("will be left behind: faces C, fleet faces B", Fix.TURN)
    assert "Stray will be left behind on impulse 16" in losses(sitting)[0].text
    assert apply_fix(sitting, "Stray", row.fix) == "Stray now leaves on turn 1, impulse 16"
    table.commit(sitting)
    play_turn(table)
    assert [(one.unit, one.impulse) for one in events(table.battle, Jumped)] == [("Aegis", 16), ("Stray", 16)]


def test_the_result_says_why_a_ship_stayed():
    table, sitting = askew()
    table.commit(sitting)
    play_turn(table)
    why = {fate.name: fate.why for fate in fates(table.setup, table.battle.picture(), table.battle.events)}
    assert why["Aegis"] == "Jumped on turn 1, impulse 16"
    assert why["Stray"] == "Is left behind: it does not face as its controller does"


def test_the_fleet_can_be_made_to_wait_for_a_cold_drive():
    table = seated(ship("Aegis", **READY), ship("Cold", at=(14, 40), speed=8), FAR, rules="standard")
    sitting = table.sit("blue")
    sitting.order(["Cold"], link="Aegis")
    sitting.order(["Aegis"], jump=True)
    assert board_of(sitting)["Cold"].fix is Fix.WAIT
    apply_fix(sitting, "Cold", Fix.WAIT)
    assert [row.leaves_at for row in board_of(sitting).values()] == [96, 96]


def test_a_controller_that_waits_in_vain_can_be_told_to_go():
    sitting = seated(ship("Aegis", **READY | {"speed": 0}), FAR).sit("blue")
    sitting.order(["Aegis"], jump=True, wait_for=3)
    row = board_of(sitting)["Aegis"]
    assert (row.blocker, row.fix) == ("waits for 3 followers, and fewer can come", Fix.GO)
    apply_fix(sitting, "Aegis", row.fix)
    assert board_of(sitting)["Aegis"].leaves_at == 16


def test_the_pilots_odds_are_the_rulebooks():
    sitting = seated(ship("Aegis", pilot=14, **READY), FAR, rules="standard").sit("blue")
    sitting.order(["Aegis"], plot=True)
    row = board_of(sitting)["Aegis"]
    assert row.odds == pytest.approx((196 / 216, 56 / 216, 0))
    apply_fix(sitting, "Aegis", row.fix)
    assert board_of(sitting)["Aegis"].odds == pytest.approx((1, 160 / 216, 0))


def test_craft_left_outside_are_warned_of_and_can_be_recalled():
    moth = ship("Moth", "moth", (12, 40), carrier="Aegis", speed=16)
    classes = {"moth": {"kind": "craft", "hyperdrive": False}}
    sitting = seated(ship("Aegis", **READY | {"speed": 0}), moth, FAR, classes=classes).sit("blue")
    sitting.order(["Aegis"], jump=True)
    sitting.rehearsal.finish()
    assert "Moth will still be out when Aegis jumps" in [loss.text for loss in losses(sitting)]
    apply_fix(sitting, "Moth", board_of(sitting)["Moth"].fix)
    sitting.rehearsal.finish()
    assert losses(sitting) == []


def fleet_jump():
    """Three ships facing three ways, inside a moon's limit."""
    fleet = [ship(name, at=(20 + 2 * n, 25), facing="ABF"[n], speed=4) for n, name in enumerate("XYZ")]
    table = seated(*fleet, FAR, rules="standard", on=board([("moon", 500, (22, 29))]))
    sitting = table.sit("blue")
    commands.align_and_jump(sitting, sitting.units)
    foreseen = board_of(sitting)
    table.commit(sitting)
    return table, foreseen


def finish(table):
    while not table.battle.over:
        play_turn(table)
    return table.battle.outcome, table.battle.film[-1]


def test_one_order_jumps_a_fleet_when_the_board_says_it_will():
    table, foreseen = fleet_jump()
    finish(table)
    jumps = {
        one.unit: table.battle.scenario.time(one.turn, one.impulse) for one in events(table.battle, Jumped)
    }
    assert jumps == {name: row.leaves_at for name, row in foreseen.items()} == dict.fromkeys("XYZ", 96)
    assert sheet(table.battle, "X").contact.drifting


def test_a_fleet_does_not_wait_for_a_ship_that_it_loses_in_mid_turn():
    table, _ = fleet_jump()
    play_turn(table)
    play_turn(table)
    commit_all(table)
    table.step()
    follower = next(name for name in "XYZ" if table.battle.orders_of(name).link)
    table.battle.edit(follower, destroy={"warp": 30})
    play_turn(table)
    assert [(one.turn, one.impulse) for one in events(table.battle, Jumped)] == [(3, 32)] * 2


def test_a_game_saved_during_a_fleet_jump_ends_the_same(tmp_path):
    table, _ = fleet_jump()
    kept = []
    while not table.battle.over:
        if table.picture.time in (0, 32, 64, 85, 95):
            kept.append(tmp_path / f"{table.picture.time}.json")
            BATTLE.write(kept[-1], table.recorder.body({"seating": table.seating.model_dump()}))
        commit_all(table, NO_BREAKS)
        table.step()
    for path in kept:
        again = saves.restore(load_record(path))
        assert finish(again) == (table.battle.outcome, table.battle.film[-1])
        assert again.events == table.events
