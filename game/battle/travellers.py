"""Units and their destinations, in the form that the rules of `game.jump` take, and what bars their way."""

import numpy as np

from game.battle.components import Boxes, Condition, Position, Wear
from game.battle.events.reasons import Reason, code
from game.battle.state import State
from game.battle.voyages import COURSE_FIELDS, Drive, Heading, charter_of
from game.core.lanes import NEVER, Ints, Pairs, divide_up
from game.definitions.classes import Box
from game.jump.course import Course, Traveller
from game.jump.crew.pilot import Maneuver
from game.jump.drive import tunnel, wear
from game.jump.route import durations


def course_of(state: State, units: Pairs) -> Course:
    """With the rules' own orbits for an easy plot, as those cannot differ from unit to unit."""
    fields = {field: units.get(getattr(state[Heading], field)) for field in COURSE_FIELDS}
    return Course(**fields, diameter_km=units.get(charter_of(state).diameter_km), orbits_au=None)


def at_the_helm(state: State, units: Pairs) -> Traveller:
    """All that the pilot's roll needs."""
    return Traveller(
        navigator=np.array(0),
        pilot=units.get(state.specs.pilot),
        maneuver=maneuver(state, units),
        untuned=units.get(state[Wear].untuned),
        damaged=damage_levels(state, units),
    )


def traveller(state: State, units: Pairs, course: Course) -> Traveller:
    """A ship uses as few modules as the range needs, and a tunnel only if they are not enough."""
    charter = charter_of(state)
    modules = units.get(charter.modules)
    needed = np.minimum(divide_up(course.sectors, units.get(charter.rating)), modules)
    return at_the_helm(state, units)._replace(
        navigator=units.get(charter.navigator),
        engineer=units.get(charter.engineer),
        tunes=units.get(charter.tunes),
        modules=needed,
        spare_modules=np.minimum(units.get(charter.spare_modules), modules - needed),
        ftl_speed=units.get(charter.ftl_speed),
        craft=~units.get(state.specs.is_ship),
        aided=units.get(charter.aided),
        tunnel=units.get(state[Drive].tunnel) * (course.sectors > units.get(charter.range)),
    )


def maneuver(state: State, units: Pairs) -> Ints:
    """The worst that applies. Nobody on the board is out of combat."""
    flying = np.where(units.get(state[Position].drifting), Maneuver.DRIFT, Maneuver.OTHER)
    return np.where(units.get(state[Condition].steerable), flying, Maneuver.DISABLED)


def damage_levels(state: State, units: Pairs) -> Ints:
    """How many levels worse a damaged drive makes each pilot's result."""
    is_ship = units.get(state.specs.is_ship)
    ships, damaged = units.keep(is_ship), units.get(state[Wear].harmed)
    warp = ships.get(state[Boxes].left[Box.WARP]), ships.get(state.specs.boxes[Box.WARP])
    damaged[is_ship] |= wear.drive_damaged(state.rules.jump, *warp)
    return np.asarray(damaged * (1 + units.get(state[Wear].damaged_jumps)))


def range_bar(state: State, units: Pairs, controllers: Pairs | None = None) -> Ints:
    """The code of the reason why each unit cannot reach its destination, or its controller's; or 0."""
    if not (charter := state.setup.charter):
        return np.zeros(len(units), np.int16)
    drive, sectors = state[Drive], (units if controllers is None else controllers).get(state[Heading].sectors)
    reach = tunnel.reach(units.get(charter.rating), units.get(charter.modules), units.get(drive.tunnel))
    alone = units.get(charter.hops) & (controllers is None)
    no_hop = alone & ~durations.can_hop(state.rules.jump, sectors, units.get(drive.hops_used))
    return np.select([no_hop, sectors > reach], [code(Reason.NO_STORED_HOP), code(Reason.OUT_OF_RANGE)])


def earliest_plot(state: State, units: Pairs) -> Ints | int:
    """When each unit can start a plot of its own, or `NEVER`."""
    if not state.setup.charter:
        return state.now
    calculated = np.clip(units.get(state[Heading].calculated_at), state.now, NEVER)
    return np.where(range_bar(state, units) > 0, NEVER, calculated)
