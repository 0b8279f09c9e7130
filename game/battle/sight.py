"""What each side can see (rules 1.6 and 2.6). Everything that steers or aims does so by this."""

import numpy as np

from game.battle.components import Condition, Missiles, Position, Presence, Sightings, Status
from game.battle.events.event import Known
from game.battle.state import State
from game.core import hexes
from game.core.lanes import Ints, Mask, Pairs, both
from game.definitions.board import Terrain
from game.definitions.rules import Rules

NEBULA = int(Terrain.NEBULA)


def refresh_sightings(state: State) -> None:
    position, status = state[Position], state[Presence].status
    for sightings in state.each(Sightings):
        clouded = (position.terrain & NEBULA != 0) & (status <= Status.LANDED)
        sightings.seen[:] = True
        if clouded.any():
            for side, seen in enumerate(sightings.seen):
                hiding = Pairs.where(both(clouded, state.specs.side != side))
                hiding.set(seen, _near(state, side, hiding, position, state.rules.nebula_sight))
        hidden = np.flatnonzero(~sightings.seen)
        for name in ("status", "q", "r", "facing", "speed"):
            last = getattr(sightings, name)
            remembered = last.take(hidden)
            last[:] = status if name == "status" else getattr(position, name)
            last.reshape(-1)[hidden] = remembered


def seen(state: State, side: int) -> Mask:
    """The units whose position, facing and speed `side` knows."""
    for sightings in state.each(Sightings):
        return np.asarray(sightings.seen[side])
    return np.ones_like(state[Presence].active)


def targetable(state: State, side: int) -> Mask:
    """The units on the board that `side` can see."""
    for sightings in state.each(Sightings):
        return np.asarray(sightings.seen[side] & state[Presence].active)
    return state[Presence].active


def last_known(state: State, side: Ints, units: Pairs) -> tuple[Ints, Ints, Mask]:
    """Where each side believes each unit to be, and whether it believes it to be on the board."""
    status = units.get(state[Presence].status)
    for sightings in state.each(Sightings):
        index = side.astype(np.intp) * sightings.q[0].size + units.index
        status = np.where(status > Status.LANDED, status, sightings.status.take(index))
        return sightings.q.take(index), sightings.r.take(index), status == Status.ON_BOARD
    position = state[Position]
    return units.get(position.q), units.get(position.r), status == Status.ON_BOARD


def intelligence_range(rules: Rules, is_ship: Mask, advanced_sensors: Mask) -> Ints:
    """How far each unit gives tactical intelligence."""
    reach = np.where(
        advanced_sensors, np.int16(rules.advanced_intelligence_range), np.int16(rules.intelligence_range)
    )
    return np.where(is_ship, reach, np.int16(rules.craft_intelligence_range))


def scanned(state: State, side: int, units: Pairs) -> Mask:
    """Whether `side` has tactical intelligence of these units."""
    specs, rows = state.specs, state.roster.rows_of_side[side]
    advanced = specs.advanced_sensors[rows] & ~state[Condition].blind[rows]
    reach = intelligence_range(state.rules, specs.is_ship[rows], advanced)
    near = _near(state, side, units, state[Position], reach.take(units.lane, axis=1))
    return np.asarray(near & units.get(seen(state, side)) | (units.get(specs.side) == side))


def knows(state: State, side: int, known: Known, units: Pairs) -> Mask:
    """Whether `side` knows a fact of this kind about each of these units."""
    if known is Known.IF_SEEN:
        return units.get(seen(state, side))
    if known is Known.IF_SCANNED:
        return scanned(state, side, units)
    if known is Known.TO_OWNER:
        return np.asarray(units.get(state.specs.side) == side)
    return np.full(len(units), known is Known.TO_ALL)


def missiles_seen(state: State, side: int) -> Mask:
    missiles = state[Missiles]
    if not state.chart.features & Terrain.NEBULA:
        return missiles.flying
    visible = missiles.flying.copy()
    theirs = Pairs.where(both(visible, state.setup.armoury.pool.side != side))
    cells = state.chart.cell(theirs.get(missiles.q), theirs.get(missiles.r))
    hiding = theirs.keep(state.chart.terrain.take(cells) & NEBULA != 0)
    hiding.set(visible, _near(state, side, hiding, missiles, state.rules.nebula_sight))
    return visible


def _near(state: State, side: int, things: Pairs, places: Position | Missiles, reach: Ints | int) -> Mask:
    """Whether `side` has a unit on the board within `reach` of each thing."""
    position, rows, lanes = state[Position], state.roster.rows_of_side[side], things.lane
    dq = position.q[rows].take(lanes, axis=1) - things.get(places.q)
    dr = position.r[rows].take(lanes, axis=1) - things.get(places.r)
    watching = (state[Presence].status[rows] == Status.ON_BOARD).take(lanes, axis=1)
    return np.asarray(((hexes.distance(dq, dr) <= reach) & watching).any(axis=0))
