"""Plays many battles in the lanes of one world."""

import ctypes
import platform
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from math import ceil
from typing import Self

import numpy as np

from game.battle.components import Lanes, Presence, Verdict
from game.battle.schedule import play_impulse
from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy
from game.battle.state import State
from game.battle.views.view import Captain, consult
from game.core.lanes import Ints

_DROP_SHARE = 0.15
"""Finished lanes are dropped once they are this share of the world."""
_MOST_LANES = 20_000
_BYTES_A_CHUNK = 300_000_000
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


@dataclass
class Verdicts:
    """How battles ended. Each array has an entry per battle on its last axis."""

    winner: Ints
    """A side's number, or `NOBODY`."""
    time: Ints
    ending: Ints
    decider: Ints
    points: Ints
    """By side, in hundredths."""

    def __len__(self) -> int:
        return len(self.winner)


@dataclass
class Results(Verdicts):
    status: Ints
    """By unit."""
    left_at: Ints
    """By unit; 0 for one that never left."""

    @classmethod
    def of(cls, state: State) -> Self:
        verdict, presence = state[Verdict], state[Presence]
        fields = verdict.winner, verdict.time, verdict.ending, verdict.decider, verdict.points
        return cls(*fields, presence.status, presence.left_at)


def chunk_lanes(setup: Setup) -> int:
    """As many lanes as keep a worker within its memory."""
    units, mounts = len(setup.roster), sum(len(group.units) for group, _ in setup.armoury.groups)
    largest_side = max(len(rows) for rows in setup.roster.rows_of_side)
    a_lane = 1200 * units + 40 * mounts + 100 * len(setup.armoury.pool.units) + 12 * units * largest_side
    return max(1, min(_MOST_LANES, _BYTES_A_CHUNK // a_lane))


def split(battles: range, most: int, multiple: int = 1) -> Iterator[range]:
    """Even parts, in a number that is a `multiple` if it can be, so that no worker ends up idle."""
    parts = min(len(battles), ceil(len(battles) / (most * multiple)) * multiple)
    for part in range(parts):
        yield battles[part * len(battles) // parts : (part + 1) * len(battles) // parts]


@cache
def keep_freed_memory() -> None:
    """Have glibc reuse large arrays' memory, and not fault it in anew on every impulse. See mallopt(3)."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 30_000_000)
        libc.mallopt(_M_TRIM_THRESHOLD, 60_000_000)


def play_battles(setup: Setup, captains: Mapping[str, Captain], seed: int, battles: range) -> Results:
    return play_out(deploy(setup, seed, np.arange(battles.start, battles.stop, dtype=np.uint64)), captains)


def play_out(
    state: State, captains: Mapping[str, Captain], watch: Callable[[State], None] | None = None
) -> Results:
    """Play every lane to its end, calling `watch` after each impulse. This uses the state up."""
    keep_freed_memory()
    results = Results(*(array.copy() for array in vars(Results.of(state)).values()))
    while state.lanes:
        if not state[Verdict].over.all():
            consult(state, captains)
            play_impulse(state)
            if watch:
                watch(state)
        over = state[Verdict].over
        if np.count_nonzero(over) >= _DROP_SHARE * len(over):
            starts = state[Lanes].start[over]
            for whole, part in zip(vars(results).values(), vars(Results.of(state)).values(), strict=True):
                whole[..., starts] = part[..., over]
            state.take_lanes(np.flatnonzero(~over))
    return results
