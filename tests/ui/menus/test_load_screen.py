"""The Load screen: what it lists, what its pictures show, and naming and deleting."""

import os
import shutil
from pathlib import Path

import pygame
import pytest

from game.hotseat.saves.battle import window_table
from game.hotseat.saves.library import SaveLibrary
from game.pursuit.files.recorder import CampaignRecorder
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import SIDES
from game.records.files import Format
from game.records.folders import KEPT, SaveWriter, ensure_folder, saves_folder
from game.records.record import BATTLE
from game.ui.app.settings import UserSettings, save_settings
from game.ui.menus.loading import open_save, watch_save
from game.ui.navigation import play_battle
from game.ui.pursuit.flow import CampaignFlow
from tests.hotseat.games import commit_all, give, new_game
from tests.pursuit.games import reach
from tests.released.facts import SAVES
from tests.tiny import board, foe, ship
from tools.hands import Hands


@pytest.fixture
def hands(own_folders):
    save_settings(UserSettings(odds=False))
    return Hands(seconds_a_frame=0.3)


def duel(**keys):
    return new_game(ship("Aegis"), foe("Raider"), **keys)


def played(hands, game):
    play_battle(hands.window, game)
    hands.settle()
    hands.window.go_home()
    hands.settle()


def load_screen(hands):
    """Once it has read all that it lacks."""
    hands.window.go_home()
    hands.frame(2)
    hands.click("Load")
    while hands.screen.unread:
        hands.frame()
    return hands.screen


def loose(name, game, date=None):
    game.recorder.save(path := ensure_folder(saves_folder()) / name, window_table(game))
    if date:
        os.utime(path, (date, date))
    return path


def listed(screen):
    return [[save.path.name for save in game.saves] for game in screen.games]


def test_it_says_what_each_game_is_without_reading_a_save(hands, monkeypatch):
    played(hands, duel(people=["blue"], title="Test", turns=4))
    monkeypatch.setattr(Format, "read_alone", lambda *_: pytest.fail("a save was read"))
    (game,) = load_screen(hands).games
    summary = game.latest.summary
    assert (summary.title, summary.standing, summary.over) == ("Test", "Turn 1 of 4", False)
    assert [(side.title, side.player) for side in summary.sides] == [("blue", "a person"), ("red", "nobody")]


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_bytes(b"\xff{\0")])
def test_a_lost_or_damaged_index_hides_no_game(hands, spoil):
    played(hands, duel())
    CampaignFlow(hands.window, CampaignRecorder(Campaign(reach()), dict.fromkeys(SIDES, "person"))).go_on()
    loose("mine.json", duel(seed=1))

    def shown():
        saves = (game.latest for game in load_screen(hands).games)
        return {save.path: (save.summary, save.picture.read_bytes()) for save in saves}

    before = shown()
    for path in [path for path in saves_folder().rglob("*") if path.is_file() and path.suffix != ".json"]:
        spoil(path)
    assert (shown(), len(before)) == (before, 3)


def test_a_save_that_cannot_be_read_is_listed_and_says_why(hands):
    (ensure_folder(saves_folder()) / "junk.json").write_text("{")
    (game,) = load_screen(hands).games
    assert "cut short" in game.latest.problem
    hands.click("Delete", "Delete it")
    assert not list(saves_folder().iterdir())


def test_a_wrong_clock_changes_no_order(hands):
    for seed in (1, 2, 3):
        played(hands, duel(seed=seed))
        os.utime(SaveLibrary().games[0].latest.path, (1e9 / seed, 1e9 / seed))
    assert [BATTLE.read(game.latest.path).seed for game in SaveLibrary().games] == [3, 2, 1]
    hands.click("Load", "game 3", "Resume")
    assert [BATTLE.read(game.latest.path).seed for game in SaveLibrary().games] == [1, 3, 2]


