import pytest

from game.odds.history import HistoryPoint
from game.odds.worker import shared_worker
from game.ui.kit import Kit
from game.ui.menus.options import Options
from game.ui.play.curtain import Curtain
from game.ui.play.match import begin
from game.ui.play.watching import Watching
from game.ui.replay.opening import watch
from game.ui.settings import load_settings
from tests.odds.questions import FLEET, escape, wait_until
from tools.hands import Hands

pytestmark = pytest.mark.usefixtures("own_folders")


@pytest.fixture
def words(monkeypatch):
    """Draws a frame, and gives its lines of text."""
    drawn, text = [], Kit.text

    def spy(kit, box, line, *rest, **keys):
        drawn.append(line)
        text(kit, box, line, *rest, **keys)

    def read(hands):
        drawn.clear()
        hands.frame()
        return list(drawn)

    monkeypatch.setattr(Kit, "text", spy)
    return read


def seated(table):
    hands = Hands()
    begin(hands.window, table)
    hands.settle()
    if isinstance(hands.screen, Curtain):
        hands.click("I am ready")
    return hands


def test_figures_go_as_the_draft_changes_and_new_ones_come(words):
    hands = seated(escape())
    hands.click("Jump board")
    odds = hands.screen.odds
    wait_until(lambda: odds.chances, hands.frame)
    assert words(hands).count("0%") == 1 + len(FLEET)
    hands.screen.sitting.order(FLEET, jump=True)
    assert odds.chances is None
    shown = words(hands)
    assert (shown.count("working…"), shown.count("0%")) == (1 + len(FLEET), 0)
    wait_until(lambda: odds.chances, hands.frame)
    assert words(hands).count("100%") == 1 + len(FLEET)
    hands.screen.sitting.order(["Ark"], reinforce=500)
    assert "100%" not in words(hands)


def test_only_a_sitting_shows_odds(words):
    hands, showing = seated(escape()), []
    for control in ("Commit", "I am ready", "Commit", None):
        showing.append("Chance to win" in words(hands))
        hands.click(*filter(None, [control]))
    assert isinstance(hands.screen, Watching)
    assert showing == [True, False, True, False]


def test_the_setting_turns_them_off(words, monkeypatch):
    hands = Hands()
    hands.window.open(Options(hands.window))
    hands.settle()
    hands.click("Live odds")
    assert not load_settings().odds
    monkeypatch.delattr("game.odds.worker.BackgroundWorker.ask")
    table = escape(red="none", turns=1)
    hands = seated(table)
    hands.click("Jump board")
    assert {"Chance to win", "Escape"}.isdisjoint(words(hands))
    table.battle.play()
    watch(hands.window, table.recorder.record())
    hands.settle()
    assert not any("Chance to win" in line for line in words(hands))


def test_with_no_worker_they_say_so(words, monkeypatch):
    shared_worker().close()
    monkeypatch.setattr("game.odds.worker.BackgroundWorker.start", lambda _: None)
    assert "unavailable" in words(seated(escape()))


def test_frames_go_on_while_the_admiral_thinks(words, monkeypatch):
    monkeypatch.delattr("game.captains.admiral.Admiral.best_plan")
    table = escape(red="admiral", turns=1)
    hands = seated(table)
    hands.tap(hands.where("Commit").center)
    assert "The admiral is thinking…" in words(hands)
    wait_until(lambda: table.battle.impulse > 1, hands.frame)


def test_a_replay_graphs_the_chosen_sides_odds_alone(words):
    table, hands = escape(red="none", turns=1), Hands()
    table.battle.play()
    watch(hands.window, table.recorder.record(), 0, "red")
    hands.settle()
    graph = hands.screen.odds
    wait_until(lambda: graph.request.stage == "done", hands.frame)
    assert {point.side for point in graph.known} == {"red"}
    assert HistoryPoint("red", table.battle.film[-1].time) in graph.known
    assert any(line.startswith("red ") and "%" in line for line in words(hands))
    hands.click("View blue")
    assert not any(line.startswith("red ") for line in words(hands))
