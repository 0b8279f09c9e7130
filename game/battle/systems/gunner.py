"""The one gunner: turns a unit's fire orders into shots that its weapons can make (rules 1.6 and 2.3)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.battle.armoury import Mounts
from game.battle.components import Aim, Plot, Position, Presence, Solution
from game.battle.orders import Orders
from game.battle.state import State
from game.core import hexes
from game.core.lanes import Ints, Mask, Pairs
from game.definitions.board import Terrain


class Shots(NamedTuple):
    mounts: Pairs
    shooters: Pairs
    targets: Pairs
    range: Ints

    def keep(self, mask: Mask) -> "Shots":
        return Shots(
            self.mounts.keep(mask), self.shooters.keep(mask), self.targets.keep(mask), self.range[mask]
        )


def may_fire(state: State, least_order: int) -> Mask:
    """Nobody fires on its last phase (rule 3.8)."""
    return state[Presence].active & ~state[Plot].last_phase & (state[Orders].fire >= least_order)


def bearings(state: State, allowed: Mask, ordered_range: Ints | int) -> dict[str, tuple[Solution, Ints]]:
    """Each choice of target, with its hour where the unit's orders let it fire on that choice."""
    return {
        aim.name: (solution, solution.hour * (allowed & (solution.range <= ordered_range)))
        for aim, solution in state.each_with(Aim, Solution)
    }


def choose_shots(
    state: State, mounts: Mounts, ready: Mask, choices: list[tuple[Solution, Ints]]
) -> Iterator[Shots]:
    """Give each ready mount the first choice of target that it can fire on. `ready` is used up."""
    for solution, hour in choices:
        if not ready.any():
            return
        in_reach = hour * (solution.range <= mounts.weapon.reach)
        firing = Pairs.where(ready & (in_reach.take(mounts.units, axis=0) & mounts.arc != 0))
        if not len(firing):
            continue
        shooters = firing.in_rows(mounts.units.take(firing.row))
        targets = shooters.in_rows(shooters.get(solution.target))
        shots = Shots(firing, shooters, targets, shooters.get(solution.range))
        if state.chart.features & Terrain.BODY:
            position = state[Position]
            shots = shots.keep(clear_line(state, shooters, targets.get(position.q), targets.get(position.r)))
        shots.mounts.set(ready, False)
        yield shots


def clear_line(state: State, shooters: Pairs, q: Ints, r: Ints) -> Mask:
    """Whether no planet or moon is in the way. A shot that only grazes one gets past."""
    position, chart = state[Position], state.chart
    from_q, from_r = shooters.get(position.q), shooters.get(position.r)
    clear = np.ones(len(shooters), bool)
    risky = np.flatnonzero(
        chart.body_distance.take(chart.cell(from_q, from_r)) < hexes.distance(q - from_q, r - from_r)
    )
    if len(risky):
        dq, dr = hexes.line((q - from_q)[risky], (r - from_r)[risky])
        solid = (
            chart.terrain.take(chart.cell(from_q[risky] + dq, from_r[risky] + dr)) & int(Terrain.BODY) != 0
        )
        clear[risky] = ~solid.all(axis=0).any(axis=0)
    return clear
