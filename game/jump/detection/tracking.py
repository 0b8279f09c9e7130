"""Rule 5.4: reading the trail of a jump."""

from typing import NamedTuple

import numpy as np

from game.core.lanes import Ints, Mask
from game.definitions.jump_rules import JumpRules
from game.jump.choices import Modifiers, modified
from game.jump.crew.skill import SkillResult, result, wins
from game.jump.rolls import Throw, rolled


class TrailReading(NamedTuple):
    direction: Mask
    """Whether the direction is learnt."""
    places_misjump: Mask
    """Whether a ship that misjumped and survived is also placed, to within `placed_within_sectors`."""


def can_track(advanced_sensors: Mask, hyperdrive: Mask, navicomputer: Mask) -> Mask:
    return advanced_sensors & hyperdrive & navicomputer


def trail_minutes(rules: JumpRules, warp_when_new: Ints) -> Ints:
    return np.asarray(warp_when_new, np.int64) * rules.tracking.minutes_per_box


def trail_lasts(rules: JumpRules, warp_when_new: Ints, minutes_old: Ints) -> Mask:
    return minutes_old < trail_minutes(rules, warp_when_new)


def tracking_modifiers(rules: JumpRules, interference: Mask, tracker: Mask) -> Modifiers:
    """`interference` is from a nebula or busy space, and `tracker` is for a dedicated tracker ship."""
    return {
        "interference": interference * rules.tracking.interference,
        "tracker": tracker * rules.tracking.tracker,
    }


def read_trail(
    rules: JumpRules,
    sensors: Ints,
    analysis: Ints,
    modifiers: Modifiers,
    throw: Throw,
    where: Mask | bool = True,
) -> TrailReading:
    """Both rolls must be won. It is critical if either of them is."""
    won, critical = np.asarray(where), np.array(False)
    for name, skill in (("sensors", sensors), ("analysis", analysis)):
        skill = modified(skill, modifiers)
        total, resisting = rolled(throw, name, won), rolled(throw, f"{name}-resistance", won)
        won = won & wins(rules, skill, total, rules.tracking.resistance, resisting)
        critical = critical | (result(rules, skill, total) == SkillResult.CRITICAL_SUCCESS)
    return TrailReading(won, won & critical)
