"""Referee mode, driven through real input events."""

import random

import pytest

from game.battle.events.jumps import LinkBroken, SkillRolled
from game.battle.schedule import PARTS
from game.definitions.classes import Box
from game.records.autosaves import saves_folder
from game.records.record import load_record
from game.records.resuming import resume, verify
from game.ui.referee.opening import referee
from game.ui.referee.screen import Referee
from tests.command import hyperspeed
from tests.records.battles import FULL, recorded


@pytest.fixture
def screen(hands):
    referee(hands.window, recorded(impulses=0))
    hands.settle()
    return hands.screen


def hurry(hands):
    hands.click("Run to a jump or an abort")
    while hands.screen.running or hands.screen.shown.progress < 1:
        hands.frame(0.5)


def saved(hands):
    hands.click("Save branch")
    return load_record(max(saves_folder().glob("*.json")))


def test_it_steps_a_part_at_a_time_and_ends_up_where_a_plain_battle_does(hands, screen):
    battle = screen.bench.battle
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
    assert screen.bench.forced("Flag") == {"pilot": 9}
    hands.click("← All units", "unit Picket", "Hit points −")
    while not screen.bench.battle.over:
        hurry(hands)
    record = saved(hands)
    assert verify(record) is None
    rolls = [one for one in resume(record).battle.events if isinstance(one, SkillRolled)]
    assert [one.roll for one in rolls if (one.unit, one.purpose) == ("Flag", "pilot")] == [9]
    assert record.film.picture(65).units["Picket"].damage.hit_points == 11


def test_it_runs_to_a_jump_then_rewinds_to_a_branch_that_aborts(hands, screen):
    hurry(hands)
    first = screen.bench.battle
    assert [mark.time for mark in screen.marks if mark.kind != "kill"] == [screen.time]
    hands.click("Back", "Back")
    assert screen.bench.battle is first
    assert "Step" not in hands.controls
    hands.click("Rewind to here", "tab Edit", "unit Flag", "Flag bridge None")
    second = screen.bench.battle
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
    orders = screen.bench.battle.orders_of
    assert (orders("Hauler 1").face, orders("Hauler 1").autopilot) == ("C", False)
    assert all(orders(name).autopilot for name in ("Flag", "Hunter"))
    hands.click("One impulse")
    record = saved(hands)
    assert (verify(record), record.people) == (None, ())


def test_a_sides_view_hides_the_other_sides_secrets_and_the_editor(hands, screen):
    hands.click("One impulse", "tab Edit", "unit Flag", "View hunters")
    assert screen.shown.after.units["Flag"].secrets is None
    assert "Force" not in hands.controls


def test_the_picker_leads_to_it(hands):
    hands.click("New battle", "Duel", "Referee it")
    assert isinstance(hands.screen, Referee)


def test_the_flag_needs_something_to_referee():
    ran = hyperspeed("play", "--referee")
    assert (ran.status, "needs a scenario" in ran.err) == (2, True)


def test_random_input_never_crashes_it_and_every_branch_verifies(hands, screen):
    chance = random.Random(4)
    for _ in range(4000 if FULL else 200):
        spots = [spot for spot in hands.window.kit.spots if spot.name not in ("Menu", "Save branch")]
        hands.tap(chance.choice(spots).rect.center)
        hands.frame(0.3)
    assert any(branch.recorder.battle.journal for branch in screen.bench.branches)
    assert {verify(branch.recorder.record()) for branch in screen.bench.branches} == {None}
