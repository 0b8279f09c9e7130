"""Explosions and jumps. They run on the clock, so they are seen in full however fast the battle plays."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Vector2

from game.battle.declaring.events import Event
from game.battle.mechanics.combat.leaving import Destroyed
from game.battle.mechanics.escape.jumping import Jumped
from game.battle.views.picture import Picture
from game.ui.board.effects.fire import scatter
from game.ui.board.frame import BoardFrame
from game.ui.board.ground.layout import toward
from game.ui.board.light import beam, draw_light, ray
from game.ui.board.units.drawing import FIRE
from game.ui.board.units.motion import LEAVES_AT
from game.ui.drawing.colours import DRIVE, SHIELD, mix

LASTS = 1.2
"""Seconds."""
_LONGEST_SKIP = 8
"""Going further forward than this many impulses in one frame is a seek, not fast play."""
_MOST = 48


class Flash(NamedTuple):
    jump: bool
    at: Vector2
    """On the layout."""
    angle: float
    length: float
    """In hex radii."""
    began: float


class FlashEffects:
    def __init__(self) -> None:
        self._flashes: dict[str, Flash] = {}
        self._picture: Picture | None = None
        self._progress = 0.0

    def notice(self, frame: BoardFrame, picture: Picture, events: Sequence[Event]) -> None:
        """Starts this impulse's flashes. A seek, a rewind or another side's picture ends all earlier ones."""
        last = self._picture
        if last is None or (last.time == picture.time and (last is picture or last == picture)):
            continues = frame.progress >= self._progress
        else:
            continues = 0 < picture.time - last.time <= _LONGEST_SKIP
        if not continues:
            self._flashes.clear()
        self._picture, self._progress = picture, frame.progress
        if frame.progress < LEAVES_AT:
            return
        for event in events:
            token = frame.tokens.get(event.unit)
            if isinstance(event, Destroyed | Jumped) and token and event.unit not in self._flashes:
                at = frame.camera.to_board(frame.rect, token.at)
                began = frame.now - (frame.progress - LEAVES_AT) * 0.4
                self._flashes[event.unit] = Flash(
                    isinstance(event, Jumped), at, token.angle, token.look.length, began
                )

    def draw(self, frame: BoardFrame) -> None:
        radius = frame.radius
        burning = [item for item in self._flashes.items() if 0 <= frame.now - item[1].began < LASTS]
        for name, flash in burning[-_MOST:]:
            at, size = frame.camera.to_screen(frame.rect, flash.at), flash.length * radius
            if frame.shows(at, 3 * size):
                age = (frame.now - flash.began) / LASTS
                if flash.jump:
                    _jump(frame, at, toward(flash.angle), size, age)
                else:
                    _explosion(frame, name, at, size, age)


def _explosion(frame: BoardFrame, name: str, at: Vector2, size: float, age: float) -> None:
    surface, spread = frame.surface, 1 - (1 - age) ** 3
    ember = mix(FIRE, (230, 80, 20), round(age, 1))
    draw_light(surface, "fireball", ember, at, size * (0.6 + 0.7 * spread), 1.15 * (1 - age))
    draw_light(surface, "flare", (255, 214, 150), at, size * 1.4, 1.2 - 3.5 * age)
    draw_light(surface, "ring", (255, 190, 130), at, size * (0.4 + 1.1 * spread), 0.6 - 1.3 * age)
    for shard in range(14 if size > 30 else 6):
        way = toward(shard * 137.5 + 40 * scatter(name)) * size * (0.7 + shard * 7 % 10 / 10)
        colour = mix((255, 230, 170), FIRE, age)
        tail = at + way * spread * (0.8 + 0.17 * age)
        ray(surface, colour, tail, at + way * spread, size / 60, 1.5 - 1.3 * age)


def _jump(frame: BoardFrame, at: Vector2, ahead: Vector2, size: float, age: float) -> None:
    surface, spread = frame.surface, 1 - (1 - age) ** 4
    if age < 0.45:
        gone = age / 0.45
        tail, head = at + ahead * size * 4 * gone**2, at + ahead * size * (1 + 4 * min(1, gone * 2))
        for piece in range(6):
            ends = tail.lerp(head, piece / 6), tail.lerp(head, (piece + 1) / 6)
            beam(surface, DRIVE, *ends, size * 0.12 * (1 - gone), (1 - piece / 7) * (1 - gone / 2))
    draw_light(surface, "flare", mix(DRIVE, SHIELD, 0.4), at, size * 1.6, 1.2 - 1.7 * age)
    draw_light(surface, "ring", DRIVE, at, size * (0.5 + spread), 1 - 1.2 * age)
