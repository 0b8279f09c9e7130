"""Two ways to keep events: in full for one battle, or as tallies for a batch."""

from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import Any, NamedTuple, get_type_hints

import numpy as np

from game.battle.components import Lanes
from game.battle.declaring.events import Event
from game.battle.declaring.reasons import Reason
from game.battle.sight import knows
from game.battle.state import State
from game.core.lanes import Ints, Selection

_NAMES_A_UNIT = ("target", "carrier", "controller")
_hints: Callable[[type], dict[str, Any]] = cache(get_type_hints)


class EventLog:
    """Every event of a battle with one lane."""

    def __init__(self) -> None:
        self.events: list[Event] = []

    def record(self, state: State, kind: type[Event], units: Selection, details: dict[str, Any]) -> None:
        roster = state.roster
        known = [knows(state, side, kind.KNOWN, units).tolist() for side in range(len(roster.sides))]
        columns = {key: _column(state, kind, key, value, len(units)) for key, value in details.items()}
        for place, row in enumerate(units.row.tolist()):
            seen_by = tuple(name for name, knowers in zip(roster.sides, known, strict=True) if knowers[place])
            fields = {key: values[place] for key, values in columns.items()}
            fields |= {"turn": state.turn, "impulse": state.impulse, "unit": roster.names[row]}
            self.events.append(kind(seen_by=seen_by, **fields))


def _column(state: State, kind: type[Event], key: str, value: Any, count: int) -> list[Any]:
    """A detail as plain values, one for each unit."""
    if not isinstance(value, np.ndarray):
        return [value] * count
    if key == "hex":
        value = np.stack(state.grid.board.to_hex(*value))
    if value.ndim == 2:
        return [tuple(entry) for entry in value.T.tolist()]
    if key in _NAMES_A_UNIT:
        return [state.roster.names[row] for row in value.tolist()]
    hint = _hints(kind)[key]
    return [hint(entry) for entry in value.tolist()] if issubclass(hint, Enum) else list(value.tolist())


class Tallied(NamedTuple):
    kind: type[Event]
    reason: Reason | None
    weapon: str | None


class Tally:
    """How often each kind of event happened, by unit and by the lane that its battle began in."""

    def __init__(self, state: State) -> None:
        self._shape = len(state.roster), state.lanes
        self.counts: dict[Tallied, Ints] = {}

    def record(self, state: State, kind: type[Event], units: Selection, details: dict[str, Any]) -> None:
        tallied = Tallied(kind, details.get("reason"), details.get("weapon"))
        if tallied not in self.counts:
            self.counts[tallied] = np.zeros(self._shape, np.int32)
        cells = units.row * self._shape[1] + state[Lanes].start.take(units.lane)
        np.add.at(self.counts[tallied].reshape(-1), cells, np.int32(1))

    def total(self, kind: type[Event], reason: Reason | None = None) -> Ints:
        """By unit and lane, for one reason or for all."""
        total = np.zeros(self._shape, np.int32)
        for tallied, counts in self.counts.items():
            if tallied.kind is kind and reason in (None, tallied.reason):
                total += counts
        return total
