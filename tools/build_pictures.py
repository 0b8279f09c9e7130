"""Plays `convoy` in the window to make the pictures in docs/images: `python -m tools.build_pictures`."""

import time
from pathlib import Path

import pygame
from pygame import Vector2

from game.battle.events.jumps import Jumped
from game.content.scenarios import load_scenario
from game.table import commands
from game.table.ledger import ships_of
from game.table.notes import PERSON, Breaks, Seating
from game.table.table import Table
from game.ui.board import Camera
from game.ui.board.layout import Layout
from game.ui.play.match import begin
from game.ui.replay.camerawork import GIF_SIZE, Filming, Shot
from tools.hands import Hands, unseen

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
SIDE = "convoy"
NO_BREAKS = Breaks(enemy_within=0, missiles=False, charging=False, jump_at_risk=False, impossible=False)
GIF_IMPULSES = 8


def escape(seed: int, until: int | None = None) -> Table:
    """The convoy runs for it against the standard raiders, for so many impulses or to the end."""
    table = Table.new(load_scenario("convoy"), Seating(players={SIDE: PERSON, "raiders": "standard"}), seed)
    while not table.battle.over and table.picture.time != until:
        if table.waiting:
            sitting = table.sit(SIDE)
            if sitting.first:
                commands.align_and_jump(sitting, ships_of(sitting))
                sitting.note(sitting.notes.model_copy(update={"breaks": NO_BREAKS}))
            table.commit(sitting)
        table.step()
    return table


def a_fleet_jump() -> tuple[int, int]:
    """The first seed on which the convoy wins with one jump, and the time of that."""
    for seed in range(100):
        table = escape(seed)
        jumps = {(event.turn, event.impulse) for event in table.events if isinstance(event, Jumped)}
        if table.battle.outcome.ending == "objective" and jumps == {(table.picture.turn, 32)}:
            return seed, table.picture.time
    raise SystemExit("the convoy never gets away together")


def opened(table: Table, size: tuple[int, int]) -> Hands:
    hands = Hands(size)
    begin(hands.window, table)
    hands.settle()
    return hands


def look(hands: Hands, table: Table, zoom: float, ahead: tuple[float, float]) -> None:
    """At Aegis, or so many hex radii to the right of it and down."""
    pane = hands.screen.desk.pane
    pane.following, pane.goal.zoom = False, zoom
    pane.goal.look_at(pane.goal.layout.centre(table.picture.units["Aegis"].contact.hex) + ahead)
    pane.camera = pane.goal.copy()


def screenshot(seed: int, leaves_at: int) -> None:
    table = escape(seed, (leaves_at - 1) // 32 * 32)
    hands = opened(table, (1600, 900))
    hands.click("unit Aegis", "tab Ship", "Jump board")
    look(hands, table, 20, (9, -5))
    hands.point((0, 0))
    for _ in range(20):  # The live odds come from another process.
        time.sleep(0.5)
        hands.frame()
    pygame.image.save(hands.window.kit.surface, IMAGES / "convoy.png")


def film(seed: int, leaves_at: int) -> None:
    table = escape(seed)
    camera = Camera(Layout(table.setup.scenario.board), zoom=27)
    camera.look_at(camera.layout.centre(table.picture.units["Aegis"].contact.hex) + Vector2(-2, 1))
    shot = Shot(leaves_at, GIF_IMPULSES, SIDE, camera, GIF_SIZE[0])
    list(Filming(table.recorder.record().film, shot, IMAGES / "fleet-jump.gif").work())


def load_screen(seed: int) -> None:
    hands = Hands((1280, 640))
    for names in ("Pursuit", "Start", "system Dunlin", "Go"), ("New battle", "Exodus", "Referee it"):
        hands.click(*names)
        hands.window.go_home()
        hands.settle()
    for table in escape(seed), escape(seed, 64):
        begin(hands.window, table)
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
    pygame.image.save(hands.window.kit.surface, IMAGES / "load.png")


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
