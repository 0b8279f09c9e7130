"""A captain that looks ahead: it tries each of its plans in battles forked from its side's own view."""

from dataclasses import dataclass

import numpy as np

from game.battle.components import Boxes, Condition, Presence, Status, Verdict
from game.battle.mechanics.victory import points
from game.battle.orders import CaptainOrders
from game.battle.schedule import play_impulse
from game.battle.state import State
from game.battle.views.view import View, consult
from game.captains.standard import StandardCaptain
from game.core.lanes import NOBODY, Ints
from game.definitions.doctrine import Doctrine, LookAhead


@dataclass(frozen=True)
class Admiral:
    look_ahead: LookAhead
    plans: tuple[Doctrine, ...]
    expected: tuple[Doctrine, ...]
    """How its enemies may fight. The rollouts of each plan take these in turn."""

    @property
    def interval(self) -> int:
        return self.plans[0].interval

    @property
    def lanes_per_battle(self) -> int:
        return len(self.plans) * self.look_ahead.rollouts

    def command(self, view: View) -> None:
        self.follow(view, self.best_plan(view) if self.plans_now(view) else None)

    def plans_now(self, view: View) -> bool:
        commands = any(squad and squad.commanded.any() for squad in (view.ships, view.craft))
        return commands and ((view.impulse - 1) % self.look_ahead.interval == 0 or view.opening)

    def follow(self, view: View, plan: Ints | None) -> None:
        """With None, it keeps to the plan that it has."""
        for squad in (view.ships, view.craft):
            if squad and plan is not None:
                squad.give(plan=plan)
        StandardCaptain(self.plans).command(view)

    def best_plan(self, view: View) -> Ints:
        """Its budget is rollouts, never seconds, so that the same battle always gets the same plan."""
        budget = self.look_ahead
        rollouts = max(1, min(budget.rollouts, budget.unit_rollouts // len(view.unit_called)))
        trial = view.fork(rollouts, repeats=len(self.plans))
        own = trial.roster.rows_of_side[view.side]
        trial[CaptainOrders].plan[:] = np.arange(trial.lanes) % rollouts % len(self.expected)
        trial[CaptainOrders].plan[own] = np.arange(trial.lanes) // rollouts % len(self.plans)
        captains = dict.fromkeys(trial.roster.sides, StandardCaptain(self.expected))
        captains[trial.roster.sides[view.side]] = StandardCaptain(self.plans)
        escape = any(objective.jumped for objective in (view.objective, *view.enemy_objectives))
        for _ in range((budget.escape_turns if escape else budget.turns) * view.rules.impulses):
            if trial[Verdict].over.all():
                break
            consult(trial, captains)
            play_impulse(trial)
        scores = _scores(trial, view.side).reshape(-1, len(self.plans), rollouts)
        return np.asarray(scores.sum(axis=2).argmax(axis=1))


def _scores(trial: State, side: int) -> Ints:
    """How each lane stands for `side`, in hundredths of a point: the score, the damage and the result."""
    specs, ships, verdict = trial.specs, trial.roster.ships, trial[Verdict]
    left, when_new = trial[Condition].health * np.int64(3), specs.health * np.int64(3)
    left[ships] += trial[Boxes].shields.sum(axis=0)
    when_new[ships] += specs.shields[:, ships].sum(axis=0)
    left *= trial[Presence].status < Status.LOST
    lost = 100 * specs.value * (when_new - left) // when_new
    damage = (np.where(specs.side == side, -1, 1) * lost).sum(axis=0)
    scored = points(trial, np.arange(trial.lanes))
    lead = scored[side] - np.delete(scored, side, axis=0).max(axis=0, initial=0)
    result = (verdict.over & (verdict.winner != NOBODY)) * np.where(verdict.winner == side, 1, -1)
    return np.asarray(damage + lead // 2 + result * 25 * int(specs.value.sum()))
