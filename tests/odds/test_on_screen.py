import pytest

from game.lab.background_worker import shared_worker
from game.odds.history import HistoryPoint
from game.ui.app.settings import load_settings
from game.ui.app.settings_screen import SettingsScreen
from game.ui.controls.gui import Gui
from game.ui.navigation import play_battle, watch
from game.ui.play.curtain import CurtainScreen
from game.ui.play.watching import WatchingScreen
from tests.odds.questions import FLEET, escape, wait_until
from tools.hands import Hands

pytestmark = pytest.mark.usefixtures("own_folders")


@pytest.fixture
def words(monkeypatch):
    """Draws a frame, and gives its lines of text."""
    drawn, text = [], Gui.text

    def spy(gui, box, line, *rest, **keys):
        drawn.append(line)
        text(gui, box, line, *rest, **keys)

    def read(hands):
        drawn.clear()
        hands.frame()
        return list(drawn)

    monkeypatch.setattr(Gui, "text", spy)
    return read


def opened(game):
    hands = Hands()
    play_battle(hands.window, game)
    hands.settle()
    if isinstance(hands.screen, CurtainScreen):
        hands.click("I am ready")
    return hands


def test_figures_go_as_the_draft_changes_and_new_ones_come(words):
    hands = opened(escape())
    hands.click("Jump board")
    odds = hands.screen.odds
    wait_until(lambda: odds.chances, hands.frame)
    assert words(hands).count("0%") == 1 + len(FLEET)
    hands.screen.planning.order(FLEET, jump=True)
    assert odds.chances is None
    shown = words(hands)
    assert (shown.count("working…"), shown.count("0%")) == (1 + len(FLEET), 0)
    wait_until(lambda: odds.chances, hands.frame)
    assert words(hands).count("100%") == 1 + len(FLEET)
    hands.screen.planning.order(["Ark"], reinforce=500)
    assert "100%" not in words(hands)


def test_only_the_planning_screen_shows_odds(words):
    hands, showing = opened(escape()), []
    for control in ("Commit", "I am ready", "Commit", None):
        showing.append("Chance to win" in words(hands))
        hands.click(*filter(None, [control]))
    assert isinstance(hands.screen, WatchingScreen)
    assert showing == [True, False, True, False]


def test_the_setting_turns_them_off(words, monkeypatch):
    hands = Hands()
    hands.window.open(SettingsScreen(hands.window))
    hands.settle()
    hands.click("Live odds")
    assert not load_settings().odds
    monkeypatch.delattr("game.lab.background_worker.BackgroundWorker.ask")
    game = escape(red="none", turns=1)
    hands = opened(game)
    hands.click("Jump board")
    assert {"Chance to win", "Escape"}.isdisjoint(words(hands))
    game.battle.play()
    watch(hands.window, game.recorder.record())
    hands.settle()
    assert not any("Chance to win" in line for line in words(hands))


def test_with_no_worker_they_say_so(words, monkeypatch):
    shared_worker().close()
    monkeypatch.setattr("game.lab.background_worker.BackgroundWorker.start", lambda _: None)
    assert "unavailable" in words(opened(escape()))


def test_frames_go_on_while_the_admiral_thinks(words, monkeypatch):
    monkeypatch.delattr("game.captains.admiral.Admiral.best_plan")
    game = escape(red="admiral", turns=1)
    hands = opened(game)
    hands.tap(hands.where("Commit").center)
    assert "The admiral is thinking…" in words(hands)
    wait_until(lambda: game.battle.impulse > 1, hands.frame)


def test_a_replay_graphs_the_chosen_sides_odds_alone(words):
    game, hands = escape(red="none", turns=1), Hands()
    game.battle.play()
    watch(hands.window, game.recorder.record(), 0, "red")
    hands.settle()
    graph = hands.screen.odds
    wait_until(lambda: graph.request.stage == "done", hands.frame)
    assert {point.side for point in graph.known} == {"red"}
    assert HistoryPoint("red", game.battle.film[-1].time) in graph.known
    assert any(line.startswith("red ") and "%" in line for line in words(hands))
    hands.click("View blue")
    assert not any(line.startswith("red ") for line in words(hands))
