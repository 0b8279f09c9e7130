"""A campaign in the window, through real input events."""

import pygame
import pytest

from game.pursuit.files.recorder import CampaignRecorder
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import SIDES
from game.pursuit.rules.state import GroupOrder
from game.ui.pursuit.flow import CampaignFlow
from tests.pursuit.games import reach
from tools.hands import Hands


@pytest.fixture
def hands(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr("platformdirs.user_config_path", lambda *_, **__: tmp_path)
    return Hands()


def showing(hands):
    return type(hands.screen).__name__


def test_a_jump_is_chosen_on_the_map_and_continue_comes_back_to_it(hands):
    hands.click("Pursuit", "Start", "system Dunlin", "aim planet", "Spare modules")
    assert hands.screen.orders_panel.jump == GroupOrder("jump", "Dunlin", "planet", spares=True)
    assert not hands.window.gui.shortened
    hands.click("aim star", "Go")
    view = hands.screen.view
    assert view.now > 0
    hands.click("Menu", "Leave the game")
    hands.frame(2)
    hands.click("Continue")
    assert hands.screen.view == view


def test_an_uncharted_leg_starts_with_its_safest_aim(hands):
    hands.click("Pursuit", "Start", "system Talon")
    assert hands.screen.orders_panel.jump.aim == "easy"
    hands.click("system Cask")
    assert hands.screen.orders_panel.jump.aim == "star"


def test_the_hunters_screen_is_the_same_wherever_the_fleet_went(hands):
    pictures = []
    for system in ("Cask", "Dunlin"):
        CampaignFlow(
            hands.window, CampaignRecorder(Campaign(reach()), dict.fromkeys(SIDES, "person"))
        ).go_on()
        hands.settle()
        hands.click("I am ready", f"system {system}", "Go")
        assert showing(hands) == "CurtainScreen"
        hands.click("I am ready")
        for _ in range(3):
            hands.frame()
        pictures.append(pygame.image.tobytes(hands.window.gui.surface, "RGB"))
    assert pictures[0] == pictures[1]


def test_a_campaign_is_played_to_its_end_through_a_saved_battle_and_watched(hands):
    CampaignFlow(
        hands.window,
        CampaignRecorder(Campaign(reach(sharp=True, turns=1)), {"fleet": "person", "hunter": "ai"}),
    ).go_on()
    hands.settle()
    while showing(hands) == "SectorScreen":
        hands.click("AI's order")
    hands.click("Play the battle", "Menu", "Save")
    hands.window.go_home()
    hands.settle()
    hands.click("Load", "Resume", "I am ready")
    assert (hands.window.settings.odds, hands.screen.odds.request) == (True, None)
    hands.screen.game.battle.play()
    hands.flow.go_on()
    hands.settle()
    while showing(hands) != "CampaignResultScreen":
        hands.click("AI's order" if showing(hands) == "SectorScreen" else "Let the AI fight it")
    hands.click("Watch it again", "Next battle", "Hunter")
    assert [view.side for view in hands.screen.views] == ["hunter"]
    hands.click("Watch this battle")
    assert showing(hands) == "ReplayScreen"
