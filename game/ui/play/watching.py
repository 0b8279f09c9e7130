"""Everyone watches the impulses together. This screen shows only what all the players know."""

from functools import partial

from game.hotseat.breaks import EACH_MOVE
from game.hotseat.common_knowledge import ShownImpulse
from game.hotseat.game import HotseatGame
from game.lab.background_worker import shared_worker
from game.odds.background_admiral import BackgroundAdmiral
from game.ui.app.garbage_collection import freeze_live_objects
from game.ui.app.screen import Screen
from game.ui.app.sound import Sound
from game.ui.app.window import Window
from game.ui.board.ground.layout import Hex
from game.ui.board.overlays.shapes import Overlays
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import Scroll, button, card, choices, panel, tabs
from game.ui.drawing.colours import ACCENT, MUTED, TEXT
from game.ui.panels.banner import draw_banner
from game.ui.panels.board_pane import BoardMouse
from game.ui.panels.playback import SPEEDS, advance_animation, play_button
from game.ui.panels.sheet import draw_name, draw_sheet
from game.ui.panels.viewer_state import ViewerState

_SPEEDS = {speed: label for speed, label in SPEEDS.items() if speed <= 4}
_PAUSE_AT_TURN_END = 0.8
"""Seconds for which the end of a turn stays on the screen."""


class WatchingScreen(Screen):
    def __init__(
        self,
        window: Window,
        game: HotseatGame,
        viewer: ViewerState,
        go_on: Action,
        menu: Action,
        autosave: Action,
    ) -> None:
        """`go_on` is called once play waits for someone's orders, or is over."""
        self.window, self._game, self.viewer = window, game, viewer
        self._go_on, self._menu, self._autosave = go_on, menu, autosave
        self.running, self.speed = False, 1.0
        self._admirals = BackgroundAdmiral(self._game.battle, shared_worker())
        self.thinking = False
        """Whether the next impulse is due, and waits for an admiral to choose its plan."""
        self._shown = ShownImpulse(self._game.picture, self._game.picture)
        self._pause_left = 0.0
        self._tab, self._scroll = "Log", Scroll()
        self._news: list[str] = []
        self._events_shown = len(self._game.events)
        """How many events the log may list. Those of an impulse wait until it has been shown."""

    @property
    def playing(self) -> bool:
        """Whether it will go on with no input."""
        moving = self.running or self.thinking or self._shown.progress < 1
        return moving or bool(self._game.waiting) or self._game.battle.over

    def resume(self, *, running: bool) -> None:
        self.running, self.thinking = running, False
        self._news = [] if running else ["The orders are in. Everyone may watch now."]

    def update(self, seconds: float) -> None:
        game, shown = self._game, self._shown
        self.viewer.pane.update(seconds, self.window.held)
        if shown.progress < 1:
            self._shown = advance_animation(shown, seconds * self.speed, self.viewer.info, self.window.sound)
            if self._shown.progress == 1:
                self._impulse_shown()
        elif game.waiting or game.battle.over:
            self._pause_left -= seconds * self.speed
            if self._pause_left <= 0:
                self._go_on()
        due = self.running or self.thinking
        if due and self._shown.progress == 1 and not (game.waiting or game.battle.over):
            self._step()

    def _step(self) -> None:
        self._news, self.thinking = [], not self._admirals.ready()
        if self.thinking:
            return
        with self._admirals.plans_applied():
            self._shown, self._pause_left = self._game.step(), _PAUSE_AT_TURN_END

    def _impulse_shown(self) -> None:
        game = self._game
        self._events_shown = len(game.events)
        freeze_live_objects()
        if game.battle.impulse == 1 or game.battle.over:
            self._autosave()
        for stop in game.stops:
            self.running, self._pause_left = False, 0
            if len(game.people) == 1 or stop.kind == EACH_MOVE:
                game.ask_to_plan(stop.side)
        if reasons := [stop.text for stop in game.stops if stop.kind != EACH_MOVE]:
            self._news = list(dict.fromkeys(reasons))
            self.window.sound.play(Sound.ALERT)

    def _play(self, running: bool) -> None:
        self.running, self.thinking, self._news = running, False, []

    def _one_impulse(self) -> None:
        self.running = False
        if self._shown.progress == 1:
            self._step()

    def _ask_to_plan(self, side: str) -> None:
        self.running, self._pause_left = False, 0
        self._game.ask_to_plan(side)

    def _inspect(self, unit: str | None, _: Hex | None) -> None:
        self.viewer.inspected, self._tab = unit, "Ship" if unit else "Log"

    def draw(self, gui: Gui) -> None:
        box, info, picture, viewer = gui.whole, self.viewer.info, self._shown.after, self.viewer
        turn, played = picture.turn, picture.impulse
        if self._game.battle.impulse == 1 and not (self._game.waiting or self._game.battle.over):
            turn, played = (turn, played) if self._shown.progress < 1 else (self._game.battle.turn, 0)
        note = "Showing only what every player knows" if self._game.has_secrets else ""
        note = "The admiral is thinking…" if self.thinking else note
        draw_banner(gui, box, info, None, (turn, played), note, self._menu)
        self._controls(gui, panel(gui, box.bottom(52)).inset(12, 9))
        side = panel(gui, box.right(300))
        tabs(gui, side.top(36, 8), ("Log", "Ship"), self._tab, partial(setattr, self, "_tab"))
        side = side.inset(12, 4)
        if self._tab == "Log":
            viewer.log.draw(gui, side, self._game.events[: self._events_shown])
        elif viewer.inspected:
            with self._scroll.over(gui, side) as content:
                draw_name(gui, content, info, picture, viewer.inspected)
                draw_sheet(gui, content, info, picture, viewer.inspected)
        else:
            gui.paragraph(side, "Click a unit to see its sheet.", MUTED)
        overlays = Overlays(selected=[viewer.inspected] if viewer.inspected and self._tab == "Ship" else [])
        viewer.pane.draw(gui, box, self._shown, BoardMouse(self._inspect), overlays, viewer.inspected)
        if self._news and not self._game.waiting:
            self._notice(gui, box.inset(12))

    def _controls(self, gui: Gui, row: GuiBox) -> None:
        game = self._game
        free = not (game.waiting or game.battle.over)
        play = partial(self._play, not self.running)
        play_button(gui, row.left(110, 6), self.running, play if free else None)
        if free and not self.running:
            gui.hotkeys["confirm"] = play
        button(gui, row.left(110, 18), "One impulse", self._one_impulse if free else None, hotkey="step")
        choices(gui, row.left(180, 18), _SPEEDS, self.speed, partial(setattr, self, "speed"))
        sides = game.people_with_units()
        width = min(230, row.width / max(len(sides), 1) - 6)
        for side in reversed(sides):
            label, call = f"Orders: {self.viewer.info.title_of(side)}", partial(self._ask_to_plan, side)
            tip = "Stop here, and change this side's orders"
            button(gui, row.right(width, 6), label, call if free else None, tip=tip, name=f"Orders {side}")

    def _notice(self, gui: Gui, box: GuiBox) -> None:
        text = "\n".join(self._news)
        place = box.top(max(gui.height_of(text, 400, 14), 34) + 24)
        inside = card(gui, place.centred(550, place.height), ACCENT, 12)
        button(
            gui, inside.right(110, 16).centred(110, 34), "Play on", partial(self._play, True), primary=True
        )
        gui.paragraph(inside.centred(400, gui.height_of(text, 400, 14)), text, TEXT, 14)