def test_a_game_keeps_its_last_autosaves_and_all_the_players_own(own_folders):
    def write(writer, purpose):
        return writer.write(BATTLE, b"{}", purpose, "Duel", b"", b"")

    other, writer = write(SaveWriter(), "autosave"), SaveWriter()
    paths = [write(writer, purpose) for purpose in ["save", "branch", *["autosave"] * (KEPT + 3)]]
    assert set(saves_folder().glob("*/*.json")) == {other, *paths[:2], *paths[-KEPT:]}
    assert len(list(writer.folder.iterdir())) == 3 * (KEPT + 2)


def test_two_windows_that_save_at_one_moment_part_ways(own_folders):
    first = SaveWriter().write(BATTLE, b"{}", "autosave", "Duel", b"", b"")
    ours = SaveWriter(first.parent, first)
    first.with_name("0002.summary").touch()  # The other has reserved the number, and not yet written.
    assert ours.write(BATTLE, b"{}", "autosave", "Duel", b"", b"").parent != first.parent


def pictures_and_summary(hands):
    """As they are saved with the last game, and as they are made again from its save."""
    hands.window.go_home()
    save = SaveLibrary().games[0].latest
    kept = save.picture.read_bytes(), save.index.read_bytes()
    save.picture.unlink()
    save.index.unlink()
    load_screen(hands)
    return *kept, save.picture.read_bytes(), save.index.read_bytes()


def test_a_battles_picture_shows_no_secret(hands):
    nebula = board(nebula=[(column, row) for column in range(20, 31) for row in range(15, 26)])

    def shown(hidden_at, seen_at=(10, 40), **keys):
        units = ship("Aegis", at=seen_at, **keys), foe("Raider", at=(40, 5)), foe("Lurker", at=(25, 20))
        game = new_game(*units, on=nebula)
        give(game, "red", ["Lurker"], speed=4, waypoints=(hidden_at,))
        commit_all(game)
        for _ in range(24):
            game.step()
        played(hands, game)
        return pictures_and_summary(hands), game.battle.picture().units["Lurker"].contact.hex

    (one, here), (other, there) = shown((21, 20)), shown((29, 20), charge=5)
    assert (one, here != there) == (other, True)
    assert shown((21, 20), seen_at=(10, 45))[0] != one


def test_a_campaigns_picture_shows_no_position_or_route(hands):
    shown = []
    for system in ("Cask", "Dunlin"):
        CampaignFlow(
            hands.window, CampaignRecorder(Campaign(reach()), dict.fromkeys(SIDES, "person"))
        ).go_on()
        hands.settle()
        hands.click("I am ready", f"system {system}", "Go")
        shown.append(pictures_and_summary(hands))
    assert shown[0] == shown[1]


@pytest.mark.parametrize(
    "name", ["大和の戦い", "../../escape", "C:\\con", "معركة", "a/b.json", "<b>{0}</b> %s"]
)
def test_a_name_is_any_text_and_never_a_path(hands, tmp_path, name):
    played(hands, duel())
    before, (game,) = set(tmp_path.rglob("*")), load_screen(hands).games
    hands.click("Rename")
    hands.type(name)
    hands.press(pygame.K_RETURN)
    assert (SaveLibrary().games[0].name, set(tmp_path.rglob("*")) - before) == (
        name,
        {game.folder / "name.txt"},
    )
    hands.click("Resume", "I am ready", "Commit")
    assert [one.name for one in SaveLibrary().games] == [name]


def test_the_text_field_edits_and_composes_and_sets_off_no_hotkey(hands):
    played(hands, duel())
    load_screen(hands)
    hands.click("Rename")
    field = hands.screen.field
    hands.type("ab\ncd\u0301")
    for key in (pygame.K_BACKSPACE, pygame.K_HOME, pygame.K_DELETE, pygame.K_RIGHT, pygame.K_F11):
        hands.press(key)
    hands.post(pygame.TEXTEDITING, text="やま")
    hands.press(pygame.K_RETURN)
    hands.type("山")
    assert (field.text, hands.window.settings.fullscreen) == ("b山 c", False)
    hands.type("x" * 200)
    assert len(field.text) == 80
    hands.press(pygame.K_ESCAPE)
    assert (hands.screen.chosen.name, SaveLibrary().games[0].name) == ("", "")


