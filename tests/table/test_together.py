"""The shared screen, the breaks and the digest."""

import pytest

from game.battle.events.combat import BoxesLost
from game.core.problems import BadInput
from game.records.log import log_lines
from game.records.record import load_record
from game.table import saves
from game.table.digest import digest
from game.table.jump_board import forecasts
from game.table.ledger import ledger
from game.table.notes import Breaks
from tests.table.seats import NO_BREAKS, commit_all, give, play_turn, seated
from tests.tiny import board, foe, ship

pytestmark = pytest.mark.usefixtures("own_folders")


def watched(table):
    """All that the shared screen gets for the rest of the turn."""
    commit_all(table)
    seen = []
    while not (table.waiting or table.battle.over):
        seen.append((table.step(), table.stops))
    return seen


def stops_of(table, breaks=None):
    commit_all(table, breaks)
    return [
        (impulse.after.impulse, stop.side, stop.kind) for impulse, stops in watched(table) for stop in stops
    ]


def with_secret(**orders):
    table = seated(ship("Aegis", speed=6), foe("Raider", "carrier", (40, 10), speed=6))
    give(table, "red", ["Raider"], **orders)
    return table


@pytest.mark.parametrize("secret", [{"hyperdrive": 15}, {"plot": True}, {"fire": "hold"}, {"reinforce": 3}])
def test_a_secret_changes_nothing_on_the_shared_screen_or_in_the_others_sitting(secret):
    def known(table):
        shared, sitting = watched(table), table.sit("blue")
        return shared, sitting.picture, digest(sitting, 0), ledger(sitting), list(forecasts(sitting))

    assert known(with_secret(**secret)) == known(with_secret(shields=True))


def test_secret_trouble_waits_for_the_digest_but_stops_a_game_with_no_secrets():
    table = with_secret(plot=True)
    assert stops_of(table) == []
    assert "Raider loses its plot on phase 16" in digest(table.sit("red"), 0)[0][0]
    table = seated(ship("Aegis"), foe("Raider", "carrier", (40, 10)), open_information=True)
    give(table, "red", ["Raider"], plot=True)
    assert stops_of(table) == [(16, "red", "jump at risk")]


@pytest.mark.parametrize(("away", "shared"), [(10, True), (13, False)])
def test_damage_is_shared_only_where_its_owner_can_tell_that_it_is_read(away, shared):
    classes = {"scout": {"warp": 10, "advanced_sensors": True}}
    referee = [{"ship": "Raider", "turn": 1, "impulse": 2, "destroy": {"hull": 1}}]
    table = seated(ship("Eye", "scout"), foe("Raider", at=(10, 40 - away)), classes=classes, referee=referee)
    play_turn(table)
    assert table.sit("blue").picture.units["Raider"].damage
    assert bool(table.picture.units["Raider"].damage) == shared
    assert any(isinstance(event, BoxesLost) for event in table.events) == shared
    assert not any(sheet.secrets or sheet.scanned_by for sheet in table.picture.units.values())


def test_a_ship_in_a_nebula_is_shown_where_the_enemy_last_saw_it():
    cloud = board(nebula=[(column, row) for column in range(5, 16) for row in range(10, 38)])
    table = seated(ship("Aegis", speed=10), foe("Raider", at=(60, 5)), on=cloud)
    play_turn(table)
    assert table.battle.picture().units["Aegis"].contact.hex == (10, 30)
    assert (table.picture.units["Aegis"].hidden, table.picture.units["Aegis"].contact.hex) == (True, (10, 38))


def closing(**keys):
    return seated(ship("Aegis", speed=16), foe("Raider", "with-dart", (10, 24), facing="D"), **keys)


def test_each_break_fires_once():
    table = closing()
    give(table, "blue", ["Aegis"], hyperdrive=5)
    assert stops_of(table) == [
        (1, "blue", "missiles"), (12, "blue", "enemy near"), (12, "red", "enemy near"),
        (12, "red", "charging"),
    ]  # fmt: skip


def test_a_break_that_nobody_asked_for_does_not_fire():
    assert stops_of(closing(), NO_BREAKS) == []


def test_ask_me_holds_fire_and_stops_at_the_weapons_reach():
    table = seated(ship("Gun", "with-popgun", speed=8), foe("Mark", at=(10, 30)), people=["blue"])
    sitting = table.sit("blue")
    sitting.note(sitting.notes.model_copy(update={"breaks": NO_BREAKS}))
    sitting.change({"Gun": {"fire": "defend"}}, asking=True)
    table.commit(sitting)
    assert stops_of(table) == [(16, "blue", "in range")]
    assert not [line for line in log_lines(table.events) if line.tone == "fire"]


def test_flying_by_hand_stops_before_each_move():
    table = seated(ship("Aegis", speed=4), foe("Far", at=(70, 5)), people=["blue"])
    assert [impulse for impulse, _, _ in stops_of(table, Breaks(each_move=True))] == [7, 15, 23, 31]


def test_play_cannot_go_on_while_someone_has_yet_to_sit():
    with pytest.raises(BadInput, match="blue has yet to give orders"):
        closing().step()


def test_a_volley_is_one_line_that_opens_to_its_dice():
    classes = {"twin": {"warp": 20, "mounts": [{"weapon": "popgun"}] * 2}}
    table = seated(ship("Gun", "twin"), foe("Mark"), classes=classes)
    commit_all(table)
    volley, blow = (line for line in log_lines(table.step().events) if line.tone == "fire")
    assert volley.text == "Gun fires popgun ×2 at Mark, range 2: 2 hits for 8"
    assert blow.text.startswith("Mark is struck for 8")
    assert ["rolled" in detail for detail in volley.dice] == [True, True]


def test_a_save_between_two_sittings_waits_for_the_second():
    table = closing()
    give(table, "blue", ["Aegis"], speed=3)
    again = saves.restore(table.recorder.record(saves.window_table(table)))
    assert (again.waiting, again.seating, again.battle.orders_of("Aegis").speed) == (
        ["red"],
        table.seating,
        3,
    )


@pytest.mark.parametrize(("good", "bad"), [('"Transports":["Aegis"]', '"T":["Raider"]'), ('["red"]', "[]")])
def test_a_save_whose_seating_does_not_fit_its_battle_is_refused(good, bad, tmp_path):
    table = closing()
    give(table, "blue", ["Aegis"], speed=3)
    table.recorder.save(path := tmp_path / "save.json", saves.window_table(table))
    path.write_text(path.read_text().replace(good, bad, 1))
    with pytest.raises(BadInput, match=r"window\.seating"):
        saves.restore(load_record(path))
