"""Rules 4 to 6: where the ships that jump come out. A fleet travels on its controller's rolls."""

from dataclasses import replace

import numpy as np

from game.battle.components import Wear
from game.battle.events.jumps import Emerged, GoneForGood
from game.battle.events.reasons import Reason
from game.battle.state import State
from game.battle.systems.tracking import leave_trails
from game.battle.throws import dice_of
from game.battle.travellers import course_of, traveller
from game.battle.voyages import Drive, Heading, Reckoning, Trips, charter_of
from game.core.lanes import Ints, Pairs
from game.jump.arrival import FIGURES
from game.jump.crew.navigator import calculate_with_retries
from game.jump.rolls import plain_name
from game.jump.voyage import Fate, enters, pilot_skill, voyage


def set_out(state: State, units: Pairs, leader: Ints) -> Ints:
    """Each unit's `Fate`. `leader` is the place among `units` of its controller, or its own."""
    charter = charter_of(state)
    orbits = units.get(charter.which_orbits)[leader]
    for which in np.unique(orbits).tolist():
        these = orbits == which
        _travel(state, units.keep(these), (these.cumsum() - 1)[leader[these]], charter.orbits[which])
    fate = units.get(state[Trips].fate)
    entered = np.flatnonzero(enters(fate))
    _, first_of_fleet = np.unique(leader[entered], return_index=True)
    leave_trails(state, Pairs(units.index[entered[first_of_fleet]], state.lanes))
    return fate


def _travel(state: State, units: Pairs, leader: Ints, orbits: tuple[float, ...] | None) -> None:
    rules, reckoning, trips, drive = state.rules, state[Reckoning], state[Trips], state[Drive]
    controllers, leads = Pairs(units.index[leader], state.lanes), leader == np.arange(len(units))
    course = replace(course_of(state, controllers), orbits_au=orbits)
    ship = traveller(state, units, course)
    throw = dice_of(state, units, pilot=pilot_skill(rules, ship))

    def untimed(name: str, count: Ints, sides: int) -> Ints:
        """The minutes of a calculation that is still to be rolled were spent before the battle."""
        return count if plain_name(name) == "calculation" else throw(name, count, sides)

    unmade = leads & ~units.get(reckoning.made)
    fresh = calculate_with_retries(rules, course, ship, untimed, unmade)
    for kept, new in (
        (reckoning.result, fresh.result),
        (reckoning.unsafe, fresh.unsafe),
        (reckoning.made, True),
    ):
        units.set(kept, np.where(unmade, new, units.get(kept)))
    calculation = fresh._replace(result=units.get(reckoning.result), unsafe=units.get(reckoning.unsafe))

    trip = voyage(rules, course, ship, throw, calculation, leader)
    entered = enters(trip.fate)
    # A ship that is still here must not learn how good its navigator's work was.
    trip = replace(trip, navigator=trip.navigator * entered, unsafe=trip.unsafe & entered)
    for field, values in vars(trip).items():
        units.set(getattr(trips, field), values)
    units.set(trips.controller, controllers.row)
    units.set(trips.bearing, controllers.get(state[Heading].direction))
    units.keep(trip.drive_harmed).set(state[Wear].harmed, True)
    units.keep(entered & (ship.tunnel > 0)).set(drive.tunnel, 0)
    hopped = units.keep(entered & leads & units.get(charter_of(state).hops))
    hopped.set(drive.hops_used, hopped.get(drive.hops_used) + 1)


def report(state: State, units: Pairs) -> None:
    trips = state[Trips]
    fate = units.get(trips.fate)
    state.record(GoneForGood, units.keep(fate == Fate.GONE_FOR_GOOD), reason=Reason.UNSAFE_PLOT)
    out = units.keep(fate >= Fate.MISJUMPS)
    figures = {field: out.get(getattr(trips, field)) for field in FIGURES}
    state.record(Emerged, out, destination=charter_of(state).names[out.get(trips.controller)], **figures)
