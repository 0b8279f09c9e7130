"""Rule 4.3: the pilot takes the ship in, and decides how many dice of scatter there are."""

import numpy as np

from game.core.lanes import Ints
from game.definitions.jump_rules import JumpRules
from game.jump.choices import Modifiers, WordEnum
from game.jump.course import Target
from game.jump.crew.skill import is_success


class Maneuver(WordEnum):
    NONE = 0
    DRIFT = 1
    OTHER = 2
    DISABLED = 3


def pilot_modifiers(
    rules: JumpRules, maneuver: Ints, unused_modules: Ints | int = 0, unused_spares: Ints | int = 0
) -> Modifiers:
    """`unused_modules` were plotted as needed for range, and `unused_spares` as spares."""
    return {
        "maneuver": Maneuver.look_up(rules.pilot.maneuver, maneuver),
        "unused_modules": np.asarray(unused_modules * rules.pilot.unused_module),
        "unused_spares": np.asarray(unused_spares * rules.pilot.unused_spare),
    }


def scatter_dice(rules: JumpRules, pilot: Ints, navigator: Ints, target: Ints) -> Ints:
    """How many dice, given both `SkillResult`s. A controller's disaster counts as the worst result."""
    saved = is_success(navigator) & (target != Target.STAR.value)
    dice: Ints = np.take(rules.pilot.dice, pilot, mode="clip")
    return np.asarray(np.maximum(dice - saved * rules.pilot.dice_saved, 0))
