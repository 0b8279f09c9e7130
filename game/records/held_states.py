"""The states that a record holds or, in format 1, implies."""

from typing import NamedTuple

from game.battle.saving.values import SavedState
from game.core.problems import BadInput
from game.records.format_1.states import recover
from game.records.record import Record


class HeldStates(NamedTuple):
    past: list[str]
    """The blocks of a `PastStates`."""
    state: SavedState
    """The latest, which in format 1 may fall short of the stop by part of an impulse."""
    part: int
    actions: int
    """How many of the journal's entries that state has had."""


def held_states(record: Record) -> HeldStates:
    if record.state is not None:
        return HeldStates(record.past, record.state, record.stopped[1], len(record.journal))
    try:
        past, state, actions = recover(record)
    except (ValueError, LookupError, OverflowError, AssertionError):
        cause = "the file is damaged, as it shows what no battle could do"
        raise BadInput(f"{record.source}: film: {cause}") from None
    return HeldStates(past.blocks(), state, 0, actions)
