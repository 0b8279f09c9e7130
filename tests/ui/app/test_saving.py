"""No game is lost in the window: each keeps its own saves and drafts, and stays open if it cannot."""

import json
import os
import shutil
from functools import partial

import pygame
import pytest

from game.core.problems import BadInput
from game.hotseat.saves.library import SaveLibrary
from game.pursuit.files.recorder import CampaignRecorder
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import SIDES
from game.records.folders import saves_folder
from game.ui.app.autosave import DRAFT_AFTER
from game.ui.app.settings import UserSettings, save_settings
from game.ui.menus.loading import load, open_save
from game.ui.navigation import play_battle, referee, watch
from game.ui.pursuit.flow import CampaignFlow
from tests.hotseat.games import new_game
from tests.pursuit.games import reach
from tests.tiny import foe, ship
from tools.hands import Hands


@pytest.fixture
def hands(own_folders):
    save_settings(UserSettings(odds=False))
    return Hands(seconds_a_frame=0.3)


def showing(hands):
    return type(hands.screen).__name__


def duel(seed=0, **keys):
    return new_game(ship("Aegis"), foe("Raider"), seed=seed, **keys)


def start_battle(hands, seed=0, **keys):
    play_battle(hands.window, duel(seed, **keys))
    hands.settle()
    hands.click(*["I am ready"] * (showing(hands) == "CurtainScreen"))


def start_campaign(hands, seed=0):
    CampaignFlow(
        hands.window, CampaignRecorder(Campaign(reach(), seed), dict.fromkeys(SIDES, "person"))
    ).go_on()
    hands.settle()
    hands.click("I am ready")


def start_campaign_battle(hands):
    CampaignFlow(
        hands.window, CampaignRecorder(Campaign(reach(sharp=True)), {"fleet": "person", "hunter": "ai"})
    ).go_on()
    hands.settle()
    while showing(hands) == "SectorScreen":
        hands.click("AI's order")
    hands.click("Play the battle")


def start_refereeing(hands, seed=0):
    referee(hands.window, duel(seed, people=["nobody"]).recorder)
    hands.settle()


def start_referees_planning(hands):
    start_refereeing(hands)
    hands.click("Order blue", "unit Aegis")


def reopened():
    """Another window, at the last game that was played."""
    hands = Hands(seconds_a_frame=0.3)
    hands.click("Continue")
    hands.click(*["I am ready"] * (showing(hands) == "CurtainScreen"))
    return hands


def files():
    return {path: path.read_bytes() for path in saves_folder().rglob("*.json")}


def go_home(hands):
    hands.window.go_home()
    hands.settle()


@pytest.mark.parametrize(
    ("start", "move", "seed_of"),
    [
        (start_battle, ["Commit"], lambda hands: hands.flow.game.battle.seed),
        (start_campaign, ["system Cask", "Go"], lambda hands: hands.flow.campaign.seed),
        (start_refereeing, ["One impulse"], lambda hands: hands.screen.session.battle.seed),
    ],
)
def test_the_first_of_a_dozen_games_is_still_there(hands, start, move, seed_of):
    kept = []
    for seed in range(1, 13):
        start(hands, seed)
        hands.click(*move)
        go_home(hands)
        kept.append(files())
    first = kept[0]
    assert first.items() < kept[-1].items()
    hands.click("Load")
    for _ in range(11):
        hands.press(pygame.K_DOWN)
    assert hands.screen.chosen.latest.path == max(first)
    hands.click("game 12", "Resume")
    hands.click(*["I am ready"] * (showing(hands) == "CurtainScreen"))
    assert seed_of(hands) == 1
    if start is start_refereeing:  # It goes back to the list, in which this game is now the first.
        hands.click("Menu", "Leave")
        assert (hands.screen.chosen, "game 1" in hands.controls) == (hands.screen.games[0], True)


def draft_orders(hands):
    hands.click("Intercept")
    assert hands.screen.planning.can_undo
    return lambda screen: screen.planning.draft


def draft_a_jump(hands):
    hands.click("system Dunlin", "aim planet")
    return lambda screen: screen.orders_panel.jump


def close_the_window(hands):
    hands.post(pygame.QUIT)
    hands.settle()


def be_killed(hands):
    hands.frame(DRAFT_AFTER)


