import numpy as np
import pytest

from game.api import new_battle
from game.battle.components import Condition, Position, Status
from game.battle.giving_orders import OrderRefused
from game.battle.mechanics.combat.guns import Fired, FiredAtMissile
from game.battle.mechanics.combat.missiles import MissileLaunched
from game.battle.mechanics.escape.charging import HOLDING_UNPAID, ChargeLost
from game.battle.mechanics.escape.jumping import Jumped, LeftBehind
from game.battle.mechanics.escape.plotting import PlotLost
from game.battle.mechanics.flight.hangars import Landed, Launched
from game.battle.mechanics.flight.movement import Stopped
from game.battle.mechanics.power import power_made
from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy
from game.battle.views.logs import Tally
from game.content.captains import doctrines, load_captains
from game.content.rules import load_rules
from game.content.scenarios import load_scenario
from game.core.problems import BadInput
from game.lab.batch import play_battles, play_out
from tests.command import hyperspeed
from tests.tiny import battle, events, foe, scenario, ship, times


def tallied(made, battles, **captains):
    state = deploy(Setup(made), 0, np.arange(battles))
    state.log = tally = Tally(state)
    return play_out(state, load_captains(made, captains)), tally


@pytest.mark.parametrize("doctrine", doctrines())
@pytest.mark.parametrize(
    ("rules", "when"), [("standard", (3, 32)), ("tactical", (1, 16)), ("roleplay", (3, 32))]
)
def test_unopposed_in_open_space_a_fleet_aligns_and_leaves_at_its_earliest_legal_impulse(
    doctrine, rules, when
):
    fleet = ship("Flag", at=(40, 25), speed=4), ship("B", "hulk", (42, 25), facing="B", speed=4)
    if rules == "tactical":  # With no spin-up there is no time to turn in.
        fleet[1]["facing"] = "A"
    game = battle(*fleet, rules=rules, sides={"blue": {"captain": doctrine, "objective": {"jumped": 2}}})
    assert game.play().winner == "blue"
    assert times(game, Jumped) == [when, when]


@pytest.mark.parametrize("doctrine", doctrines())
def test_unopposed_the_convoy_reaches_its_jump_point_as_its_drives_spin_up(doctrine):
    made = load_scenario("convoy")
    ships = tuple(one for one in made.ships if one.side == "convoy")
    alone = made.model_copy(update={"ships": ships, "sides": {"convoy": made.sides["convoy"]}})
    game = new_battle(alone, captains={"convoy": doctrine})
    assert game.play().winner == "convoy"
    assert set(times(game, Jumped)) == {(3, 32)}
    assert events(game, LeftBehind) == events(game, PlotLost) == []


@pytest.mark.parametrize("doctrine", doctrines())
@pytest.mark.parametrize("name", ["squadrons", "convoy"])
def test_no_doctrine_overspends_forgets_its_holding_cost_or_stalls(doctrine, name):
    made = load_scenario(name)
    state = deploy(Setup(made), 0, np.arange(60))
    state.log = blunders = Blunders()
    results = play_out(state, load_captains(made, dict.fromkeys(made.sides, doctrine)))
    assert (blunders.refused, blunders.unpaid) == (0, 0)
    assert blunders.stalls < 0.002 * len(made.ships) * results.time.sum() / 32


class Blunders:
    """Counts only what the ship could have helped."""

    refused = unpaid = stalls = 0

    def record(self, state, kind, units, details):
        if kind is OrderRefused:
            self.refused += len(units)
        if kind is Stopped:
            position = state[Position]  # With no straight hex flown, it has only just turned off the edge.
            under_way = ~units.get(position.drifting) & (units.get(position.straight) > 0)
            self.stalls += (units.get(state[Condition].steerable) & under_way).sum()
        if kind is ChargeLost and details["reason"] is HOLDING_UNPAID:
            spare = power_made(state, state.roster.ships) - state.specs.life_support[state.roster.ships]
            self.unpaid += (units.get(spare) >= units.get(state.specs.holding_cost)).sum()


def test_the_standard_captain_uses_all_that_it_has():
    results, tally = tallied(load_scenario("convoy"), 100)
    for kind in (Fired, MissileLaunched, FiredAtMissile, Launched, Landed, Jumped):
        assert tally.total(kind).any(axis=0).mean() > 0.5, kind
    assert tally.total(ChargeLost).any(axis=0).mean() > 0.5
    assert (results.status == Status.JUMPED).any()


def test_a_beaten_ship_leaves():
    hurt = ship("A", "with-popgun", destroyed={"hull": 10, "warp": 6})
    game = battle(hurt, foe("X", at=(70, 5)), sides={"blue": {"captain": "standard"}})
    assert game.play().statuses["A"] == "jumped"


def test_a_captain_leaves_a_scripted_ship_and_a_players_ship_alone():
    armed = [ship(name, "with-popgun", (10 + at, 40)) for at, name in enumerate("ABC")]
    orders = [{"ship": "A", "turn": 1, "speed": 0}]
    game = battle(*armed, foe("X", at=(30, 5)), orders=orders, sides={"blue": {"captain": "standard"}})
    game.order("B", speed=0)
    game.step()
    assert [game.picture().units[name].contact.speed for name in "ABC"] == [0, 0, 10]


@pytest.mark.parametrize("rules", ["tactical", "roleplay"])
def test_the_convoy_gets_out_under_the_other_presets_too(rules):
    made = load_scenario("convoy").model_copy(update={"rules": load_rules(rules)})
    assert (tallied(made, 60)[0].winner == 0).mean() > 0.1


def test_the_standard_captain_beats_random_orders():
    results, _ = tallied(load_scenario("squadrons"), 100, red="random")
    assert (results.winner == 0).mean() > 0.9


def test_the_admiral_beats_the_standard_captain_and_repeats_itself():
    made = load_scenario("duel")
    setup, captains = Setup(made), load_captains(made, {"red": "admiral"})
    batch = play_battles(setup, captains, 0, range(12))
    assert (batch.winner == 1).sum() >= 9
    alone = play_battles(setup, captains, 0, range(5, 6))
    assert (alone.time[0], alone.points[:, 0].tolist()) == (batch.time[5], batch.points[:, 5].tolist())


OWN_CAPTAIN = """
class Bolter:
    interval = 32

    def command(self, view):
        view.ships.give({order})
"""


def test_a_users_own_captain_loads_from_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "bolter.py").write_text(OWN_CAPTAIN.format(order="jump=True, speed=0"))
    (tmp_path / "speeder.py").write_text(OWN_CAPTAIN.format(order="speed=99"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "restored afterwards")
    ran = hyperspeed("run", "duel", "--captain", "blue=bolter:Bolter", "--captain", "red=none", "--json")
    assert ran.json["ships"]["Vigil"]["status"] == "jumped"
    for name, why in [
        ("speeder:Bolter", "from 0 to 32"),
        ("bolter:Nobody", "Nobody"),
        ("json:JSONDecoder", "command"),
    ]:
        ran = hyperspeed("run", "duel", "--captain", f"blue={name}")
        assert (ran.status, why in ran.err) == (2, True)


def test_a_file_cannot_name_a_captain_to_import():
    with pytest.raises(BadInput, match="never by a file"):
        scenario(ship("A"), sides={"blue": {"captain": "os:abort"}})
