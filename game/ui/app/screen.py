"""What the window shows, one at a time; and the two screens that the window opens itself."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeAlias

import pygame

from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import Scroll, button, dialog_card
from game.ui.drawing.colours import MUTED, SPACE, Colour


class Screen:
    modal = False
    """Whether it floats over a dimmed picture of the screen beneath."""
    ignores_presses_for = 0.25
    """Seconds for which it ignores presses as it opens, so that a double click cannot carry over."""
    presses_restart_wait = False
    """Whether each ignored press starts that time again."""
    typing: Callable[[pygame.Event], object] | None = None
    """If set, it gets every key and all typed text, and no hotkey works."""

    def update(self, seconds: float) -> None:
        """Called before each frame is drawn, while this is the top screen."""

    def draw(self, gui: Gui) -> None:
        raise NotImplementedError

    def key(self, name: str) -> bool:
        """The first chance at a key. True keeps it from the hotkeys."""
        return False


Answers: TypeAlias = Mapping[str, Action | None]
"""A dialog's buttons, the usual one first, each with what it does once the dialog has closed."""


class Dialog(Screen):
    modal = True

    def __init__(
        self, close: Action, title: str, lines: Sequence[str], answers: Answers, edge: Colour, way_back: int
    ) -> None:
        self._close, self.title, self.lines, self._answers, self._edge = close, title, lines, answers, edge
        self._scroll, self._way_back = Scroll(), list(answers)[way_back]

    def draw(self, gui: Gui) -> None:
        text = sum(gui.height_of(line, 560, 14) + 8 for line in self.lines)
        box = dialog_card(gui, self.title, (620, min(text + 144, 600)), 14, self._edge)
        row = box.bottom(36, 16)
        with self._scroll.over(gui, box) as content:
            for line in self.lines:
                gui.paragraph(content, line, size=14, gap=8)
        gui.hotkeys["back"] = partial(self._answer, self._way_back)
        for place, label in enumerate(self._answers):
            cell, usual = row.right(gui.width_of(label, 13, True) + 44, 8), place == 0
            button(gui, cell, label, partial(self._answer, label), primary=usual, hotkey="confirm" * usual)

    def _answer(self, label: str) -> None:
        self._close()
        if action := self._answers[label]:
            action()


class BusyScreen(Screen):
    """Says what is going on, and then does something slow."""

    def __init__(self, close: Action, text: str, work: Action) -> None:
        self._close, self._text, self._work, self._shown = close, text, work, False

    def update(self, seconds: float) -> None:
        if self._shown:
            self._close()
            self._work()

    def draw(self, gui: Gui) -> None:
        gui.fill(gui.whole, SPACE)
        gui.text(gui.whole, self._text, MUTED, 18, align="centre")
        self._shown = True
