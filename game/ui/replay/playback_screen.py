"""What replays and referee mode share: a battle at any impulse, as any side knew it."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property, partial

from game.battle.battle import JournalEntry
from game.battle.declaring.events import Event
from game.battle.views.outcome import Outcome
from game.hotseat.common_knowledge import ShownImpulse
from game.hotseat.referee_session import RefereeSession
from game.records.film import Film
from game.ui.app.garbage_collection import freeze_live_objects
from game.ui.app.window import Window
from game.ui.board.ground.layout import Hex
from game.ui.board.overlays.shapes import Overlays
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import Scroll, button, card, panel
from game.ui.drawing.colours import ACCENT, MUTED, RAISED, TEXT
from game.ui.panels.banner import draw_banner
from game.ui.panels.board_pane import BoardMouse
from game.ui.panels.playback import AnimatedScreen
from game.ui.panels.scenario_info import ScenarioInfo
from game.ui.panels.sheet import draw_name, draw_sheet, whereabouts
from game.ui.panels.viewer_state import ViewerState
from game.ui.replay import timeline
from game.ui.replay.orders_tab import draw_entries, known_entries
from game.ui.replay.timeline_marks import TimelineMark, marks


class PlaybackScreen(AnimatedScreen):
    TABS: tuple[str, ...] = ("Log", "Ship", "Orders")
    SIDE_PANEL = 324
    CONTROLS = 34
    """The height of what `draw_controls` draws."""

    source: Film | RefereeSession
    journal: Sequence[JournalEntry]
    outcome: Outcome | None

    def __init__(self, window: Window, info: ScenarioInfo) -> None:
        """A subclass sets `source`, `journal` and `outcome`, and then calls `seek`."""
        super().__init__(window, ViewerState(info))
        self.side: str | None = None
        self.scrolls = {tab: Scroll() for tab in self.TABS}
        self._timeline = timeline.Timeline(info, self.scrub, self.visit)
        self._entries: tuple[object, list[JournalEntry]] = None, []
        info.view(window.gui.theme)
        freeze_live_objects(new_game=True)

    @property
    def time(self) -> int:
        return self.shown.after.time

    @cached_property
    def events(self) -> list[Event]:
        """All that the chosen side ever knows."""
        return self.source.all_events(self.side)

    @cached_property
    def marks(self) -> list[TimelineMark]:
        return marks(self.info.scenario, self.events)

    def events_by(self, time: int) -> int:
        """How many of `events` have happened by the end of this impulse."""
        if time >= self.source.last:
            return len(self.events)
        return bisect_right(self.events, time, key=lambda one: self.info.scenario.time(one.turn, one.impulse))

    def clear_cache(self) -> None:
        """Call this when the source or the side has changed."""
        self._entries = None, []
        for worked_out in ("events", "marks"):
            vars(self).pop(worked_out, None)

    def look_as(self, side: str | None) -> None:
        self.side = side
        self.clear_cache()
        self.seek(self.time)

    def seek(self, time: int) -> None:
        picture = self.source.picture(min(max(time, self.source.first), self.source.last), self.side)
        self.shown = ShownImpulse(picture, picture)

    def scrub(self, time: int) -> None:
        self.running = False
        if time != self.time or self.shown.progress < 1:
            self.seek(time)

    def show_impulse(self, time: int) -> None:
        before, after = (self.source.picture(one, self.side) for one in (time - 1, time))
        self.shown = ShownImpulse(
            before, after, self.events[self.events_by(time - 1) : self.events_by(time)], 0
        )

    def visit(self, time: int) -> None:
        """Show this impulse, and stop."""
        self.running = False
        if self.source.first < time <= self.source.last:
            self.show_impulse(time)
        else:
            self.seek(time)

    def advance(self) -> None:
        """Called while `running`, each time that an impulse has been shown."""
        raise NotImplementedError

    def menu(self) -> None:
        raise NotImplementedError

    def note(self) -> str:
        """For the banner."""
        raise NotImplementedError

    def draw_controls(self, gui: Gui, box: GuiBox) -> None:
        raise NotImplementedError

    def draw_over_timeline(self, gui: Gui, box: GuiBox) -> None:
        """For a subclass, which may cut room off the foot of `box`."""

    def update(self, seconds: float) -> None:
        self.animate(seconds)
        if self.running and self.shown.progress == 1:
            self.advance()

    def draw(self, gui: Gui) -> None:
        box, picture, viewer = gui.whole, self.shown.after, self.viewer
        draw_banner(gui, box, self.info, self.side, (picture.turn, picture.impulse), self.note(), self.menu)
        foot = panel(gui, box.bottom(timeline.HEIGHT + self.CONTROLS + 20)).inset(12, 0)
        foot.top(4)
        times = range(self.source.first, self.source.last + 1)
        self._timeline.draw(gui, foot.top(timeline.HEIGHT, 6), times, self.time, self.marks)
        self.draw_controls(gui, foot.top(self.CONTROLS))
        self.draw_over_timeline(gui, box)
        self.draw_tab(gui, self.draw_side_panel(gui, box.right(self.SIDE_PANEL), self.TABS))
        overlays = Overlays(selected=[viewer.inspected] if viewer.inspected else [])
        mouse = BoardMouse(self._click, partial(self.inspect, None))
        viewer.pane.draw(gui, box, self.shown, mouse, overlays, viewer.inspected)
        with gui.within(box):
            top = box.inset(8)
            self._views(gui, top)
            self.draw_notices(gui, top)

    @property
    def step_back(self) -> Action | None:
        return partial(self.scrub, self.time - 1) if self.time > self.source.first else None

    def draw_notices(self, gui: Gui, box: GuiBox) -> None:
        if self.outcome and self.time == self.source.last and self.shown.progress == 1:
            self.draw_card(gui, box, self.outcome.text())

    def draw_card(self, gui: Gui, box: GuiBox, text: str) -> None:
        width = min(gui.width_of(text, 14) + 4, 560)
        place = box.top(gui.height_of(text, width, 14) + 24, 6)
        gui.paragraph(card(gui, place.centred(width + 24, place.height), ACCENT, 12), text, TEXT, 14)

    def draw_tab(self, gui: Gui, box: GuiBox) -> None:
        unit, ended = self.viewer.inspected, self.time - (self.shown.progress < 1)
        if self.tab == "Log":
            self.viewer.log.draw(gui, box, self.events[: self.events_by(ended)])
        elif self.tab == "Orders":
            self._orders(gui, box, unit)
        elif unit:
            self.draw_all_units_button(gui, box)
            with self.scrolls[self.tab].over(gui, box) as content:
                draw_name(gui, content, self.info, self.shown.after, unit)
                if (entries := self.entries()) and entries[-1].why:
                    gui.paragraph(content, f"AI: {entries[-1].why}", ACCENT, 12)
                draw_sheet(gui, content, self.info, self.shown.after, unit)
        else:
            self.draw_units(gui, box)

    def entries(self) -> list[JournalEntry]:
        """The journal up to now, for the inspected unit or else for all."""
        if (key := (self.viewer.inspected,)) != self._entries[0]:
            self._entries = key, known_entries(self.info, self.journal, self.side, self.viewer.inspected)
        entries = self._entries[1]
        if self.time == self.source.last:
            return entries
        return entries[: bisect_right(entries, self.time, key=lambda entry: entry.time)]

    def draw_all_units_button(self, gui: Gui, box: GuiBox) -> None:
        button(gui, box.top(24, 6).left(92), "← All units", partial(self.inspect, None), size=11)

    def draw_units(self, gui: Gui, box: GuiBox) -> None:
        """A list of all units, for those that the board does not show, such as craft in a bay."""
        gui.text(box.top(20, 4), "Choose a unit here, or on the board.", MUTED, 12)
        units = self.shown.after.units
        for name, row in self.scrolls[self.tab].rows(gui, box, list(units), 24):
            if gui.clickable(f"unit {name}", row, partial(self.inspect, name)):
                gui.fill(row, RAISED)
            contact = units[name].contact
            note = "" if contact.status == "on-board" and not units[name].hidden else whereabouts(units[name])
            gui.text(row.right(140, 4), note, MUTED, 11.5, align="right")
            gui.text(row.inset(4, 0), name, self.info.styles[units[name].side].ink, 12.5)

    def inspect(self, unit: str | None) -> None:
        self.viewer.inspected = unit
        self.tab = "Ship" if unit and self.tab == "Log" else self.tab
        for tab in set(self.TABS) - {"Log"}:
            self.scrolls[tab].offset = 0

    def _click(self, unit: str | None, _: Hex | None) -> None:
        self.inspect(unit)

    def _orders(self, gui: Gui, box: GuiBox, unit: str | None) -> None:
        if unit:
            self.draw_all_units_button(gui, box)
        if entries := self.entries():
            draw_entries(gui, box, self.scrolls["Orders"], self.info, entries)
        elif unit and self.side not in (None, self.shown.after.units[unit].side):
            gui.paragraph(box, "Another side's orders are secret.", MUTED)
        else:
            gui.paragraph(box, "No orders yet, besides any that the scenario scripts.", MUTED)

    def _views(self, gui: Gui, box: GuiBox) -> None:
        labels = {None: "Everything"} | {
            side: f"As {self.info.title_of(side)}" for side in self.info.roster.sides
        }
        widths = (min(gui.width_of(label, 12, True) + 20, 220) for label in labels.values())
        for (side, label), cell in zip(labels.items(), box.wrapping(widths, 4, 26, 6), strict=True):
            tip = "Only what this side knew" if side else "All that the referee knows"
            look, on = partial(self.look_as, side), side == self.side
            button(gui, cell, label, look, on=on, tip=tip, name=f"View {side or 'all'}", size=12)
