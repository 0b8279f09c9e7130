"""`run`, `sim`, `explain` and `new` take a save in place of a scenario."""

import csv
import random

import pytest

from game.api import new_battle
from game.battle.saving.values import saved
from game.content.scenarios import load_scenario, resolve_scenario
from game.hotseat.referee_session import Branch, RefereeSession
from game.hotseat.saves.referee import REFEREE_SAVE, referee_save_body
from game.records.as_scenario import scenario_table
from game.records.recorder import Recorder
from game.referee.new_scenario import from_save
from tests.command import hyperspeed
from tests.records.battles import FULL, fleet_jump, recorded
from tests.records.test_format_1 import crowd, meddle
from tests.released.facts import RELEASED

OLD = RELEASED / "format-1"


def facts(battle):
    """Missiles in flight get other rows, and targets are picked afresh."""
    state = {
        key: value
        for key, value in saved(battle.state).items()
        if not key.startswith(("missiles", "solution"))
    }
    missiles = [(*one[1:], one.name.split("/")[1]) for one in battle.picture().missiles]
    return {key: value for key, value in state.items() if "forced" not in key or any(value)}, sorted(missiles)


@pytest.mark.parametrize("rules", ["standard", "tactical"])
def test_a_scenario_made_from_any_moment_opens_in_that_very_state(tmp_path, rules):
    for seed in range(40 if FULL else 2):
        scenario = crowd(rules, destination={"route": "uncharted", "sectors": 2, "calculated": False})
        chance, battle = random.Random(seed), new_battle(scenario, seed)
        while not battle.over:
            meddle(battle, chance)
            if chance.random() < 0.05:
                table = scenario_table(Recorder(battle), path := tmp_path / "a.toml")
                path.write_text(from_save(table))
                assert load_scenario(path) == resolve_scenario(table, path)
                assert facts(new_battle(path)) == facts(battle)
            battle.step()


@pytest.fixture
def save(tmp_path):
    recorded(impulses=20, seed=4).save(path := tmp_path / "mid.json")
    return path


def test_run_goes_on_with_the_saves_own_dice_and_tells_only_the_rest(save, tmp_path):
    ran = hyperspeed("run", save, "--json", "--record", tmp_path / "on.json")
    assert ran.json["points"] == recorded(seed=4).battle.outcome.points
    assert hyperspeed("replay", tmp_path / "on.json", "--verify").status == 0
    impulses = [
        line.split()[0] for line in hyperspeed("run", save).out.splitlines() if line[:4].strip().isdigit()
    ]
    assert min(map(int, impulses)) > 20


def test_captains_take_the_peoples_seats(tmp_path):
    recorder = Recorder(new_battle(fleet_jump(), 4), people=["fleet"])
    for name in ("Flag", "Hauler 1", "Hauler 2", "Picket"):
        recorder.battle.order(name, fire="hold")
    recorder.save(path := tmp_path / "seated")
    assert hyperspeed("run", path, "--json").json["ships"]["Flag"]["status"] == "jumped"
    assert hyperspeed("explain", path, "-n", 20, "--json").json["ships"]["Flag"]["escapes"]["count"]
    idle = hyperspeed("run", path, "--json", "--captain", "fleet=none").json
    assert idle["ships"]["Flag"]["status"] != "jumped"


def test_run_sim_and_a_new_scenario_agree_on_each_numbered_battle(tmp_path):
    save, rows, mine = OLD / "squadrons-mid-impulse.json", tmp_path / "rows.csv", tmp_path / "mine.toml"
    ran = hyperspeed("sim", save, "-n", 6, "--seed", 3, "--rows", rows, "--jobs", 1)
    assert (ran.status, "older kind" in ran.err) == (0, True)
    assert hyperspeed("new", save, mine).status == 0
    played = list(csv.DictReader(rows.read_text("utf-8-sig").splitlines()))
    assert len({tuple(row.values())[3:] for row in played}) > 3
    for source in (save, mine):
        result = hyperspeed("run", source, "--seed", 3, "--battle", 5, "--json").json
        assert (result["winner"] or "", str(result["turn"])) == (played[5]["winner"], played[5]["turn"])


def test_a_saves_numbers_can_be_varied_and_a_new_scenario_edited(save, tmp_path):
    varied = hyperspeed(
        "sim", save, "-n", 30, "--vary", "rules.spin_up_turns=3,9", "--json", "--jobs", 1
    ).json
    soon, late = (one["sides"]["fleet"]["wins"] for one in varied["variants"])
    assert soon > late
    hyperspeed("new", save, mine := tmp_path / "mine.toml")
    mine.write_text(mine.read_text().replace('"orders.fire" = "free"', '"orders.fire" = "fre"', 1))
    assert "state.orders.fire: 'fre' is not allowed; did you mean 'free'" in hyperspeed("run", mine).err


@pytest.mark.parametrize("name", ["convoy-hotseat", "campaign-mid-battle"])
def test_explain_takes_each_kind_of_save(name):
    found = hyperspeed("explain", OLD / f"{name}.json", "-n", 10, "--json").json
    assert sum(side["wins"]["count"] for side in found["sides"].values()) <= found["battles"] == 10


def test_a_referees_save_gives_its_branch_in_play(tmp_path):
    session = RefereeSession([Branch(recorded())])
    session.rewind(session.first + 4, "Rewound")
    session.edit("Hunter", destroy={"hull": 1000, "warp": 1000})
    REFEREE_SAVE.write(path := tmp_path / "bench.json", referee_save_body(session))
    assert hyperspeed("run", path, "--json").json["ships"]["Hunter"]["crippled"]


def test_a_finished_battle_is_told_by_run_and_refused_by_the_rest(tmp_path):
    save = OLD / "duel-finished.json"
    assert "Turn 2" in hyperspeed("run", save).out
    for command in (("sim", save), ("explain", save), ("new", save, tmp_path / "a.toml")):
        ran = hyperspeed(*command)
        assert (ran.status, "its battle is over" in ran.err) == (2, True)


def test_a_save_is_never_replaced_by_a_run_that_reads_it(save):
    before = save.read_bytes()
    for command in (("run",), ("sim", "--battle", 0)):
        assert "reads that file" in hyperspeed(*command, save, "--record", save).err
    assert save.read_bytes() == before
