"""Referee mode, driven through real input events."""

import json
import random
import shutil

import pytest

from game.battle.mechanics.escape.jump_dice import SkillRolled
from game.battle.mechanics.escape.links import LinkBroken
from game.battle.schedule import PARTS
from game.definitions.classes import Box
from game.hotseat.saves.library import SaveLibrary
from game.hotseat.saves.referee import REFEREE_SAVE
from game.records.folders import saves_folder
from game.records.record import load_record
from game.records.resuming import resume, verify
from game.ui.app.window import Window
from game.ui.navigation import referee
from game.ui.referee.screen import RefereeScreen
from tests.command import hyperspeed
from tests.records.battles import FULL, recorded


@pytest.fixture
def screen(hands):
    referee(hands.window, recorded(impulses=0))
    hands.settle()
    return hands.screen


def run_to_jump(hands):
    hands.click("Run to a jump or an abort")
    while hands.screen.running or hands.screen.shown.progress < 1:
        hands.frame(0.5)


def saved(hands):
    hands.click("Save branch")
    return load_record(max(saves_folder().glob("*/*-branch-*.json")))


def autosaves():
    (game,) = SaveLibrary().games
    return [save.path for save in game.saves]


def test_it_steps_a_part_at_a_time_and_ends_up_where_a_plain_battle_does(hands, screen):
    battle = screen.session.battle
    hands.click("Step", "Step")
    assert PARTS[battle.state.part] == "movement"
    assert "Order fleet" not in hands.controls
    hands.click("Part jumps")
    assert PARTS[battle.state.part - 1] == "jumps"
    hands.click("One impulse", "One impulse")
    assert battle.film == recorded(impulses=2).battle.film
    assert screen.shown.after == battle.film[-1]


def test_edits_and_forced_rolls_go_in_the_record_and_replay(hands, screen):
    hands.click(
        "Step", "tab Edit", "unit Flag", "Hull −", "Hull −", "Hull +", "Roll pilot", "Total −", "Force"
    )
    assert screen.shown.after.units["Flag"].damage.boxes[Box.HULL] == 39
    assert screen.session.forced("Flag") == {"pilot": 9}
    hands.click("← All units", "unit Picket", "Hit points −")
    while not screen.session.battle.over:
        run_to_jump(hands)
    record = saved(hands)
    assert verify(record) is None
    rolls = [one for one in resume(record).battle.events if isinstance(one, SkillRolled)]
    assert [one.roll for one in rolls if (one.unit, one.purpose) == ("Flag", "pilot")] == [9]
    assert record.film.picture(65).units["Picket"].damage.hit_points == 11


def test_it_runs_to_a_jump_then_rewinds_to_a_branch_that_aborts(hands, screen):
    run_to_jump(hands)
    first = screen.session.battle
    assert [mark.time for mark in screen.marks if mark.kind != "kill"] == [screen.time]
    hands.click("Back", "Back")
    assert screen.session.battle is first
    assert "Step" not in hands.controls
    hands.click("Rewind to here", "tab Edit", "unit Flag", "Flag bridge None")
    second = screen.session.battle
    assert second.state.now == first.state.now - 2
    assert [any(isinstance(one, LinkBroken) for one in battle.events) for battle in (first, second)] == [
        False,
        True,
    ]
    assert verify(saved(hands)) is None
    hands.click("tab Branches", "Branch 1")
    assert screen.shown.after == first.film[-1]


def test_undo_takes_back_what_was_done_since_the_last_part(hands, screen):
    hands.click("tab Edit", "unit Flag", "Hull −", "Step")
    before = screen.shown.after
    assert "Undo" not in hands.controls
    hands.click("Warp None", "Hull None", "Undo")
    assert screen.shown.after == before
    assert before.units["Flag"].damage.boxes[Box.HULL] == 39


def test_any_unit_takes_orders_and_the_rest_stay_with_their_captain(hands, screen):
    hands.click("Order fleet", "unit Hauler 1", "Face C", "Commit")
    if "Commit anyway" in hands.controls:
        hands.click("Commit anyway")
    hands.click("Order hunters", "unit Hunter", "Hold", "Menu", "Discard them")
    assert hands.screen is screen
    orders = screen.session.battle.orders_of
    assert (orders("Hauler 1").face, orders("Hauler 1").autopilot) == ("C", False)
    assert all(orders(name).autopilot for name in ("Flag", "Hunter"))
    hands.click("One impulse")
    record = saved(hands)
    assert (verify(record), record.people) == (None, ())


