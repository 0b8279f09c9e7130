"""A fleet's chance of winning, as a table by fuel, spare ships and time left, and what changes it."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.pursuit.rules.setup import CampaignSetup

ChanceTable: TypeAlias = NDArray[np.float64]
"""Its last two axes are spare ships, from none, and steps of time left, from too late."""

STEPS = 48
"""The time until the supplies run out is divided into this many steps."""
MOST_SPARE = 12
"""More spare ships count as this many."""
_SUREST_KILL = 0.8
_NEGLIGIBLE = 1e-4


def either(chance: float, then: ChanceTable, otherwise: ChanceTable) -> ChanceTable:
    return chance * then + (1 - chance) * otherwise if chance else otherwise


def later(setup: CampaignSetup, chances: ChanceTable, minutes: float) -> ChanceTable:
    """The chances now, if the fleet gets `chances` only after so many minutes."""
    whole, part = divmod(minutes * STEPS / setup.deadline, 1)
    shifted = chances.take(np.arange(-1, STEPS + 1) - int(whole), axis=-1, mode="clip")
    return either(part, shifted[..., :-1], shifted[..., 1:])


def each_risking(setup: CampaignSetup, chances: ChanceTable, risks: tuple[float, ...]) -> ChanceTable:
    """The chances if each ship is first lost with its own risk. A fleet of N ships runs the first N risks."""
    loss_odds, levels = _loss_odds(risks), chances.shape[-2]
    ships = np.minimum(np.arange(levels) + setup.sector.needed, len(risks))
    ships[-1] = len(risks)
    return _losing(chances, loss_odds[ships])


def fighting(setup: CampaignSetup, chances: ChanceTable, enemies: int, danger: float) -> ChanceTable:
    """The chances if a battle comes first. Each enemy kills with chance `danger` × enemies ÷ ships."""
    fleets = range(setup.sector.needed, setup.sector.needed + chances.shape[-2])
    kills = (min(danger * enemies / ships, _SUREST_KILL) for ships in fleets)
    return _losing(chances, np.array([_loss_odds((kill,) * enemies)[-1] for kill in kills]))


@lru_cache(maxsize=4096)
def _loss_odds(risks: tuple[float, ...]) -> ChanceTable:
    """Row N has the chance of each number of losses among the first N risks."""
    loss_odds = np.zeros((len(risks) + 1, MOST_SPARE + 1))
    loss_odds[0, 0] = 1
    for ships, risk in enumerate(risks, 1):
        loss_odds[ships] = loss_odds[ships - 1] * (1 - risk)
        loss_odds[ships, 1:] += loss_odds[ships - 1, :-1] * risk
    return loss_odds


def _losing(chances: ChanceTable, loss_odds: ChanceTable) -> ChanceTable:
    after = chances * loss_odds[:, :1]
    for lost in range(1, len(loss_odds)):
        if loss_odds[-1, lost] > _NEGLIGIBLE:
            after[..., lost:, :] += chances[..., :-lost, :] * loss_odds[lost:, lost, None]
    return after
