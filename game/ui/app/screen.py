"""What the window shows, one at a time; and the two screens that any other may need."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import pygame

from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import Scroll, button, card
from game.ui.drawing.theme import DANGER, LINE, MUTED, SPACE, TEXT, Colour

if TYPE_CHECKING:
    from game.ui.app.window import Window


class Screen:
    modal = False
    """Whether it floats over a dimmed picture of the screen beneath."""
    ignores_presses_for = 0.25
    """Seconds for which it ignores presses as it opens, so that a double click cannot carry over."""
    presses_restart_wait = False
    """Whether each ignored press starts that time again."""
    typing: Callable[[pygame.Event], object] | None = None
    """If set, it gets every key and all typed text, and no hotkey works."""

    def __init__(self, window: "Window") -> None:
        self.window = window

    def update(self, seconds: float) -> None:
        """Called before each frame is drawn, while this is the top screen."""

    def draw(self, gui: Gui) -> None:
        raise NotImplementedError

    def key(self, name: str) -> bool:
        """The first chance at a key. True keeps it from the hotkeys."""
        return False


class DialogAnswer(NamedTuple):
    label: str
    action: Action | None = None
    """Done once the dialog has closed."""


class Dialog(Screen):
    """The first answer is the usual one. `way_back` says which one backing out gives."""

    modal = True

    def __init__(
        self,
        window: "Window",
        title: str,
        lines: Sequence[str],
        answers: Sequence[DialogAnswer] = (DialogAnswer("Close"),),
        edge: Colour = LINE,
        way_back: int = -1,
    ) -> None:
        super().__init__(window)
        self.title, self.lines, self.answers, self._edge = title, lines, answers, edge
        self._scroll, self._way_back = Scroll(), answers[way_back]

    def draw(self, gui: Gui) -> None:
        text = sum(gui.height_of(line, 560, 14) + 8 for line in self.lines)
        box = card(gui, gui.whole.centred(620, min(text + 144, 600)), self._edge, 24)
        gui.text(box.top(28, 14), self.title, TEXT, 20, True)
        row = box.bottom(36, 16)
        with self._scroll.over(gui, box) as content:
            for line in self.lines:
                gui.paragraph(content, line, size=14, gap=8)
        gui.hotkeys["back"] = partial(self._answer, self._way_back)
        for answer in self.answers:
            cell, usual = row.right(gui.width_of(answer.label, 13, True) + 44, 8), answer is self.answers[0]
            button(
                gui,
                cell,
                answer.label,
                partial(self._answer, answer),
                primary=usual,
                hotkey="confirm" * usual,
            )

    def _answer(self, answer: DialogAnswer) -> None:
        self.window.close()
        if answer.action:
            answer.action()


class UnsavedDialog(Dialog):
    """A game could not be saved as the player was leaving it."""

    def __init__(self, window: "Window", problems: Sequence[str], try_again: Action, leave: Action) -> None:
        lines = [*problems, "The game is still open. If you leave, all since its last save is lost."]
        answers = [
            DialogAnswer("Try again", try_again),
            DialogAnswer("Back to the game"),
            DialogAnswer("Leave without saving", leave),
        ]
        super().__init__(window, "This game is not saved", lines, answers, DANGER, way_back=1)


class BusyScreen(Screen):
    """Says what is going on, and then does something slow."""

    def __init__(self, window: "Window", text: str, work: Action) -> None:
        super().__init__(window)
        self._text, self._work, self._shown = text, work, False

    def update(self, seconds: float) -> None:
        if self._shown:
            self.window.close()
            self._work()

    def draw(self, gui: Gui) -> None:
        gui.fill(gui.whole, SPACE)
        gui.text(gui.whole, self._text, MUTED, 18, align="centre")
        self._shown = True
