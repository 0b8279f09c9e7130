"""The replay viewer, driven through real input events."""

import random

import pygame
import pytest
from PIL import Image

from game.battle.mechanics.escape.jumping import Jumped
from game.records.folders import ensure_folder, saves_folder
from game.records.record import load_record
from game.records.resuming import verify
from game.ui.menus.loading import open_save
from game.ui.menus.title import TitleScreen
from game.ui.navigation import watch
from game.ui.play.planning.screen import PlanningScreen
from game.ui.referee.screen import RefereeScreen
from game.ui.replay.screen import ReplayScreen
from game.ui.replay.take_command import game_from
from game.ui.replay.timeline_marks import marks
from tests.command import hyperspeed
from tests.records.battles import FIXTURES, as_table, recorded, written

REPLAY = FIXTURES / "released" / "format-1" / "fleet-jump-finished.json"


def eventful():
    """A kill on impulse 4, an abort on 9, and a jump later."""
    recorder = recorded(impulses=3)
    battle = recorder.battle
    battle.edit("Picket", damage=100)
    for _ in range(5):
        battle.step()
    battle.edit("Hauler 2", destroy={"warp": 12})
    battle.edit("Flag", force={"pilot": 5, "cut-engines": 5})
    battle.play()
    return recorder


@pytest.fixture(scope="module")
def record():
    return eventful().record()


@pytest.fixture
def viewer(hands, record):
    watch(hands.window, record, record.film.first)
    hands.settle()
    return hands.screen


def test_marks_lead_to_the_next_kill_abort_and_jump(hands, viewer, record):
    jumped = next(event for event in record.film.all_events() if isinstance(event, Jumped))
    reached = []
    for button in ("Next kill", "Next abort", "Next jump", "Previous kill"):
        hands.click(button)
        reached.append(viewer.shown.after.impulse)
    assert reached[:3] == [4, 9, jumped.impulse]
    assert reached[3] < reached[2]
    hands.click("abort at 73")
    assert viewer.time == 73


def test_a_side_gets_no_mark_for_what_it_never_knew(record):
    kinds = {
        side: {mark.kind for mark in marks(record.scenario, record.film.all_events(side))}
        for side in ("fleet", "hunters")
    }
    assert kinds == {"fleet": {"kill", "abort", "jump"}, "hunters": {"kill", "jump"}}


