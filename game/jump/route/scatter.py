"""Rule 4.4: how far from its target a ship comes out, in thrust-equivalent AU."""

import numpy as np

from game.core.lanes import Ints, Mask
from game.definitions.jump_rules import JumpRules
from game.jump.choices import Floats
from game.jump.course import Course, Target
from game.jump.rolls import Throw, rolled

_MIDDLE_OF_2D6 = 7


def scatter_au(rules: JumpRules, navigator: Ints, total: Ints) -> Floats:
    """From the navigator's result and the total of the scatter dice."""
    return np.asarray(np.take(rules.navigator.coefficient_au, navigator) * total)


def easy_scatter_au(rules: JumpRules, course: Course, throw: Throw, where: Mask | bool = True) -> Floats:
    """An easy plot comes out by the sun or a gas giant, however well it was flown (4.2)."""
    orbits = course.orbits_au or rules.navigator.easy_orbits_au
    orbit = np.take(orbits, rolled(throw, "easy-orbit", where, sides=len(orbits)) - 1, mode="clip")
    steps = rolled(throw, "easy-distance", where) - _MIDDLE_OF_2D6
    return np.asarray(orbit * (100 + steps * rules.navigator.easy_step_percent) / 100)


def nearest_au(rules: JumpRules, course: Course) -> Floats:
    """No scatter puts a ship nearer to its target than this."""
    usual = Target.look_up(rules.scatter.diameter_km, course.target)
    diameter = np.where(course.diameter_km > 0, course.diameter_km, usual)
    return np.asarray(diameter * rules.scatter.nearest_diameters / rules.scatter.au_km)
