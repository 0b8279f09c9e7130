"""Sounds, made from events. With no sound device, or at volume 0, all of this is silent."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import StrEnum, auto

import pygame

from game.battle.declaring.events import Event
from game.battle.mechanics.combat.guns import Fired
from game.content.bundled import ASSETS
from game.definitions.classes import Weapon
from game.ui.board.units.motion import LEAVES_AT

SOUNDS = ASSETS / "sounds"
_MOST_AT_ONCE = 2
"""Of any one sound, so that a fleet's volley is no louder than two ships'."""


class Sound(StrEnum):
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


_HEARD_AT = {
    Sound.SHIELD: 0.35,
    Sound.ABORT: 0.35,
    Sound.IMPACT: 0.5,
    Sound.EXPLOSION: LEAVES_AT,
    Sound.JUMP: LEAVES_AT,
}
"""How far through an impulse."""
_USUALLY_HEARD_AT = 0.1


def sounds_of(
    events: Iterable[Event], weapons: Mapping[str, Weapon], since: float = 0, until: float = 1
) -> set[Sound]:
    """What is heard while an impulse's progress goes from `since` to `until`."""
    names = {_gun(weapons[event.weapon]) if isinstance(event, Fired) else event.SOUND for event in events}
    sounds = map(Sound, names - {""})
    return {sound for sound in sounds if since < _HEARD_AT.get(sound, _USUALLY_HEARD_AT) <= until}


def _gun(weapon: Weapon) -> Sound:
    if weapon.kind == "point-defence":
        return Sound.FLAK
    return Sound.HEAVY if weapon.arming_turns else Sound.BEAM


class SoundPlayer:
    def __init__(self, volume: float = 0.7) -> None:
        self.volume = volume
        """From 0 to 1. It may be changed at any time."""
        self._sounds: dict[Sound, pygame.Sound] = {}
        with suppress(pygame.error):
            pygame.mixer.init()
        if pygame.mixer.get_init():
            pygame.mixer.set_num_channels(_MOST_AT_ONCE * len(Sound))
            self._sounds = {cue: pygame.Sound(SOUNDS / f"{cue}.wav") for cue in Sound}

    def play(self, *heard: Sound) -> None:
        for sound in filter(None, map(self._sounds.get, heard)):
            if self.volume > 0 and sound.get_num_channels() < _MOST_AT_ONCE:
                sound.set_volume(self.volume)
                sound.play()

    def stop_all(self) -> None:
        """Stops everything, as before handing the screen to the other player."""
        for sound in self._sounds.values():
            sound.stop()
