"""Shows an impulse over time, with its sounds; and the buttons that play and step."""

from collections.abc import Iterable, Sequence
from functools import partial

from game.battle.declaring.events import Event
from game.battle.mechanics.combat.damage import Struck
from game.battle.mechanics.combat.guns import Fired, FiredAtMissile
from game.battle.mechanics.combat.leaving import Destroyed
from game.battle.mechanics.escape.jumping import Jumped
from game.hotseat.common_knowledge import ShownImpulse
from game.ui.app.screen import Screen
from game.ui.app.sound import sounds_of
from game.ui.app.window import Window
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import button, choices, panel, tabs
from game.ui.panels.viewer_state import ViewerState

_SPEEDS = {0.5: "½×", 1.0: "1×", 2.0: "2×", 4.0: "4×", 8.0: "8×"}
_QUIET, _FIGHTING, _LEAVING = 0.13, 0.42, 1.5
"""Seconds that an impulse takes to show."""


def seconds_to_show(events: Iterable[Event]) -> float:
    kinds = {type(event) for event in events}
    fighting = kinds & {Fired, Struck, FiredAtMissile}
    return _LEAVING if kinds & {Jumped, Destroyed} else _FIGHTING if fighting else _QUIET


class AnimatedScreen(Screen):
    """Shows a battle's impulses on the board, one after another."""

    shown: ShownImpulse

    def __init__(self, window: Window, viewer: ViewerState) -> None:
        self.window, self.viewer, self.info = window, viewer, viewer.info
        self.running, self.speed, self.tab = False, 1.0, "Log"

    def animate(self, seconds: float) -> None:
        self.viewer.pane.update(seconds, self.window.held)
        if (shown := self.shown).progress < 1:
            progress = min(1, shown.progress + seconds * self.speed / seconds_to_show(shown.events))
            self.window.sound.play(
                *sounds_of(shown.events, self.info.scenario.weapons, shown.progress, progress)
            )
            self.shown = shown._replace(progress=progress)

    def draw_speeds(self, gui: Gui, box: GuiBox, fastest: float = 8) -> None:
        speeds = {speed: label for speed, label in _SPEEDS.items() if speed <= fastest}
        choices(gui, box, speeds, self.speed, partial(setattr, self, "speed"))

    def draw_side_panel(self, gui: Gui, box: GuiBox, labels: Sequence[str]) -> GuiBox:
        """Returns the room under its tabs."""
        tabs(gui, panel(gui, box).top(36, 8), labels, self.tab, partial(setattr, self, "tab"))
        return box.inset(12, 4)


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