def test_deleting_asks_first_and_takes_that_game_alone(hands):
    played(hands, duel(seed=1))
    kept = set(saves_folder().rglob("*"))
    played(hands, duel(seed=2))
    load_screen(hands)
    hands.click("Rename", "Done", "Delete")
    hands.press(pygame.K_RETURN)
    assert len(SaveLibrary().games) == 2
    hands.click("Delete", "Delete it")
    assert (set(saves_folder().rglob("*")), len(hands.screen.games)) == (kept, 1)


def test_loose_saves_are_gathered_into_their_lines_of_play(hands):
    first, other_orders = duel(), duel()
    for number, (game, speed) in enumerate([(first, 3), (first, 4), (other_orders, 5)], 1):
        give(game, "blue", ["Aegis"], speed=speed)
        loose(f"autosave-battle-{number:04}.json", game, date=1e9 - number)
    loose("duel-turn-1.json", duel(seed=1), date=1e8)
    games = [["autosave-battle-0003.json"], ["autosave-battle-0002.json", "autosave-battle-0001.json"]]
    for _ in range(2):
        assert listed(load_screen(hands)) == [*games, ["duel-turn-1.json"]]
    hands.click("game 2", "Delete", "Delete it")
    assert {path.name for path in saves_folder().glob("*.json")} == {*games[0], "duel-turn-1.json"}


def test_continue_finds_the_last_loose_autosave_and_leaves_it_as_it_is(hands):
    paths = [loose(f"autosave-battle-{seed:04}.json", duel(seed=seed), date=1e9 - seed) for seed in (1, 2)]
    before = [path.read_bytes() for path in paths]
    hands.frame(2)
    hands.click("Continue", "I am ready")
    assert hands.screen.game.battle.seed == 2
    hands.click("Commit")
    assert listed(load_screen(hands)) == [["0001-autosave-battle.json", paths[1].name], [paths[0].name]]
    assert [path.read_bytes() for path in paths] == before


@pytest.mark.parametrize("play", [[], ["Resume", "I am ready", "Commit"]])
def test_a_loose_save_whose_note_is_lost_finds_its_game_again(hands, play):
    loose("mine.json", duel())
    load_screen(hands).games[0].rename("Ours")
    hands.click(*play)
    before = listed(load_screen(hands))
    next(saves_folder().glob("*/*.loose")).unlink()
    screen = load_screen(hands)
    assert (listed(screen), screen.games[0].name) == (before, "Ours")


def test_a_loose_save_that_is_replaced_no_longer_belongs_to_its_old_game(hands):
    loose("mine.json", duel())
    load_screen(hands)
    hands.click("Resume", "I am ready", "Commit")
    loose("mine.json", duel(title="Another"))
    assert listed(load_screen(hands)) == [["0001-autosave-battle.json"], ["mine.json"]]


@pytest.mark.parametrize("version", sorted({path.parent.name for path in SAVES}))
def test_released_saves_are_listed_resume_and_replay(hands, version):
    sources = [path for path in SAVES if path.parent.name == version]
    copies = [
        Path(shutil.copy(path, ensure_folder(saves_folder()) / f"{at}.json"))
        for at, path in enumerate(sources)
    ]
    assert {game.latest.summary.mode for game in load_screen(hands).games} == {
        "battle",
        "campaign",
        "referee",
    }
    told = 0
    for path in copies:
        hands.window.go_home()
        watch_save(hands.window, path)
        hands.settle()
        if "Watch it" in hands.controls:
            hands.click("Watch it")
        assert type(hands.screen).__name__.endswith("ReplayScreen")
        hands.window.go_home()
        open_save(hands.window, path)
        hands.settle()
        if "Play on" in hands.controls and not hands.window.autosaver:
            told += "older kind" in hands.screen.lines[0]
            hands.click("Play on")
        assert hands.window.autosaver
    assert told == (4 if version == "format-1" else 0)
    assert [path.read_bytes() for path in copies] == [path.read_bytes() for path in sources]