@pytest.mark.parametrize("stop", [be_killed, close_the_window, lambda hands: hands.click("Menu", "Quit")])
@pytest.mark.parametrize(
    ("start", "draft"),
    [
        (start_battle, draft_orders),
        (start_campaign, draft_a_jump),
        (start_campaign_battle, draft_orders),
        (start_referees_planning, draft_orders),
    ],
)
def test_a_draft_is_there_on_return(hands, start, draft, stop):
    start(hands)
    read = draft(hands)
    written = read(hands.screen)
    stop(hands)
    assert bool(hands.window.screens) == (stop is be_killed)
    assert read(reopened().screen) == written


def test_a_draft_waits_behind_the_curtain_for_its_own_player(hands):
    start_battle(hands)
    hands.click("Commit", "I am ready", "Intercept")
    close_the_window(hands)
    for _ in range(2):  # Leaving at the curtain keeps it too.
        hands = Hands()
        hands.click("Continue")
        assert (showing(hands), hands.screen.side) == ("CurtainScreen", "red")
        hands.window.autosaver.save()
    hands.click("I am ready")
    game = hands.screen.game
    assert hands.screen.planning.orders_of("Raider").course == "intercept"
    assert game.battle.orders_of("Raider").course != "intercept"
    hands.click("Undo")
    assert hands.screen.planning.orders_of("Raider").course != "intercept"


def test_drafts_push_out_no_autosave_and_a_discarded_one_stays_gone(hands):
    start_referees_planning(hands)
    before = files()
    for _ in range(6):
        for control in ("Intercept", "Undo"):
            hands.click(control)
            be_killed(hands)
    assert (before.items() < files().items(), len(files())) == (True, len(before) + 1)
    hands.click("Intercept")
    be_killed(hands)
    hands.click("Menu", "Discard them")
    be_killed(hands)
    assert showing(reopened()) == "RefereeScreen"


@pytest.mark.parametrize(
    ("start", "draft", "spoilt"),
    [
        (start_battle, draft_orders, {"side": "red"}),
        (start_battle, draft_orders, {"plan": {"Raider": {"speed": 1}}}),
        (start_battle, draft_orders, {"plan": {"Aegis": {"follow": "Nobody"}}}),
        (start_battle, draft_orders, {"plan": {"Aegis": {"waypoints": [[999, 999]]}}}),
        (start_battle, draft_orders, {"plan": {"Aegis": {"speed": "fast"}}}),
        (start_battle, draft_orders, {"notes": {"groups": {"A": ["Raider"]}}}),
        (start_campaign, draft_a_jump, {"jump": {"kind": "jump", "to": "Nowhere"}}),
        (start_campaign, draft_a_jump, {"ticked": ["Nobody"]}),
    ],
)
def test_a_draft_that_does_not_fit_its_game_is_refused(hands, start, draft, spoilt):
    start(hands)
    draft(hands)
    close_the_window(hands)
    game = json.loads((path := SaveLibrary().games[0].latest.path).read_bytes())
    game[game["hyperspeed"]]["window"]["draft"] |= spoilt
    path.write_text(json.dumps(game))
    with pytest.raises(BadInput, match=r"window\.draft"):
        load(path)


@pytest.fixture
def disk(monkeypatch):
    """It is full until this is cleared."""
    full, fsync = [], os.fsync

    def sync(file):
        if full:
            raise OSError(28, "No space left on device")
        fsync(file)

    monkeypatch.setattr(os, "fsync", sync)
    return full


def drop_a_file(hands):
    hands.post(pygame.DROPFILE, file="duel")
    hands.settle()
    hands.click("Leave")


def clicking(*names):
    return lambda hands: hands.click(*names)


def finish_the_battle(hands):
    hands.screen.game.battle.play()
    hands.flow.go_on()
    hands.settle()


def take_command(hands):
    hands.click("Watch the replay", "Take command", "Play on")


