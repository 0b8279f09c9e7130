"""`balance` and `tournament`."""

import pytest

from game.content.captains import doctrines
from game.lab.balance.additions import additions
from game.lab.balance.advice import BalanceAdvice, BalanceResult
from game.lab.balance.search import BalanceGoal, SearchResult
from game.lab.stats.scores import Estimate
from game.lab.variants import Variant
from tests.command import hyperspeed
from tests.lab.race import BRAWL, RACE, saved


def balance(folder, *flags, text=RACE):
    return hyperspeed("balance", saved(folder, text), *flags)


@pytest.mark.parametrize(("target", "pilot"), [(0.5, 10), (160 / 216, 12), (35 / 216, 7)])
def test_it_finds_the_skill_that_3d6_gives(tmp_path, target, pilot):
    flags = "--vary", "ships.Hare.pilot=0..30", "--target", target, "--no-worth", "--json"
    ran = balance(tmp_path, *flags)
    assert (ran.status, ran.json["value"], ran.json["confirmed"]) == (0, pilot, True)
    assert len(ran.json["tried"]) < 14
    fresh = "--seed", ran.json["fresh_seed"], "--vary", f"ships.Hare.pilot={pilot}", "--json"
    (again,) = hyperspeed("sim", saved(tmp_path), "-n", 2000, *fresh).json["variants"]
    assert ran.json["fresh_seed"] != ran.json["seed"]
    assert ran.json["rate"] == again["sides"]["hare"]["rate"]


def test_a_target_out_of_reach_is_not_confirmed(tmp_path):
    ran = balance(tmp_path, "--vary", "ships.Hare.pilot=3..7", "--no-worth")
    assert ran.status == 1
    assert all(words in ran.out for words in ("ships.Hare.pilot=7", "Not confirmed", "wider range"))


def test_one_more_is_worth_what_the_rules_say(tmp_path):
    worth = balance(tmp_path, "-n", 2000, "--json").json["worth"]
    assert worth["one more boat"]["change"] == pytest.approx(0.25, abs=0.03)  # A second roll of evens.
    assert worth["one more warp box in Hare"]["change"] == pytest.approx(
        -0.5, abs=0.03
    )  # It needs more charge.
    assert worth["one more hull box in Hare"]["verdict"] == "cannot tell"


def test_a_box_goes_to_one_ship_alone(tmp_path):
    more = additions(Variant.load(saved(tmp_path, BRAWL)), "red", "red 2")
    roster = more["one more weapons box in Red 2"].setup.roster
    mounts = {name: len(one.mounts) for name, one in zip(roster.names, roster.classes, strict=True)}
    assert mounts == {"Blue 1": 1, "Blue 2": 1, "Red 1": 1, "Red 2": 2}


def test_it_asks_again_under_each_doctrine(tmp_path):
    flags = "--vary", "ships.Hare.pilot=9,10", "--captain", "hound=random", "-n", 50
    assert list(balance(tmp_path, *flags, "--no-worth", "--json").json["doctrines"]) == [*doctrines()]
    assert "one more boat" in balance(tmp_path, *flags).out


def test_only_what_the_intervals_can_tell_is_a_flip():
    def answer(rate, gain):
        change = Estimate(gain, (gain - 0.02, gain + 0.02))
        return BalanceResult(
            SearchResult([], 1, True, change), Estimate(rate, (rate - 0.02, rate + 0.02)), {"hull": change}
        )

    def flips(*answers):
        own, *others = answers
        return BalanceAdvice(
            BalanceGoal(0, 0, 1, 0.5, 0.05), "k", own, dict(zip("ab", others, strict=False))
        ).flips

    assert flips(answer(0.5, 0.1), answer(0.53, -0.01)) == []
    assert flips(answer(0.5, 0.1), answer(0.6, 0.1)) == ["that value is off target under a"]
    assert [flip.split()[0] for flip in flips(answer(0.5, 0.1), answer(0.5, -0.1))] == ["k", "hull"]
    assert "above the target" in flips(answer(0.5, 0), answer(0.54, 0), answer(0.46, 0))[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["balance", "--side", "hair"], "did you mean 'hare'"),
        (["balance", "--target", "50"], "a share between 0 and 1"),
        (["balance", "--ship", "Hound"], "hare has no ship called 'Hound'"),
        (["balance", "--vary", "turns=1", "--vary", "title=a"], "one key at a time"),
        (["tournament", "--captains", "random,Random"], "each once"),
        (["tournament", "--captains", "none,randon"], "did you mean 'random'"),
    ],
)
def test_bad_flags_are_refused(tmp_path, arguments, message):
    ran = hyperspeed(*arguments, saved(tmp_path))
    assert ran.status == 2
    assert message in ran.err


def test_swapping_seats_cancels_a_seats_edge(tmp_path):
    scripted = RACE + '[[orders]]\nship = "Hare"\nturn = 1\nimpulse = 30\nspeed = 0'
    ran = hyperspeed(
        "tournament", saved(tmp_path, scripted), "--captains", "random,none", "-n", 200, "--json"
    )
    (pairing,) = ran.json["pairings"]
    assert pairing["pairs"] == [0, 0, 200, 0, 0]
    assert pairing["wins"] == pairing["losses"] > 50
    assert ran.json["ratings"]["none"]["rating"] == pytest.approx(0)


def test_a_pairing_is_two_runs_of_sim(tmp_path):
    scenario = saved(tmp_path, BRAWL)
    flags = "--captains", "standard,none,random", "-n", 40
    fields = hyperspeed("tournament", scenario, *flags, "--json").json
    pairing, wins = fields["pairings"][-1], 0
    for seat, other in (("blue", "red"), ("red", "blue")):
        captains = "--captain", f"{seat}=random", "--captain", f"{other}=standard"
        ran = hyperspeed("sim", scenario, "-n", 40, "--seed", pairing["seed"], *captains, "--json")
        wins += ran.json["sides"][seat]["wins"]
    assert (len(fields["pairings"]), pairing["captains"], pairing["wins"]) == (
        3,
        ["random", "standard"],
        wins,
    )
    assert pairing["score"] == pytest.approx((wins + pairing["draws"] / 2) / 80)
    assert "Head to head" in hyperspeed("tournament", scenario, "--captains", "none,random", "-n", 1).out
