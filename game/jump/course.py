"""What a jump starts from: the course, and the ship that flies it.

Every field is an array, and all of them broadcast together, so one course can serve many ships.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.core.lanes import Ints, Mask
from game.definitions.destination import Destination
from game.jump.choices import Floats, WordEnum

_ZERO, _ONE = np.array(0), np.array(1)
_NO, _YES = np.array(False), np.array(True)


class RouteKind(WordEnum):
    SAFE = 0
    MURKY = 1
    UNCHARTED = 2


class Arrive(WordEnum):
    CLOSE = 0
    SAFE = 1
    FAR = 2


class Target(WordEnum):
    STAR = 0
    LARGE_GAS_GIANT = 1
    MEDIUM_GAS_GIANT = 2
    SMALL_GAS_GIANT = 3
    LARGE_PLANET = 4
    STANDARD_PLANET = 5
    SMALL_PLANET = 6
    TINY_PLANET = 7
    OBJECT = 8


@dataclass
class Itinerary:
    """The part of a `Course` that a battle keeps for each unit and lane."""

    route: Ints
    sectors: Ints
    target: Ints
    arrive: Ints
    harder: Ints
    window: Ints
    window_known: Mask
    """If false, the window is rolled and `window` is ignored."""
    easy: Mask
    precise_data: Mask
    mass_at: Ints
    """How many sectors along the route a large mass lies, or 0 if none does."""


@dataclass
class Course(Itinerary):
    """A `Destination`, as arrays."""

    diameter_km: Floats
    """The target's diameter, or 0 for the usual one of its kind."""
    orbits_au: tuple[float, ...] | None

    @classmethod
    def to(cls, destination: Destination) -> "Course":
        return cls(
            route=np.array(RouteKind.named(destination.route)),
            sectors=np.array(destination.sectors),
            target=np.array(Target.named(destination.target)),
            arrive=np.array(Arrive.named(destination.arrive)),
            harder=np.array(destination.harder),
            window=np.array(destination.window or 0),
            window_known=np.array(destination.window is not None),
            easy=np.array(destination.easy),
            precise_data=np.array(destination.precise_data),
            diameter_km=np.array(destination.diameter_km or 0.0),
            mass_at=np.array(destination.mass_at or 0),
            orbits_au=destination.orbits_au,
        )

    @property
    def uncharted(self) -> Mask:
        return np.asarray(self.route == RouteKind.UNCHARTED.value)


class Traveller(NamedTuple):
    """A ship and its crew, as they stand at the jump."""

    navigator: Ints
    pilot: Ints
    engineer: Ints = _ZERO
    tunes: Mask = _NO
    """Whether the engineer tries to shorten the trip (4.6)."""
    maneuver: Ints = _ZERO
    untuned: Ints = _ZERO
    damaged: Ints = _ZERO
    """Levels of drive damage: see `wear.worn`."""
    modules: Ints = _ONE
    """Drive modules that were plotted and that the range needs."""
    spare_modules: Ints = _ZERO
    unused_modules: Ints = _ZERO
    unused_spares: Ints = _ZERO
    ftl_speed: Ints = _ONE
    craft: Mask = _NO
    aided: Mask = _YES
    """Whether it has a navicomputer, or a navigator with the gift (5.1)."""
    tunnel: Ints = _ZERO
    """The tunnel that its drive is recalibrated for, or 0."""