@pytest.mark.parametrize(
    ("start", "play", "leave", "then"),
    [
        (start_battle, clicking("Intercept"), clicking("Menu", "Leave the game", "Leave"), "TitleScreen"),
        (start_battle, clicking("Intercept"), clicking("Menu", "Quit"), None),
        (start_battle, clicking("Commit"), close_the_window, None),
        (start_battle, clicking("Commit"), drop_a_file, "ScenarioPicker"),
        (partial(start_battle, turns=1), finish_the_battle, clicking("Title screen"), "TitleScreen"),
        (partial(start_battle, turns=1), finish_the_battle, take_command, "CurtainScreen"),
        (start_campaign, clicking("system Cask"), clicking("Menu", "Leave the game"), "TitleScreen"),
        (start_campaign_battle, clicking("Intercept"), close_the_window, None),
        (start_refereeing, clicking("One impulse"), clicking("Menu", "Leave"), "TitleScreen"),
        (start_referees_planning, clicking("Intercept"), clicking("Menu", "Leave"), "TitleScreen"),
    ],
)
def test_a_game_that_cannot_be_saved_stays_open_until_it_can(hands, disk, start, play, leave, then):
    start(hands)
    (game,), before = SaveLibrary().games, files()
    disk.append("full")
    play(hands)
    screen, saver = hands.screen, hands.window.autosaver
    leave(hands)
    hands.click("Try again")
    assert (screen in hands.window.screens, files()) == (True, before)
    assert hands.screen.title == "This game is not saved"
    assert "No space left" in hands.screen.lines[0]
    disk.clear()
    hands.click("Try again")
    assert (showing(hands) if hands.window.screens else None) == then
    kind, body, *_ = saver.game.snapshot()
    assert max(game.folder.glob("*.json")).read_bytes() == kind.wrap(body)


def test_the_player_may_stay_or_leave_a_game_that_cannot_be_saved(hands, disk):
    disk.append("full")
    start_battle(hands, people=["blue"])
    assert "The autosave failed" in hands.window._notice[0]
    close_the_window(hands)
    close_the_window(hands)
    hands.press(pygame.K_ESCAPE)
    assert showing(hands) == "PlanningScreen"
    close_the_window(hands)
    hands.click("Leave without saving")
    assert (hands.window.screens, SaveLibrary().games) == ([], [])


def test_playing_on_from_an_earlier_save_keeps_the_later_line(hands):
    start_battle(hands)
    hands.click("Intercept", "Commit", "I am ready", "Commit")
    go_home(hands)
    before = files()
    hands.click("Load", "Open 3", "I am ready")
    go_home(hands)
    assert files() == before
    hands.click("Load", "Open 3", "I am ready", "Commit")
    new, old = SaveLibrary().games
    assert {save.path: save.path.read_bytes() for save in old.saves} == before
    assert (new.name.endswith(" (continued)"), len(new.saves)) == (True, 1)


def test_two_windows_on_one_game_each_keep_their_line(hands):
    start_battle(hands)
    other = reopened()
    hands.click("Intercept", "Commit")
    other.click("Commit")
    records = [load(game.latest.path).saved for game in SaveLibrary().games]
    assert [any(one.action.order.course == "intercept" for one in it.journal) for it in records] == [
        False,
        True,
    ]


def test_a_file_from_elsewhere_and_take_command_each_start_a_game(hands, tmp_path):
    game = duel(people=["blue"])
    game.recorder.save(path := tmp_path / "0001-autosave-battle.json")
    content = path.read_bytes()
    open_save(hands.window, path)
    hands.settle()
    hands.click("I am ready", "Commit")
    go_home(hands)
    before = files()
    watch(hands.window, game.recorder.record(), 0)
    hands.settle()
    hands.click("Take command", "Play on", "Commit")
    assert (len(SaveLibrary().games), before.items() < files().items()) == (2, True)
    assert (list(tmp_path.glob("*.json")), path.read_bytes()) == ([path], content)


def test_a_game_that_is_deleted_while_it_is_open_is_saved_again(hands):
    start_battle(hands)
    shutil.rmtree(saves_folder())
    close_the_window(hands)
    assert showing(reopened()) == "PlanningScreen"


def test_the_tutorial_goes_on_from_its_lesson(hands):
    hands.click("Tutorial")
    tutorial = hands.screen.tutorial
    hands.click(tutorial.lessons[0].points_at)
    close_the_window(hands)
    assert reopened().screen.tutorial.reached == tutorial.reached > 0


def test_a_game_between_captains_keeps_its_replay(hands):
    hands.seconds_a_frame = 2
    start_battle(hands, people=["nobody"], turns=1)
    hands.watch()
    hands.click("Title screen")
    start_battle(hands)
    go_home(hands)
    hands.click("Replays")
    assert len(hands.screen.games) == 1
    hands.click("Watch")
    assert hands.screen.record.outcome


def test_a_saved_branch_belongs_to_its_bench_which_still_goes_on(hands):
    start_refereeing(hands)
    hands.click("One impulse", "One impulse", "Back", "Rewind to here", "Save branch", "Menu", "Leave")
    (game,) = SaveLibrary().games
    assert "branch" in game.saves[0].path.name
    assert len(reopened().screen.session.branches) == 2
    hands.click("Load", "Open 1")
    assert len(hands.screen.session.branches) == 1
