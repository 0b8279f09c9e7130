"""Plays chunks in this process or in others, and hands them back in order. It imports nothing slow."""

import os
import traceback
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from multiprocessing.connection import wait
from typing import Any, Protocol, TypeVar

from game.core.problems import BadInput
from game.lab.background_worker import BackgroundWorker, CancelCheck, Request

AHEAD = 3
"""Chunks for each worker that may be begun while an earlier one is awaited. It bounds what is held."""

T_co = TypeVar("T_co", covariant=True)


class Playable(Protocol[T_co]):
    """A chunk, or any other job that can be sent to a process."""

    @property
    def battles(self) -> range: ...

    def play(self) -> T_co: ...


class Workers(Protocol):
    def scale_to(self, wanted: int) -> int:
        """How many will play, given that the job could keep `wanted` busy."""

    def play(self, chunks: Iterable[Playable[T_co]]) -> Iterator[T_co]:
        """The chunks' results, in the order given."""

    def close(self) -> None: ...


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Processes:
    """Up to `jobs` workers, started only once a job is large enough to repay it."""

    def __init__(self, jobs: int | None = None) -> None:
        self._jobs = jobs or cores()
        self._workers: list[BackgroundWorker] = []
        """With none, chunks are played in this process."""

    def scale_to(self, wanted: int) -> int:
        wanted = min(wanted, self._jobs)
        while wanted > 1 and len(self._workers) < wanted:
            self._workers.append(BackgroundWorker())
            self._workers[-1].start()
        return len(self._workers) or 1

    def play(self, chunks: Iterable[Playable[T_co]]) -> Iterator[T_co]:
        if not self._workers:
            yield from (chunk.play() for chunk in chunks)
            return
        waiting, most = iter(chunks), AHEAD * len(self._workers)
        begun: deque[tuple[Playable[T_co], Request[T_co | Exception]]] = deque()
        try:
            while True:
                for worker in self._workers:
                    worker.poll()
                    if not worker.busy and len(begun) < most and (chunk := next(waiting, None)):
                        begun.append((chunk, worker.ask(partial(_play, chunk))))
                if not begun:
                    return
                chunk, request = begun[0]
                if request.stage == "working":
                    wait([worker.pipe for worker in self._workers if worker.busy])
                elif request.stage == "failed":
                    raise kept_dying(chunk)
                elif isinstance(result := request.answers[0], Exception):
                    raise result
                else:
                    begun.popleft()
                    yield result
        finally:
            for worker in self._workers:
                if worker.busy:
                    worker.close()

    def close(self) -> None:
        for worker in self._workers:
            worker.close()


def kept_dying(chunk: Playable[Any]) -> BadInput:
    return BadInput(
        f"workers keep dying on battles {chunk.battles[0]} to {chunk.battles[-1]}; "
        "if memory is short, give a lower --chunk or --jobs"
    )


def _play(chunk: Playable[T_co], check_cancelled: CancelCheck) -> Iterator[T_co | Exception]:
    yield result_or_error(chunk)


def result_or_error(chunk: Playable[T_co]) -> T_co | Exception:
    """A failure comes back as text, as a captain's own exception might not unpickle."""
    try:
        return chunk.play()
    except BadInput as error:
        return error
    except (Exception, SystemExit):
        return RuntimeError(f"in a worker:\n{traceback.format_exc()}")
