"""What never changes about the units' voyages: their drives, their crews and their named destinations."""

import numpy as np

from game.battle.setup.roster import Roster, by_row
from game.definitions.scenario import Scenario
from game.jump.course import Course
from game.jump.detection import tracking
from game.jump.drive import tunnel


class VoyageSpecs:
    """A column per figure, with a row per unit. Only a scenario that names a destination has one."""

    def __init__(self, scenario: Scenario, roster: Roster) -> None:
        units, classes, specs = roster.units, roster.classes, roster.specs
        self.destinations = [scenario.destination_of(unit) for unit in units]
        self.courses = [Course.to(one) for one in self.destinations]
        self.names = np.array([one.name for one in self.destinations])
        self.diameter_km = by_row((one.diameter_km or 0 for one in self.destinations), np.float64)
        self.orbits = list(dict.fromkeys(one.orbits_au for one in self.destinations))
        self.which_orbits = by_row(self.orbits.index(one.orbits_au) for one in self.destinations)

        self.rating = by_row(one.drive_rating for one in classes)
        self.modules = by_row(one.modules for one in classes)
        self.range = tunnel.reach(self.rating, self.modules)
        self.ftl_speed = by_row(one.ftl_speed for one in classes)
        navicomputer = by_row((one.navicomputer for one in classes), bool)
        self.aided = navicomputer | by_row((unit.gifted for unit in units), bool)
        self.hops = ~self.aided & ~specs.is_ship
        """Craft that rely on stored hops or a fleet link (rule 5.1)."""

        self.navigator = by_row(unit.navigator for unit in units)
        self.engineer = by_row(unit.engineer for unit in units)
        self.engineering = by_row(unit.engineering for unit in units)
        self.tunes = by_row((unit.tunes for unit in units), bool)
        self.spare_modules = by_row(unit.spare_modules for unit in units)

        can_track = tracking.can_track(specs.advanced_sensors, specs.hyperdrive, navicomputer)
        self.trackers = np.flatnonzero(can_track)
        self.dedicated = by_row((one.tracker for one in classes), bool)
        self.sensors = by_row(unit.sensors for unit in units)
        self.analysis = by_row(unit.analysis for unit in units)
