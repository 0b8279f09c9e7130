"""Works out where each unit's choices of target lie: the one that it was given, and the nearest."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from game.battle.components import Position, Ranks
from game.battle.declaring.components import Component, Per, Rows, column
from game.battle.declaring.events import Known
from game.battle.declaring.holds import UNIT
from game.battle.declaring.reasons import Reason
from game.battle.mechanics.combat.nearest import Candidates, RangeRankPacker
from game.battle.orders import OrderRequest, Orders, Refusal, order, refuse
from game.battle.setup.roster import Block
from game.battle.sight import refresh_sightings, targetable
from game.battle.state import Rule, State
from game.core import hexes
from game.core.lanes import NEVER, NOBODY, Ints, Mask, choose

GIVEN, SHIP, CRAFT = "given", "ship", "craft"
"""A unit's choices of target: the one in its orders, the nearest ship and the nearest craft."""


NOT_AN_ENEMY = Reason("not-an-enemy", "that is not an enemy", "2.3")


class TargetOrders(Orders):
    target: Ints = order(
        NOBODY, UNIT, "Fired on whenever a weapon bears on it. Otherwise the nearest enemy is."
    )

    def refusals(self, asked: OrderRequest) -> Iterator[Refusal]:
        if "target" in asked:
            target, side = asked["target"], asked.state.specs.side
            yield refuse("target", (target != NOBODY) & (side.take(target) == side[asked.rows]), NOT_AN_ENEMY)


class Solution(Component, per=Per.TARGET_CHOICE, known=Known.TO_OWNER):
    """Where one choice of target lies."""

    target: Ints = column(0, UNIT)
    range: Ints = column(NEVER, derived=True)
    hour: Ints = column(derived=True)
    """Its bearing as a single bit, to test against an arc."""


class NearestEnemy(Component, per=Per.UNIT, known=Known.TO_OWNER, shown=False):
    unit: Ints = column(NOBODY, derived=True)
    """The nearest ship in sight, or else the nearest craft."""


class Aiming(Rule):
    def process(self, state: State) -> None:
        refresh_sightings(state)
        aim(state)


def aim(state: State) -> None:
    position, ranks, roster = state[Position], state[Ranks], state.roster
    packer = RangeRankPacker(state.grid.board, len(roster))
    visible = [targetable(state, side) for side in range(len(roster.sides))]
    solutions = solutions_of(state)
    best = {at: packer.blank(position.q.shape) for at in solutions if at != GIVEN}

    def as_seen_by(viewer: Block, block: Block) -> Candidates:
        tag = packer.tag(ranks.rank[block.rows], visible[viewer.side][block.rows])
        return Candidates(position.q[block.rows], position.r[block.rows], tag)

    for one, other in combinations(roster.blocks, 2):
        if one.side != other.side:
            our_best = best[SHIP if other.ships else CRAFT][one.rows]
            their_best = best[SHIP if one.ships else CRAFT][other.rows]
            packer.find_nearest(as_seen_by(other, one), as_seen_by(one, other), our_best, their_best)
    for at, packed in best.items():
        solutions[at].target, solutions[at].range = packer.row(packed, ranks.row), packer.range(packed)
        _take_bearing(state, solutions[at])
    solutions[GIVEN].target[:] = state[TargetOrders].target
    _derive_nearest_and_given(state, solutions, visible)


def derive_solutions(state: State) -> None:
    """Works out the rest of each `Solution` from its target, as a save holds only that."""
    solutions = solutions_of(state)
    for solution in solutions.values():
        _, offset = _take_bearing(state, solution)
        solution.range = choose(solution.target != NOBODY, hexes.distance(*offset), np.int16(NEVER))
    _derive_nearest_and_given(
        state, solutions, [targetable(state, side) for side in range(len(state.roster.sides))]
    )


def solutions_of(state: State) -> dict[str, Solution]:
    return {rows.name: solution for rows, solution in state.each_with(Rows, Solution)}


def hour_of(dq: Ints, dr: Ints, facing: Ints) -> Ints:
    return np.int16(1) << hexes.bearing(dq, dr, facing).astype(np.int16)


def _derive_nearest_and_given(state: State, solutions: dict[str, Solution], visible: list[Mask]) -> None:
    """Each unit's nearest enemy of any kind, and the range of its given target if that is in sight."""
    nearest = solutions[SHIP].target
    if CRAFT in solutions:
        nearest = choose(nearest != NOBODY, nearest, solutions[CRAFT].target)
    state[NearestEnemy].unit[:] = nearest
    given, target = solutions[GIVEN], solutions[GIVEN].target
    given.range[:] = NEVER
    if (target != NOBODY).any():
        index, offset = _take_bearing(state, given)
        distance = hexes.distance(*offset)
        for block in state.roster.blocks:
            found = visible[block.side].take(index[block.rows]) & (target[block.rows] != NOBODY)
            given.range[block.rows] = choose(found, distance[block.rows], np.int16(NEVER))


def _take_bearing(state: State, solution: Solution) -> tuple[Ints, tuple[Ints, Ints]]:
    """Returns the flat index of each target, and the offset to it."""
    position = state[Position]
    index = solution.target.astype(np.intp) * state.lanes + np.arange(state.lanes)
    dq, dr = position.q.take(index) - position.q, position.r.take(index) - position.r
    solution.hour = hour_of(dq, dr, position.facing)
    return index, (dq, dr)
