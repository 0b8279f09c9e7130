"""The shared screen, the breaks and the digest."""

import pytest

from game.battle.mechanics.combat.damage import BoxesLost
from game.core.problems import BadInput
from game.hotseat.planning.energy_table import energy_rows
from game.hotseat.planning.jump_board import forecasts
from game.hotseat.planning.news import news_since
from game.hotseat.players import BreakSettings
from game.hotseat.saves.battle import restore_game, window_table
from game.records.log import log_lines
from game.records.record import load_record
from tests.hotseat.games import NO_BREAKS, commit_all, give, new_game, play_turn
from tests.tiny import board, foe, ship

pytestmark = pytest.mark.usefixtures("own_folders")


def watched(game):
    """All that the shared screen gets for the rest of the turn."""
    commit_all(game)
    seen = []
    while not (game.waiting or game.battle.over):
        seen.append((game.step(), game.stops))
    return seen


def stops_of(game, breaks=None):
    commit_all(game, breaks)
    return [
        (impulse.after.impulse, stop.side, stop.kind) for impulse, stops in watched(game) for stop in stops
    ]


def with_secret(**orders):
    game = new_game(ship("Aegis", speed=6), foe("Raider", "carrier", (40, 10), speed=6))
    give(game, "red", ["Raider"], **orders)
    return game


@pytest.mark.parametrize("secret", [{"hyperdrive": 15}, {"plot": True}, {"fire": "hold"}, {"reinforce": 3}])
def test_a_secret_changes_nothing_on_the_shared_screen_or_in_the_others_planning(secret):
    def known(game):
        shared, planning = watched(game), game.start_planning("blue")
        return (
            shared,
            planning.picture,
            news_since(planning, 0),
            energy_rows(planning),
            list(forecasts(planning)),
        )

    assert known(with_secret(**secret)) == known(with_secret(shields=True))


def test_secret_trouble_waits_for_the_digest_but_stops_a_game_with_no_secrets():
    game = with_secret(plot=True)
    assert stops_of(game) == []
    assert "Raider loses its plot on phase 16" in news_since(game.start_planning("red"), 0)[0][0]
    game = new_game(ship("Aegis"), foe("Raider", "carrier", (40, 10)), open_information=True)
    give(game, "red", ["Raider"], plot=True)
    assert stops_of(game) == [(16, "red", "jump at risk")]


@pytest.mark.parametrize(("away", "shared"), [(10, True), (13, False)])
def test_damage_is_shared_only_where_its_owner_can_tell_that_it_is_read(away, shared):
    classes = {"scout": {"warp": 10, "advanced_sensors": True}}
    referee = [{"ship": "Raider", "turn": 1, "impulse": 2, "destroy": {"hull": 1}}]
    game = new_game(ship("Eye", "scout"), foe("Raider", at=(10, 40 - away)), classes=classes, referee=referee)
    play_turn(game)
    assert game.start_planning("blue").picture.units["Raider"].damage
    assert bool(game.picture.units["Raider"].damage) == shared
    assert any(isinstance(event, BoxesLost) for event in game.events) == shared
    assert not any(sheet.secrets or sheet.scanned_by for sheet in game.picture.units.values())


def test_a_ship_in_a_nebula_is_shown_where_the_enemy_last_saw_it():
    cloud = board(nebula=[(column, row) for column in range(5, 16) for row in range(10, 38)])
    game = new_game(ship("Aegis", speed=10), foe("Raider", at=(60, 5)), on=cloud)
    play_turn(game)
    assert game.battle.picture().units["Aegis"].contact.hex == (10, 30)
    assert (game.picture.units["Aegis"].hidden, game.picture.units["Aegis"].contact.hex) == (True, (10, 38))


def closing(**keys):
    return new_game(ship("Aegis", speed=16), foe("Raider", "with-dart", (10, 24), facing="D"), **keys)


def test_each_break_fires_once():
    game = closing()
    give(game, "blue", ["Aegis"], hyperdrive=5)
    assert stops_of(game) == [
        (1, "blue", "missiles"), (12, "blue", "enemy near"), (12, "red", "enemy near"),
        (12, "red", "charging"),
    ]  # fmt: skip


def test_a_break_that_nobody_asked_for_does_not_fire():
    assert stops_of(closing(), NO_BREAKS) == []


def test_ask_me_holds_fire_and_stops_at_the_weapons_reach():
    game = new_game(ship("Gun", "with-popgun", speed=8), foe("Mark", at=(10, 30)), people=["blue"])
    planning = game.start_planning("blue")
    planning.note(planning.notes.model_copy(update={"breaks": NO_BREAKS}))
    planning.change({"Gun": {"fire": "defend"}}, asking=True)
    game.commit(planning)
    assert stops_of(game) == [(16, "blue", "in range")]
    assert not [line for line in log_lines(game.events) if line.tone == "fire"]


def test_flying_by_hand_stops_before_each_move():
    game = new_game(ship("Aegis", speed=4), foe("Far", at=(70, 5)), people=["blue"])
    assert [impulse for impulse, _, _ in stops_of(game, BreakSettings(each_move=True))] == [7, 15, 23, 31]


def test_play_cannot_go_on_while_someone_has_yet_to_sit():
    with pytest.raises(BadInput, match="blue has yet to give orders"):
        closing().step()


def test_a_volley_is_one_line_that_opens_to_its_dice():
    classes = {"twin": {"warp": 20, "mounts": [{"weapon": "popgun"}] * 2}}
    game = new_game(ship("Gun", "twin"), foe("Mark"), classes=classes)
    commit_all(game)
    volley, blow = (line for line in log_lines(game.step().events) if line.tone == "fire")
    assert volley.text == "Gun fires popgun ×2 at Mark, range 2: 2 hits for 8"
    assert blow.text.startswith("Mark is struck for 8")
    assert ["rolled" in detail for detail in volley.dice] == [True, True]


def test_a_save_between_two_players_planning_waits_for_the_second():
    game = closing()
    give(game, "blue", ["Aegis"], speed=3)
    again = restore_game(game.recorder.record(window_table(game)))
    assert (again.waiting, again.hotseat_state, again.battle.orders_of("Aegis").speed) == (
        ["red"],
        game.hotseat_state,
        3,
    )


@pytest.mark.parametrize(("good", "bad"), [('"Transports":["Aegis"]', '"T":["Raider"]'), ('["red"]', "[]")])
def test_a_save_whose_seating_does_not_fit_its_battle_is_refused(good, bad, tmp_path):
    game = closing()
    give(game, "blue", ["Aegis"], speed=3)
    game.recorder.save(path := tmp_path / "save.json", window_table(game))
    path.write_text(path.read_text().replace(good, bad, 1))
    with pytest.raises(BadInput, match=r"window\.seating"):
        restore_game(load_record(path))
