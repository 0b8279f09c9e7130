"""Every screen is whole in what a small desktop leaves for the window."""

import itertools
import re
from unittest import mock

import pygame
import pytest

from game.pursuit.files.recorder import CampaignRecorder
from game.pursuit.rules.campaign import Campaign
from game.ui.app.display import display, open_display
from game.ui.controls.gui import Gui
from game.ui.pursuit.flow import CampaignFlow
from tests.pursuit.games import reach
from tools.hands import Hands

pytestmark = pytest.mark.usefixtures("own_folders")

PLACED_BY_PLAY = re.compile(r"system |\w+ at \d")
"""Stars on the chart and marks on the timeline, which may lie close together."""


def clicking(hands, *names):
    for name in names:
        hands.click(name)
        yield name


def menus(hands):
    yield from clicking(hands, "Settings", "Done", "Load", "Back", "Tutorial", "Menu", "How to play")
    hands.window.ask("A long list", ["A line."] * 60)
    hands.settle()
    yield "a long dialog"
    hands.window.go_home()
    hands.settle()
    yield from clicking(hands, "Load", "Rename", "Cancel", "Delete")


def battle(hands):
    yield from clicking(
        hands, "New battle", "raiders standard", "Start", "Energy", "Fleet jump", "unit Aegis", "tab Ship",
        "tab Breaks", "tab Orders",
    )  # fmt: skip
    flow = hands.flow
    yield from clicking(hands, "Commit")
    flow.game.battle.play()
    flow.go_on()
    hands.settle()
    yield "the result"
    yield from clicking(hands, "The whole log", "Watch the replay", "Export", "Cancel", "Take command")


def referee(hands):
    hands.click("New battle")
    yield from clicking(hands, "Referee it", "One impulse", "tab Edit", "unit Aegis", "tab Branches", "Menu")


def pursuit(hands):
    yield from clicking(hands, "Pursuit", "Start", "system Dunlin", "tab In this system")
    campaign = Campaign(reach(sharp=True, turns=1))
    CampaignFlow(hands.window, CampaignRecorder(campaign, {"fleet": "person", "hunter": "ai"})).go_on()
    hands.settle()
    while (screen := type(hands.screen).__name__) != "CampaignResultScreen":
        if screen != "SectorScreen":
            yield screen
        hands.click("AI's order" if screen == "SectorScreen" else "Let the AI fight it")
    yield screen
    yield from clicking(hands, "Watch it again")


def drawn_outside(hands):
    """The controls and texts of one frame that cross the window's edge, but for those in scrolling lists."""
    window, outside = hands.window.gui.surface.get_rect(), []
    add, text = Gui.add, Gui.text

    def note(gui, name, rect):
        if name and gui.surface.get_clip() == window and not window.contains(rect):
            outside.append(name)

    with (
        mock.patch.object(Gui, "add", lambda gui, spot: note(gui, spot.name, spot.rect) or add(gui, spot)),
        mock.patch.object(
            Gui,
            "text",
            lambda gui, box, words, *rest, **named: (
                note(gui, words, gui.rect(box)) or text(gui, box, words, *rest, **named)
            ),
        ),
    ):
        hands.frame()
    return outside


@pytest.mark.parametrize("tour", [menus, battle, referee, pursuit])
def test_every_control_lies_inside_the_window_and_clear_of_the_others(tour, monkeypatch):
    """In what a taskbar and a title bar leave of 1366 × 768, of 1080p and of 1280 × 720."""
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)
    hands = Hands()
    hands.window.change_settings(hands.window.settings.model_copy(update={"scale": 3, "odds": False}))
    hands.settle()
    for step in tour(hands):
        for size, scale in ((1366, 697), 1.05), ((1920, 974), 1.5), ((1280, 640), 1):
            display().size = size
            assert drawn_outside(hands) == [], step
            gui = hands.window.gui
            assert (gui.surface.size, gui.theme.scale) == (size, scale)
            buttons = [spot for spot in gui.hotspots if spot.click and not PLACED_BY_PLAY.match(spot.name)]
            for under, over in itertools.combinations(buttons, 2):
                clear = not under.rect.colliderect(over.rect) or under.rect.contains(over.rect)
                assert clear, (step, under.name, over.name)


@pytest.mark.parametrize(
    ("desktop", "maximised"), [((1280, 720), True), ((1366, 768), True), ((1920, 1080), False)]
)
def test_the_window_leaves_room_for_a_taskbar_and_fills_the_rest_of_a_small_desktop(
    desktop, maximised, monkeypatch
):
    window = mock.Mock()
    monkeypatch.setattr("game.ui.app.display.display", lambda: window)
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
    open_display()
    assert window.size[0] < desktop[0]
    assert (desktop[1] - window.size[1]) / 2 >= 48
    assert window.maximize.called == maximised


def test_a_dense_screen_is_drawn_in_its_pixels_and_clicked_in_points(monkeypatch):
    dense = mock.Mock(size=(1280, 640))
    dense.get_surface.return_value = pygame.Surface((2560, 1280))
    for module in ("display", "window", "settings_screen"):
        monkeypatch.setattr(f"game.ui.app.{module}.display", lambda: dense)
    hands = Hands((1280, 640))
    hands.settle()
    assert hands.window.gui.theme.scale == 2
    hands.tap(pygame.Vector2(hands.where("Settings").center) / 2)
    hands.settle()
    assert [name for name in hands.controls if name.endswith("%")] == ["80%", "100%"]
