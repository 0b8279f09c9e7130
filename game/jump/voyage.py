"""A whole jump, from the navigator's calculation to where and when each ship comes out.

The calculator, battles and campaigns all resolve their jumps here.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.lanes import Ints, Mask
from game.definitions.rules import Rules
from game.jump.choices import Floats, WordEnum, modified
from game.jump.course import Course, Traveller
from game.jump.crew.engineer import tune
from game.jump.crew.navigator import Calculation, calculate_with_retries
from game.jump.crew.pilot import pilot_modifiers, scatter_dice
from game.jump.crew.skill import SkillResult, result
from game.jump.drive.tunnel import TunnelProblem, harms_drive, misjump, tunnel_problem
from game.jump.drive.wear import Disaster, disaster, worn
from game.jump.rolls import Throw, rolled
from game.jump.route.durations import delay_percent, travel_hours
from game.jump.route.scatter import easy_scatter_au, nearest_au, scatter_au
from game.jump.route.uncharted import mass_pulls_out, only_off_course, survives_unsafe


class Fate(WordEnum):
    """The first four are the `Disaster`s of 4.5. From `MISJUMPS` on, the ship comes out whole."""

    NEVER_EMERGES = Disaster.NEVER_EMERGES.value
    FAILS_TO_ENTER = Disaster.FAILS_TO_ENTER.value
    EXPLODES_ENTERING = Disaster.EXPLODES_ENTERING.value
    EXPLODES_EMERGING = Disaster.EXPLODES_EMERGING.value
    GONE_FOR_GOOD = 4
    """On an unsafe plot (5.3)."""
    MISJUMPS = 5
    PULLED_OUT = 6
    ARRIVES = 7


@dataclass
class Voyage:
    """How each ship's jump went, in arrays of one shape. A figure that does not apply to its fate is 0."""

    fate: Ints
    navigator: Ints
    pilot: Ints
    """The ship's own `SkillResult`, after wear."""
    unsafe: Mask
    hours: Floats
    route_percent: Ints
    engineer_percent: Floats
    scatter_au: Floats
    distance_au: Floats
    """From the target: the scatter, or the floor of 4.4 if that is more."""
    sectors: Ints
    """Travelled: along the route, or in `direction` after a misjump."""
    direction: Ints
    problem: Ints
    battery_days: Ints
    drive_harmed: Mask


def enters(fate: Ints) -> Mask:
    """Whether a ship gets as far as hyperspace."""
    return np.asarray((fate != Fate.FAILS_TO_ENTER.value) & (fate != Fate.EXPLODES_ENTERING.value))


def pilot_skill(rules: Rules, ship: Traveller) -> Ints:
    modifiers = pilot_modifiers(rules.jump, ship.maneuver, ship.unused_modules, ship.unused_spares)
    return modified(ship.pilot, modifiers)


def fly(rules: Rules, ship: Traveller, throw: Throw) -> Ints:
    """The pilot's `SkillResult`, after wear."""
    if not rules.drift_and_dice:
        return np.array(SkillResult.SUCCESS)
    outcome = result(rules.jump, pilot_skill(rules, ship), rolled(throw, "pilot"))
    return worn(outcome, ship.untuned, ship.damaged)


def risk_disaster(rules: Rules, pilot: Ints, throw: Throw) -> Ints:
    """Each ship's `Fate`, as far as its pilot's `SkillResult` and its drive decide it."""
    has_disaster = np.asarray(pilot == SkillResult.DISASTER)
    return np.where(has_disaster, disaster(rules.jump, rolled(throw, "disaster", has_disaster)), Fate.ARRIVES)


class _FleetLinks:
    """Who follows whom."""

    def __init__(self, leader: Ints | None) -> None:
        self.leader = leader
        self.leads: Mask = np.array(True) if leader is None else leader == np.indices(leader.shape)[0]

    def shared(self, values: NDArray[Any]) -> NDArray[Any]:
        """For each ship, the value that its controller has."""
        if self.leader is None:
            return values
        return np.take_along_axis(np.broadcast_to(values, self.leader.shape), self.leader, axis=0)

    def rolls_for(self, ships: Mask) -> Mask:
        """Who must roll, when these ships need their controller's roll."""
        if self.leader is None:
            return ships
        needy, rolls = np.nonzero(np.broadcast_to(ships, self.leader.shape)), np.zeros_like(self.leads)
        rolls[self.leader[needy], *needy[1:]] = True
        return rolls


