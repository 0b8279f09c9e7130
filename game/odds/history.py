"""The chance to win through a recorded battle, as each side could have judged it at the time."""

import pickle
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from game.battle.orders import CaptainOrders
from game.battle.saving.past import PastStates
from game.battle.saving.values import BadState
from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy_saved
from game.battle.views.outcome import restore_outcome
from game.core.problems import BadInput
from game.lab.background_worker import CancelCheck
from game.odds.chances import Chance, OddsQuery
from game.odds.packed_state import PackedState
from game.odds.rollout_captain import unscripted
from game.records.held_states import held_states
from game.records.record import Record

_POINTS_A_TURN = 4
_MOST_POINTS = 48


class HistoryPoint(NamedTuple):
    side: str
    time: int
    """As `Picture.time` counts it."""


class OddsHistory:
    def __init__(self, record: Record) -> None:
        """This takes longer than a frame. Sending it to the worker then does not."""
        film = record.film
        stride = max(record.scenario.rules.impulses // _POINTS_A_TURN, 1)
        while film.last - film.first > stride * _MOST_POINTS:
            stride *= 2
        self.times = [*range(film.first, film.last, stride), film.last]
        self._past: list[str] = []
        with suppress(BadInput):  # A damaged past can still be watched, with no odds.
            self._past = held_states(record).past
        self._packed = pickle.dumps((record.scenario, record.seed, record.number, record.outcome))
        self._people = record.people
        self._captains = dict.fromkeys(record.scenario.sides, "standard") | record.captains

    def points(self, sides: Sequence[str]) -> list[HistoryPoint]:
        """The two ends first, and then ever finer, so that the whole graph takes shape early."""
        last = len(self.times) - 1
        places = sorted(range(last + 1), key=lambda at: -(at & -at) if 0 < at < last else -last)
        return [HistoryPoint(side, self.times[at]) for at in places for side in sides]

    def chances(
        self, points: Sequence[HistoryPoint], check_cancelled: CancelCheck = lambda: None
    ) -> Iterator[tuple[HistoryPoint, Chance]]:
        """The chance to win at each point, if captains took over from the people there."""
        scenario, seed, number, outcome = pickle.loads(self._packed)
        setup = Setup(scenario)
        for side, time in points if self._past else ():
            check_cancelled()
            try:
                values = PastStates(self._past, time + 1 - self.times[0]).latest()
                state = deploy_saved(setup, seed, number, values, time + 1)
            except BadState:
                continue
            if outcome and time == self.times[-1]:
                restore_outcome(state, outcome)
            for person in self._people:
                state[CaptainOrders].autopilot |= unscripted(state, setup.roster.sides.index(person))
            yield (
                HistoryPoint(side, time),
                next(OddsQuery(PackedState.of(state), side, self._captains)(check_cancelled)).win,
            )
