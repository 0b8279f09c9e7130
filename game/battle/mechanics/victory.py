"""Rule 2.7: when a battle ends, and who has won it."""

from typing import Literal, TypeAlias, get_args

import numpy as np

from game.battle.components import Condition, Presence, Status, Verdict
from game.battle.mechanics.combat.missiles import Missiles
from game.battle.state import Rule, State
from game.core.lanes import NOBODY, Ints, Mask, any_row
from game.definitions.base import Model, Percent
from game.definitions.rules import RuleNumbers, number

Ending: TypeAlias = Literal["objective", "board-clear", "turn-limit"]
Decider: TypeAlias = Literal["objective", "points", "draw"]
ENDINGS: tuple[Ending, ...] = get_args(Ending)
DECIDERS: tuple[Decider, ...] = get_args(Decider)


class PointShares(Model):
    damaged: Percent
    driven_off: Percent
    crippled: Percent
    destroyed: Percent


class VictoryRules(RuleNumbers):
    points: PointShares = number(
        PointShares.model_construct(damaged=10, driven_off=25, crippled=50, destroyed=100),
        "Victory points (2.7).",
    )


class Victory(Rule):
    def process(self, state: State, verdict: Verdict, presence: Presence) -> None:
        sides = state.roster.rows_of_side
        met = _objectives_met(state)
        standing = sum(presence.active[rows].any(axis=0).view(np.int8) for rows in sides)
        achieved, cleared = any_row(met), np.less(standing, min(len(sides), 2))
        lanes = np.flatnonzero(~verdict.over & (achieved | cleared | (state.now >= state.setup.last)))
        if not len(lanes):
            return
        achieved, met, scored = achieved[lanes], met[:, lanes], points(state, lanes)
        contenders = np.where(achieved, met, len(sides) > 1)
        best = contenders & (scored == np.where(contenders, scored, scored.min()).max(axis=0))
        decided = best.sum(axis=0) == 1
        verdict.over[lanes] = True
        verdict.time[lanes] = state.now
        verdict.points[:, lanes] = scored
        verdict.winner[lanes] = np.where(decided, best.argmax(axis=0), NOBODY)
        verdict.ending[lanes] = np.where(achieved, 0, np.where(cleared[lanes], 1, 2))
        verdict.decider[lanes] = np.where(met.sum(axis=0) == 1, 0, np.where(decided, 1, 2))
        presence.active[:, lanes] = False
        if missiles := state.find(Missiles):
            missiles.flying[:, lanes] = False


def _objectives_met(state: State) -> Mask:
    """By side and lane."""
    status, roster = state[Presence].status, state.roster
    met = np.zeros((len(roster.sides), state.lanes), bool)
    for place, side in enumerate(state.setup.sides):
        objective, rows = side.objective, roster.rows_of_side[place]
        if objective.jumped:
            ships = rows[rows < roster.ships.stop]
            met[place] |= (status[ships] == Status.JUMPED).sum(axis=0, dtype=np.int16) >= objective.jumped
        if objective.destroy:
            targets = [roster.row[name] for name in objective.destroy]
            met[place] |= (status[targets] >= Status.LOST).all(axis=0)
        if objective.points:
            met[place] |= points(state, np.arange(state.lanes))[place] >= objective.points * 100
    return met


def points(state: State, lanes: Ints) -> Ints:
    """By side, in hundredths: the highest share that applies of each enemy's value, less its own fines."""
    shares, specs, condition = state.rules.of(VictoryRules).points, state.specs, state[Condition]
    status = state[Presence].status.take(lanes, axis=1)
    damaged = (condition.health.take(lanes, axis=1) < specs.health) * shares.damaged
    driven_off = ((status == Status.JUMPED) & ~specs.fleeing) * shares.driven_off
    crippled = condition.crippled.take(lanes, axis=1) * shares.crippled
    destroyed = (status >= Status.LOST) * shares.destroyed
    conceded = np.maximum.reduce([damaged, driven_off, crippled, destroyed]) * specs.value
    fine = 100 * state.setup.scenario.regulation_penalty
    fines = state[Presence].broke_regulations.take(lanes, axis=1) * fine
    total = conceded.sum(axis=0)
    return np.stack([total - (conceded + fines)[rows].sum(axis=0) for rows in state.roster.rows_of_side])
