"""The state of rules 4 to 6: each unit's wear and, if the scenario names a destination, its trip.

To start each lane from a state of its own, write to `Heading` or `DriveSettings` after `deploy`.
"""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

import numpy as np

from game.battle.components import Boxes, Condition, Position
from game.battle.declaring.components import Column, Component, Per, column
from game.battle.declaring.events import Known
from game.battle.declaring.holds import COUNT, FACING, UNIT, Between, Words
from game.battle.declaring.reasons import Reason
from game.battle.setup.setup import Setup
from game.battle.state import State
from game.core.hexes import FACINGS
from game.core.lanes import NEVER, NOBODY, Ints, Mask, Selection, divide_up
from game.definitions.classes import Box
from game.definitions.destination import Destination
from game.jump.choices import Floats
from game.jump.course import Course, Itinerary, Traveller
from game.jump.crew.pilot import Maneuver
from game.jump.drive import tunnel, wear
from game.jump.drive.tunnel import NEVER_FAILED, TunnelProblem
from game.jump.route import durations
from game.jump.route.durations import calculation_impulses
from game.jump.voyage import Fate, Voyage

NO_STORED_HOP = Reason("no-stored-hop", "it has no navicomputer, link or stored hop for the trip", "5.1")
OUT_OF_RANGE = Reason("out-of-range", "the destination is beyond its drive's range", "6.1")

NOT_BEGUN = NEVER + 1
"""Stands for the end of a calculation whose dice are still to be thrown."""
COURSE_FIELDS = tuple(field.name for field in fields(Itinerary))


def has_voyages(setup: Setup) -> bool:
    return setup.has_voyages


def _of_units(key: str) -> Callable[[Setup], Any]:
    return lambda setup: [[getattr(unit, key)] for unit in setup.roster.units]


def _of_courses(key: str) -> Column:
    def values(setup: Setup) -> Any:
        return [[getattr(course, key)] for course in setup.voyages.courses]

    flag = getattr(Course.to(Destination.model_construct()), key).dtype == bool
    found: Column = column(values, dtype=bool if flag else None, derived=True)
    return found


def _calculations_end(setup: Setup) -> Any:
    calculates = setup.roster.specs.hyperdrive & ~setup.voyages.hops
    return [[calculation_ends(setup, one)] for one in setup.voyages.destinations] * calculates


class Wear(Component, per=Per.UNIT, known=Known.TO_OWNER, shown=False):
    untuned: Ints = column()
    harmed: Mask = column(False)
    damaged_jumps: Ints = column()


class Heading(
    Component, Itinerary, per=Per.UNIT, known=Known.TO_OWNER, when=has_voyages, shown=False,
    columns={key: _of_courses(key) for key in COURSE_FIELDS},
):  # fmt: skip
    """Where a unit is bound."""

    direction: Ints = column(
        lambda setup: [[FACINGS.index(one.direction)] for one in setup.voyages.destinations],
        derived=True,
    )
    calculated_at: Ints = column(_calculations_end)
    """The first impulse on which a plot can start (rule 5.2): at most `NEVER`, or `NOT_BEGUN`."""


class DriveSettings(Component, per=Per.UNIT, known=Known.TO_OWNER, when=has_voyages, shown=False):
    tunnel: Ints = column(_of_units("tunnel"), COUNT)
    """The tunnel that it is recalibrated for, or 0."""
    failed_at_level: Ints = column(NEVER_FAILED, Between(NEVER_FAILED, 30))
    hops_used: Ints = column(_of_units("hops_used"))


_FIGURE = Between(0, 10**12)


class Trips(Component, Voyage, per=Per.UNIT, known=Known.TO_OWNER, when=has_voyages, shown=False):
    """Each unit's latest jump. `Voyage` says what the figures mean."""

    fate: Ints = column(NOBODY, Words.of(Fate).or_none())
    navigator: Ints = column(derived=True)
    """Saves leave this and `pilot` out, as no rule reads them once the jump is over."""
    pilot: Ints = column(derived=True)
    hours: Floats = column(0.0, _FIGURE)
    scatter_au: Floats = column(0.0, _FIGURE)
    distance_au: Floats = column(0.0, _FIGURE)
    sectors: Ints = column()
    direction: Ints = column(0, FACING)
    problem: Ints = column(0, Words.of(TunnelProblem))
    battery_days: Ints = column()
    drive_harmed: Mask = column(False)
    controller: Ints = column(NOBODY, UNIT)
    """Whose destination it made for: its controller's or its own. `NOBODY` until it tries to jump."""
    bearing: Ints = column(0, FACING)
    """The direction of that destination."""