def test_a_sides_view_hides_the_other_sides_secrets_and_the_editor(hands, screen):
    hands.click("One impulse", "tab Edit", "unit Flag", "View hunters")
    assert screen.shown.after.units["Flag"].secrets is None
    assert "Force" not in hands.controls


def work(session):
    return session.branches.index(session.branch), [
        (one.origin, one.notes, one.recorder.battle.journal, one.recorder.battle.picture())
        for one in session.branches
    ]


def test_continue_brings_back_every_branch_after_a_crash(hands, screen):
    hands.click("Order fleet", "Fleet jump", "Commit")
    if "Commit anyway" in hands.controls:
        hands.click("Commit anyway")
    hands.click("One impulse", "One impulse", "Back", "Rewind to here", "Step")
    hands.click("tab Edit", "unit Flag", "Hull −")
    hands.window.go_home()
    hands.frame(2)
    hands.click("Continue")
    reopened = hands.screen.session
    assert reopened is not screen.session
    assert work(reopened) == work(screen.session)
    assert len(reopened.branches) == 2
    assert reopened.branch.notes[0][2].paced
    for session in (reopened, screen.session):
        while not session.battle.over:
            session.step()
    assert work(reopened) == work(screen.session)


def test_a_battle_is_autosaved_as_it_is_played(hands, screen):
    run_to_jump(hands)
    assert REFEREE_SAVE.read(autosaves()[0]).record.stopped[0] > screen.session.first + 1
    hands.click("Back", "Rewind to here")
    while not screen.session.battle.over:
        run_to_jump(hands)
    assert REFEREE_SAVE.read(autosaves()[0]).record.outcome == screen.session.battle.outcome


def test_an_autosave_can_be_watched_and_opened_by_any_name(hands, screen, monkeypatch):
    hands.click("tab Edit", "unit Flag", "Hull −", "One impulse", "Menu", "Leave")
    path = autosaves()[0].rename(saves_folder() / "kept.json")
    shutil.rmtree(next(one for one in saves_folder().iterdir() if one.is_dir()))
    hands.click("Load", "Watch")
    assert hands.screen.record.film.last == screen.session.last
    shown = []

    def run(window):
        for _ in range(3):
            window.frame(0.1)
        shown.append(window.screens[-1])

    monkeypatch.setattr(Window, "run", run)
    assert hyperspeed("play", path).status == 0
    assert work(shown[0].session) == work(screen.session)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda session: session.update(in_play=2), "in_play: there is no such branch"),
        (
            lambda session: session["branches"][0].update(
                notes=[[1, "fleet", {"groups": {"A": ["Hunter"]}}]]
            ),
            "notes",
        ),
        (
            lambda session: session["branches"][1]["record"]["battle"]["scenario"].update(title="B"),
            "another scenario",
        ),
    ],
)
def test_a_spoilt_autosave_is_refused_and_the_one_before_is_offered(hands, screen, spoil, message):
    hands.click("tab Edit", "unit Flag", "Hull −", "One impulse", "Back", "Rewind to here")
    newest, earlier, *_ = autosaves()
    table = json.loads(newest.read_bytes())
    spoil(table["bench"])
    newest.write_text(json.dumps(table))
    ran = hyperspeed("play", newest)
    assert (ran.status, message in ran.err, earlier.name in ran.err) == (2, True, True)


def test_an_autosave_that_fails_stops_nothing(hands, screen):
    shutil.rmtree(saves_folder())
    saves_folder().touch()
    hands.click("tab Edit", "unit Flag", "Hull −", "Hull −")
    assert hands.screen.shown.after.units["Flag"].damage.boxes[Box.HULL] == 38


def test_the_picker_leads_to_it(hands):
    hands.click("New battle", "Duel", "Referee it")
    assert isinstance(hands.screen, RefereeScreen)


def test_the_flag_needs_something_to_referee():
    ran = hyperspeed("play", "--referee")
    assert (ran.status, "needs a scenario" in ran.err) == (2, True)


def test_random_input_never_crashes_it_and_every_branch_verifies(hands, screen):
    chance = random.Random(4)
    for _ in range(4000 if FULL else 200):
        hotspots = [spot for spot in hands.window.gui.hotspots if spot.name not in ("Menu", "Save branch")]
        hands.tap(chance.choice(hotspots).rect.center)
        hands.frame(0.3)
    assert any(branch.recorder.battle.journal for branch in screen.session.branches)
    assert {verify(branch.recorder.record()) for branch in screen.session.branches} == {None}
    assert len(REFEREE_SAVE.read(autosaves()[0]).restored().branches) == len(screen.session.branches)
