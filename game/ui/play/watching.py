"""Everyone watches the impulses together. This screen reads only the table's common picture and events."""

from functools import partial
from typing import TYPE_CHECKING

from game.odds.background_admiral import BackgroundAdmiral
from game.odds.worker import shared_worker
from game.table.breaks import EACH_MOVE
from game.ui.board import Overlays
from game.ui.board.layout import Hex
from game.ui.box import Box
from game.ui.collector import spare_the_collector
from game.ui.kit import Kit
from game.ui.panels.banner import draw_banner
from game.ui.panels.pane import Pointer, Shown
from game.ui.panels.playback import played_on
from game.ui.panels.sheet import draw_name, draw_sheet
from game.ui.play.desk import Desk
from game.ui.screen import Screen
from game.ui.sound import Cue
from game.ui.theme import ACCENT, MUTED, TEXT
from game.ui.widgets import Scroll, button, card, choices, panel, tabs

if TYPE_CHECKING:
    from game.ui.play.match import Match

SPEEDS = {0.5: "½×", 1.0: "1×", 2.0: "2×", 4.0: "4×"}
_LINGER = 0.8
"""Seconds for which the end of a turn stays on the screen."""


class Watching(Screen):
    def __init__(self, match: "Match", desk: Desk) -> None:
        super().__init__(match.window)
        self._match, self._table, self.desk = match, match.table, desk
        self.running, self.speed = False, 1.0
        self._admirals = BackgroundAdmiral(self._table.battle, shared_worker())
        self.thinking = False
        """Whether the next impulse is due, and waits for an admiral to choose its plan."""
        self._shown = Shown(self._table.picture, self._table.picture)
        self._linger = 0.0
        self._tab, self._scroll = "Log", Scroll()
        self._news: list[str] = []
        self._told = len(self._table.events)
        """How many events the log may list. Those of an impulse wait until it has been shown."""

    @property
    def playing(self) -> bool:
        """Whether it will go on with no input."""
        moving = self.running or self.thinking or self._shown.progress < 1
        return moving or bool(self._table.waiting) or self._table.battle.over

    def resume(self, *, running: bool) -> None:
        self.running, self.thinking = running, False
        self._news = [] if running else ["The orders are in. Everyone may watch now."]

    def update(self, seconds: float) -> None:
        table, shown = self._table, self._shown
        self.desk.pane.update(seconds, self.window.held)
        if shown.progress < 1:
            self._shown = played_on(shown, seconds * self.speed, self._match.scene, self.window.speaker)
            if self._shown.progress == 1:
                self._arrive()
        elif table.waiting or table.battle.over:
            self._linger -= seconds * self.speed
            if self._linger <= 0:
                self._match.go_on()
        due = self.running or self.thinking
        if due and self._shown.progress == 1 and not (table.waiting or table.battle.over):
            self._step()

    def _step(self) -> None:
        self._news, self.thinking = [], not self._admirals.ready()
        if self.thinking:
            return
        with self._admirals.plans_applied():
            impulse = self._table.step()
        self._shown, self._linger = Shown(*impulse, 0), _LINGER

    def _arrive(self) -> None:
        table = self._table
        self._told = len(table.events)
        spare_the_collector()
        if table.battle.impulse == 1 or table.battle.over:
            self._match.autosaver.autosave()
        for stop in table.stops:
            self.running, self._linger = False, 0
            if len(table.people) == 1 or stop.kind == EACH_MOVE:
                table.call(stop.side)
        if reasons := [stop.text for stop in table.stops if stop.kind != EACH_MOVE]:
            self._news = list(dict.fromkeys(reasons))
            self.window.speaker.play(Cue.ALERT)

    def _play(self, running: bool) -> None:
        self.running, self.thinking, self._news = running, False, []

    def _one_impulse(self) -> None:
        self.running = False
        if self._shown.progress == 1:
            self._step()

    def _call(self, side: str) -> None:
        self.running, self._linger = False, 0
        self._table.call(side)

    def _inspect(self, unit: str | None, _: Hex | None) -> None:
        self.desk.inspected, self._tab = unit, "Ship" if unit else "Log"

    def draw(self, kit: Kit) -> None:
        box, scene, picture, desk = kit.whole, self._match.scene, self._shown.after, self.desk
        turn, played = picture.turn, picture.impulse
        if self._table.battle.impulse == 1 and not (self._table.waiting or self._table.battle.over):
            turn, played = (turn, played) if self._shown.progress < 1 else (self._table.battle.turn, 0)
        note = "Showing only what every player knows" if self._table.curtained else ""
        note = "The admiral is thinking…" if self.thinking else note
        draw_banner(kit, box, scene, None, turn, played, note, self._match.pause)
        self._controls(kit, panel(kit, box.bottom(52)).inset(12, 9))
        side = panel(kit, box.right(300))
        tabs(kit, side.top(36, 8), ("Log", "Ship"), self._tab, partial(setattr, self, "_tab"))
        side = side.inset(12, 4)
        if self._tab == "Log":
            desk.log.draw(kit, side, self._table.events[: self._told])
        elif desk.inspected:
            with self._scroll.over(kit, side) as content:
                draw_name(kit, content, scene, picture, desk.inspected)
                draw_sheet(kit, content, scene, picture, desk.inspected)
        else:
            kit.paragraph(side, "Click a unit to see its sheet.", MUTED)
        overlays = Overlays(selected=[desk.inspected] if desk.inspected and self._tab == "Ship" else [])
        desk.pane.draw(kit, box, self._shown, Pointer(self._inspect), overlays, desk.inspected)
        if self._news and not self._table.waiting:
            self._notice(kit, box.inset(12))

    def _controls(self, kit: Kit, row: Box) -> None:
        table = self._table
        free = not (table.waiting or table.battle.over)
        label, play = "Stop" if self.running else "Play", partial(self._play, not self.running)
        button(kit, row.left(110, 6), label, play if free else None, primary=not self.running, hotkey="play")
        if free and not self.running:
            kit.hotkeys["confirm"] = play
        button(kit, row.left(110, 18), "One impulse", self._one_impulse if free else None, hotkey="step")
        choices(kit, row.left(180, 18), SPEEDS, self.speed, partial(setattr, self, "speed"))
        sides = table.with_units()
        width = min(230, row.width / max(len(sides), 1) - 6)
        for side in reversed(sides):
            label, call = f"Orders: {self._match.scene.title_of(side)}", partial(self._call, side)
            tip = "Stop here, and change this side's orders"
            button(kit, row.right(width, 6), label, call if free else None, tip=tip, name=f"Orders {side}")

    def _notice(self, kit: Kit, box: Box) -> None:
        text = "\n".join(self._news)
        place = box.top(max(kit.height_of(text, 400, 14), 34) + 24)
        inside = card(kit, place.centred(550, place.height), ACCENT, 12)
        button(
            kit, inside.right(110, 16).centred(110, 34), "Play on", partial(self._play, True), primary=True
        )
        kit.paragraph(inside.centred(400, kit.height_of(text, 400, 14)), text, TEXT, 14)
