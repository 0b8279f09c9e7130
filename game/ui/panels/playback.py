"""Shows an impulse over time, with its sounds."""

from collections.abc import Iterable

from game.battle.events import combat, jumps
from game.battle.events.event import Event
from game.ui.app.sound import SoundPlayer, sounds_of
from game.ui.panels.board_pane import ShownImpulse
from game.ui.panels.scenario_info import ScenarioInfo

_QUIET, _FIGHTING, _LEAVING = 0.13, 0.42, 1.5
"""Seconds that an impulse takes to show."""


def seconds_to_show(events: Iterable[Event]) -> float:
    kinds = {type(event) for event in events}
    fighting = kinds & {combat.Fired, combat.Struck, combat.FiredAtMissile}
    return _LEAVING if kinds & {jumps.Jumped, combat.Destroyed} else _FIGHTING if fighting else _QUIET


def advance_animation(
    shown: ShownImpulse, seconds: float, info: ScenarioInfo, sound: SoundPlayer
) -> ShownImpulse:
    progress = min(1, shown.progress + seconds / seconds_to_show(shown.events))
    sound.play(*sounds_of(shown.events, info.scenario.weapons, shown.progress, progress))
    return shown._replace(progress=progress)