def calculated_at(setup: Setup, minutes: Ints) -> Ints:
    """For a calculation that had these minutes to run as the battle began."""
    return np.asarray(np.minimum(setup.first + calculation_impulses(setup.scenario.rules, minutes), NEVER))


def calculation_ends(setup: Setup, destination: Destination) -> int:
    """What `Heading.calculated_at` starts as, for a unit that calculates."""
    if destination.minutes_left:
        return int(calculated_at(setup, np.array(destination.minutes_left)))
    return 0 if destination.calculated else NOT_BEGUN


def course_of(state: State, units: Selection) -> Course:
    """With the rules' own orbits for an easy plot, as those cannot differ from unit to unit."""
    fields = {field: units.get(getattr(state[Heading], field)) for field in COURSE_FIELDS}
    return Course(**fields, diameter_km=units.get(state.setup.voyages.diameter_km), orbits_au=None)


def as_piloted(state: State, units: Selection) -> Traveller:
    """All that the pilot's roll needs."""
    return Traveller(
        navigator=np.array(0),
        pilot=units.get(state.specs.pilot),
        maneuver=maneuver(state, units),
        untuned=units.get(state[Wear].untuned),
        damaged=damage_levels(state, units),
    )


def traveller(state: State, units: Selection, course: Course) -> Traveller:
    """A ship uses as few modules as the range needs, and a tunnel only if they are not enough."""
    voyages = state.setup.voyages
    modules = units.get(voyages.modules)
    needed = np.minimum(divide_up(course.sectors, units.get(voyages.rating)), modules)
    return as_piloted(state, units)._replace(
        navigator=units.get(voyages.navigator),
        engineer=units.get(voyages.engineer),
        tunes=units.get(voyages.tunes),
        modules=needed,
        spare_modules=np.minimum(units.get(voyages.spare_modules), modules - needed),
        ftl_speed=units.get(voyages.ftl_speed),
        craft=~units.get(state.specs.is_ship),
        aided=units.get(voyages.aided),
        tunnel=units.get(state[DriveSettings].tunnel) * (course.sectors > units.get(voyages.range)),
    )


def maneuver(state: State, units: Selection) -> Ints:
    """The worst that applies. Nobody on the board is out of combat."""
    flying = np.where(units.get(state[Position].drifting), Maneuver.DRIFT, Maneuver.OTHER)
    return np.where(units.get(state[Condition].steerable), flying, Maneuver.DISABLED)


def damage_levels(state: State, units: Selection) -> Ints:
    """How many levels worse a damaged drive makes each pilot's result."""
    is_ship = units.get(state.specs.is_ship)
    ships, damaged = units.keep(is_ship), units.get(state[Wear].harmed)
    warp = ships.get(state[Boxes].left[Box.WARP]), ships.get(state.specs.boxes[Box.WARP])
    damaged[is_ship] |= wear.drive_damaged(state.rules.jump, *warp)
    return np.asarray(damaged * (1 + units.get(state[Wear].damaged_jumps)))


def range_bar(state: State, units: Selection, controllers: Selection | None = None) -> Ints:
    """The code of the reason why each unit cannot reach its destination, or its controller's; or 0."""
    if not state.setup.has_voyages:
        return np.zeros(len(units), np.int16)
    voyages, drive = state.setup.voyages, state[DriveSettings]
    sectors = (units if controllers is None else controllers).get(state[Heading].sectors)
    reach = tunnel.reach(units.get(voyages.rating), units.get(voyages.modules), units.get(drive.tunnel))
    alone = units.get(voyages.hops) & (controllers is None)
    no_hop = alone & ~durations.can_hop(state.rules.jump, sectors, units.get(drive.hops_used))
    return np.select([no_hop, sectors > reach], [NO_STORED_HOP.code, OUT_OF_RANGE.code])


def earliest_plot(state: State, units: Selection) -> Ints | int:
    """When each unit can start a plot of its own, or `NEVER`."""
    if not state.setup.has_voyages:
        return state.now
    calculated = np.clip(units.get(state[Heading].calculated_at), state.now, NEVER)
    return np.where(range_bar(state, units) > 0, NEVER, calculated)
