"""Settings, keys, layout and the command."""

import itertools
import os
import subprocess
import sys

import pygame
import pytest

from game.ui.app.settings import load_settings, settings_path
from game.ui.app.window import Window
from game.ui.controls.hotkeys import key_of
from tests.command import hyperspeed
from tools.hands import Hands

pytestmark = pytest.mark.usefixtures("own_folders")

TOUR = (
    "Settings", "Done", "Load", "Back", "New battle", "convoy standard", "Start", "Energy", "Attack",
)  # fmt: skip
MORE = (
    "Fleet jump",
    "Jump board",
    "unit Gibbet",
    "tab Ship",
    "tab Breaks",
    "tab Orders",
    "Keep range",
    "Menu",
    "How to play",
)


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_no_text_is_cut_short_and_no_controls_overlap(size):
    hands = Hands(size)
    hands.settle()
    for name in TOUR + MORE:
        hands.click(name)
        gui = hands.window.gui
        assert gui.shortened == [], name
        buttons = [spot for spot in gui.hotspots if spot.click and spot.name != "board"]
        for under, over in itertools.combinations(buttons, 2):
            assert not under.rect.colliderect(over.rect) or under.rect.contains(over.rect), name


def test_a_rebound_key_works_swaps_with_its_old_owner_and_is_remembered():
    hands = Hands()
    hands.settle()
    hands.click("Settings", "key confirm")
    hands.press(pygame.K_e)
    hands.click("Done")
    assert [load_settings().bindings[hotkey] for hotkey in ("confirm", "energy")] == ["e", "return"]
    hands.press(pygame.K_RETURN)
    assert len(hands.window.screens) == 1
    hands.press(pygame.K_e)
    assert "Start" in hands.controls


@pytest.mark.parametrize(
    ("letter", "place", "name"),
    [("z", pygame.KSCAN_W, "z"), ("я", pygame.KSCAN_Z, "z"), ("&", pygame.KSCAN_1, "1")],
    ids=["French Z", "Russian", "French digit"],
)
def test_hotkeys_work_on_other_layouts(letter, place, name):
    pygame.display.init()
    assert key_of(pygame.Event(pygame.KEYDOWN, key=ord(letter), scancode=place)) == name


def test_the_scale_can_be_set_as_far_as_the_window_allows():
    hands = Hands((1920, 1080))
    hands.settle()
    hands.click("Settings", "150%")
    assert hands.window.gui.theme.scale == 1.5
    assert "200%" not in hands.controls
    assert Hands((1280, 720)).window.gui.theme.scale == 1


def test_broken_settings_give_way_to_the_standard_ones():
    settings_path().parent.mkdir()
    settings_path().write_text('{"hyperspeed": "settings", "format": 1, "settings": {"volume": 99}}')
    assert Hands().window.settings.volume == 7


@pytest.mark.skipif(sys.platform != "linux", reason="only here can the display be taken away")
@pytest.mark.parametrize("arguments", [(), ("play", "duel")])
def test_with_no_display_it_points_to_run(arguments):
    gone = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    env = {key: value for key, value in os.environ.items() if key not in gone}
    command = [sys.executable, "-m", "game", *arguments]
    ran = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60, check=False)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "hyperspeed run" in ran.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["convy"], "did you mean 'convoy'"),
        (["gone.json"], "gone.json"),
        (["duel", "--captain", "red=standrad"], "did you mean 'standard'"),
        (["--seed", "3"], "need a scenario"),
    ],
)
def test_bad_input_is_reported_before_any_window_opens(arguments, message):
    ran = hyperspeed("play", *arguments)
    assert ran.status == 2
    assert message in ran.err


class Idle:
    interval = 8

    def command(self, view):
        pass


def test_play_seats_a_captain_of_ones_own(monkeypatch):
    hands = Hands()
    monkeypatch.setattr("game.ui.menus.title.open_window", lambda: hands.window)
    monkeypatch.setattr(Window, "run", lambda _: hands.settle())
    own = f"{__name__}:Idle"
    assert hyperspeed("play", "duel", "--captain", f"red={own}").status == 0
    assert {f"red {own}", f"blue {own}"} <= set(hands.controls)
    hands.click("Start")
    assert type(hands.screen.game.battle.captains["red"]).__name__ == "Idle"
