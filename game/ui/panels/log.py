"""The log, newest first. A line with a mark before it opens to its dice."""

from collections.abc import Sequence
from functools import partial

from game.battle.events.event import Event
from game.records.log import Line, Tone, log_lines
from game.ui.board import emblem
from game.ui.box import Box
from game.ui.kit import Kit, Spot
from game.ui.panels.scene import Scene
from game.ui.theme import DRIVE, MUTED, RAISED, TEXT, WARNING, Colour, mix
from game.ui.widgets import Scroll, heading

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
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._scroll = Scroll()
        self._lines: list[Line] = []
        self._read: Sequence[Event] = ()
        self._open: set[int] = set()
        """The numbers of the lines that show their dice."""

    def draw(self, kit: Kit, box: Box, events: Sequence[Event]) -> None:
        """`events` may grow from frame to frame, or be another list altogether."""
        self._keep_up(events)
        with self._scroll.over(kit, box) as content:
            if not self._lines:
                kit.paragraph(content, "Nothing has happened yet.", MUTED)
            when = None
            for number in reversed(range(len(self._lines))):
                line = self._lines[number]
                if when != (when := (line.turn, line.impulse)):
                    heading(kit, content, f"Turn {line.turn}, impulse {line.impulse}")
                self._line(kit, content, number)
                # Lines are laid out only as far as the reader has scrolled.
                if content.y > box.y + 1.5 * box.height:
                    break

    def _keep_up(self, events: Sequence[Event]) -> None:
        read = len(self._read)
        if len(events) < read or (read and events[read - 1] is not self._read[-1]):
            self._lines, self._read, read = [], (), 0
            self._open.clear()
        if len(events) > read:
            self._lines += log_lines(events[read:])
            self._read = list(events)

    def _line(self, kit: Kit, content: Box, number: int) -> None:
        line, opened, scene = self._lines[number], number in self._open, self._scene
        row = content.top(kit.height_of(line.text, content.width - 32, 12, colour=TONES[line.tone]) + 4)
        if not opened and not kit.shows(row):
            return
        if dice := line.dice:
            flip = partial(self._open.symmetric_difference_update, {number})
            if kit.add(Spot(f"log {line.text}", kit.rect(row), flip)):
                kit.fill(row, RAISED)
            kit.text(row.inset().right(14).top(18), "−" if opened else "+", MUTED, 13, align="centre")
        livery = scene.liveries[scene.roster.units[scene.roster.row[line.events[0].unit]].side]
        kit.image(row.left(10, 6).top(19), emblem(livery, kit.theme.px(10)))
        kit.paragraph(Box(row.x, row.y + 2, content.width - 32, row.height), line.text, TONES[line.tone], 12)
        if opened:
            inner = Box(content.x + 24, content.y, content.width - 28, 0)
            for roll in dice:
                kit.paragraph(inner, roll, MUTED, 11.5, gap=3)
            content.top(inner.y - content.y + 2)
