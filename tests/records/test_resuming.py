import subprocess
import sys

import pytest

from game.api import new_battle
from game.battle.mechanics.escape.jump_dice import SkillRolled
from game.battle.mechanics.escape.jumping import Jumped
from game.battle.schedule import PARTS
from game.content.scenarios import load_scenario
from game.records.record import load_record
from game.records.recorder import Recorder
from game.records.resuming import resume, unbundled_captains, verify
from tests.records.battles import FIXTURES, FULL, as_table, fleet_jump, recorded, written


def story(battle):
    return battle.outcome, battle.film, battle.events, battle.journal


def test_saving_and_resuming_at_every_impulse_of_a_fleet_jump_gives_the_same_ending(tmp_path):
    scenario = load_scenario("convoy") if FULL else fleet_jump()
    whole, recorder = recorded(scenario).battle, recorded(scenario, 0)
    assert sum(isinstance(event, Jumped) for event in whole.events) > 1
    while not recorder.battle.over:
        recorder.battle.step()
        recorder.save(tmp_path / "save.json")
        recorder = resume(load_record(tmp_path / "save.json"))
    assert story(recorder.battle) == story(whole)


@pytest.mark.parametrize("parts", range(1, len(PARTS)))
def test_a_save_may_be_taken_between_the_parts_of_an_impulse(parts):
    recorder = recorded(impulses=0, captains={"hunters": "random"})
    for _ in range(parts):
        recorder.battle.step_part()
    resumed = resume(recorder.record()).battle
    assert (resumed.state.part, resumed.events) == (parts, recorder.battle.events)
    resumed.play()
    recorder.battle.play()
    assert story(resumed) == story(recorder.battle)


def test_a_save_keeps_orders_not_yet_played_the_people_and_the_windows_state():
    battle = new_battle(fleet_jump())
    recorder = Recorder(battle, people=["fleet"])
    battle.order("Flag", waypoints=[[3, 4], [5, 6]], target="Hunter", face=False)
    window = {"camera": {"fleet": [1.5, 2]}, "selected": None}
    record = recorder.record(window)
    assert (record.people, record.window, record.outcome) == (("fleet",), window, None)
    assert resume(record).battle.orders_of("Flag") == battle.orders_of("Flag")


def test_ai_battles_verify_in_a_fresh_process(tmp_path):
    names = ["duel", "squadrons", "convoy"] * 66 + ["exodus"] * 2 if FULL else [fleet_jump()] * 3 + ["convoy"]
    for number, name in enumerate(names):
        scenario = load_scenario(name) if isinstance(name, str) else name
        captains = dict.fromkeys(list(scenario.sides)[: number % 4], "random")
        recorded(scenario, 10_000 if FULL else 40, 7, number, captains).save(tmp_path / f"{number}.json")
    script = (
        "import pathlib, sys\n"
        "from game.records.record import load_record\n"
        "from game.records.resuming import verify\n"
        "for path in pathlib.Path(sys.argv[1]).iterdir(): print(verify(load_record(path)) or 'same')"
    )
    ran = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True, check=True)
    assert ran.stdout.splitlines() == ["same"] * len(names)


def refereed():
    recorder = recorded(impulses=10)
    battle = recorder.battle
    battle.edit("Hauler 1", destroy={"hull": 5})
    battle.step_part()
    battle.step_part()
    battle.edit("Flag", force={"pilot": 3})
    battle.edit("Picket", damage=4)
    while not battle.over:
        battle.step()
        recorder.keep_up()
    return recorder


def test_a_referees_edits_replay():
    recorder = refereed()
    record = recorder.record()
    assert verify(record) is None
    resumed = resume(record).battle
    assert story(resumed) == story(recorder.battle)
    rolls = [event for event in resumed.events if isinstance(event, SkillRolled) and event.purpose == "pilot"]
    assert [event.roll for event in rolls if event.unit == "Flag"] == [3]


def test_rewinding_to_any_moment_gives_the_battle_as_it_was_then():
    recorder, moments = recorded(impulses=0, captains={"hunters": "random"}), {}
    battle = recorder.battle
    while not battle.over:
        moment = battle.state.now, battle.state.part
        if sum(moment) % 7 == 0 or moment[0] == battle.state.setup.first:
            moments[moment] = battle.picture(), list(battle.journal), list(battle.film)
        if moment[0] % 8 == 1 and moment[1] in (0, 3):
            battle.edit("Hauler 1", destroy={"hull": 1}, force={"cut_engines": 4})
        recorder.keep_up()
        battle.step_part()
    before = recorder.body()
    for moment, then in moments.items():
        twin = recorder.rewound(*moment).battle
        assert (twin.picture(), twin.journal, twin.film) == then
    assert recorder.body() == before


def test_a_branch_meets_the_same_dice_and_has_a_record_of_its_own():
    recorder = recorded()
    again, other = recorder.rewound(80, 2), recorder.rewound(80, 2)
    other.battle.edit("Flag", destroy={"flag_bridge": 2})
    again.battle.play()
    other.battle.play()
    assert again.body() == recorder.body() != other.body()
    assert verify(other.record()) is None


def test_a_recorder_that_joined_late_can_still_rewind():
    battle = new_battle(fleet_jump())
    battle.play()
    branch = Recorder(battle).rewound(70)
    branch.battle.play()
    assert story(branch.battle) == story(battle)


def test_the_future_cannot_be_rewound_to():
    with pytest.raises(ValueError, match="has not been through"):
        recorded(impulses=2).rewound(70)


def test_taking_over_from_a_picture_drops_what_came_after():
    recorder = refereed()
    taken = resume(recorder.record(), after=74).battle
    assert story(taken) == story(recorded(impulses=10).battle)


def test_a_captain_that_is_not_bundled_is_never_loaded(tmp_path, monkeypatch):
    (tmp_path / "stranger.py").write_text("raise SystemExit('imported')")
    monkeypatch.syspath_prepend(tmp_path)
    for name in ("stranger:Captain", str(tmp_path / "stranger.py")):
        table = as_table(recorded(impulses=3))
        table["battle"]["captains"]["fleet"] = table["battle"]["scenario"]["sides"]["fleet"]["captain"] = (
            name[-80:]
        )
        record = load_record(written(table, tmp_path / "a.json"))
        assert unbundled_captains(record) == {"fleet": name[-80:]}
        assert resume(record).captains["fleet"] == "standard"


def test_a_save_that_plays_differently_goes_on_from_any_moment_as_it_was(tmp_path):
    recorder = recorded()
    table = as_table(recorder)
    table["battle"]["scenario"]["rules"]["acceleration"] = 0
    table["battle"]["scenario"]["rules"]["plot_phases"] = 12
    record = load_record(written(table, tmp_path / "a.json"))
    assert verify(record)
    assert story(resume(record).battle) == story(recorder.battle)
    for picture in recorder.battle.film:
        assert resume(record, picture.time).battle.picture() == picture


def test_editing_a_file_never_changes_a_record(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes((FIXTURES / "fleet-jump.toml").read_bytes())
    recorded(path).save(tmp_path / "a.json")
    path.write_text(path.read_text().replace("warp = 30", "warp = 3"))
    record = load_record(tmp_path / "a.json")
    assert record.scenario == fleet_jump()
    assert verify(record) is None
