import json

import pytest

from game import __version__
from game.battle.components import STATUS_NAMES
from game.battle.mechanics.combat.damage import BoxesLost, Struck
from game.battle.mechanics.combat.guns import Fired
from game.battle.mechanics.combat.missiles import MissileHit
from game.battle.mechanics.escape.jumping import Jumped
from game.battle.setup.setup import Setup
from game.content.captains import load_captains
from game.content.scenarios import bundled_scenarios, load_scenario
from game.core.names import in_runs, listed
from game.lab.batch import play_battles
from game.records.log import log_lines
from tests.command import hyperspeed
from tests.records.battles import FIXTURES, FULL, recorded

SCENARIO = FIXTURES / "fleet-jump.toml"
NOW = {"turn": 1, "impulse": 5, "seen_by": ("blue",)}


def shot(unit, weapon, roll, distance=4):
    damage = 3 * (roll <= 3)
    return Fired(
        **NOW, unit=unit, target="Ember", weapon=weapon, range=distance, roll=roll, needed=3, damage=damage
    )


def test_a_volley_is_one_line_that_opens_to_its_dice():
    shots = [shot("Vigil", "battery", 1), shot("Moth 1", "rocket", 6), shot("Vigil", "battery", 5)]
    shots += shot("Moth 2", "rocket", 4, distance=2), shot("Vigil", "lance", 2)
    ship, flight = log_lines(shots)
    assert ship.text == "Vigil fires battery ×2 and lance at Ember, range 4: 2 hits for 6"
    assert flight.text == "Moth 1-2 fire rocket ×2 at Ember, range 2 to 4: no hit"
    assert flight.dice == [shots[1].text(), shots[3].text()]


def test_no_effect_comes_before_its_cause():
    struck = Struck(**NOW, unit="Ember", shield=0, damage=3)
    events = [
        MissileHit(**NOW, unit="Ember", weapon="dart", damage=3),
        struck,
        shot("Vigil", "lance", 1),
        struck,
    ]
    events.append(BoxesLost(**NOW, unit="Ember", boxes=(2, *[0] * 9)))
    assert [line.text for line in log_lines(events)][1:] == [
        "Ember is struck for 3 on the bow",
        "Vigil fires lance at Ember, range 4: 1 hit for 3",
        "Ember is struck for 3 on the bow, and loses 2 warp",
    ]


def test_a_fleet_shares_a_line_whatever_its_names():
    (line,) = log_lines(Jumped(**NOW, unit=name) for name in ("B 10", "{0}", "B 9", "B 1"))
    assert (line.text, line.tone) == ("B 1, B 9-10 and {0} jump", "jump")
    assert in_runs("ABCDEFGHIJK") == "A, B, C, D, E, F, G, H and 3 more"
    assert [listed(names) for names in ("B", "BAB", "CBA", "DCBA")] == [
        "B",
        "B and A",
        "C, B and A",
        "D, C and 2 more",
    ]


def test_each_event_that_a_side_knows_is_in_just_one_line():
    battle = recorded("convoy", 64, captains={"raiders": "random"}).battle
    for side in (None, *battle.sides):
        told = [id(event) for line in log_lines(battle.events, side) for event in line.events]
        assert sorted(told) == sorted(id(one) for one in battle.events if side is None or side in one.seen_by)


@pytest.mark.parametrize("name", ["duel", "squadrons", "convoy"] if FULL else [SCENARIO])
def test_battle_k_of_run_is_lane_k_of_a_batch(name):
    scenario = load_scenario(name)
    setup, side = Setup(scenario), min(scenario.sides)
    for captains in ({}, {side: "random"}):
        results = play_battles(setup, load_captains(scenario, captains), 5, range(20))
        flags = [f"--captain={side}={captain}" for side, captain in captains.items()]
        for number in range(20) if FULL else (0, 13):
            ran = hyperspeed("run", name, "--seed", 5, "--battle", number, "--json", *flags).json
            assert ran["winner"] == (*setup.roster.sides, None)[results.winner[number]]
            assert scenario.time(ran["turn"], ran["impulse"]) == results.time[number]
            assert [100 * points for points in ran["points"].values()] == pytest.approx(
                results.points[:, number]
            )
            statuses = [STATUS_NAMES[status] for status in results.status[:, number]]
            assert [ran["ships"][unit]["status"] for unit in setup.roster.names] == statuses


def test_the_log_has_turns_a_roll_call_and_the_outcome():
    plain, with_dice = hyperspeed("run", SCENARIO).out, hyperspeed("run", SCENARIO, "--dice").out
    lines = plain.splitlines()
    assert "Turn 3" in lines
    assert any(line.split()[:3] == ["hunters", "Hunter", "hunter"] for line in lines)
    assert lines[-1] == recorded().battle.outcome.text()
    assert ("needing" in plain, "needing" in with_dice, "\x1b" in plain) == (False, True, False)


def test_one_sides_log_keeps_the_others_secrets():
    own, other = (hyperspeed("run", SCENARIO, "--side", side).out for side in ("fleet", "hunters"))
    for secret in ("begins a plot", "Haven"):
        assert (secret in own, secret in other) == (True, False)
    own, other = (hyperspeed("run", SCENARIO, "--side", side, "--json").json for side in ("fleet", "hunters"))
    assert own["ships"]["Flag"]["arrival"]["destination"] == "Haven"
    assert other["ships"]["Flag"]["arrival"] is None


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--captain", "fleet"], "must be SIDE=NAME"),
        (["--captain", "fleet=none", "--captain", "fleet=random"], "is given both"),
        (["--captain", "flet=none"], "did you mean 'fleet'"),
        (["--captain", "fleet=randon"], "did you mean 'random'"),
        (["--side", "hunter"], "did you mean 'hunters'"),
        (["--record", FIXTURES], "not saved"),
        (["--battle", "-1"], "--battle"),
    ],
)
def test_a_bad_flag_gets_a_message(flags, message):
    ran = hyperspeed("run", SCENARIO, "--json", *flags)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_replay_verifies_what_run_recorded_and_fails_once_it_is_altered(tmp_path):
    path = tmp_path / "a.json"
    hyperspeed("run", SCENARIO, "--captain", "hunters=random", "--record", path)
    assert hyperspeed("replay", path, "--verify", "--json").json["verified"]
    assert hyperspeed("replay", path, "--verify").status == 0
    table = json.loads(path.read_bytes())
    assert table["battle"]["captains"] == {"fleet": "standard", "hunters": "random"}
    table["battle"]["film"][7]["checksum"] = "0"
    path.write_text(json.dumps(table))
    ran = hyperspeed("replay", path, "--verify")
    assert (ran.status, "differs at turn 3, impulse 7" in ran.out) == (1, True)
    assert hyperspeed("replay", path, "--verify", "--json").json["difference"]["impulse"] == 7
    path.write_text("")
    assert hyperspeed("replay", path, "--verify").status == 2


def test_scenarios_lists_the_bundled_ones():
    found = hyperspeed("scenarios", "--json").json["scenarios"]
    assert list(found) == list(bundled_scenarios())
    assert found["convoy"]["units"] == len(load_scenario("convoy").ships)
    assert all(name in hyperspeed("scenarios").out for name in found)


def test_version():
    assert hyperspeed("--version").out == f"hyperspeed {__version__}\n"
