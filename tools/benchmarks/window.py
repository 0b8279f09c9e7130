"""Frames at 1920×1080, in processor time, and how soon the title screen is up.

Games are played through input events at 60 frames a second, and every frame counts, including those that
take an order, play an impulse or autosave. A made-up melee with every overlay on tests the board alone.
"""

import gc
import math
import os
import shutil
import time
from collections.abc import Iterator

import numpy as np
import pygame

from game.content.scenarios import load_scenario
from game.hotseat.game import HotseatGame
from game.hotseat.players import PERSON, HotseatState
from game.hotseat.saves.library import SaveLibrary
from game.ui.board.ground.camera import CLOSEST
from game.ui.board.units.motion import hexes_on_board
from game.ui.navigation import play_battle
from game.ui.play.curtain import CurtainScreen
from game.ui.play.planning.screen import PlanningScreen
from game.ui.play.watching import WatchingScreen
from tools.board_scene import Melee
from tools.hands import Hands, unseen
from tools.timing import python

_SIZE = 1920, 1080
_TURNS = 3
_TO_FIRST_FRAME = (
    "import os, pygame\n"
    "class Once(pygame.Window): flip = lambda _: os._exit(0)\n"
    "pygame.Window = Once; import game.cli; game.cli.main()"
)


class _TimedHands(Hands):
    def __init__(self) -> None:
        self.times: list[float] = []
        super().__init__(_SIZE, 1 / 60)

    def frame(self, seconds: float | None = None) -> None:
        start = time.thread_time()  # Autosaves are written by another thread.
        super().frame(seconds)
        self.times.append((time.thread_time() - start) * 1000)

    def wait(self, frames: int) -> None:
        for _ in range(frames):
            self.frame()

    def use(self, *names: str) -> None:
        """A click every half second."""
        for name in names:
            self.tap(self.where(name).center)
            self.wait(30)

    def look_around(self) -> None:
        self.point(self.where("board").center)
        for notch in [1] * 6 + [-1] * 6:
            self.post(pygame.MOUSEWHEEL, y=notch)
            self.wait(5)
        self.post(pygame.KEYDOWN, key=pygame.K_RIGHT)
        self.wait(20)
        self.post(pygame.KEYUP, key=pygame.K_RIGHT)
        self.use("Follow")


def _game(name: str) -> list[float]:
    hands, scenario = _TimedHands(), load_scenario(name)
    game = HotseatGame.new(scenario, HotseatState(players=dict.fromkeys(scenario.sides, PERSON)))
    play_battle(hands.window, game)
    hands.settle()
    hands.times.clear()
    while not game.battle.over and game.battle.turn <= _TURNS:
        screen = hands.screen
        if hands.playing:
            hands.frame()
        elif isinstance(screen, PlanningScreen):
            fleeing = scenario.sides[screen.planning.side].objective.jumped
            hands.use("Fleet jump", "Energy") if fleeing else hands.use("Intercept", "Energy", "Attack")
            hands.use("Energy")
            hands.look_around()
            hands.use("Commit")
        elif isinstance(screen, CurtainScreen):
            hands.frame(screen.ignores_presses_for)
            hands.use("I am ready")
        else:
            hands.use("Play" if isinstance(screen, WatchingScreen) else "Commit anyway")
    return hands.times


def _load_screen(games: int) -> float:
    """Its slowest frame as it opens, with copies of the last game."""
    hands, last = _TimedHands(), SaveLibrary().games[0].folder
    for number in range(games):
        shutil.copytree(last, last.with_name(f"copy-{number}"), copy_function=os.link)
    hands.settle()
    hands.times.clear()
    hands.use("Load")
    return max(hands.times)


def _melee(melee: Melee, moving: str) -> Iterator[float]:
    screen = pygame.Surface(_SIZE, 0, 32)
    rect, view = screen.get_rect(), melee.view
    camera = view.camera(rect)
    farthest = camera.zoom
    camera.fit(rect, hexes_on_board(melee.picture))
    x, y = camera.x, camera.y
    gc.freeze()  # As a game does once it is laid out.
    for frame in range(600):
        if frame % 12 == 0:
            impulse, overlays = melee.advance(), melee.overlays()
        if moving == "panning":
            camera.look_at((x + 22 * math.sin(frame / 50), y + 16 * math.sin(frame / 35)))
        elif moving == "zooming":
            goal = farthest * (CLOSEST * camera.scale / farthest) ** (0.5 - math.cos(frame / 40) / 2)
            camera.zoom_by(rect, goal / camera.zoom)
        start = time.process_time()
        view.draw(screen, rect, camera, *impulse, (frame % 12 + 1) / 12, frame / 60, overlays)
        yield (time.process_time() - start) * 1000


def measure() -> Iterator[tuple[str, float, str, float | None]]:
    with unseen():
        yield (
            "title screen, best of three",
            min(python("-c", _TO_FIRST_FRAME).seconds for _ in range(3)),
            "s",
            1.5,
        )
        for name, limit in (("convoy", 16), ("exodus", 33)):
            times = _game(name)
            yield f"{name} hotseat, median frame", float(np.median(times)), "ms", None
            yield f"{name} hotseat, 99th-percentile frame", float(np.percentile(times, 99)), "ms", limit
            yield f"{name} hotseat, slowest frame", max(times), "ms", None
        yield "Load with 500 games, slowest frame", _load_screen(500), "ms", 250
        for board, units, limit in (("harrow-gate", 24, 16), ("last-harbour", 300, 33)):
            for moving in ("still", "panning", "zooming"):
                worst = float(np.percentile(list(_melee(Melee(board, units), moving)), 99))
                yield f"board alone, {units} units, {moving}, 99th-percentile frame", worst, "ms", limit
