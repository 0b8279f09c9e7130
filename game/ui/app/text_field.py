"""A line of text that the player types, in any script, and the dialog that asks for one."""

from collections.abc import Callable
from itertools import accumulate

import pygame

from game.core.letters import letters
from game.records.folders import one_line
from game.ui.app.display import pixels_per_point
from game.ui.app.screen import Screen
from game.ui.app.window import Window
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import button, dialog_card
from game.ui.drawing.colours import ACCENT, LINE, MUTED, SPACE, TEXT

_SIZE = 16
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.04


class TextField:
    def __init__(self, text: str, longest: int) -> None:
        """The text starts out selected, so that typing replaces it."""
        self.text, self._longest = text, longest
        self._anchor, self._caret = 0, len(text)
        """The selection lies between these."""
        self._composing = ""
        """What an input method has put together so far."""
        self._held: pygame.Event | None = None
        self._repeat_in = 0.0
        pygame.key.start_text_input()

    @property
    def composing(self) -> bool:
        return bool(self._composing)

    def take(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self._composing = ""
            self._insert(event.text)
        elif event.type == pygame.TEXTEDITING:
            self._composing = one_line(event.text)
        elif event.type == pygame.KEYUP:
            self._held = None
        elif not self._composing:
            self._held, self._repeat_in = event, _REPEAT_AFTER
            self._key(event)

    def update(self, seconds: float) -> None:
        self._repeat_in -= seconds
        if self._held and self._repeat_in <= 0:
            self._repeat_in = _REPEAT_EVERY
            self._key(self._held)

    def _key(self, event: pygame.Event) -> None:
        mod, caret = getattr(event, "mod", 0), self._caret
        before = max((place for place in self._places() if place < caret), default=0)
        after = min((place for place in self._places() if place > caret), default=caret)
        # Windows reports AltGr, which types letters, as Ctrl and Alt.
        command = mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not mod & pygame.KMOD_ALT
        goals = {
            pygame.K_LEFT: before,
            pygame.K_RIGHT: after,
            pygame.K_HOME: 0,
            pygame.K_END: len(self.text),
        }
        if event.key in goals:
            self._move(goals[event.key], selecting=bool(mod & pygame.KMOD_SHIFT))
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if caret == self._anchor:
                self._move(after if event.key == pygame.K_DELETE else before, selecting=True)
            self._insert("")
        elif command and event.key == pygame.K_a:
            self._anchor, self._caret = 0, len(self.text)
        elif command and event.key == pygame.K_v:
            self._insert(pygame.scrap.get_text())

    def _places(self) -> list[int]:
        """Where the caret may stand, which is never between a letter and its marks."""
        return list(accumulate(map(len, letters(self.text)), initial=0))

    def _move(self, place: int, *, selecting: bool = False) -> None:
        self._caret = place
        self._anchor = self._anchor if selecting else self._caret

    def _insert(self, text: str) -> None:
        start, end = sorted((self._anchor, self._caret))
        text = one_line(text)[: self._longest - len(self.text) + end - start]
        self.text = self.text[:start] + text + self.text[end:]
        self._move(start + len(text))

    def draw(self, gui: Gui, box: GuiBox) -> None:
        gui.plate(box, SPACE, ACCENT)
        inner, caret = box.inset(10, 7), self._caret
        shown, typed_to = (
            self.text[:caret] + self._composing + self.text[caret:],
            caret + len(self._composing),
        )

        def width_to(place: int) -> float:
            return gui.width_of(shown[:place], _SIZE) if place else 0

        left = inner.x - max(width_to(typed_to) + 2 - inner.width, 0)

        def between(start: int, end: int) -> GuiBox:
            return GuiBox(left + width_to(start), inner.y, width_to(end) - width_to(start), inner.height)

        def click() -> None:
            along = gui.mouse.x / gui.theme.scale - left
            self._move(min(self._places(), key=lambda place: abs(width_to(place) - along)))

        gui.clickable("text field", box, click)
        points = [round(pixels / pixels_per_point()) for pixels in gui.rect(box)]
        pygame.key.set_text_input_rect(pygame.Rect(points))
        with gui.within(inner):
            gui.fill(between(*sorted((self._anchor, caret))), LINE)
            gui.fill(between(caret, typed_to).bottom(1), ACCENT)
            gui.text(GuiBox(left, inner.y, width_to(len(shown)) + 2, inner.height), shown, TEXT, _SIZE)
            if gui.now % 1 < 0.6:
                gui.fill(between(typed_to, typed_to).left(1.5), ACCENT)


class TextDialog(Screen):
    """Asks for a line of text."""

    modal = True
    ignores_presses_for = 0

    def __init__(
        self, window: Window, title: str, hint: str, field: TextField, give: Callable[[str], object]
    ) -> None:
        self.window = window
        self._title, self._hint, self.field, self._give = title, hint, field, give
        self.typing = self._type

    def _type(self, event: pygame.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN and not self.field.composing else None
        if key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._accept()
        elif key == pygame.K_ESCAPE:
            self.window.close()
        else:
            self.field.take(event)

    def update(self, seconds: float) -> None:
        self.field.update(seconds)

    def draw(self, gui: Gui) -> None:
        box = dialog_card(gui, self._title, (560, 224), 14)
        self.field.draw(gui, box.top(40, 8))
        gui.text(box.top(20), self._hint, MUTED, 12)
        row = box.bottom(36)
        button(gui, row.right(110, 8), "Done", self._accept, primary=True)
        button(gui, row.right(110), "Cancel", self.window.close)

    def _accept(self) -> None:
        self._give(self.field.text)
        self.window.close()
