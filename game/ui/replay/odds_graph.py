"""The chance to win above a replay's timeline. It fills in as the worker answers."""

from bisect import bisect_right
from functools import cached_property, partial
from itertools import pairwise

import pygame
from pygame import Surface

from game.core.words import percent
from game.lab.background_worker import Request, shared_worker
from game.odds.chances import Chance
from game.odds.history import HistoryPoint, OddsHistory
from game.records.record import Record
from game.ui.app.window import Window
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import FAINT, RULE, panel
from game.ui.drawing.colours import ACCENT, MUTED, SPACE, mix
from game.ui.panels.chance_words import span, trial_count
from game.ui.panels.scenario_info import ScenarioInfo

_HEIGHT = 84
_MARGIN = 19
"""At each end, so that the graph lines up with the timeline's track."""


class OddsGraph:
    def __init__(self, window: Window, info: ScenarioInfo, record: Record, side: str | None) -> None:
        self._window, self._info, self._record = window, info, record
        self.known: dict[HistoryPoint, Chance] = {}
        self._sides: tuple[str, ...] = ()
        self.request: Request[tuple[HistoryPoint, Chance]] | None = None
        self._drawn: tuple[object, Surface] | None = None
        self.update(side)

    def update(self, side: str | None) -> None:
        """With no `side`, it shows each side's own estimate."""
        if not self._window.settings.odds:
            return
        worker, sides = shared_worker(), (side,) if side else self._info.roster.sides
        worker.poll()
        self.known.update(self.request.answers if self.request else ())
        if sides != self._sides or (self.request and self.request.stage == "dropped"):
            wanted = [point for point in self._history.points(sides) if point not in self.known]
            self._sides = sides
            self.request = worker.ask(partial(self._history.chances, wanted)) if wanted else None

    def draw(self, gui: Gui, box: GuiBox, now: int) -> None:
        """Cuts its room off the foot of `box`."""
        if not (self._window.settings.odds and self._sides):
            return
        plot = panel(gui, box.bottom(_HEIGHT)).inset(_MARGIN, 4)
        self._legend(gui, plot.top(20, 2), now)
        rect, times = gui.rect(plot), self._history.times
        key = rect.size, self._sides, len(self.known)
        if not self._drawn or self._drawn[0] != key:
            self._drawn = key, self._curves(rect.size, gui.theme.px(2))
        gui.surface.blit(self._drawn[1], rect)
        gui.text(plot.inset(4, 0).top(13), "100%", FAINT, 10)
        gui.text(plot.inset(4, 0).bottom(13), "0%", FAINT, 10)
        along = (now - times[0]) / max(times[-1] - times[0], 1)
        gui.fill(GuiBox(plot.x + (plot.width - 1) * along, plot.y, 1, plot.height), ACCENT)

    @cached_property
    def _history(self) -> OddsHistory:
        return OddsHistory(self._record)

    def _legend(self, gui: Gui, row: GuiBox, now: int) -> None:
        info, times = self._info, self._history.times
        time = times[bisect_right(times, now) - 1]
        moment = "at the start" if time == times[0] else f"after {info.moment(time)}"
        gui.text(row.right(150, 8), self._progress(), MUTED, 12, align="right")
        title = f"Chance to win {moment}, by {'each' if len(self._sides) > 1 else 'this'} side's knowledge"
        gui.text(row.left(min(400, row.width / 2), 8), title, MUTED, 12)
        width = min(230, row.width / len(self._sides))
        for side in self._sides:
            cell, chance = row.left(width), self.known.get(HistoryPoint(side, time))
            figure = f"{percent(chance.share, 0)} ({span(chance)})" if chance else "–"
            gui.text(cell, f"{info.title_of(side)} {figure}", info.styles[side].ink, 12, True)
            if chance:
                gui.tip(cell, f"With the AI in command from there, it wins {trial_count(chance)}")

    def _progress(self) -> str:
        points = self._history.points(self._sides)
        done = sum(point in self.known for point in points)
        if done == len(points):
            return ""
        if self.request and self.request.stage == "working":
            return f"working… {done} of {len(points)}"
        return "the rest is unavailable" if done else "unavailable"

    def _curves(self, size: tuple[int, int], thickness: int) -> Surface:
        """A line through the points that are known, in a band that is their intervals."""
        surface, times = Surface(size), self._history.times
        width, height = size[0] - 1, size[1] - 1 - 2 * thickness

        def at(time: int, share: float) -> tuple[float, float]:
            return width * (time - times[0]) / max(times[-1] - times[0], 1), thickness + height * (1 - share)

        surface.fill(SPACE)
        pygame.draw.line(surface, RULE, at(times[0], 0.5), at(times[-1], 0.5))
        lines = {
            side: [(time, chance) for time in times if (chance := self.known.get(HistoryPoint(side, time)))]
            for side in self._sides
        }
        for side, line in lines.items():
            if len(line) > 1:
                band = [at(time, chance.interval[0]) for time, chance in line]
                band += [at(time, chance.interval[1]) for time, chance in reversed(line)]
                pygame.draw.polygon(surface, mix(SPACE, self._info.styles[side].colour, 0.25), band)
        for side, line in lines.items():
            colour, dots = self._info.styles[side].colour, [at(time, one.share) for time, one in line]
            for start, end in pairwise(dots):
                pygame.draw.aaline(surface, colour, start, end)
            for dot in dots:
                pygame.draw.aacircle(surface, colour, dot, thickness + 0.5)
        return surface
