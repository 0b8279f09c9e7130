"""Shows an impulse over time, with its sounds; and the buttons that play and step."""

from collections.abc import Iterable

from game.battle.declaring.events import Event
from game.battle.mechanics.combat.damage import Struck
from game.battle.mechanics.combat.guns import Fired, FiredAtMissile
from game.battle.mechanics.combat.leaving import Destroyed
from game.battle.mechanics.escape.jumping import Jumped
from game.hotseat.common_knowledge import ShownImpulse
from game.ui.app.sound import SoundPlayer, sounds_of
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import button
from game.ui.panels.scenario_info import ScenarioInfo

SPEEDS = {0.5: "½×", 1.0: "1×", 2.0: "2×", 4.0: "4×", 8.0: "8×"}
_QUIET, _FIGHTING, _LEAVING = 0.13, 0.42, 1.5
"""Seconds that an impulse takes to show."""


def seconds_to_show(events: Iterable[Event]) -> float:
    kinds = {type(event) for event in events}
    fighting = kinds & {Fired, Struck, FiredAtMissile}
    return _LEAVING if kinds & {Jumped, Destroyed} else _FIGHTING if fighting else _QUIET


def advance_animation(
    shown: ShownImpulse, seconds: float, info: ScenarioInfo, sound: SoundPlayer
) -> ShownImpulse:
    progress = min(1, shown.progress + seconds / seconds_to_show(shown.events))
    sound.play(*sounds_of(shown.events, info.scenario.weapons, shown.progress, progress))
    return shown._replace(progress=progress)


def play_button(gui: Gui, box: GuiBox, running: bool, toggle: Action | None, stop: str = "Stop") -> None:
    button(gui, box, stop if running else "Play", toggle, primary=not running, hotkey="play")


def back_button(gui: Gui, box: GuiBox, back: Action | None, tip: str) -> None:
    button(gui, box, "←", back, tip=tip, hotkey="back-step", name="Back", repeats=True)


def replay_buttons(
    gui: Gui, row: GuiBox, unit: str, running: bool, back: Action | None, toggle: Action, on: Action | None
) -> None:
    """Back, play and on, cut off the left of `row`. `unit` is what one press moves by."""
    back_button(gui, row.left(40, 4), back, f"One {unit} back")
    play_button(gui, row.left(84, 4), running, toggle, "Pause")
    button(gui, row.left(40, 14), "→", on, tip=f"One {unit} on", hotkey="step", name="Step", repeats=True)
