"""What both AIs decide alike."""

from collections.abc import Sequence

import numpy as np

from game.core import dice
from game.definitions.base import Hex
from game.pursuit.rules.setup import CampaignSetup
from game.pursuit.rules.state import GroupOrder, Vessel

_SURE_HAND = 14
"""Engineers of this skill seldom fail the optional roll for re-tuning."""


def retuning(setup: CampaignSetup, ships: Sequence[Vessel]) -> GroupOrder:
    return GroupOrder(
        "retune", hurry=all(setup.members[one.name].engineer >= _SURE_HAND for one in ships if one.untuned)
    )


def whims(setup: CampaignSetup, key: dice.Keys, time: int) -> dict[Hex, float]:
    """A random bias from 0 to 1 for each system, which makes an AI less predictable."""
    draws = dice.below(dice.throw(key, "whim", time), 1000, np.arange(len(setup.system_at))) / 1000
    return dict(zip(setup.system_at, draws.tolist(), strict=True))
