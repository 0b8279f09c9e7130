"""Rule 4.3: the pilot takes the ship in, and decides how many dice of scatter there are."""

from enum import IntEnum

import numpy as np

from game.core.lanes import Ints
from game.definitions.jump_rules import JumpRules


class Maneuver(IntEnum):
    NONE = 0
    DRIFT = 1
    OTHER = 2
    DISABLED = 3


def pilot_modifier(
    rules: JumpRules, maneuver: Ints, unused_modules: Ints | int = 0, unused_spares: Ints | int = 0
) -> Ints:
    """`unused_modules` were plotted as needed for range, and `unused_spares` as spares."""
    pilot, by = rules.pilot, rules.pilot.maneuver
    flying: Ints = np.array([by.none, by.drift, by.other, by.disabled]).take(maneuver)
    return flying + unused_modules * pilot.unused_module + unused_spares * pilot.unused_spare
