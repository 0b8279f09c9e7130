"""The log, newest first. A line with a + opens to show its dice."""

from collections.abc import Sequence
from functools import partial

from game.battle.declaring.events import Event, Tone
from game.records.log import Line, log_lines
from game.ui.board.emblems import draw_emblem
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import Scroll, heading
from game.ui.drawing.colours import DRIVE, MUTED, RAISED, TEXT, WARNING, Colour, mix
from game.ui.panels.scenario_info import ScenarioInfo

TONES: dict[Tone, Colour] = {
    "routine": mix(MUTED, TEXT, 0.4),
    "fire": TEXT,
    "harm": WARNING,
    "drive": DRIVE,
    "jump": DRIVE,
    "hitch": WARNING,
    "setback": WARNING,
    "loss": WARNING,
}


class LogPanel:
    def __init__(self, info: ScenarioInfo) -> None:
        self._info = info
        self._scroll = Scroll()
        self._lines: list[Line] = []
        self._read: Sequence[Event] = ()
        self._open: set[int] = set()
        """The numbers of the lines that show their dice."""

    def draw(self, gui: Gui, box: GuiBox, events: Sequence[Event]) -> None:
        """`events` may grow from frame to frame, or be another list altogether."""
        self._refresh(events)
        with self._scroll.over(gui, box) as content:
            if not self._lines:
                gui.paragraph(content, "Nothing has happened yet.", MUTED)
            when = None
            for number in reversed(range(len(self._lines))):
                line = self._lines[number]
                if when != (when := (line.turn, line.impulse)):
                    heading(gui, content, f"Turn {line.turn}, impulse {line.impulse}")
                self._line(gui, content, number)
                # Lines are laid out only as far as the reader has scrolled.
                if content.y > box.y + 1.5 * box.height:
                    break

    def _refresh(self, events: Sequence[Event]) -> None:
        read = len(self._read)
        if len(events) < read or (read and events[read - 1] is not self._read[-1]):
            self._lines, self._read, read = [], (), 0
            self._open.clear()
        if len(events) > read:
            self._lines += log_lines(events[read:])
            self._read = list(events)

    def _line(self, gui: Gui, content: GuiBox, number: int) -> None:
        line, opened, info = self._lines[number], number in self._open, self._info
        row = content.top(gui.height_of(line.text, content.width - 32, 12, colour=TONES[line.tone]) + 4)
        if not opened and not gui.shows(row):
            return
        if dice := line.dice:
            flip = partial(self._open.symmetric_difference_update, {number})
            if gui.clickable(f"log {line.text}", row, flip):
                gui.fill(row, RAISED)
            gui.text(row.inset().right(14).top(18), "−" if opened else "+", MUTED, 13, align="centre")
        style = info.styles[info.roster.units[info.roster.row[line.events[0].unit]].side]
        draw_emblem(gui, row.left(10, 6).top(19), style, 10)
        gui.paragraph(
            GuiBox(row.x, row.y + 2, content.width - 32, row.height), line.text, TONES[line.tone], 12
        )
        if opened:
            inner = GuiBox(content.x + 24, content.y, content.width - 28, 0)
            for roll in dice:
                gui.paragraph(inner, roll, MUTED, 11.5, gap=3)
            content.top(inner.y - content.y + 2)
