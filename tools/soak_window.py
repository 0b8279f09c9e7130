"""A monkey at the window: seeded clicks, keys, drags, wheel turns, dropped files and changes of size.

No input may crash the window, and each autosave, of any kind, must load and resume.
The inputs come in rounds, each with a new window, and every third is given to Pursuit. A round that fails can
be run alone by its number, though work that is spread over frames by the clock may make it go differently.

python -m tools.soak_window [INPUTS] [FIRST ROUND]
"""

import random
import sys
import time
import traceback
from collections import Counter
from pathlib import Path
from unittest import mock

import pygame

from game.content.scenarios import bundled_scenarios
from game.hotseat.saves.any_kind import format_of
from game.pursuit.ai import ai_order
from game.pursuit.files.config_files import load_setup
from game.pursuit.files.record import CampaignRecord
from game.pursuit.files.recorder import CampaignRecorder
from game.pursuit.files.sectors import bundled_sectors
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import SIDES
from game.records.folders import saves_folder
from game.records.record import Record
from game.records.recorder import Recorder
from game.records.resuming import verify
from game.ui.app.display import display
from game.ui.app.settings import UserSettings
from game.ui.controls.hotkeys import HOTKEYS
from game.ui.menus.loading import load
from game.ui.menus.scenario_picker import ScenarioPicker
from game.ui.menus.sector_picker import SectorPicker
from game.ui.menus.title import TitleScreen
from game.ui.pursuit.flow import CampaignFlow
from tools.hands import Hands, unseen

INPUTS_A_ROUND = 1000
_SMALL = 640, 360
"""The usual size, as its frames are cheap."""
_SIZES = (_SMALL,) * 8 + ((1, 1), (40, 900), (900, 40), (320, 200), (1280, 720), (1921, 1081))
_KEYS = [key for _, key in HOTKEYS.values()] + ["left shift", "backspace", "delete", "0", "f1", "é"]
_WEIGHTS = {"Commit": 3, "Commit anyway": 5, "Start": 8, "Referee it": 6, "Quit": 0}
_WEIGHTS |= {"Go": 8, "AI's order": 8, "Watch it again": 4, "Next battle": 3, "Watch this battle": 3}
_WEIGHTS |= {"Settings": 0.2, "Done": 5, "Pursuit": 0.2}
"""Against 1 for any other control, so that games begin and get somewhere."""


