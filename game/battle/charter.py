"""What never changes about the units' voyages: their drives, their crews and their named destinations."""

import numpy as np

from game.battle.roster import Roster, column
from game.definitions.scenario import Scenario
from game.jump.detection import tracking
from game.jump.drive import tunnel


class Charter:
    """A column per figure, with a row per unit. Only a scenario that names a destination has one."""

    def __init__(self, scenario: Scenario, roster: Roster) -> None:
        units, classes, specs = roster.units, roster.classes, roster.specs
        self.destinations = [scenario.destination_of(unit) for unit in units]
        self.names = np.array([one.name for one in self.destinations])
        self.diameter_km = column((one.diameter_km or 0 for one in self.destinations), np.float64)
        self.orbits = list(dict.fromkeys(one.orbits_au for one in self.destinations))
        self.which_orbits = column(self.orbits.index(one.orbits_au) for one in self.destinations)

        self.rating = column(one.drive_rating for one in classes)
        self.modules = column(one.modules for one in classes)
        self.range = tunnel.reach(self.rating, self.modules)
        self.ftl_speed = column(one.ftl_speed for one in classes)
        navicomputer = column((one.navicomputer for one in classes), bool)
        self.aided = navicomputer | column((unit.gifted for unit in units), bool)
        self.hops = ~self.aided & ~specs.is_ship
        """Craft that rely on stored hops or a fleet link (rule 5.1)."""

        self.navigator = column(unit.navigator for unit in units)
        self.engineer = column(unit.engineer for unit in units)
        self.engineering = column(unit.engineering for unit in units)
        self.tunes = column((unit.tunes for unit in units), bool)
        self.spare_modules = column(unit.spare_modules for unit in units)

        self.trackers = np.flatnonzero(
            tracking.can_track(specs.advanced_sensors, specs.hyperdrive, navicomputer)
        )
        self.dedicated = column((one.tracker for one in classes), bool)
        self.sensors = column(unit.sensors for unit in units)
        self.analysis = column(unit.analysis for unit in units)
