"""The battle's length as a slider, with its turns below and its marks above."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui, Hotspot
from game.ui.controls.widgets import slider
from game.ui.drawing.colours import DANGER, DRIVE, LINE, MUTED, WARNING, WHITE
from game.ui.panels.scenario_info import ScenarioInfo
from game.ui.replay.timeline_marks import ABORT, JUMP, KILL, TimelineMark

HEIGHT = 56
SIGNS = {JUMP: ("◆", DRIVE), ABORT: ("▼", WARNING), KILL: ("×", DANGER)}

_SIGN = 12
_A_LABEL = 64


class Timeline:
    def __init__(
        self, info: ScenarioInfo, seek: Callable[[int], object], visit: Callable[[int], object]
    ) -> None:
        """`seek` is told of a drag, and `visit` of a click on a mark."""
        self._info, self._seek, self._visit = info, seek, visit

    def draw(self, gui: Gui, box: GuiBox, times: range, now: int, marks: Sequence[TimelineMark]) -> None:
        track, span = box.inset(7, 0), max(len(times) - 1, 1)

        def at(time: int) -> float:
            return track.x + track.width * (min(time, times[-1]) - times[0]) / span

        lanes = {KILL: box.top(13), JUMP: box.top(13)}
        rail = box.top(16)
        self._turns(gui, rail, box, times, at)
        slider(gui, rail, "Timeline", now - times[0], span, lambda along: self._seek(times[0] + along))
        for kind in (KILL, ABORT, JUMP):
            taken = -math.inf
            for mark in marks:
                if mark.kind == kind and at(mark.time) - taken >= _SIGN * 0.6:
                    taken, lane = at(mark.time), lanes.get(kind, lanes[JUMP])
                    beside = kind == ABORT and any(one[:2] == (mark.time, JUMP) for one in marks)
                    self._mark(gui, GuiBox(taken - _SIGN * (0.5 + beside), lane.y, _SIGN, lane.height), mark)

    def _turns(
        self, gui: Gui, rail: GuiBox, labels: GuiBox, times: range, at: Callable[[int], float]
    ) -> None:
        impulses, taken = self._info.scenario.rules.impulses, -math.inf
        for time in [times[0], *range(times[0] + impulses - times[0] % impulses, times[-1], impulses)]:
            crowded = at(time) - taken < _A_LABEL or at(time) + _A_LABEL > labels.x + labels.width
            if not crowded:
                taken = at(time)
                gui.fill(GuiBox(taken, rail.y + 8, 1, 20), LINE)
                gui.text(GuiBox(taken + 5, labels.y, _A_LABEL, 14), f"Turn {time // impulses + 1}", MUTED, 11)

    def _mark(self, gui: Gui, cell: GuiBox, mark: TimelineMark) -> None:
        rect, (sign, colour) = gui.rect(cell), SIGNS[mark.kind]
        hovered = rect.collidepoint(gui.mouse)
        tip = f"{self._info.moment(mark.time).capitalize()}\n{mark.text}" if hovered else ""
        gui.add(Hotspot(f"{mark.kind} at {mark.time}", rect, partial(self._visit, mark.time), tip))
        size = 15 if mark.kind == KILL else 10
        gui.text(cell.inset(-3, 0), sign, WHITE if hovered else colour, size, True, "centre")