class Monkey(Hands):
    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self.in_pursuit = seed % 3 == 2
        self.met: Counter[str] = Counter()
        """Inputs, by the screen that was showing."""
        self.checked: set[Path] = set()
        super().__init__(_SMALL, seconds_a_frame=0.3)
        # Live odds keep a core busy, so few rounds begin with them.
        self.window.change_settings(UserSettings(odds=self.dice.random() < 0.1))

    def play(self, inputs: int) -> None:
        gestures = {
            self._work_a_control: 40, self._click_anywhere: 25, self._key: 20, self._drag: 6, self._wheel: 5,
            self._half_a_click: 3, self._type: 1, self._resize: 0.5, self._drop_a_file: 0.3,
            self._go_elsewhere: 0.4 + self.in_pursuit,
        }  # fmt: skip
        with mock.patch("secrets.randbelow", self.dice.randrange):
            self._go_elsewhere()
            for gesture in self.dice.choices(list(gestures), list(gestures.values()), k=inputs):
                if not self.window.screens:
                    self.window.open(TitleScreen(self.window))
                self.met[type(self.screen).__name__] += 1
                gesture()
                # Several inputs often come between two frames.
                if gesture == self._work_a_control or self.dice.random() < 0.1:
                    self._catch_up()
            self._catch_up()

    def _catch_up(self) -> None:
        self.frame(self.dice.choice((0.016, 0.3, 0.3, 1.0)))
        while self.window.waiting and self.window.screens:
            self.frame()
        self._check_autosaves()

    def _check_autosaves(self) -> None:
        for path in set(saves_folder().glob("*/*.json")) - self.checked:
            saved = format_of(path).read_alone(path)
            battle = saved.battle if isinstance(saved, CampaignRecord) else saved
            if isinstance(battle, Record) and (difference := verify(battle)):
                raise AssertionError(f"{path.name} {difference.text()}")
            if isinstance(saved, CampaignRecord):
                again = CampaignRecorder(Campaign(saved.setup, saved.seed, saved.number), saved.players)
                for step, what in (
                    (at, what) for at, one in enumerate(saved.steps, 1) for what in again.repeat(one)
                ):
                    raise AssertionError(f"{path.name} differs at step {step}: {what}")
            load(path)
            self.checked.add(path)

    def _pixel(self, within: pygame.Rect | None = None) -> tuple[int, int]:
        rect = within or self.window.gui.surface.get_rect().inflate(8, 8)
        return self.dice.randrange(rect.left, rect.right), self.dice.randrange(rect.top, rect.bottom)

    def _on_a_control(self) -> tuple[int, int]:
        hotspots = [spot for spot in self.window.gui.hotspots if spot.click or spot.drag]
        weights = [_WEIGHTS.get(spot.name, 1) for spot in hotspots]
        return self._pixel(self.dice.choices(hotspots, weights)[0].rect if any(weights) else None)

    def _work_a_control(self) -> None:
        self.tap(self._on_a_control())

    def _click_anywhere(self) -> None:
        self.tap(self._pixel(), self.dice.choice((1, 1, 1, 1, 2, 3, 3, 6)))

    def _half_a_click(self) -> None:
        kind = self.dice.choice((pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP))
        self.post(kind, pos=self._on_a_control(), button=pygame.BUTTON_LEFT)

    def _drag(self) -> None:
        start = self.dice.choice((self._pixel, self._on_a_control))()
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT)
        self.point(end := self._pixel())
        self.post(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT)

    def _wheel(self) -> None:
        self.point(self._pixel())
        self.post(pygame.MOUSEWHEEL, y=self.dice.choice((-40, -3, -1, 0, 1, 3, 40)))

    def _key(self) -> None:
        key = pygame.key.key_code(self.dice.choice(_KEYS))
        pygame.key.set_mods(self.dice.choice((0, 0, 0, pygame.KMOD_LSHIFT)))
        self.post(pygame.KEYDOWN, key=key)
        if self.dice.random() < 0.98:
            self.post(pygame.KEYUP, key=key)

    def _type(self) -> None:
        kind = self.dice.choice((pygame.TEXTINPUT, pygame.TEXTEDITING))
        self.post(kind, text=self.dice.choice(("", "a", "../", "大和", "\u200b", "\n")))

    def _resize(self) -> None:
        display().size = self.dice.choice(_SIZES)

    def _drop_a_file(self) -> None:
        # Games' folders have random names, which must not change a seeded round.
        saves = sorted(saves_folder().rglob("*.json"), key=lambda path: (path.name, path.stat().st_size))
        files = [*bundled_scenarios().values(), *saves, __file__, "gone.json"]
        self.post(pygame.DROPFILE, file=str(self.dice.choice(files)))

    def _go_elsewhere(self) -> None:
        """Chance alone would seldom find the way out of a game."""
        self.window.go_home()
        if self.in_pursuit and self.dice.random() < 0.8:
            self._join_a_campaign()
        elif self.in_pursuit:
            self.window.open(SectorPicker(self.window))
        elif self.dice.random() < 0.7:
            self.window.open(ScenarioPicker(self.window, self.dice.choice(list(bundled_scenarios()))))

    def _join_a_campaign(self) -> None:
        """One that the AIs have begun, as chance alone would seldom come to a battle or to the end."""
        dice = self.dice
        setup = load_setup(dice.choice(list(bundled_sectors())), more={"campaign": {"battle_turns": 1}})
        players = dice.choice([("person", "ai"), ("ai", "person"), ("person", "person")])
        campaign = Campaign(setup, dice.randrange(10**9))
        recording = CampaignRecorder(campaign, dict(zip(SIDES, players, strict=True)))
        for _ in range(dice.choice((0, 10, 30, 60, 1000))):
            if campaign.asked:
                recording.give(ai_order(campaign))
            elif campaign.engagement and dice.random() < 0.7:
                recording.resolve(Recorder(recording.new_battle()))
            else:
                break
        self.window.open(SectorPicker(self.window))
        CampaignFlow(self.window, recording).go_on()


def play_round(number: int, inputs: int = INPUTS_A_ROUND) -> Monkey:
    with unseen():
        monkey = Monkey(number)
        monkey.play(inputs)
    return monkey


def main(inputs: int = 100_000, first: int = 0) -> None:
    met: Counter[str] = Counter()
    autosaves, failed, began = Counter[str](), [], time.perf_counter()
    for number, done in enumerate(range(0, inputs, INPUTS_A_ROUND), first):
        try:
            monkey = play_round(number, min(INPUTS_A_ROUND, inputs - done))
        except Exception:
            print(f"Round {number} failed:\n{traceback.format_exc()}", flush=True)
            failed.append(number)
        else:
            met += monkey.met
            autosaves.update(path.stem.split("-")[2] for path in monkey.checked)
            seconds = time.perf_counter() - began
            print(
                f"Round {number}: {met.total():,} inputs, {seconds:,.0f} s, autosaves {dict(autosaves)}",
                flush=True,
            )
    print("Inputs by screen:", ", ".join(f"{name} {count:,}" for name, count in met.most_common()))
    sys.exit(f"These rounds failed: {failed}" if failed else 0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
