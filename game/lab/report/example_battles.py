"""Picks the typical, the closest and the oddest battle, without keeping them all."""

from collections import Counter
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.battle.mechanics.victory import DECIDERS
from game.battle.setup.setup import Setup
from game.core.lanes import NOBODY
from game.lab.chunks import Outcomes

_LEVELS = 12
"""Turns and counts of ships are told apart this finely at most, which bounds the kinds of ending."""


class ExampleBattle(NamedTuple):
    battle: int
    outcome: Outcomes
    """With only this battle's entries."""


class ExamplePicker:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._kinds: Counter[tuple[int, ...]] = Counter()
        self._first: dict[tuple[int, ...], ExampleBattle] = {}
        self._closest: tuple[float, ExampleBattle] | None = None

    def add(self, outcomes: Outcomes, start: int) -> None:
        """Battles must come in order."""

        def example(place: int) -> ExampleBattle:
            entries = (field[..., place].copy() for field in vars(outcomes).values())
            return ExampleBattle(start + place, Outcomes(*entries))

        kinds, places, counts = np.unique(self._kind(outcomes), axis=0, return_index=True, return_counts=True)
        for kind, place, count in zip(
            map(tuple, kinds.tolist()), places.tolist(), counts.tolist(), strict=True
        ):
            self._kinds[kind] += count
            if kind not in self._first:
                self._first[kind] = example(place)
        closeness = self._closeness(outcomes)
        if closeness.max() > (self._closest[0] if self._closest else -1):
            self._closest = closeness.max(), example(int(closeness.argmax()))

    def _kind(self, outcomes: Outcomes) -> NDArray[np.int64]:
        setup = self._setup
        turn = (outcomes.time - 1) // setup.scenario.rules.impulses // (setup.scenario.turns // _LEVELS + 1)
        ships = np.vstack([outcomes.jumped, outcomes.destroyed]) // (
            setup.roster.ships.stop // (2 * _LEVELS) + 1
        )
        return np.vstack([outcomes.winner, outcomes.ending, turn, ships]).T

    def _closeness(self, outcomes: Outcomes) -> NDArray[np.float64]:
        """How near the best loser came, from 0 to 1; -1 if there was no winner and loser."""
        lanes, points = np.arange(len(outcomes)), np.maximum(outcomes.points, 0)
        winning = points[outcomes.winner, lanes]
        near = np.minimum(points, winning) / np.maximum(np.maximum(points, winning), 1)
        by_objective = outcomes.decider == DECIDERS.index("objective")
        for side, objective in enumerate(one.objective for one in self._setup.sides):
            aims = (outcomes.jumped[side], objective.jumped), (points[side] / 100, objective.points)
            if shares := [done / needed for done, needed in aims if needed]:
                near[side] = np.where(by_objective, np.max(shares, axis=0), near[side])
        near[outcomes.winner, lanes] = -1
        return np.where(outcomes.winner == NOBODY, -1, near.max(axis=0))

    def picks(self) -> dict[str, ExampleBattle]:
        """The first battle of the commonest kind, the closest one, and the one with the rarest features."""
        parts: Counter[tuple[int, int]] = Counter()
        for kind, count in self._kinds.items():
            parts.update(dict.fromkeys(enumerate(kind), count))
        kinds = sorted(self._kinds, key=lambda kind: self._first[kind].battle)
        typical = max(kinds, key=self._kinds.__getitem__)
        oddest = min(kinds, key=lambda kind: sum(log(parts[part]) for part in enumerate(kind)))
        picks = {"typical": self._first[typical]}
        if self._closest:
            picks["closest"] = self._closest[1]
        if oddest != typical:
            picks["oddest"] = self._first[oddest]
        return picks
