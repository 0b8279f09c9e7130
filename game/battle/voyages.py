"""The components of rules 4 to 6, which only a scenario that names a destination has.

To start each lane from a state of its own, write to `Heading`, `Drive` or `Reckoning` after `deploy`.
"""

from dataclasses import dataclass, fields
from typing import Annotated, Any, get_type_hints

import numpy as np
from numpy.typing import DTypeLike, NDArray

from game.battle.charter import Charter
from game.battle.components import Component, Rows
from game.battle.events.event import Known
from game.battle.state import State
from game.battle.values import Between, Counts, Facings, UnitRows, Words
from game.core.hexes import FACINGS
from game.core.lanes import NEVER, NOBODY, Ints, Mask
from game.definitions.destination import Destination
from game.jump.choices import Floats
from game.jump.course import Course, Itinerary
from game.jump.crew.skill import SkillResult
from game.jump.drive.tunnel import NEVER_FAILED, TunnelProblem
from game.jump.route.durations import calculation_impulses
from game.jump.voyage import Fate, Voyage

NOT_BEGUN = NEVER + 1
"""Stands for the end of a calculation whose dice are still to be thrown."""
COURSE_FIELDS = tuple(field.name for field in fields(Itinerary))


@dataclass
class Heading(Itinerary, Component):
    """Where a unit is bound."""

    DERIVED = *COURSE_FIELDS, "direction"
    direction: Ints
    calculated_at: Ints
    """The first impulse on which a plot can start (rule 5.2): at most `NEVER`, or `NOT_BEGUN`."""


@dataclass
class Drive(Component):
    tunnel: Counts
    """The tunnel that it is recalibrated for, or 0."""
    failed_at_level: Annotated[Ints, Between(NEVER_FAILED, 30)]
    hops_used: Ints


@dataclass
class Reckoning(Component):
    """The navigator's roll, which is secret because an unsafe plot may look safe (rule 5.3)."""

    KNOWN = Known.TO_REFEREE
    made: Mask
    """Where it is not, it is made at the jump."""
    result: Annotated[Ints, Words.of(SkillResult)]
    unsafe: Mask


@dataclass
class Trips(Voyage, Component):
    """Each unit's latest jump."""

    DERIVED = "navigator", "pilot", "unsafe", "route_percent", "engineer_percent"
    """Nothing reads them once the jump is over."""
    fate: Annotated[Ints, Words.of(Fate).or_none()]
    hours: Annotated[Floats, Between(0, 10**12)]
    scatter_au: Annotated[Floats, Between(0, 10**12)]
    distance_au: Annotated[Floats, Between(0, 10**12)]
    direction: Facings
    problem: Annotated[Ints, Words.of(TunnelProblem)]
    controller: UnitRows
    """Whose destination it made for: its controller's or its own. `NOBODY` until it tries to jump."""
    bearing: Facings
    """The direction of that destination."""


_TRIP_TYPES = get_type_hints(Trips)


@dataclass
class Trails(Component):
    KNOWN = Known.TO_REFEREE
    untried: Mask
    """By tracker, in the order of `Charter.trackers`: the trails that it has yet to try."""
    direction_known: Mask
    """By side."""
    misjump_placed: Mask
    """By side."""


def charter_of(state: State) -> Charter:
    assert state.setup.charter
    return state.setup.charter


def add_voyages(state: State) -> None:
    """As the scenario has them."""
    if not (charter := state.setup.charter):
        return
    units, shape = state.roster.units, (len(state.roster), state.lanes)

    def filled(by_unit: Any, dtype: DTypeLike = np.int16) -> NDArray[Any]:
        return np.full(shape, np.reshape(by_unit, (-1, 1)), dtype)

    def of_course(field: str) -> NDArray[Any]:
        values = np.array([getattr(course, field) for course in courses])
        return filled(values, bool if values.dtype == bool else np.int16)

    courses = [Course.to(destination) for destination in charter.destinations]
    calculates = (state.specs.hyperdrive & ~charter.hops).ravel()
    heading = Heading(
        **{field: of_course(field) for field in COURSE_FIELDS},
        direction=filled([FACINGS.index(one.direction) for one in charter.destinations]),
        calculated_at=filled(calculates * [calculation_ends(state, one) for one in charter.destinations]),
    )
    drive = Drive(
        filled([unit.tunnel for unit in units]),
        filled(NEVER_FAILED),
        filled([unit.hops_used for unit in units]),
    )
    dtypes: dict[Any, DTypeLike] = {Mask: bool, Ints: np.int16, Floats: np.float64}
    trips = Trips(**{field.name: filled(0, dtypes[_TRIP_TYPES[field.name]]) for field in fields(Trips)})
    trips.controller[:] = trips.fate[:] = NOBODY
    state.add(
        Rows(slice(0, len(units))),
        heading,
        drive,
        Reckoning(filled(0, bool), filled(0), filled(0, bool)),
        trips,
    )
    if len(charter.trackers):
        layers = len(charter.trackers), len(state.roster.sides), len(state.roster.sides)
        state.add(Trails(*(np.zeros((count, *shape), bool) for count in layers)))


def calculated_at(state: State, minutes: Ints) -> Ints:
    """For a calculation that had these minutes to run as the battle began."""
    return np.asarray(np.minimum(state.setup.first + calculation_impulses(state.rules, minutes), NEVER))


def calculation_ends(state: State, destination: Destination) -> int:
    """What `Heading.calculated_at` starts as, for a unit that calculates."""
    if destination.minutes_left:
        return int(calculated_at(state, np.array(destination.minutes_left)))
    return 0 if destination.calculated else NOT_BEGUN
