"""Everyone watches the impulses together. This screen shows only what all the players know."""

from functools import partial

from game.hotseat.breaks import EACH_MOVE
from game.hotseat.common_knowledge import ShownImpulse
from game.hotseat.game import HotseatGame
from game.lab.background_worker import shared_worker
from game.odds.background_admiral import BackgroundAdmiral
from game.ui.app.garbage_collection import freeze_live_objects
from game.ui.app.sound import Sound
from game.ui.app.window import Window
from game.ui.board.ground.layout import Hex
from game.ui.board.overlays.shapes import Overlays
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import Scroll, button, card, panel
from game.ui.drawing.colours import ACCENT, MUTED, TEXT
from game.ui.panels.banner import draw_banner
from game.ui.panels.board_pane import BoardMouse
from game.ui.panels.playback import AnimatedScreen, play_button
from game.ui.panels.sheet import draw_name, draw_sheet
from game.ui.panels.viewer_state import ViewerState

_PAUSE_AT_TURN_END = 0.8
"""Seconds for which the end of a turn stays on the screen."""


class WatchingScreen(AnimatedScreen):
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
        super().__init__(window, viewer)
        self.game, self._go_on, self._menu, self._autosave = game, go_on, menu, autosave
        self._admirals = BackgroundAdmiral(self.game.battle, shared_worker())
        self.thinking = False
        """Whether the next impulse is due, and waits for an admiral to choose its plan."""
        self.shown = ShownImpulse(self.game.picture, self.game.picture)
        self._pause_left = 0.0
        self._scroll = Scroll()
        self._news: list[str] = []
        self._events_shown = len(self.game.events)
        """How many events the log may list. Those of an impulse wait until it has been shown."""

    def resume(self, *, running: bool) -> None:
        self.running, self.thinking = running, False
        self._news = [] if running else ["The orders are in. Everyone may watch now."]

    def update(self, seconds: float) -> None:
        game, animating = self.game, self.shown.progress < 1
        self.animate(seconds)
        if animating:
            if self.shown.progress == 1:
                self._impulse_shown()
        elif game.waiting or game.battle.over:
            self._pause_left -= seconds * self.speed
            if self._pause_left <= 0:
                self._go_on()
        due = self.running or self.thinking
        if due and self.shown.progress == 1 and not (game.waiting or game.battle.over):
            self._step()

    def _step(self) -> None:
        self._news, self.thinking = [], not self._admirals.ready()
        if self.thinking:
            return
        with self._admirals.plans_applied():
            self.shown, self._pause_left = self.game.step(), _PAUSE_AT_TURN_END

    def _impulse_shown(self) -> None:
        game = self.game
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
        if self.shown.progress == 1:
            self._step()

    def _ask_to_plan(self, side: str) -> None:
        self.running, self._pause_left = False, 0
        self.game.ask_to_plan(side)

    def _inspect(self, unit: str | None, _: Hex | None) -> None:
        self.viewer.inspected, self.tab = unit, "Ship" if unit else "Log"

    def draw(self, gui: Gui) -> None:
        box, info, picture, viewer = gui.whole, self.info, self.shown.after, self.viewer
        turn, played = picture.turn, picture.impulse
        if self.game.battle.impulse == 1 and not (self.game.waiting or self.game.battle.over):
            turn, played = (turn, played) if self.shown.progress < 1 else (self.game.battle.turn, 0)
        note = "Showing only what every player knows" if self.game.has_secrets else ""
        note = "The admiral is thinking…" if self.thinking else note
        draw_banner(gui, box, info, None, (turn, played), note, self._menu)
        self._controls(gui, panel(gui, box.bottom(52)).inset(12, 9))
        side = self.draw_side_panel(gui, box.right(300), ("Log", "Ship"))
        if self.tab == "Log":
            viewer.log.draw(gui, side, self.game.events[: self._events_shown])
        elif viewer.inspected:
            with self._scroll.over(gui, side) as content:
                draw_name(gui, content, info, picture, viewer.inspected)
                draw_sheet(gui, content, info, picture, viewer.inspected)
        else:
            gui.paragraph(side, "Click a unit to see its sheet.", MUTED)
        overlays = Overlays(selected=[viewer.inspected] if viewer.inspected and self.tab == "Ship" else [])
        viewer.pane.draw(gui, box, self.shown, BoardMouse(self._inspect), overlays, viewer.inspected)
        if self._news and not self.game.waiting:
            self._notice(gui, box.inset(12))

    def _controls(self, gui: Gui, row: GuiBox) -> None:
        game = self.game
        free = not (game.waiting or game.battle.over)
        play = partial(self._play, not self.running)
        play_button(gui, row.left(110, 6), self.running, play if free else None)
        if free and not self.running:
            gui.hotkeys["confirm"] = play
        button(gui, row.left(110, 18), "One impulse", self._one_impulse if free else None, hotkey="step")
        self.draw_speeds(gui, row.left(180, 18), fastest=4)
        sides = game.people_with_units()
        width = min(230, row.width / max(len(sides), 1) - 6)
        for side in reversed(sides):
            label, call = f"Orders: {self.info.title_of(side)}", partial(self._ask_to_plan, side)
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
