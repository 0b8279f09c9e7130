"""Sounds, made from events. With no sound device, or at volume 0, all of this is silent."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import StrEnum, auto

import pygame

from game.battle.events import combat, jumps, ships
from game.battle.events.event import Event
from game.content.bundled import ASSETS
from game.definitions.classes import Weapon
from game.ui.board.motion import LEAVES_AT

SOUNDS = ASSETS / "sounds"
_MOST_AT_ONCE = 2
"""Of any one sound, so that a fleet's volley is no louder than two ships'."""


class Cue(StrEnum):
    CLICK = auto()
    ALERT = auto()
    BEAM = auto()
    HEAVY = auto()
    FLAK = auto()
    MISSILE = auto()
    SHIELD = auto()
    IMPACT = auto()
    EXPLOSION = auto()
    LAUNCH = auto()
    CHARGE = auto()
    READY = auto()
    ABORT = auto()
    JUMP = auto()


_CUES: dict[type[Event], tuple[Cue, float]] = {
    combat.FiredAtMissile: (Cue.FLAK, 0.1),
    combat.MissileLaunched: (Cue.MISSILE, 0.1),
    combat.MissileHit: (Cue.IMPACT, 0.5),
    combat.AsteroidsHit: (Cue.IMPACT, 0.5),
    combat.Struck: (Cue.SHIELD, 0.35),
    combat.Destroyed: (Cue.EXPLOSION, LEAVES_AT),
    ships.Launched: (Cue.LAUNCH, 0.1),
    jumps.ChargeBegun: (Cue.CHARGE, 0.1),
    jumps.Charged: (Cue.READY, 0.1),
    jumps.PlotBegun: (Cue.READY, 0.1),
    jumps.ChargeLost: (Cue.ABORT, 0.35),
    jumps.PlotLost: (Cue.ABORT, 0.35),
    jumps.LeftBehind: (Cue.ABORT, LEAVES_AT),
    jumps.Jumped: (Cue.JUMP, LEAVES_AT),
}
"""Each event's sound, and how far through the impulse it is heard."""


def cues(
    events: Iterable[Event], weapons: Mapping[str, Weapon], since: float = 0, until: float = 1
) -> set[Cue]:
    """What is heard while an impulse's progress goes from `since` to `until`."""
    timed = (
        (_gun(weapons[event.weapon]), 0.1) if isinstance(event, combat.Fired) else _CUES.get(type(event))
        for event in events
    )
    return {cue for cue, moment in filter(None, timed) if since < moment <= until}


def _gun(weapon: Weapon) -> Cue:
    if weapon.kind == "point-defence":
        return Cue.FLAK
    return Cue.HEAVY if weapon.arming_turns else Cue.BEAM


class Speaker:
    def __init__(self, volume: float = 0.7) -> None:
        self.volume = volume
        """From 0 to 1. It may be changed at any time."""
        self._sounds: dict[Cue, pygame.Sound] = {}
        with suppress(pygame.error):
            pygame.mixer.init()
        if pygame.mixer.get_init():
            pygame.mixer.set_num_channels(_MOST_AT_ONCE * len(Cue))
            self._sounds = {cue: pygame.Sound(SOUNDS / f"{cue}.wav") for cue in Cue}

    def play(self, *heard: Cue) -> None:
        for sound in filter(None, map(self._sounds.get, heard)):
            if self.volume > 0 and sound.get_num_channels() < _MOST_AT_ONCE:
                sound.set_volume(self.volume)
                sound.play()

    def hush(self) -> None:
        """Stops everything, as before handing the screen to the other player."""
        for sound in self._sounds.values():
            sound.stop()
