"""Plays chunks in this process or in others, and hands them back in order.

This imports nothing slow, so that workers can load the game while their parent does.
"""

from __future__ import annotations

import importlib
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from game.core.problems import BadInput

if TYPE_CHECKING:
    from game.lab.chunks import Chunk, ChunkResult

AHEAD = 3
"""Chunks for each worker that may be begun while an earlier one is awaited. It bounds what is held."""
_MOST_DEATHS = 3


T_co = TypeVar("T_co", covariant=True)


class Playable(Protocol[T_co]):
    """A chunk, or any other job that can be sent to a process."""

    @property
    def battles(self) -> range: ...

    def play(self) -> T_co: ...


class Workers(Protocol):
    def scale_to(self, wanted: int) -> int:
        """How many will play, given that the job could keep `wanted` busy."""

    def play(self, chunks: Iterable[Chunk]) -> Iterator[ChunkResult]:
        """In the order given."""

    def close(self) -> None: ...


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def on_interrupt(handler: Any) -> Iterator[None]:
    """Handle Ctrl+C in another way for a moment. It reaches only the main thread."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


class _Job(NamedTuple):
    number: int
    chunk: Playable[Any]
    deaths: int = 0


class Processes:
    """Up to `jobs` workers, started only once a job is large enough to repay it.

    Each has a pipe of its own. The standard pools share one, so there a death hangs or fails every worker.
    """

    def __init__(self, jobs: int | None = None) -> None:
        self._jobs, self._hired = jobs or cores(), 1
        self._processes: dict[Any, Any] = {}
        """By the pipe to each."""

    def scale_to(self, wanted: int) -> int:
        self._hired = max(self._hired, min(wanted, self._jobs))
        while self._hired > 1 and len(self._processes) < self._hired:
            self._start()
        return self._hired

    def play(self, chunks: Iterable[Playable[T_co]]) -> Iterator[T_co]:
        if self._hired == 1:
            yield from (chunk.play() for chunk in chunks)
            return
        waiting = (_Job(*numbered) for numbered in enumerate(chunks))
        busy: dict[Any, _Job] = {}
        ready: dict[int, T_co] = {}
        due = 0
        try:
            while True:
                for pipe in self._processes.keys() - busy.keys():
                    if len(busy) + len(ready) < AHEAD * self._hired and (job := next(waiting, None)):
                        _send(pipe, job, busy)
                if due in ready:
                    yield ready.pop(due)
                    due += 1
                elif busy:
                    self._collect(busy, ready)
                else:
                    return
        finally:
            for pipe in busy.keys() & self._processes.keys():
                self._stop(pipe)

    def _collect(self, busy: dict[Any, _Job], ready: dict[int, Any]) -> None:
        pipe: Any = wait(list(busy))[0]
        try:
            played = pipe.recv()
        except (EOFError, OSError):
            job = busy.pop(pipe)
            self._stop(pipe)
            if job.deaths + 1 == _MOST_DEATHS:
                raise kept_dying(job.chunk) from None
            _send(self._start(), job._replace(deaths=job.deaths + 1), busy)
            return
        if isinstance(played, Exception):
            raise played
        ready[busy.pop(pipe).number] = played

    def _start(self) -> Any:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs,), daemon=True)
        with on_interrupt(signal.SIG_IGN):  # Inherited, so that a worker is deaf to it even as it starts.
            process.start()
            self._processes[ours] = process
        theirs.close()
        return ours

    def _stop(self, pipe: Any) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()

    def close(self) -> None:
        for pipe in list(self._processes):
            self._stop(pipe)


def kept_dying(chunk: Playable[Any]) -> BadInput:
    return BadInput(
        f"workers keep dying on battles {chunk.battles[0]} to {chunk.battles[-1]}; "
        "if memory is short, give a lower --chunk or --jobs"
    )


def _send(pipe: Any, job: _Job, busy: dict[Any, _Job]) -> None:
    busy[pipe] = job
    with suppress(OSError):  # A dead worker shows when its answer is read.
        pipe.send(job.chunk)


def _work(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    importlib.import_module("game.lab.chunks")
    with suppress(EOFError, OSError):  # The parent has gone.
        while True:
            pipe.send(result_or_error(pipe.recv()))


def result_or_error(chunk: Playable[T_co]) -> T_co | Exception:
    """A failure comes back as text, as a captain's own exception might not unpickle."""
    try:
        return chunk.play()
    except BadInput as error:
        return error
    except (Exception, SystemExit):
        return RuntimeError(f"in a worker:\n{traceback.format_exc()}")
