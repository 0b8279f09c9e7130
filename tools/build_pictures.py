"""Plays `convoy` in the window to make the pictures in docs/images: `python -m tools.build_pictures`."""

import time
from pathlib import Path

import pygame
from pygame import Vector2

from game.battle.mechanics.escape.jumping import Jumped
from game.content.scenarios import load_scenario
from game.hotseat.game import HotseatGame
from game.hotseat.planning import commands
from game.hotseat.players import PERSON, BreakSettings, HotseatState
from game.ui.board.ground.camera import Camera
from game.ui.board.ground.layout import HexLayout
from game.ui.navigation import play_battle
from game.ui.replay.image_export import GIF_SIZE, ExportRequest, ImageExport
from tools.hands import Hands, unseen

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
SIDE = "convoy"
NO_BREAKS = BreakSettings(
    enemy_within=0, missiles=False, charging=False, jump_at_risk=False, impossible=False
)
GIF_IMPULSES = 8


def escape(seed: int, until: int | None = None) -> HotseatGame:
    """The convoy runs for it against the standard raiders, for so many impulses or to the end."""
    game = HotseatGame.new(
        load_scenario("convoy"), HotseatState(players={SIDE: PERSON, "raiders": "standard"}), seed
    )
    while not game.battle.over and game.picture.time != until:
        if game.waiting:
            planning = game.start_planning(SIDE)
            if planning.first:
                commands.align_and_jump(planning, planning.ships)
                planning.note(planning.notes.model_copy(update={"breaks": NO_BREAKS}))
            game.commit(planning)
        game.step()
    return game


def a_fleet_jump() -> tuple[int, int]:
    """The first seed on which the convoy wins with one jump, and the time of that."""
    for seed in range(100):
        game = escape(seed)
        jumps = {(event.turn, event.impulse) for event in game.events if isinstance(event, Jumped)}
        if game.battle.outcome.ending == "objective" and jumps == {(game.picture.turn, 32)}:
            return seed, game.picture.time
    raise SystemExit("the convoy never gets away together")


def opened(game: HotseatGame, size: tuple[int, int]) -> Hands:
    hands = Hands(size)
    play_battle(hands.window, game)
    hands.settle()
    return hands


def look(hands: Hands, game: HotseatGame, zoom: float, ahead: tuple[float, float]) -> None:
    """At Aegis, or so many hex radii to the right of it and down."""
    pane = hands.screen.viewer.pane
    pane.following, pane.goal.zoom = False, zoom
    pane.goal.look_at(pane.goal.layout.centre(game.picture.units["Aegis"].contact.hex) + ahead)
    pane.camera = pane.goal.copy()


def screenshot(seed: int, leaves_at: int) -> None:
    game = escape(seed, (leaves_at - 1) // 32 * 32)
    hands = opened(game, (1600, 900))
    hands.click("unit Aegis", "tab Ship", "Jump board")
    look(hands, game, 20, (9, -5))
    hands.point((0, 0))
    for _ in range(20):  # The live odds come from another process.
        time.sleep(0.5)
        hands.frame()
    pygame.image.save(hands.window.gui.surface, IMAGES / "convoy.png")


def film(seed: int, leaves_at: int) -> None:
    game = escape(seed)
    camera = Camera(HexLayout(game.setup.scenario.board), zoom=27)
    camera.look_at(camera.layout.centre(game.picture.units["Aegis"].contact.hex) + Vector2(-2, 1))
    shot = ExportRequest(leaves_at, GIF_IMPULSES, SIDE, camera, GIF_SIZE[0])
    list(ImageExport(game.recorder.record().film, shot, IMAGES / "fleet-jump.gif").work())


def load_screen(seed: int) -> None:
    hands = Hands((1280, 640))
    for names in ("Pursuit", "Start", "system Dunlin", "Go"), ("New battle", "Exodus", "Referee it"):
        hands.click(*names)
        hands.window.go_home()
        hands.settle()
    for game in escape(seed), escape(seed, 64):
        play_battle(hands.window, game)
        hands.settle()
        hands.window.autosaver.save()
        hands.window.go_home()
        hands.frame(10)
    hands.click("Load", "Rename")
    hands.type("The run from Harrow")
    hands.click("Done")
    hands.screen.library.folder = Path("~/.local/share/hyperspeed/saves")
    hands.point((0, 0))
    hands.frame()
    pygame.image.save(hands.window.gui.surface, IMAGES / "load.png")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with unseen():
        moment = a_fleet_jump()
        screenshot(*moment)
        film(*moment)
    with unseen():
        load_screen(moment[0])


if __name__ == "__main__":
    main()
