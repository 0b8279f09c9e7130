"""A battle's state as plain values under lasting names, and back again.

Every column of every component is saved, unless it is declared as `derived`. One that a save lacks keeps
the value that the scenario opens with.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.battle.components import Boxes, Position, Presence, Status
from game.battle.declaring.components import Component
from game.battle.declaring.holds import Between, Words, spelled_out
from game.battle.mechanics.combat.aiming import derive_solutions
from game.battle.mechanics.combat.condition import assess
from game.battle.mechanics.combat.missiles import Missiles
from game.battle.mechanics.escape.plotting import Plot
from game.battle.mechanics.flight.hangars import Berth
from game.battle.mechanics.flight.speed import derive_terrain_and_turn_modes
from game.battle.sight import Sightings
from game.battle.state import State
from game.core.lanes import NOBODY, Ints, Selection
from game.core.problems import suggest

SavedState: TypeAlias = dict[str, Any]
"""For each field, such as "position.speed", a list with a value for each row."""

_FORCED = "forced_roll.total:"
_MOST_FORCED = 200


class BadState(ValueError):
    """Saved values that no battle of their scenario could have. Its text is a key and a cause."""


class SavedField(NamedTuple):
    component: Component
    name: str
    holds: Between | Words
    owners: Ints
    """The unit that each row belongs to."""

    @property
    def array(self) -> NDArray[Any]:
        return np.asarray(getattr(self.component, self.name))

    def plain(self) -> NDArray[Any]:
        """The first lane's values, as a save has them."""
        values = self.array[..., 0]
        if isinstance(self.holds, Words):
            return np.asarray(_spellings(self.holds).take(values - self.holds.low))
        return values

    def put(self, key: str, given: Any, rows: slice | Ints = slice(None)) -> None:
        """Checks saved values, and writes them to these rows in every lane."""
        cells = (..., rows, slice(None)) if self.array.ndim > 1 else (slice(None),)
        shape = self.array[cells].shape[:-1]
        try:
            values = np.array(given, object if isinstance(self.holds, Words) else None)
        except ValueError:
            values = np.array([[[]]])  # Ragged lists, which fit no column's shape.
        if values.shape != shape:
            raise BadState(f"{key}: must hold {' × '.join(map(str, shape))} values")
        self.array[cells] = self._numbers(key, values)[..., None]

    def _numbers(self, key: str, values: NDArray[Any]) -> NDArray[Any]:
        low, high, kind = self.holds.low, self.holds.high, self.array.dtype.kind
        if isinstance(self.holds, Words):
            number = {word: place for place, word in enumerate(self.holds.words, low)}
            words = list(map(str, values.flat))
            for word in set(words) - number.keys():
                raise BadState(f"{key}: '{word:.80}' is not allowed{suggest(word, filter(None, number))}")
            return np.array([number[word] for word in words], int).reshape(values.shape)
        if not values.size:
            return values
        if kind == "b":
            if values.dtype.kind != "b":
                raise BadState(f"{key}: must be true or false")
        elif values.dtype.kind not in "i" + kind or not low <= values.min() <= values.max() <= high:
            raise BadState(f"{key}: must be {'whole ' * (kind == 'i')}numbers from {low} to {high}")
        return values


@cache
def _spellings(words: Words) -> NDArray[Any]:
    return np.array(words.words, object)


def fields(state: State) -> dict[str, SavedField]:
    """Every saved column, by name. If several entities have it, the name ends in ":" and the entity's."""
    found, names, everyone = {}, state.roster.names, np.arange(len(state.roster))
    for rows, component in state.components():
        owners, suffix = (everyone[rows.units], rows.name and f":{rows.name}") if rows else (everyone[:0], "")
        for name, declared in component.COLUMNS.items():
            if not declared.derived:
                field = SavedField(component, name, spelled_out(declared.holds, names), owners)
                found[f"{component.SAVED_AS}.{name}{suffix}"] = field
    return found


def saved(state: State) -> SavedState:
    return {key: field.plain().tolist() for key, field in state.cached(fields).items()}


def restore(state: State, values: Mapping[str, Any]) -> None:
    """Writes saved values into a newly deployed world whose clock has been set. Raises `BadState`."""
    known = _fields_named(state, values)
    for key, given in values.items():
        known[key].put(key, given)
    derive_unsaved(state)


def restore_units(state: State) -> None:
    """Puts in the `state` tables of the scenario's ships. Raises `BadState`."""
    known = _fields_named(state, {key: None for unit in state.roster.units for key in unit.state})
    for row, unit in enumerate(state.roster.units):
        for key, given in unit.state.items():
            rows = np.flatnonzero(known[key].owners == row)
            whole = np.array(given, object)[..., None].tolist() if len(rows) == 1 else given
            known[key].put(f"ships[{unit.name}].state.{key}", whole, rows)
    derive_unsaved(state)


def unit_values(field: SavedField, row: int) -> Any:
    """As a ship's `state` table has them: with no list round a single row."""
    values = field.plain()[..., field.owners == row]
    return (values[..., 0] if values.shape[-1] == 1 else values).tolist()


def _fields_named(state: State, keys: Mapping[str, Any]) -> dict[str, SavedField]:
    for key in [key for key in keys if key.startswith(_FORCED)][:_MOST_FORCED]:
        state.force(key.removeprefix(_FORCED))
    known = state.cached(fields)
    for key in sorted(keys.keys() - known.keys()):
        raise BadState(f"{key:.80}: this battle has no such value{suggest(key, known)}")
    return known


def derive_unsaved(state: State) -> None:
    """Checks the saved fields against each other, and works out the derived ones from them."""
    for fault in _faults(state):
        raise BadState(fault)
    presence = state[Presence]
    presence.active[:] = presence.status == Status.ON_BOARD
    derive_terrain_and_turn_modes(state)
    assess(state, Selection.where(np.ones_like(presence.active)))
    derive_solutions(state)


def _faults(state: State) -> Iterator[str]:
    position, boxes, plot, specs = state[Position], state[Boxes], state[Plot], state.specs
    ships, craft, landed = state.roster.ships, state.roster.craft, state[Presence].status == Status.LANDED

    columns, rows = state.grid.board.columns, state.grid.board.rows
    for q, r in ((position.q, position.r), *((one.q, one.r) for one in state.each(Sightings))):
        column, row = state.grid.board.to_hex(q, r)
        if ((column < 0) | (column >= columns) | (row < 0) | (row >= rows)).any():
            yield "position: a unit is off the board"
    if missiles := state.find(Missiles):
        cells = state.grid.cell(missiles.q, missiles.r)[missiles.flying]
        if ((cells < 0) | (cells >= state.grid.size)).any():
            yield "missiles: a missile is far off the board"
    if (boxes.left > specs.boxes[:, ships]).any() or (boxes.shields > specs.shields[:, ships]).any():
        yield "boxes: a ship has more than it was built with"
    if (plot.done > plot.length).any():
        yield "plot.done: is past the plot's length"
    berth = state.find(Berth)
    if landed[ships].any() or (berth and (landed[craft] & (berth.aboard == NOBODY)).any()):
        yield "presence.status: only a craft can be landed, and only aboard a ship"
