"""Finds the impulses that a timeline marks: kills, aborted jumps and jumps."""

from collections.abc import Iterable
from typing import NamedTuple

from game.battle.declaring.events import Event
from game.battle.mechanics.combat.leaving import WAS_DESTROYED, Destroyed
from game.battle.mechanics.escape.charging import ChargeLost
from game.battle.mechanics.escape.jumping import DisasterStruck, Jumped, LeftBehind
from game.battle.mechanics.escape.links import LinkBroken
from game.battle.mechanics.escape.plotting import PlotLost
from game.definitions.scenario import Scenario
from game.hotseat.breaks import DELIBERATE
from game.records.log import log_lines

KILL, ABORT, JUMP = "kill", "abort", "jump"

_ABORTS = (PlotLost, ChargeLost, LinkBroken, LeftBehind)
_MOST_LINES = 4


class TimelineMark(NamedTuple):
    time: int
    kind: str
    events: list[Event]

    @property
    def text(self) -> str:
        lines = [line.text for line in log_lines(self.events)]
        return "\n".join(lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES))


def kind_of(event: Event) -> str | None:
    if isinstance(event, _ABORTS):
        # A destroyed ship gets only a kill mark, unless it was running a plot.
        wrecked = event.reason is WAS_DESTROYED and not isinstance(event, PlotLost)
        return None if wrecked or event.reason in DELIBERATE else ABORT
    return {Destroyed: KILL, DisasterStruck: ABORT, Jumped: JUMP}.get(type(event))


def marks(scenario: Scenario, events: Iterable[Event]) -> list[TimelineMark]:
    """In order of time, with at most one of each kind in an impulse."""
    found: dict[tuple[int, str], list[Event]] = {}
    for event in events:
        if kind := kind_of(event):
            found.setdefault((scenario.time(event.turn, event.impulse), kind), []).append(event)
    return [TimelineMark(*key, told) for key, told in found.items()]
