"""The chance to win through a recorded battle, as each side could have judged it at the time."""

import pickle
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.battle.battle import Battle
from game.battle.building import duplicate
from game.battle.orders import Orders
from game.odds.chances import Chance, Question
from game.odds.deputy import unscripted
from game.odds.parcel import Parcel
from game.odds.worker import Heed
from game.records.frames import checksum
from game.records.record import Record
from game.records.recorder import replay

_POINTS_A_TURN = 4
_MOST_POINTS = 48


class Point(NamedTuple):
    side: str
    time: int
    """That of `Picture.time`."""


class History:
    def __init__(self, record: Record) -> None:
        """This takes longer than a frame. Sending it to the worker then does not."""
        film = record.film
        stride = max(record.scenario.rules.impulses // _POINTS_A_TURN, 1)
        while film.last - film.first > stride * _MOST_POINTS:
            stride *= 2
        self.times = [*range(film.first, film.last, stride), film.last]
        self._checksums = {time: film.checksum(time) for time in self.times}
        self._packed = pickle.dumps((record.scenario, record.seed, record.number, record.journal))
        self._captains = dict.fromkeys(record.scenario.sides, "standard") | record.captains
        self._people = record.people

    def points(self, sides: Sequence[str]) -> list[Point]:
        """The two ends first, and then ever finer, so that the whole graph takes shape early."""
        last = len(self.times) - 1
        places = sorted(range(last + 1), key=lambda at: -(at & -at) if 0 < at < last else -last)
        return [Point(side, self.times[at]) for at in places for side in sides]

    def chances(self, points: Sequence[Point], heed: Heed = lambda: None) -> Iterator[tuple[Point, Chance]]:
        """There are none from where this engine plays the record differently."""
        parcels: dict[int, Parcel] = {}
        coming = self._parcels(heed)
        for point in points:
            while point.time not in parcels and (found := next(coming, None)):
                parcels.update([found])
            if point.time in parcels:
                yield point, next(Question(parcels[point.time], point.side, self._captains)(heed)).win

    def _parcels(self, heed: Heed) -> Iterator[tuple[int, Parcel]]:
        """In each, a captain has taken over from any person."""
        scenario, seed, number, journal = pickle.loads(self._packed)
        battle = Battle(scenario, seed, number)
        for time in self.times:
            heed()
            replay(battle, journal[: bisect_right(journal, time, key=lambda one: one.time)], (time + 1, 0))
            if checksum(battle.film[-1]) != self._checksums[time]:
                return
            state = duplicate(battle.state)
            for side in self._people:
                state[Orders].autopilot |= unscripted(state, battle.side_number(side))
            yield time, Parcel.of(state)