def test_it_scrubs_both_ways_steps_and_plays_to_the_end(hands, viewer, record):
    rail, film = hands.where("Timeline"), record.film
    hands.drag(rail.midleft, rail.center)
    assert viewer.shown.after == film.picture((film.first + film.last + 1) // 2)
    middle = viewer.time
    hands.click("Back", "Back", "Step")
    assert viewer.time == middle - 1
    hands.drag(rail.center, rail.midleft)
    assert viewer.time == film.first
    hands.click("8×", "Play")
    seen = set()
    while viewer.running:
        seen.add(viewer.time)
        hands.frame(0.5)
    assert seen >= set(range(film.first + 3, film.last + 1))
    assert "Take command" not in hands.controls


def test_a_sides_view_shows_only_its_picture_events_and_orders(hands, viewer, record):
    hands.click("Next abort", "View hunters")
    assert viewer.shown.after == record.film.picture(73, "hunters") != record.film.picture(73)
    assert all("hunters" in event.seen_by for event in viewer.events)
    assert {entry.action.ship for entry in viewer.entries()} == {"Hunter"}
    hands.click("View all", "tab Orders")
    assert any(entry.why for entry in viewer.entries())
    assert max(entry.time for entry in viewer.entries()) == 73


def test_taking_command_starts_a_game_at_that_impulse(hands, viewer, record):
    hands.click("Next abort", "Take command", "Play on")
    assert isinstance(hands.screen, PlanningScreen)
    assert (hands.screen.planning.side, hands.screen.planning.picture) == (
        "fleet",
        record.film.picture(73, "fleet"),
    )


def test_a_side_that_a_person_gives_up_goes_to_its_captain():
    table = game_from(load_record(REPLAY), 70, {"fleet"})
    assert (table.people, table.battle.orders_of("Hunter").autopilot) == (["fleet"], True)
    assert verify(table.recorder.record()) is None


def test_it_hands_over_to_referee_mode_and_comes_back(hands, viewer):
    hands.click("Next kill", "Take command", "Referee it")
    assert isinstance(hands.screen, RefereeScreen)
    assert hands.screen.time == viewer.time
    hands.click("Menu", "Leave")
    assert hands.screen is viewer


def test_a_record_of_other_rules_is_watched_and_taken_over_at_any_impulse(hands, tmp_path):
    table = as_table(recorded())
    table["battle"]["scenario"]["rules"]["acceleration"] = 0
    watch(hands.window, record := load_record(written(table, tmp_path / "a.json")), 80)
    hands.settle()
    hands.click("Take command", "Play on")
    assert hands.screen.planning.picture == record.film.picture(80, "fleet")


def test_the_title_and_the_result_lead_to_it(hands):
    path = ensure_folder(saves_folder()) / "mine.json"
    path.write_bytes(REPLAY.read_bytes())
    hands.click("Replays", "Watch")
    assert isinstance(hands.screen, ReplayScreen)
    hands.click("Menu", "Leave the replay", "Back")
    assert isinstance(hands.screen, TitleScreen)
    recorded().save(path)
    open_save(hands.window, path)
    hands.settle()
    hands.click("Watch the replay")
    assert isinstance(hands.screen, ReplayScreen)


def test_a_game_between_people_that_is_not_over_asks_first(hands):
    recorder = recorded(impulses=2)
    recorder.people = ("fleet", "hunters")
    watch(hands.window, recorder.record())
    hands.settle()
    hands.click("Cancel")
    assert isinstance(hands.screen, TitleScreen)


def test_the_dialog_exports_a_png_and_a_gif(hands, viewer, tmp_path):
    hands.click("Step", "Step")
    for button in ("Save a PNG", "Save a GIF"):
        hands.click("Export", button)
        while hands.screen is not viewer:
            hands.frame()
    gif, png = (Image.open(next(tmp_path.rglob(pattern))) for pattern in ("*.gif", "*.png"))
    assert (png.size, gif.is_animated) == ((1920, 1080), True)


def test_the_command_exports_the_moment_and_the_side_asked_for(tmp_path):
    def picture(*flags):
        assert hyperspeed("replay", REPLAY, "--export", tmp_path / "a.PNG", "--turn", 3, *flags).status == 0
        return (tmp_path / "a.PNG").read_bytes()

    assert (
        len({picture("--impulse", 2), picture("--impulse", 20), picture("--impulse", 2, "--side", "hunters")})
        == 3
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--json"], "goes with --verify"),
        (["--verify", "--side", "fleet"], "takes only --json"),
        (["--impulse", 3], "needs a --turn"),
        (["--turn", 9], "ends at turn"),
        (["--turn", 1], "starts with turn 3"),
        (["--turn", 3, "--impulse", 40], "has 32 impulses"),
        (["--side", "flet"], "did you mean 'fleet'"),
        (["--export", "a.jpg"], ".png or .gif"),
        (["--export", "a.gif", "--length", 99], "at most"),
        (["--export", FIXTURES / "absent" / "a.png"], "not saved"),
    ],
)
def test_a_bad_flag_gets_a_message(flags, message):
    ran = hyperspeed("replay", REPLAY, *flags)
    assert (ran.status, message in ran.err) == (2, True)


def test_a_record_with_no_impulse_yet_can_be_watched(hands):
    watch(hands.window, recorded(impulses=0).record())
    hands.settle()
    hands.click("Timeline", "Play", "Export")
    assert "Save a GIF" not in hands.controls


def test_random_input_never_crashes_it(hands, viewer):
    chance = random.Random(3)
    for _ in range(150):
        hotspots = [
            spot for spot in hands.window.gui.hotspots if spot.name not in ("Menu", "Export", "Take command")
        ]
        hands.tap(
            chance.choice(hotspots).rect.center,
            chance.choice((pygame.BUTTON_LEFT,) * 4 + (pygame.BUTTON_RIGHT,)),
        )
        hands.frame()
        assert hands.screen is viewer
