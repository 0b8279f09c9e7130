"""Rule 4.5: worn drives, and the disasters that they lead to."""

import numpy as np

from game.core.lanes import Ints, Mask
from game.definitions.jump_rules import JumpRules
from game.jump.choices import WordEnum
from game.jump.crew.skill import SkillResult


class Disaster(WordEnum):
    NEVER_EMERGES = 0
    FAILS_TO_ENTER = 1
    EXPLODES_ENTERING = 2
    EXPLODES_EMERGING = 3


def drive_damaged(rules: JumpRules, warp_left: Ints, warp_when_new: Ints) -> Mask:
    new = np.asarray(warp_when_new, np.int32)
    gone = new - warp_left
    return (gone > 0) & (gone * 100 >= new * rules.wear.damaged_warp_percent)


def worn(result: Ints, untuned: Ints, damaged: Ints) -> Ints:
    """The pilot's `SkillResult` after wear.

    `untuned` is the jumps attempted since tuning. `damaged` is 0 for a sound drive, or else 1 and one more
    for each jump already made with that damage.
    """
    return np.minimum(result + untuned + damaged, SkillResult.DISASTER.value)


def disaster(rules: JumpRules, die: Ints) -> Ints:
    return np.asarray(np.take([Disaster.named(word) for word in rules.wear.disasters], die - 1))
