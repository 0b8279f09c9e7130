import pytest

from game.referee.explain.explanation import explain
from tests.command import hyperspeed
from tests.tiny import board, foe, scenario, ship


def explained(*ships, battles=20, **keys):
    return explain(scenario(*ships, **keys), {}, battles).ships


def order(name, **keys):
    return {"ship": name, "turn": 1, **keys}


def test_the_chance_of_escape_and_the_causes_account_for_every_battle():
    ships = hyperspeed("explain", "untuned-second-jump", "-n", 4000, "--json").json["ships"]
    assert ships["Fresh"]["causes"] == []
    spent = ships["Spent"]
    low, high = spent["escapes"]["interval"]
    assert low - 0.01 < 181 / 216 < high + 0.01
    counts = [cause["count"] for cause in spent["causes"]]
    assert counts == sorted(counts, reverse=True)
    assert sum(counts) + spent["escapes"]["count"] == 4000
    assert {(cause["rule"], cause["source"]) for cause in spent["causes"]} == {("4.5", "D")}
    worst = spent["causes"][0]
    assert worst["text"].startswith("destroyed")
    replayed = hyperspeed("run", "untuned-second-jump", "--battle", worst["battle"], "--json").json
    assert replayed["ships"]["Spent"]["status"] == "destroyed"


@pytest.mark.parametrize(
    ("rules", "keys", "earliest"),
    [
        ("standard", {}, (3, 32)),
        ("tactical", {}, (1, 16)),
        ("tactical", {"crew": "poor", "destroyed": {"bridge": 1}}, (1, 24)),
        ("tactical", {"destroyed": {"warp": 24}}, (3, 2)),
        ("tactical", {"destination": {"minutes_left": 6}}, (3, 16)),
        ("tactical", {"destination": {"sectors": 9}}, None),
    ],
)
def test_the_earliest_jump_is_found_though_the_ship_never_tries(rules, keys, earliest):
    found = explained(ship("A", **keys), rules=rules, turns=1, battles=1)["A"]
    assert (found.earliest, found.causes[0].text) == (earliest, "did not try to leave")


def test_what_stands_in_the_way_is_listed_with_its_rule():
    moon = board([("moon", 500, (10, 44))])
    keys = {"untuned": 1, "destroyed": {"thrusters": 2}, "destination": {"calculated": False, "sectors": 3}}
    found = explained(ship("A", **keys), on=moon, rules="standard", turns=1, battles=1)["A"]
    assert " ".join(one.rule for one in found.obstacles) == "3.2 3.5 3.11 6.1 5.1 3.6 3.10 4.3 4.5"
    assert found.obstacles[2].text.endswith("at range 7")


def test_each_failure_has_the_cause_that_began_it():
    found = explained(
        ship("Flag"), ship("Askew", link="Flag", facing="B"), ship("Hit"), ship("Slow", crew="poor"),
        foe("X"),
        orders=[*(order(name, jump=True) for name in ("Flag", "Hit")), order("Askew", hyperdrive=15),
                order("Slow", impulse=20, jump=True)],
        referee=[order("Hit", impulse=9, destroy={"warp": 30})], turns=1,
    )  # fmt: skip
    causes = {name: [cause.reason for cause in one.causes] for name, one in found.items()}
    assert causes == {
        "Askew": ["wrong-facing"],
        "Flag": [],
        "Hit": ["no-warp"],
        "Slow": ["not-charged"],
        "X": [None],
    }


def test_a_ready_follower_is_put_down_to_its_controller():
    found = explained(ship("Flag"), ship("B", link="Flag"), orders=[order("B", jump=True)], turns=1)
    assert [(cause.rule, cause.source) for cause in found["B"].causes] == [("3.14", "B")]


def test_the_page_tells_where_a_ship_ends_up():
    out = hyperspeed("explain", "damaged-flagship", "-n", 200, "--ship", "Aegis").out
    assert "turn 3, impulse 32" in out
    assert "Half arrive within" in out
    assert "3.0 of 3" in out
    assert "\nBarley\n" not in out
    assert "did you mean 'Aegis'?" in hyperspeed("explain", "damaged-flagship", "--ship", "Aegus").err
