"""What the viewer and referee mode share: a battle at any impulse, through any side's eyes."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Protocol

from game.battle.battle import Entry
from game.battle.events.event import Event
from game.battle.outcome import Outcome
from game.battle.picture import Picture
from game.ui.board import Overlays
from game.ui.board.layout import Hex
from game.ui.box import Box
from game.ui.collector import spare_the_collector
from game.ui.kit import Kit, Spot
from game.ui.panels.banner import draw_banner
from game.ui.panels.pane import Pointer, Shown
from game.ui.panels.playback import played_on
from game.ui.panels.scene import Scene
from game.ui.panels.sheet import draw_name, draw_sheet, whereabouts
from game.ui.play.desk import Desk
from game.ui.replay import timeline
from game.ui.replay.deeds import draw_deeds, known_deeds
from game.ui.replay.marks import Mark, marks
from game.ui.screen import Screen
from game.ui.theme import ACCENT, MUTED, RAISED, TEXT
from game.ui.widgets import Scroll, button, card, panel, tabs
from game.ui.window import Window

SPEEDS = {0.5: "½×", 1.0: "1×", 2.0: "2×", 4.0: "4×", 8.0: "8×"}


class Reel(Protocol):
    """The part of a `Film` that a battle in play can offer too."""

    @property
    def first(self) -> int: ...
    @property
    def last(self) -> int: ...
    def picture(self, time: int, side: str | None = None) -> Picture: ...
    def all_events(self, side: str | None = None) -> list[Event]: ...


class Theatre(Screen):
    TABS: tuple[str, ...] = ("Log", "Ship", "Orders")
    SIDE_PANEL = 324
    CONTROLS = 34
    """The height of what `draw_controls` draws."""

    reel: Reel
    journal: Sequence[Entry]
    outcome: Outcome | None

    def __init__(self, window: Window, scene: Scene) -> None:
        """A subclass sets `reel`, `journal` and `outcome`, and then calls `seek`."""
        super().__init__(window)
        self.scene, self.desk = scene, Desk(scene)
        self.side: str | None = None
        self.running, self.speed, self.tab = False, 1.0, self.TABS[0]
        self.scrolls = {tab: Scroll() for tab in self.TABS}
        self._timeline = timeline.Timeline(scene, self.scrub, self.visit)
        self._deeds: tuple[object, list[Entry]] = None, []
        scene.view(window.kit.theme)
        spare_the_collector(new_game=True)

    @property
    def time(self) -> int:
        return self.shown.after.time

    @cached_property
    def events(self) -> list[Event]:
        """All that the chosen side ever knows."""
        return self.reel.all_events(self.side)

    @cached_property
    def marks(self) -> list[Mark]:
        return marks(self.scene.scenario, self.events)

    def events_by(self, time: int) -> int:
        """How many of `events` have happened by the end of this impulse."""
        if time >= self.reel.last:
            return len(self.events)
        return bisect_right(
            self.events, time, key=lambda one: self.scene.scenario.time(one.turn, one.impulse)
        )

    def forget(self) -> None:
        """The reel or the side has changed."""
        self._deeds = None, []
        for worked_out in ("events", "marks"):
            vars(self).pop(worked_out, None)

    def look_as(self, side: str | None) -> None:
        self.side = side
        self.forget()
        self.seek(self.time)

    def seek(self, time: int) -> None:
        picture = self.reel.picture(min(max(time, self.reel.first), self.reel.last), self.side)
        self.shown = Shown(picture, picture)

    def scrub(self, time: int) -> None:
        self.running = False
        if time != self.time or self.shown.progress < 1:
            self.seek(time)

    def show_impulse(self, time: int) -> None:
        before, after = (self.reel.picture(one, self.side) for one in (time - 1, time))
        self.shown = Shown(before, after, self.events[self.events_by(time - 1) : self.events_by(time)], 0)

    def visit(self, time: int) -> None:
        """Show this impulse, and stop."""
        self.running = False
        if self.reel.first < time <= self.reel.last:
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

    def draw_controls(self, kit: Kit, box: Box) -> None:
        raise NotImplementedError

    def draw_over_timeline(self, kit: Kit, box: Box) -> None:
        """It may cut room off the foot of `box`."""

    def update(self, seconds: float) -> None:
        self.desk.pane.update(seconds, self.window.held)
        if self.shown.progress < 1:
            self.shown = played_on(self.shown, seconds * self.speed, self.scene, self.window.speaker)
        if self.running and self.shown.progress == 1:
            self.advance()

    def draw(self, kit: Kit) -> None:
        box, picture, desk = kit.whole, self.shown.after, self.desk
        draw_banner(kit, box, self.scene, self.side, picture.turn, picture.impulse, self.note(), self.menu)
        foot = panel(kit, box.bottom(timeline.HEIGHT + self.CONTROLS + 20)).inset(12, 0)
        foot.top(4)
        times = range(self.reel.first, self.reel.last + 1)
        self._timeline.draw(kit, foot.top(timeline.HEIGHT, 6), times, self.time, self.marks)
        self.draw_controls(kit, foot.top(self.CONTROLS))
        self.draw_over_timeline(kit, box)
        side = panel(kit, box.right(self.SIDE_PANEL))
        tabs(kit, side.top(36, 8), self.TABS, self.tab, partial(setattr, self, "tab"))
        self.draw_tab(kit, side.inset(12, 4))
        overlays = Overlays(selected=[desk.inspected] if desk.inspected else [])
        pointer = Pointer(self._click, partial(self.inspect, None))
        desk.pane.draw(kit, box, self.shown, pointer, overlays, desk.inspected)
        with kit.within(box):
            top = box.inset(8)
            self._views(kit, top)
            self.draw_notices(kit, top)

    def draw_step_back(self, kit: Kit, box: Box, tip: str) -> None:
        back = partial(self.scrub, self.time - 1) if self.time > self.reel.first else None
        button(kit, box, "←", back, tip=tip, hotkey="back-step", name="Back", repeats=True)

    def draw_notices(self, kit: Kit, box: Box) -> None:
        if self.outcome and self.time == self.reel.last and self.shown.progress == 1:
            self.draw_card(kit, box, self.outcome.text())

    def draw_card(self, kit: Kit, box: Box, text: str) -> None:
        width = min(kit.width_of(text, 14) + 4, 560)
        place = box.top(kit.height_of(text, width, 14) + 24, 6)
        kit.paragraph(card(kit, place.centred(width + 24, place.height), ACCENT, 12), text, TEXT, 14)

    def draw_tab(self, kit: Kit, box: Box) -> None:
        unit, ended = self.desk.inspected, self.time - (self.shown.progress < 1)
        if self.tab == "Log":
            self.desk.log.draw(kit, box, self.events[: self.events_by(ended)])
        elif self.tab == "Orders":
            self._orders(kit, box, unit)
        elif unit:
            self.draw_way_back(kit, box)
            with self.scrolls[self.tab].over(kit, box) as content:
                draw_name(kit, content, self.scene, self.shown.after, unit)
                if (deeds := self.deeds()) and deeds[-1].why:
                    kit.paragraph(content, f"AI: {deeds[-1].why}", ACCENT, 12)
                draw_sheet(kit, content, self.scene, self.shown.after, unit)
        else:
            self.draw_units(kit, box)

    def deeds(self) -> list[Entry]:
        """So far, of the inspected unit or else of all."""
        if (key := (self.desk.inspected,)) != self._deeds[0]:
            self._deeds = key, known_deeds(self.scene, self.journal, self.side, self.desk.inspected)
        entries = self._deeds[1]
        if self.time == self.reel.last:
            return entries
        return entries[: bisect_right(entries, self.time, key=lambda entry: entry.time)]

    def draw_way_back(self, kit: Kit, box: Box) -> None:
        button(kit, box.top(24, 6).left(92), "← All units", partial(self.inspect, None), size=11)

    def draw_units(self, kit: Kit, box: Box) -> None:
        """A list reaches those that the board does not show, such as craft in a bay."""
        kit.text(box.top(20, 4), "Choose a unit here, or on the board.", MUTED, 12)
        units = self.shown.after.units
        for name, row in self.scrolls[self.tab].rows(kit, box, list(units), 24):
            if kit.add(Spot(f"unit {name}", kit.rect(row), partial(self.inspect, name))):
                kit.fill(row, RAISED)
            contact = units[name].contact
            note = "" if contact.status == "on-board" and not units[name].hidden else whereabouts(units[name])
            kit.text(row.right(140, 4), note, MUTED, 11.5, align="right")
            kit.text(row.inset(4, 0), name, self.scene.liveries[units[name].side].ink, 12.5)

    def inspect(self, unit: str | None) -> None:
        self.desk.inspected = unit
        self.tab = "Ship" if unit and self.tab == "Log" else self.tab
        for tab in set(self.TABS) - {"Log"}:
            self.scrolls[tab].offset = 0

    def _click(self, unit: str | None, _: Hex | None) -> None:
        self.inspect(unit)

    def _orders(self, kit: Kit, box: Box, unit: str | None) -> None:
        if unit:
            self.draw_way_back(kit, box)
        if deeds := self.deeds():
            draw_deeds(kit, box, self.scrolls["Orders"], self.scene, deeds)
        elif unit and self.side not in (None, self.shown.after.units[unit].side):
            kit.paragraph(box, "Another side's orders are secret.", MUTED)
        else:
            kit.paragraph(box, "No orders yet, besides any that the scenario scripts.", MUTED)

    def _views(self, kit: Kit, box: Box) -> None:
        row = box.top(26, 6)
        for side in (None, *self.scene.roster.sides):
            label = f"As {self.scene.title_of(side)}" if side else "Everything"
            if (width := min(kit.width_of(label, 12, True) + 20, 220)) > row.width:
                row = box.top(26, 6)
            tip = "Only what this side knew" if side else "All that the referee knows"
            look, on = partial(self.look_as, side), side == self.side
            button(
                kit, row.left(width, 4), label, look, on=on, tip=tip, name=f"View {side or 'all'}", size=12
            )
