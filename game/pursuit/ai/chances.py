"""A fleet's chance of winning, as a table by fuel, spare ships and time left, and what changes it."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.pursuit.rules.setting import Setting

Chances: TypeAlias = NDArray[np.float64]
"""Its last two axes are spare ships, from none, and steps of time left, from too late."""

STEPS = 48
"""Into which the supplies are divided."""
MOST_SPARE = 12
"""More spare ships count as this many."""
_SUREST_KILL = 0.8
_NEGLIGIBLE = 1e-4


def either(chance: float, then: Chances, otherwise: Chances) -> Chances:
    return chance * then + (1 - chance) * otherwise if chance else otherwise


def later(setting: Setting, chances: Chances, minutes: float) -> Chances:
    """What they are worth now, if they must wait so long."""
    whole, part = divmod(minutes * STEPS / setting.deadline, 1)
    shifted = chances.take(np.arange(-1, STEPS + 1) - int(whole), axis=-1, mode="clip")
    return either(part, shifted[..., :-1], shifted[..., 1:])


def each_risking(setting: Setting, chances: Chances, risks: tuple[float, ...]) -> Chances:
    """If every ship must first run a risk of its own. A smaller fleet has the first so many of them."""
    tolls, levels = _tolls(risks), chances.shape[-2]
    ships = np.minimum(np.arange(levels) + setting.sector.needed, len(risks))
    ships[-1] = len(risks)
    return _losing(chances, tolls[ships])


def fighting(setting: Setting, chances: Chances, enemies: int, danger: float) -> Chances:
    """After a battle. Each enemy takes a ship with a chance of `danger` times the odds against the fleet."""
    fleets = range(setting.sector.needed, setting.sector.needed + chances.shape[-2])
    kills = (min(danger * enemies / ships, _SUREST_KILL) for ships in fleets)
    return _losing(chances, np.array([_tolls((kill,) * enemies)[-1] for kill in kills]))


@lru_cache(maxsize=4096)
def _tolls(risks: tuple[float, ...]) -> Chances:
    """The chance of each number of losses, among the first so many risks."""
    tolls = np.zeros((len(risks) + 1, MOST_SPARE + 1))
    tolls[0, 0] = 1
    for ships, risk in enumerate(risks, 1):
        tolls[ships] = tolls[ships - 1] * (1 - risk)
        tolls[ships, 1:] += tolls[ships - 1, :-1] * risk
    return tolls


def _losing(chances: Chances, tolls: Chances) -> Chances:
    after = chances * tolls[:, :1]
    for lost in range(1, len(tolls)):
        if tolls[-1, lost] > _NEGLIGIBLE:
            after[..., lost:, :] += chances[..., :-lost, :] * tolls[lost:, lost, None]
    return after
