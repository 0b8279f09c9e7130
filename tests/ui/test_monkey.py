"""A short run of tools/soak_window.py, and the kinds of fault that its long run is there to find."""

import pygame
import pytest

from game.pursuit.files.record import CAMPAIGN
from game.pursuit.files.recorder import CampaignRecorder
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import SIDES
from game.records.folders import ensure_folder, saves_folder
from game.ui.app.display import display
from game.ui.app.screen import Screen
from game.ui.controls.gui import Hotspot
from tests.pursuit.games import reach
from tests.records.battles import as_table, recorded, written
from tools.hands import Hands
from tools.soak_window import Monkey, play_round

pytestmark = pytest.mark.usefixtures("own_folders")


def test_random_inputs_crash_nothing_and_spoil_no_autosave():
    monkey = play_round(7, 600)
    assert monkey.met.total() == 600
    assert len(monkey.met) > 2


def test_random_inputs_spoil_no_campaign():
    monkey = play_round(5, 150)
    assert any("campaign" in path.name for path in monkey.checked)


def test_the_monkey_notices_a_spoiled_campaign():
    body = CampaignRecorder(Campaign(reach()), dict.fromkeys(SIDES, "person")).body()
    CAMPAIGN.write(
        ensure_folder(saves_folder() / "reach") / "0001-autosave-campaign.json",
        body.replace(b'"now":0', b'"now":1'),
    )
    with pytest.raises(AssertionError, match="differs at step 1"):
        Monkey(0).play(1)


def test_the_monkey_notices_a_spoiled_autosave():
    table = as_table(recorded(impulses=2))
    table["battle"]["film"][-1]["checksum"] = "0"
    written(table, ensure_folder(saves_folder() / "duel") / "0001-autosave-battle.json")
    with pytest.raises(AssertionError, match="differs at turn 3, impulse 2: the checksum"):
        Monkey(0).play(1)


@pytest.mark.parametrize("size", [(1, 1), (40, 900), (900, 40)])
def test_a_window_of_any_size_keeps_its_game(size):
    hands = Hands()
    hands.click("New battle", "convoy standard", "Start", "Energy")
    controls = hands.controls
    for each in (size, (1280, 720)):
        display().size = each
        hands.settle()
        hands.frame()
    assert hands.controls == controls


class Lever(Screen):
    """Its key is on offer only until the lever is pulled."""

    pulled = pressed = False

    def draw(self, gui):
        gui.add(Hotspot("lever", pygame.Rect(0, 0, 9, 9), drag=lambda _: setattr(self, "pulled", True)))
        if not self.pulled:
            gui.hotkeys["undo"] = lambda: setattr(self, "pressed", True)


def test_a_control_that_a_drag_has_just_taken_away_cannot_be_worked():
    hands = Hands()
    hands.window.open(lever := Lever())
    hands.settle()
    hands.tap((4, 4))
    hands.press(pygame.K_z)
    hands.frame()
    assert (lever.pulled, lever.pressed) == (True, False)
