"""Finds each unit's nearest enemy, with ties broken by lot.

A candidate's range and rank share one whole number, so that a plain minimum finds both at once.
"""

from typing import NamedTuple

import numpy as np

from game.core.lanes import NEVER, NOBODY, Ints, Mask, choose, of_unit
from game.definitions.board import Board

_CELLS_AT_ONCE = 200_000
"""Keeps the table of all pairs within the processor's cache."""


class Candidates(NamedTuple):
    q: Ints
    r: Ints
    tag: Ints


class RangeRankPacker:
    """How ranges on this board and ranks among so many candidates are packed."""

    def __init__(self, board: Board, candidates: int) -> None:
        self._bits = max(candidates - 1, 1).bit_length()
        small = (board.columns + board.rows + 4) << self._bits < 2**14
        self.none = np.int16(2**14) if small else np.int32(2**30)

    def tag(self, rank: Ints, visible: Mask) -> Ints:
        return np.asarray(rank + ~visible * self.none)

    def blank(self, shape: tuple[int, ...]) -> Ints:
        return np.full(shape, self.none)

    def find_nearest(
        self, ours: Candidates, theirs: Candidates, our_best: Ints, their_best: Ints | None = None
    ) -> None:
        """Update each group's nearest so far, as packed, with any nearer candidate in the other group."""
        rows = max(1, _CELLS_AT_ONCE // max(theirs.q.size, 1))
        for start in range(0, len(ours.q), rows):
            some = slice(start, start + rows)
            dq, dr = ours.q[some, None] - theirs.q, ours.r[some, None] - theirs.r
            twice = np.abs(dq + dr)
            twice += np.abs(dq, out=dq)
            twice += np.abs(dr, out=dr)
            packed = twice * self.none.dtype.type(1 << self._bits - 1)
            np.minimum(our_best[some], (packed + theirs.tag).min(axis=1), out=our_best[some])
            if their_best is not None:
                packed += ours.tag[some, None]
                np.minimum(their_best, packed.min(axis=0) if len(packed) > 1 else packed[0], out=their_best)

    def range(self, best: Ints) -> Ints:
        """`NEVER` where there is nobody."""
        return choose(best < self.none, (best >> self._bits).astype(np.int16, copy=False), np.int16(NEVER))

    def rank(self, best: Ints) -> Ints:
        return best & (1 << self._bits) - 1

    def row(self, best: Ints, row_by_rank: Ints) -> Ints:
        return choose(best < self.none, of_unit(row_by_rank, self.rank(best)), NOBODY)
