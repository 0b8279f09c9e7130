"""Events gathered into the lines of a log: one for a volley, one for a fleet that does the same thing."""

from collections.abc import Hashable, Iterable
from itertools import groupby
from typing import NamedTuple, get_args

from game.battle.declaring.events import Event, Tone
from game.core.names import stem_and_number


class Line(NamedTuple):
    text: str
    tone: Tone
    events: tuple[Event, ...]

    @property
    def turn(self) -> int:
        return self.events[0].turn

    @property
    def impulse(self) -> int:
        return self.events[0].impulse

    @property
    def dice(self) -> list[str]:
        """Each roll behind the line, unless the line gives it already."""
        rolls = (event.text() for event in self.events if hasattr(event, "roll"))
        return [text for text in rolls if text != self.text]


def log_lines(events: Iterable[Event], side: str | None = None) -> list[Line]:
    """Of what `side` knows, or with None of everything. No line spans two impulses."""
    known = (event for event in events if side is None or side in event.seen_by)
    lines = []
    for _, run in groupby(known, lambda event: (event.turn, event.impulse, event.STEP)):
        groups: dict[Hashable, list[Event]] = {}
        for place, event in enumerate(run):
            groups.setdefault(_line_key(event) or place, []).append(event)
        lines += [_line(group) for group in groups.values()]
    return lines


def _line_key(event: Event) -> Hashable:
    """The same for events that share a line, and None for one that has a line to itself."""
    if event.ALIKE_IN is None:
        return None
    fields = vars(event) | {"flight": stem_and_number(event.unit)[0]}
    family: object = type(event) if event.line is Event.line else event.line
    return family, *(fields[name] for name in event.ALIKE_IN)


def _line(events: list[Event]) -> Line:
    gravest = max((event.TONE for event in events), key=get_args(Tone).index)
    return Line(events[0].line(events), gravest, tuple(events))
