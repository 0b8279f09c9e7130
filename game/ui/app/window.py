"""The window: its stack of screens, its loop, and where each input goes."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import Surface, Vector2

from game.core.problems import BadInput, printable
from game.records.folders import SaveWriter
from game.ui.app.autosave import Autosaver, OpenGame
from game.ui.app.display import close_display, display, pixels_per_point, set_fullscreen
from game.ui.app.screen import Answers, BusyScreen, Dialog, Screen
from game.ui.app.settings import UserSettings, load_settings, save_settings
from game.ui.app.sound import Sound, SoundPlayer
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui, Hotspot
from game.ui.controls.hotkeys import key_of
from game.ui.drawing.colours import ACCENT, DANGER, LINE, RAISED, Colour
from game.ui.drawing.text.installed import installed
from game.ui.drawing.theme import Theme, largest_scale, scale_for

FRAMES_A_SECOND = 60
_DRAG_FROM = 5
_TIP_AFTER = 0.45
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.09
_NOTICE_LASTS = 5
_FONT_SEARCH_A_FRAME = 0.003
_PRESSES = (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN)
_UNSAVED = "This game is not saved"
_CLOSE = {"Close": None}
_TYPING = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.TEXTEDITING)


class Window:
    """Call `open_display` first. `BadInput` from any control or update becomes a dialog."""

    def __init__(self) -> None:
        self.screens: list[Screen] = []
        self.on_file: Callable[[Path], object] | None = None
        """Called with a file that is dropped on the window."""
        self.autosaver: Autosaver | None = None
        """Set while a game is open."""
        self.held: set[str] = set()
        """The hotkeys that are down."""
        self.waiting: deque[pygame.Event] = deque()
        """Inputs that are put off until a later frame."""
        self._stale = False
        """Whether anything has been done since the controls were drawn."""
        self._pressed: Hotspot | None = None
        self._pressed_at, self._dragging = Vector2(), False
        self._repeat_at = self._ignore_until = self._still_since = 0.0
        self._notice = ("", 0.0)
        self._backdrop: Surface | None = None
        self.gui = Gui(display().get_surface(), Theme(waits_for_fonts=False))
        self.settings = UserSettings()
        try:
            self.settings = load_settings()
        except BadInput as error:
            self.say(f"Using the standard settings. {error.problems[0]}")
        self.sound = SoundPlayer()
        self._apply(UserSettings())

    @property
    def ignoring_presses(self) -> bool:
        return self.gui.now < self._ignore_until

    def open(self, screen: Screen) -> None:
        """Puts a screen on top of the present one."""
        self.screens.append(screen)
        self._changed()

    def close(self) -> None:
        self.screens.pop()
        self._changed()

    def show(self, screen: Screen) -> None:
        """Replaces every screen but the first, which `go_home` returns to."""
        self.screens[1:] = [screen]
        self._changed()

    def ask(
        self,
        title: str,
        lines: Sequence[str],
        answers: Answers = _CLOSE,
        edge: Colour = LINE,
        way_back: int = -1,
    ) -> None:
        """Opens a dialog. `way_back` is the place of the answer that backing out gives."""
        self.open(Dialog(self.close, title, lines, answers, edge, way_back))

    def work(self, text: str, work: Action, *, replacing: bool = False) -> None:
        """Shows the text for a frame, on top of the screens or `replacing` them, and then does slow work."""
        (self.show if replacing else self.open)(BusyScreen(self.close, text, work))

    def keep_saved(self, game: OpenGame, writer: SaveWriter | None) -> Autosaver:
        """Makes it the open game. With no `writer`, it is a new one."""
        self.autosaver = Autosaver(game, writer or SaveWriter(), self.say)
        return self.autosaver

    def go_home(self, then: Action | None = None) -> None:
        def go() -> None:
            del self.screens[1:]
            self._changed()
            if then:
                then()

        self.leave_game(go)

    def quit(self) -> None:
        self.leave_game(self.screens.clear)

    def leave_game(self, then: Action) -> None:
        """Every way out of a game comes through here. If it cannot be saved, the player decides."""

        def leave() -> None:
            self.autosaver = None
            then()

        if self.screens and isinstance(top := self.screens[-1], Dialog) and top.title == _UNSAVED:
            self.close()
        try:
            if self.autosaver:
                self.autosaver.finish()
        except BadInput as error:
            lines = [
                *error.problems,
                "The game is still open. If you leave, all since its last save is lost.",
            ]
            again = partial(self.leave_game, then)
            answers = {"Try again": again, "Back to the game": None, "Leave without saving": leave}
            self.ask(_UNSAVED, lines, answers, DANGER, way_back=1)
        else:
            leave()

    def say(self, text: str) -> None:
        """Shows a notice for a few seconds. With no text, clears it."""
        self._notice = text, self.gui.now + _NOTICE_LASTS

    def change_settings(self, settings: UserSettings) -> None:
        before, self.settings = self.settings, settings
        if settings != before:
            self._apply(before)
            save_settings(settings)

    def run(self) -> None:
        clock = pygame.Clock()
        while self.screens:
            self.frame(min(clock.tick(FRAMES_A_SECOND) / 1000, 0.1), pygame.event.get())
            display().flip()
        close_display()

    def frame(self, seconds: float, events: Iterable[pygame.Event] = ()) -> None:
        self.gui.now += seconds
        self.waiting += events
        # What a click does may move the controls, so the next input waits until they are drawn again.
        while self.waiting and self.screens and not (self._stale and self.waiting[0].type in _PRESSES):
            if self._take(self.waiting.popleft()):
                break
        if not self._stale:
            self._repeat()
        if self.screens:
            self._do(lambda: self.screens[-1].update(seconds))
        if self.autosaver:
            self.autosaver.update(self.gui.now)
        if self.screens:
            self._draw()

    def _apply(self, before: UserSettings) -> None:
        self.sound.volume = self.settings.volume / 10
        self.gui.keys = self.settings.bindings
        if self.settings.fullscreen != before.fullscreen:
            set_fullscreen(self.settings.fullscreen)

    def _changed(self) -> None:
        self.gui.hotspots, self.gui.hotkeys, self._pressed, self._backdrop = [], {}, None, None
        if self.screens:
            self._ignore_until = self.gui.now + self.screens[-1].ignores_presses_for

    def _do(self, action: Action | None) -> bool:
        self._stale |= action is not None
        try:
            if action:
                action()
        except BadInput as error:
            self.ask("That did not work", error.summary, edge=DANGER)
        return action is not None

    def _take(self, event: pygame.Event) -> bool:
        """Returns whether it set off an action."""
        gui = self.gui
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pixel = Vector2(event.pos) * pixels_per_point()
            moved, gui.mouse = pixel - gui.mouse, pixel
            # After a click, a tooltip waits for the mouse to move again.
            self._still_since = gui.now if event.type == pygame.MOUSEMOTION else math.inf
        if event.type in _PRESSES and self.ignoring_presses:
            if self.screens[-1].presses_restart_wait:
                self._ignore_until = gui.now + self.screens[-1].ignores_presses_for
            return False
        if event.type in _TYPING and (reader := self.screens[-1].typing):
            self._do(partial(reader, event))
            if event.type != pygame.KEYUP:  # A hotkey may have been held since before the typing began.
                return False
        match event.type:
            case pygame.QUIT:
                self.quit()
            case pygame.MOUSEMOTION if (spot := self._pressed) and (drag := spot.drag):
                if not self._dragging and gui.mouse.distance_to(self._pressed_at) > gui.theme.px(_DRAG_FROM):
                    self._dragging, moved = True, gui.mouse - self._pressed_at
                self._do((lambda: drag(moved)) if self._dragging else None)
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._press()
            case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                return self._release(event.button)
            case pygame.MOUSEWHEEL:
                # A list scrolls under its own buttons, but nothing does under a panel.
                under = (spot for spot in reversed(gui.hotspots) if spot.rect.collidepoint(gui.mouse))
                if (spot := next((one for one in under if one.wheel or not one.name), None)) and spot.wheel:
                    spot.wheel(getattr(event, "precise_y", event.y))
            case pygame.KEYDOWN:
                return self._key(key_of(event))
            case pygame.KEYUP:
                self.held -= {hotkey for hotkey, key in gui.keys.items() if key == key_of(event)}
            case pygame.DROPFILE if opener := self.on_file:
                return self._do(partial(self._drop, opener, Path(event.file)))
        return False

    def _drop(self, opener: Callable[[Path], object], path: Path) -> None:
        go = partial(self.go_home, partial(opener, path))
        if not self.autosaver:
            go()
            return
        line = f"This game will be saved and closed, to open {printable(path.name)}."
        self.ask("Leave the game?", [line], {"Leave": go, "Stay": None})

    def _press(self) -> None:
        gui = self.gui
        self._pressed, self._pressed_at = gui.hotspot_at(gui.mouse), gui.mouse
        self._dragging, self._repeat_at = False, gui.now + _REPEAT_AFTER
        if (spot := self._pressed) and (drag := spot.drag) and not spot.click:
            self._dragging = True
            self._do(lambda: drag(Vector2()))

    def _release(self, button: int) -> bool:
        pressed, self._pressed, spot = self._pressed, None, self.gui.hotspot_at(self.gui.mouse)
        if pressed and self._dragging:
            return self._do(pressed.drop)
        if not (pressed and spot and spot.name == pressed.name):
            return False
        action = {pygame.BUTTON_LEFT: spot.click, pygame.BUTTON_RIGHT: spot.right_click}.get(button)
        if action:
            self.sound.play(Sound.CLICK)
        return self._do(action)

    def _repeat(self) -> None:
        pressed, spot = self._pressed, self.gui.hotspot_at(self.gui.mouse)
        if (
            pressed
            and spot
            and spot.repeats
            and spot.name == pressed.name
            and self.gui.now >= self._repeat_at
        ):
            self._dragging, self._repeat_at = True, self.gui.now + _REPEAT_EVERY
            self._do(spot.click)

    def _key(self, key: str) -> bool:
        taken: list[bool] = []
        self._do(lambda: taken.append(self.screens[-1].key(key)))
        if taken != [False]:
            return True
        hotkey = next((hotkey for hotkey, its in self.gui.keys.items() if its == key), "")
        self.held.add(hotkey)
        if hotkey == "fullscreen":
            flipped = self.settings.model_copy(update={"fullscreen": not self.settings.fullscreen})
            return self._do(lambda: self.change_settings(flipped))
        return self._do(self.gui.hotkeys.get(hotkey))

    def _draw(self) -> None:
        gui, top = self.gui, self.screens[-1]
        gui.surface = surface = display().get_surface()
        points = display().size
        scale = min(self.settings.scale or scale_for(points), largest_scale(points)) * pixels_per_point()
        if scale != gui.theme.scale:
            gui.theme, self._backdrop = Theme(scale, waits_for_fonts=False), None
        if top.modal:
            if self._backdrop is None or self._backdrop.size != surface.size:
                next(screen for screen in reversed(self.screens) if not screen.modal).draw(gui)
                surface.fill((90, 90, 100), special_flags=pygame.BLEND_RGB_MULT)
                self._backdrop = surface.copy()
            surface.blit(self._backdrop)
        installed().search_for(_FONT_SEARCH_A_FRAME)
        gui.begin()
        self._stale = False
        top.draw(gui)
        text, until = self._notice
        if text and gui.now < until:
            self._bubble(text, gui.whole.width / 2, 56, 520, notice=True)
        if not self._pressed and gui.now - self._still_since > _TIP_AFTER and (tip := self._tip()):
            self._bubble(tip, gui.mouse.x / scale, gui.mouse.y / scale + 24, 320, notice=False)

    def _tip(self) -> str:
        gui = self.gui
        spot = gui.hotspot_at(gui.mouse)
        tips = (text for rect, text in reversed(gui.tips) if rect.collidepoint(gui.mouse))
        return spot.tip if spot and spot.tip else next(tips, "")

    def _bubble(self, text: str, middle: float, top: float, widest: float, *, notice: bool) -> None:
        gui, whole = self.gui, self.gui.whole
        width = min(gui.width_of(text) + 2, widest)
        box = GuiBox(0, top, width + 20, gui.height_of(text, width) + 14)
        box.x = max(4, min(middle - box.width / 2, whole.width - box.width - 4))
        if box.y + box.height > whole.height:
            box.y -= box.height + 36
        gui.plate(box, RAISED, ACCENT if notice else LINE)
        gui.paragraph(box.inset(10, 7), text)
