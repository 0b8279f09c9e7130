import numpy as np
import pytest

from game.api import new_battle
from game.battle.battle import GivenOrder
from game.battle.components import Boxes, Lanes
from game.battle.mechanics.escape.charging import Charge
from game.battle.mechanics.flight.speed import SpeedOrders
from game.battle.setup.setup import Setup
from game.battle.views.fork import fork
from game.content.captains import load_captain
from game.core.words import percent
from game.definitions.orders import Order
from game.hotseat.game import HotseatGame
from game.hotseat.planning import commands
from game.hotseat.players import PERSON, HotseatState
from game.lab.batch import play_battles, play_out
from game.lab.stats.intervals import wilson
from game.odds.chances import Chance, OddsQuery
from game.odds.history import HistoryPoint, OddsHistory
from game.odds.packed_state import PackedState
from game.odds.rollout_captain import RolloutCaptain, expected_captains
from game.records.recorder import Recorder
from game.ui.panels.chance_words import span
from tests.hotseat.games import give
from tests.odds.questions import FLEET, escape, odds, question
from tests.tiny import foe, scenario, ship

ONE_ROLL = {"base": "standard", "spin_up_turns": 0}


def leaving(game):
    """Each ship has one try at cutting its engines."""
    planning = game.start_planning("blue")
    assert planning.order(FLEET, hyperdrive=15, plot=True, speed=4) == []
    return planning


def brawl(**keys):
    fighters = ship("Ark", "with-dicey"), foe("Wolf", "with-dicey", (10, 36), facing="D")
    return scenario(*fighters, turns=2, **keys)


def test_a_fleet_that_does_not_pay_has_no_chance_and_one_that_does_has():
    game = escape()
    planning = game.start_planning("blue")
    planning.order(FLEET, hyperdrive=0, jump=False)
    idle = odds(game, planning)
    assert [one.times for one in (idle.win, *idle.escape.values())] == [0, 0, 0]
    planning.order(["Ark"], jump=True)
    assert [odds(game, planning).escape[name].share for name in FLEET] == [1, 0]
    commands.align_and_jump(planning, FLEET)
    assert odds(game, planning).win.share == 1


def test_the_chance_to_escape_is_that_of_the_rules_own_dice():
    game = escape(rules=ONE_ROLL)
    first, closer = question(game, leaving(game))()
    # Pilot 10 cuts the engines half the time.
    for name in FLEET:
        assert closer.escape[name].share == pytest.approx(0.5, abs=0.04)
    assert closer.win.share == pytest.approx(0.25, abs=0.04)
    assert closer.win.rollouts > first.win.rollouts
    assert np.ptp(closer.win.interval) < np.ptp(first.win.interval)


def test_battles_that_will_end_differently_have_the_same_odds():
    answers, endings = [], set()
    for seed in range(4):
        game = escape(seed, "none", rules=ONE_ROLL, turns=1)
        planning = leaving(game)
        answers.append(odds(game, planning))
        game.commit(planning)
        endings.add(tuple(game.battle.play().statuses.values()))
    assert len(endings) > 1
    assert all(answer == answers[0] for answer in answers)


def test_the_other_sides_secrets_change_nothing_and_what_is_seen_does():
    def blue_odds(meddle):
        game = escape(rules=ONE_ROLL, foe_at=(10, 27))
        meddle(game)
        return odds(game, leaving(game))

    def secrets(game):
        give(game, "red", ["Wolf"], speed=10, hyperdrive=5, course="intercept", target="Barge", fire="hold")
        state = game.battle.state
        wolf = state.roster.row["Wolf"]
        state[Charge].points[wolf], state[Boxes].shields[:, wolf] = 4, 9
        game.battle.edit("Wolf", destroy={"warp": 15})
        game.battle.edit("Ark", force={"cut-engines": 18})
        state[Lanes].key[:] = 99

    plain = blue_odds(lambda _: None)
    assert 0 < plain.win.share < 1
    assert blue_odds(secrets) == plain
    assert blue_odds(lambda game: game.battle.edit("Ark", destroy={"bridge": 1, "warp": 20})) != plain


def test_a_fighting_ship_keeps_its_draft_for_the_turn_and_is_then_flown_for_it():
    game = HotseatGame.new(brawl(), HotseatState(players={"blue": PERSON, "red": "none"}))
    game.battle.do(GivenOrder("Ark", Order(autopilot=False, speed=3)))
    trial, speed = fork(game.battle.state, 0, 2), {}
    captain = RolloutCaptain(trial, 0, load_captain("standard"), ())
    play_out(
        trial, {"blue": captain}, lambda state: speed.update({state.now - 1: state[SpeedOrders].speed[0, 0]})
    )
    assert {speed[time] for time in range(1, 33)} == {3}
    assert speed[33] != 3


def test_no_rollout_is_flown_by_a_captain_that_forks_or_that_a_file_names():
    names = {"a": "admiral", "b": PERSON, "c": "os:system", "d": "Cautious", "e": "none"}
    standard = load_captain("standard")
    expected = dict.fromkeys("abc", standard) | {"d": load_captain("cautious")}
    assert expected_captains(names, names) == expected


def test_the_odds_agree_with_how_battles_end():
    made, names = brawl(), dict.fromkeys(("blue", "red"), "standard")
    battle = new_battle(made, captains=names)
    wins = int((play_battles(Setup(made), battle.captains, 3, range(1600)).winner == 0).sum())
    *_, said = OddsQuery(PackedState.of(battle.state), "blue", names)()
    low, high = wilson(wins, 1600)
    assert 0.05 < low < high < 0.95
    assert low < said.win.interval[1]
    assert said.win.interval[0] < high


def recorded():
    names = dict.fromkeys(("blue", "red"), "standard")
    recorder = Recorder(new_battle(brawl(), captains=names), names)
    recorder.battle.play()
    return recorder.record()


def test_a_history_starts_with_both_ends_and_ends_in_the_result():
    record = recorded()
    history = OddsHistory(record)
    points = history.points(["blue"])
    assert sorted(point.time for point in points) == history.times
    assert [point.time for point in points[:2]] == [0, record.film.last]
    start, end = (chance.share for _, chance in history.chances(points[:2]))
    assert 0 < start < 1
    assert end == (record.outcome.winner == "blue")


def test_a_record_that_plays_differently_still_has_its_odds():
    record = recorded()
    points = [HistoryPoint("blue", record.film.last), HistoryPoint("blue", 0)]
    before = list(OddsHistory(record).chances(points))
    record.journal.clear()
    assert list(OddsHistory(record).chances(points)) == before
    assert [point for point, _ in before] == points


@pytest.mark.parametrize(
    ("times", "words"),
    [(0, ("0%", "0–1")), (1, ("<1%", "0–1")), (400, ("50%", "46–54")), (799, (">99%", "99–100"))],
)
def test_rounding_never_promises_more(times, words):
    assert (percent(times / 800, 0), span(Chance(times, 800))) == words
