"""Plays chunks on a dask.distributed cluster, which itself plays again what a dead worker held."""

import logging
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar
from uuid import uuid4

from game.core.problems import BadInput
from game.lab.cluster import worker
from game.lab.engine_version import engine_version
from game.lab.workers import AHEAD, Playable, kept_dying

T = TypeVar("T")
CONNECT_SECONDS = 5
WORKER_SECONDS = 60
_RECOUNT_SECONDS = 1


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise BadInput(
                '--cluster needs dask; in the source folder, run: pip install -e ".[cluster]"'
            ) from None
        for name in ("distributed", "distributed.client"):  # They log tracebacks for what is worded here.
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._where = f"--cluster {address}"
        if not address.rpartition(":")[2].isdigit():
            raise BadInput(f"{self._where}: give a host and a port, as in tcp://127.0.0.1:8786")
        try:
            connect: Any = Client
            self._client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except ValueError as error:
            raise BadInput(f"{self._where}: {error}") from None
        except OSError:
            raise BadInput(
                f"{self._where}: no scheduler answered in {CONNECT_SECONDS} s; is 'dask scheduler' running?"
            ) from None
        self._run = uuid4().hex

    def scale_to(self, wanted: int) -> int:
        with self._connected():
            try:
                self._client.wait_for_workers(1, timeout=WORKER_SECONDS)
            except TimeoutError:
                raise BadInput(f"{self._where}: it has no workers; start some with 'dask worker'") from None
            return max(1, min(wanted, len(self._client.nthreads())))

    def play(self, chunks: Iterable[Playable[T]]) -> Iterator[T]:
        waiting = iter(chunks)
        running: deque[tuple[Playable[T], Any]] = deque()
        while True:
            with self._connected():
                room = AHEAD * max(1, len(self._client.nthreads())) - len(running)
                running.extend((chunk, self._submit(chunk)) for chunk in islice(waiting, max(0, room)))
                if not running:
                    return
                if not (reply := self._reply(*running[0])):
                    continue
            running.popleft()
            if isinstance(played := pickle.loads(reply), Exception):
                raise played
            yield played

    def close(self) -> None:
        self._client.close()

    def _submit(self, chunk: Playable[Any]) -> Any:
        call = _Call(worker.play, engine_version(), self._run, pickle.dumps(chunk))
        return self._client.submit(pickle.loads, pickle.dumps(call), pure=False)

    def _reply(self, chunk: Playable[Any], future: Any) -> bytes | None:
        """None if it takes a while, so that workers that join meanwhile can be given chunks."""
        from distributed import KilledWorker

        try:
            failure = future.exception(timeout=_RECOUNT_SECONDS)
        except TimeoutError:
            return None
        if isinstance(failure, KilledWorker):
            raise kept_dying(chunk)
        if failure:
            raise self._unfit_workers(failure)
        reply: bytes = future.result()
        return reply

    def _unfit_workers(self, failure: Exception) -> BadInput:
        """A failed task does not say where it ran, so every worker is asked."""
        call = pickle.dumps(_Call(worker.check, engine_version()))
        errors = self._client.run(pickle.loads, call, on_error="return")
        unfit = [f"worker {address}: {error}" for address, error in errors.items() if error]
        return BadInput(
            *unfit or [f"a worker: {failure}"],
            f"{self._where}: every worker needs this copy of the game, {engine_version()}; "
            "install it there, and restart the worker",
        )

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise BadInput(f"{self._where}: the scheduler has gone") from None
            raise


class _Call:
    """A call that is made by unpickling it.

    dask thus sees only `pickle.loads` and bytes. The scheduler needs no game, and on a worker without one
    the task fails, where a task that could not be unpickled would hang the run.
    """

    def __init__(self, function: Callable[..., object], *arguments: object) -> None:
        self._function, self._arguments = function, arguments

    def __reduce__(self) -> tuple[Any, tuple[object, ...]]:
        return self._function, self._arguments
