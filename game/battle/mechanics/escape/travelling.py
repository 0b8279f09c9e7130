"""Rules 4 to 6: where the ships that jump come out. A fleet travels on its controller's rolls."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from game.battle.declaring.events import Event, Explained, Known
from game.battle.declaring.reasons import Reason
from game.battle.mechanics.escape.jump_dice import dice_of
from game.battle.mechanics.escape.navigation import NavigatorRoll
from game.battle.mechanics.escape.tracking import leave_trails
from game.battle.mechanics.escape.voyages import DriveSettings, Heading, Trips, Wear, course_of, traveller
from game.battle.state import State
from game.core.lanes import Ints, Selection
from game.core.names import in_runs
from game.jump.arrival import FIGURES, Arrival
from game.jump.crew.navigator import calculate_with_retries
from game.jump.rolls import plain_name
from game.jump.voyage import Fate, enters, pilot_skill, voyage

UNSAFE_PLOT = Reason("unsafe-plot", "its plot through uncharted space was unsafe", "5.3", "L")


class Emerged(Event, Arrival, known=Known.TO_OWNER):
    """It comes out whole. This is told at the jump."""

    ALIKE_IN = "destination", *FIGURES

    def what(self) -> str:
        return self.told(self.unit).removesuffix(".")

    @staticmethod
    def line(events: Sequence["Emerged"]) -> str:
        if len(events) == 1:
            return events[0].text()
        return events[0].told(f"each of {in_runs(event.unit for event in events)}").removesuffix(".")


class GoneForGood(Explained, known=Known.TO_OWNER):
    """It is lost on an unsafe plot."""

    TEXT = "{unit} never comes out"
    TONE, TOGETHER = "loss", "never come out"


def travel(state: State, units: Selection, leader: Ints) -> Ints:
    """Each unit's `Fate`. `leader` is the place among `units` of its controller, or its own."""
    voyages = state.setup.voyages
    orbits = units.get(voyages.which_orbits)[leader]
    for which in np.unique(orbits).tolist():
        these = orbits == which
        _travel(state, units.keep(these), (these.cumsum() - 1)[leader[these]], voyages.orbits[which])
    fate = units.get(state[Trips].fate)
    entered = np.flatnonzero(enters(fate))
    _, first_of_fleet = np.unique(leader[entered], return_index=True)
    leave_trails(state, units.take(entered[first_of_fleet]))
    return fate


def _travel(state: State, units: Selection, leader: Ints, orbits: tuple[float, ...] | None) -> None:
    rules, navigator, trips, drive = state.rules, state[NavigatorRoll], state[Trips], state[DriveSettings]
    controllers, leads = units.take(leader), leader == np.arange(len(units))
    course = replace(course_of(state, controllers), orbits_au=orbits)
    ship = traveller(state, units, course)
    throw = dice_of(state, units, pilot=pilot_skill(rules, ship))

    def untimed(name: str, count: Ints, sides: int) -> Ints:
        """The minutes of a calculation that is still to be rolled were spent before the battle."""
        return count if plain_name(name) == "calculation" else throw(name, count, sides)

    unmade = leads & ~units.get(navigator.made)
    fresh = calculate_with_retries(rules, course, ship, untimed, unmade)
    result = np.where(unmade, fresh.result, units.get(navigator.result))
    unsafe = np.where(unmade, fresh.unsafe, units.get(navigator.unsafe))
    units.update(navigator, result=result, unsafe=unsafe, made=unmade | units.get(navigator.made))
    calculation = fresh._replace(result=units.get(navigator.result), unsafe=units.get(navigator.unsafe))

    trip = voyage(rules, course, ship, throw, calculation, leader)
    entered = enters(trip.fate)
    # A ship that is still here must not learn how good its navigator's work was.
    units.set(trips.navigator, trip.navigator * entered)
    for figure in (*FIGURES, "pilot"):
        units.set(getattr(trips, figure), getattr(trip, figure))
    units.update(trips, controller=controllers.row, bearing=controllers.get(state[Heading].direction))
    units.keep(trip.drive_harmed).set(state[Wear].harmed, True)
    units.keep(entered & (ship.tunnel > 0)).set(drive.tunnel, 0)
    hopped = units.keep(entered & leads & units.get(state.setup.voyages.hops))
    hopped.set(drive.hops_used, hopped.get(drive.hops_used) + 1)


def report(state: State, units: Selection) -> None:
    trips = state[Trips]
    fate = units.get(trips.fate)
    state.record(GoneForGood, units.keep(fate == Fate.GONE_FOR_GOOD), reason=UNSAFE_PLOT)
    out = units.keep(fate >= Fate.MISJUMPS)
    figures = {field: out.get(getattr(trips, field)) for field in FIGURES}
    state.record(Emerged, out, destination=state.setup.voyages.names[out.get(trips.controller)], **figures)