def voyage(
    rules: Rules,
    course: Course,
    ship: Traveller,
    throw: Throw,
    calculation: Calculation | None = None,
    leader: Ints | None = None,
) -> Voyage:
    """Resolve the jumps of these ships.

    `calculation` is the navigator's, if it was made beforehand; otherwise it is made now, and redone
    while a failure is noticed. `leader` gives each ship's controller, or the ship itself, as an index along
    the first axis. A fleet shares its controller's calculation, travel time and scatter, while each ship
    makes its own rolls for a worn drive and a tunnel.
    """
    jump, fleet = rules.jump, _FleetLinks(leader)
    if calculation is None:
        calculation = calculate_with_retries(rules, course, ship, throw, fleet.leads)
    navigator, unsafe = fleet.shared(calculation.result), fleet.shared(calculation.unsafe)

    pilot = fly(rules, ship, throw)
    drive_fate = risk_disaster(rules, pilot, throw)
    has_disaster = np.asarray(drive_fate != Fate.ARRIVES)

    at_risk = fleet.rolls_for(~has_disaster) & unsafe
    strays = at_risk & ~survives_unsafe(jump, ship.navigator, throw, at_risk)
    off_course = strays & only_off_course(jump, rolled(throw, "unsafe-fate", strays))
    gone, off_course = fleet.shared(strays & ~off_course), fleet.shared(off_course)
    emerges = ~has_disaster & ~gone

    under_way = fleet.rolls_for(emerges)
    route_percent = delay_percent(jump, course.route, throw, under_way)
    tuning = tune(jump, ship.engineer, throw, under_way & ship.tunes)
    hours = fleet.shared(travel_hours(jump, course, ship, route_percent, tuning.percent))

    problem = tunnel_problem(jump, ship.tunnel, throw, emerges)
    drives_dead = problem == TunnelProblem.DRIVE_FAILURE
    battery_days = rolled(throw, "batteries", drives_dead) * drives_dead
    misjumps = emerges & (off_course | (problem == TunnelProblem.MISJUMP))
    direction, astray = (
        np.where(off_course, fleet.shared(values), values)
        for values in misjump(throw, misjumps | (off_course & under_way))
    )

    passes_mass = fleet.rolls_for(emerges & ~misjumps) & (course.mass_at > 0)
    pulled = fleet.shared(passes_mass & mass_pulls_out(jump, rolled(throw, "mass", passes_mass)))
    fate = np.select(
        [has_disaster, gone, misjumps, pulled],
        [drive_fate, Fate.GONE_FOR_GOOD, Fate.MISJUMPS, Fate.PULLED_OUT],
        Fate.ARRIVES,
    )
    arrives, pulled = np.asarray(fate == Fate.ARRIVES), fate == Fate.PULLED_OUT
    scatters = fleet.rolls_for(arrives) & rules.drift_and_dice
    scatter = fleet.shared(_scatter(rules, course, navigator, pilot, throw, scatters)) * arrives

    outcome = Voyage(
        fate=fate,
        navigator=navigator,
        pilot=pilot,
        unsafe=unsafe,
        hours=hours * np.where(pulled, course.mass_at / course.sectors, emerges),
        route_percent=fleet.shared(route_percent) * emerges,
        engineer_percent=np.where(emerges, fleet.shared(tuning.percent), 0),
        scatter_au=scatter,
        distance_au=np.maximum(scatter, nearest_au(jump, course)) * (arrives & rules.drift_and_dice),
        sectors=np.select([misjumps, pulled, arrives], [astray, course.mass_at, course.sectors]),
        direction=direction * misjumps,
        problem=problem,
        battery_days=battery_days,
        drive_harmed=emerges & (tuning.harms_drive | harms_drive(problem)),
    )
    return Voyage(*np.broadcast_arrays(fleet.leads, ship.pilot, *vars(outcome).values())[2:])


def _scatter(rules: Rules, course: Course, navigator: Ints, pilot: Ints, throw: Throw, where: Mask) -> Floats:
    dice = scatter_dice(rules.jump, pilot, navigator, course.target)
    total = rolled(throw, "scatter", where & np.logical_not(course.easy), count=dice)
    easy = easy_scatter_au(rules.jump, course, throw, where & course.easy)
    return np.where(course.easy, easy, scatter_au(rules.jump, navigator, total)) * where
