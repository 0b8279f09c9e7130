"""The gunner, who turns a unit's fire orders into shots that its weapons can make (rules 1.6 and 2.3)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.battle.components import Position, Presence
from game.battle.declaring.holds import COUNT, Words
from game.battle.mechanics.combat.aiming import Solution, solutions_of
from game.battle.mechanics.escape.plotting import Plot
from game.battle.orders import Fire, Orders, order
from game.battle.setup.armoury import Mounts
from game.battle.state import State
from game.core import hexes
from game.core.lanes import Ints, Mask, Selection, SideBySide
from game.definitions.board import Terrain


class FireOrders(Orders):
    fire: Ints = order(
        Fire.DEFEND,
        Words(("hold", "defend", "free")),
        '"defend", which is how a unit starts, uses point defence alone.',
    )
    fire_range: Ints = order(
        100,
        COUNT,
        "Hold guns until the target is this near.",
        given_with="fire",
        at_random=lambda dice: dice.below("fire range", 20),
    )


@dataclass
class Shots(SideBySide):
    mounts: Selection
    shooters: Selection
    targets: Selection
    range: Ints


def may_fire(state: State, least_order: int) -> Mask:
    """Nobody fires on its last phase (rule 3.8)."""
    return state[Presence].active & ~state[Plot].last_phase & (state[FireOrders].fire >= least_order)


def target_choices(
    state: State, allowed: Mask, ordered_range: Ints | int
) -> dict[str, tuple[Solution, Ints]]:
    """Each choice of target, with its bearing as a bit; or 0 where the unit's orders forbid the shot."""
    return {
        choice: (solution, solution.hour * (allowed & (solution.range <= ordered_range)))
        for choice, solution in solutions_of(state).items()
    }


def in_reach(mounts: Mounts, distance: Ints) -> Mask:
    return distance <= mounts.weapon.reach


def in_arc(arcs: Ints, hour: Ints) -> Mask:
    return np.asarray(arcs & hour != 0)


def choose_shots(
    state: State, mounts: Mounts, ready: Mask, choices: list[tuple[Solution, Ints]]
) -> Iterator[Shots]:
    """Give each ready mount the first choice of target that it can fire on. `ready` is used up."""
    for solution, hour in choices:
        if not ready.any():
            return
        hours = (hour * in_reach(mounts, solution.range)).take(mounts.units, axis=0)
        firing = Selection.where(ready & in_arc(mounts.arc, hours))
        if not len(firing):
            continue
        shooters = firing.owners(mounts.units)
        targets = shooters.named_by(solution.target)
        shots = Shots(firing, shooters, targets, shooters.get(solution.range))
        if state.grid.features & Terrain.BODY:
            position = state[Position]
            shots = shots.keep(clear_line(state, shooters, targets.get(position.q), targets.get(position.r)))
        shots.mounts.set(ready, False)
        yield shots


def clear_line(state: State, shooters: Selection, q: Ints, r: Ints) -> Mask:
    """Whether no planet or moon is in the way. A shot that only grazes one gets past."""
    position, grid = state[Position], state.grid
    from_q, from_r = shooters.get(position.q), shooters.get(position.r)
    dq, dr, clear = q - from_q, r - from_r, np.ones(len(shooters), bool)
    risky = grid.body_distance.take(grid.cell(from_q, from_r)) < hexes.distance(dq, dr)
    if risky.any():
        line_q, line_r = hexes.line(dq[risky], dr[risky])
        solid = grid.terrain_at(from_q[risky] + line_q, from_r[risky] + line_r) & int(Terrain.BODY) != 0
        clear[risky] = ~solid.all(axis=0).any(axis=0)
    return clear
