"""What each side can see (rules 1.6 and 2.6). `Knowledge` is the one mask on all that a side is shown."""

from typing import Protocol, runtime_checkable

import numpy as np

from game.battle.components import STATUS, Condition, Position, Presence, Status, side_count
from game.battle.declaring.components import Component, Per, Rows, column
from game.battle.declaring.events import Known
from game.battle.declaring.holds import AXIAL, FACING, SPEED
from game.battle.setup.setup import Setup
from game.battle.state import State
from game.core import hexes
from game.core.lanes import Ints, Mask, Selection, both
from game.definitions.base import Count
from game.definitions.board import Terrain
from game.definitions.rules import RuleNumbers, Rules, number

NEBULA = int(Terrain.NEBULA)


class SightRules(RuleNumbers):
    nebula_sight: Count = number(3, "The range at which a unit in a nebula is seen (1.6).")
    intelligence_range: Count = number(10, "The range of tactical intelligence (2.6).")
    advanced_intelligence_range: Count = number(
        15, "The same with advanced sensors (2.6), and the range at which a trail is read."
    )
    craft_intelligence_range: Count = number(2, "The same for a craft (2.6).")


def _has_nebula(setup: Setup) -> int:
    return setup.grid.features & NEBULA


class Sightings(Component, per=Per.UNIT, known=Known.TO_REFEREE, when=_has_nebula, shown=False):
    """What each side last saw of each unit."""

    seen: Mask = column(False, layers=side_count)
    status: Ints = column(0, STATUS, layers=side_count)
    q: Ints = column(0, AXIAL, layers=side_count)
    r: Ints = column(0, AXIAL, layers=side_count)
    facing: Ints = column(0, FACING, layers=side_count)
    speed: Ints = column(0, SPEED, layers=side_count)


@runtime_checkable
class SeenByItself(Protocol):
    """A component, such as the missiles, whose rows are seen or not apart from the units that own them."""

    def seen_by(self, state: State, side: int) -> Mask: ...


class Knowledge:
    """What one side knows at this moment, by each component's `known` and each row's owner."""

    def __init__(self, state: State, side: int) -> None:
        self._state, self._side = state, side
        self._units: dict[Known, Mask] = {}

    def units(self, known: Known) -> Mask:
        """The units of which it knows facts of this kind."""
        if known not in self._units:
            state, side = self._state, self._side
            self._units[known] = found = _known(state, side, known)
            if known is Known.IF_SCANNED:
                found |= state.specs.side == side
                enemies = Selection.where(seen(state, side) & ~found)
                enemies.set(found, scanned(state, side, enemies))
        return self._units[known]

    def rows(self, rows: Rows | None, component: Component) -> Mask:
        """Those of a component that it knows."""
        if rows is None:
            return np.full(self._state.lanes, component.KNOWN is Known.TO_ALL)
        if isinstance(component, SeenByItself):
            return component.seen_by(self._state, self._side)
        return self.units(component.KNOWN)[rows.units]


def refresh_sightings(state: State) -> None:
    if not (sightings := state.find(Sightings)):
        return
    position, status = state[Position], state[Presence].status
    in_nebula = (position.terrain & NEBULA != 0) & (status <= Status.LANDED)
    sightings.seen[:] = True
    if in_nebula.any():
        for side, seen in enumerate(sightings.seen):
            hiding = Selection.where(both(in_nebula, state.specs.side != side))
            hiding.set(seen, seen_in_nebula(state, side, hiding, position.q, position.r))
    hidden = np.flatnonzero(~sightings.seen)
    for name in ("status", "q", "r", "facing", "speed"):
        last = getattr(sightings, name)
        remembered = last.take(hidden)
        last[:] = status if name == "status" else getattr(position, name)
        last.reshape(-1)[hidden] = remembered


def seen(state: State, side: int) -> Mask:
    """The units whose position, facing and speed `side` knows."""
    sightings = state.find(Sightings)
    return np.asarray(sightings.seen[side]) if sightings else np.ones_like(state[Presence].active)


def targetable(state: State, side: int) -> Mask:
    """The units on the board that `side` can see."""
    sightings, active = state.find(Sightings), state[Presence].active
    return np.asarray(sightings.seen[side] & active) if sightings else active


def last_known(state: State, side: Ints, units: Selection) -> tuple[Ints, Ints, Mask]:
    """Where each side believes each unit to be, and whether it believes it to be on the board."""
    status, position = units.get(state[Presence].status), state[Position]
    if not (sightings := state.find(Sightings)):
        return units.get(position.q), units.get(position.r), status == Status.ON_BOARD
    index = side.astype(np.intp) * sightings.q[0].size + units.index
    status = np.where(status > Status.LANDED, status, sightings.status.take(index))
    return sightings.q.take(index), sightings.r.take(index), status == Status.ON_BOARD


def intelligence_range(rules: Rules, is_ship: Mask, advanced_sensors: Mask) -> Ints:
    """How far each unit gives tactical intelligence."""
    ranges = rules.of(SightRules)
    of_ship = np.where(advanced_sensors, ranges.advanced_intelligence_range, ranges.intelligence_range)
    return np.where(is_ship, of_ship, ranges.craft_intelligence_range).astype(np.int16)


def scanned(state: State, side: int, units: Selection) -> Mask:
    """Whether `side` has tactical intelligence of these units."""
    specs, position, rows = state.specs, state[Position], state.roster.rows_of_side[side]
    advanced = specs.advanced_sensors[rows] & ~state[Condition].blind[rows]
    reach = intelligence_range(state.rules, specs.is_ship[rows], advanced)
    near = _near(state, side, units, position.q, position.r, reach.take(units.lane, axis=1))
    return np.asarray(near & units.get(seen(state, side)) | (units.get(specs.side) == side))


def knows(state: State, side: int, known: Known, units: Selection) -> Mask:
    """Whether `side` knows a fact of this kind about each of these units."""
    return scanned(state, side, units) if known is Known.IF_SCANNED else units.get(_known(state, side, known))


def _known(state: State, side: int, known: Known) -> Mask:
    """By unit. For `IF_SCANNED`, which takes a scan of each, it is all false."""
    status = state[Presence].status
    if known is Known.IF_SEEN:
        return seen(state, side) | (status > Status.LANDED)
    by_row = state.specs.side == side if known is Known.TO_OWNER else np.array(known is Known.TO_ALL)
    return np.full(status.shape, by_row)


def seen_in_nebula(state: State, side: int, things: Selection, q: Ints, r: Ints) -> Mask:
    return _near(state, side, things, q, r, state.rules.of(SightRules).nebula_sight)


def _near(state: State, side: int, things: Selection, q: Ints, r: Ints, reach: Ints | int) -> Mask:
    """Whether `side` has a unit on the board within `reach` of each thing."""
    position, rows, lanes = state[Position], state.roster.rows_of_side[side], things.lane
    dq = position.q[rows].take(lanes, axis=1) - things.get(q)
    dr = position.r[rows].take(lanes, axis=1) - things.get(r)
    watching = (state[Presence].status[rows] == Status.ON_BOARD).take(lanes, axis=1)
    return np.asarray(((hexes.distance(dq, dr) <= reach) & watching).any(axis=0))
