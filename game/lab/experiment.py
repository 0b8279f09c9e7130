"""Plays the same numbered battles in each variant, and keeps the totals."""

import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import ceil, gcd

from game.content.captains import lanes_per_battle, load_captains
from game.lab.background_worker import on_interrupt
from game.lab.batch import chunk_lanes, split
from game.lab.chunks import Chunk, Outcomes
from game.lab.rows import RowsFile
from game.lab.stats.scores import Score
from game.lab.variants import Variant
from game.lab.workers import Processes, Workers

_CHUNK_WORK = 20_000
"""What playing a chunk costs however few its lanes, in units times battles."""
_WORKER_WORK = 35_000
"""The least work that is worth starting a worker for."""
_FORKED_CHUNKS = 10
"""The factor by which that cost grows when a captain looks ahead in forks."""
_FIRST_LOOK = 500
_LOOK_STEP = 100
_MOST_GROWTH = 20


@dataclass
class Lab:
    """Where battles are played, and callbacks for progress. Neither changes any result."""

    workers: Workers = field(default_factory=lambda: Processes(jobs=1))
    chunk: int | None = None
    """The most battles to play at once. Memory may set a lower limit."""
    expect: Callable[[int], None] = lambda battles: None
    advance: Callable[[int], None] = lambda battles: None

    def scores(self, variants: Sequence[Variant], seed: int, battles: int) -> list[Score]:
        experiment = Experiment(self, variants, seed)
        experiment.run(battles)
        return experiment.scores


class Experiment:
    """After an interrupt, its scores and rows hold exactly the first `done` battles of every variant."""

    def __init__(self, lab: Lab, variants: Sequence[Variant], seed: int, for_report: bool = False) -> None:
        self._lab, self.variants, self.seed, self.for_report = lab, variants, seed, for_report
        self.scores = [Score(variant) for variant in variants]
        self.rows: RowsFile | None = None
        self.done = 0
        self.in_file = 0
        """The battles that `rows` holds already."""
        self.reusable = 0
        """The battles that need not be played, but can be read from `rows`."""

    def run(self, battles: int, precision: float | None = None) -> None:
        """With a `precision`, `battles` is the most to play, and where it stops depends only on results."""
        self._play_to(min(battles, _FIRST_LOOK) if precision else battles)
        while precision and self.done < battles and self.half_width > precision:
            needed = self.done * min((self.half_width / precision) ** 2, _MOST_GROWTH)
            self._play_to(min(battles, (int(needed * 1.02) // _LOOK_STEP + 1) * _LOOK_STEP))
        self._play_to(self.in_file)

    @property
    def half_width(self) -> float:
        """Half the width of the widest interval."""
        sides = range(len(self.variants[0].sides))
        rates = [score.rate(side) for score in self.scores for side in sides]
        differences = [score.difference(side) for score in self.scores[1:] for side in sides]
        return max(estimate.half_width for estimate in rates + differences)

    def _play_to(self, goal: int) -> None:
        while self.rows and self.done < min(goal, self.reusable):
            block = self.rows.read(self.done, min(goal, self.reusable) - self.done)
            with _uninterrupted():
                self._add(block)
        if goal <= self.done:
            return
        self._lab.expect((goal - self.done) * len(self.variants))
        waiting = []
        for played in self._lab.workers.play(self._chunks(goal)):
            waiting.append(played)
            self._lab.advance(len(played.outcomes))
            if len(waiting) == len(self.variants):
                with _uninterrupted():
                    block = [one.outcomes for one in waiting]
                    if self.rows and self.done >= self.in_file:
                        self.rows.write(self.done, block)
                    for score, one in zip(self.scores, waiting, strict=True):
                        score.findings.update(one.findings)
                    self._add(block)
                waiting = []

    def _add(self, block: Sequence[Outcomes]) -> None:
        for score, outcomes in zip(self.scores, block, strict=True):
            score.add(outcomes, block[0])
            if self.for_report:
                score.examples.add(outcomes, self.done)
        self.done += len(block[0])

    def _chunks(self, goal: int) -> Iterator[Chunk]:
        variants, battles = self.variants, goal - self.done
        lanes = [lanes_per_battle(load_captains(one.scenario, one.overrides)) for one in variants]
        fits = min(chunk_lanes(one.setup) // count for one, count in zip(variants, lanes, strict=True))
        most = max(1, min(fits, self._lab.chunk or fits))
        work = sum(
            _CHUNK_WORK * ceil(battles / most) * (_FORKED_CHUNKS if count > 1 else 1)
            + battles * count * len(one.setup.roster)
            for one, count in zip(variants, lanes, strict=True)
        )
        workers = self._lab.workers.scale_to(min(work // _WORKER_WORK, battles * len(variants)))
        rounds = workers // gcd(workers, len(variants))
        middle = min(max(self.in_file, self.done), goal)  # No chunk is partly in the rows already.
        spans = range(self.done, middle), range(middle, goal)
        return (
            Chunk(variant.scenario, variant.overrides, variant.fingerprint, self.seed, part, self.for_report)
            for span in spans
            for part in split(span, most, rounds)
            for variant in variants
        )


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Put off a Ctrl+C until the end."""
    caught: list[object] = []
    with on_interrupt(lambda number, frame: caught.append(number)):
        yield
    if caught:
        signal.raise_signal(signal.SIGINT)
