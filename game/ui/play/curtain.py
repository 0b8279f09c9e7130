"""Hides one player's secrets from the next. It is drawn from the next player's name and nothing else."""

from game.ui.app.screen import Screen
from game.ui.app.window import Window
from game.ui.board.emblems import draw_emblem
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import button
from game.ui.drawing.colours import MUTED, TEXT
from game.ui.panels.pages import draw_stars
from game.ui.panels.scenario_info import ScenarioInfo


class CurtainScreen(Screen):
    ignores_presses_for = 0.7
    presses_restart_wait = True

    def __init__(self, window: Window, info: ScenarioInfo, side: str | None, lift: Action) -> None:
        """Clears any notice and sound. With no side, it leads to the screen that everyone watches."""
        self.window = window
        window.say("")
        window.sound.stop_all()
        self.side, self._lift = side, lift
        self._title = info.title_of(side) if side else info.scenario.title
        self._style = info.styles[side] if side else None

    def draw(self, gui: Gui) -> None:
        draw_stars(gui, 0)
        box = gui.whole.centred(900, 330)
        mark = box.top(96, 18)
        if self._style:
            draw_emblem(gui, mark, self._style, 96)
        gui.text(box.top(56, 4), self._title, self._style.ink if self._style else TEXT, 44, True, "centre")
        line = "Your orders are next. Everyone else, look away." if self.side else "Everyone may watch."
        gui.text(box.top(28, 40), line, MUTED, 17, align="centre")
        lift = None if self.window.ignoring_presses else self._lift
        button(gui, box.top(48).centred(240, 48), "I am ready", lift, primary=True, size=16)
        gui.hotkeys["confirm"] = self._lift
