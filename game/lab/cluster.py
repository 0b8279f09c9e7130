"""Plays chunks on a dask.distributed cluster, which itself plays again what a dead worker held."""

import logging
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from game.core.problems import BadInput
from game.lab.chunks import Chunk, Played
from game.lab.engine import engine_version
from game.lab.workers import AHEAD, kept_dying

CONNECT_SECONDS = 5
WORKER_SECONDS = 60

_one_world = threading.Lock()
"""A dask worker may have many threads, and esper's worlds are globals."""


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise BadInput("--cluster needs dask: pip install 'hyperspeed[cluster]'") from None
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
        self._hired = 1

    def hire(self, wanted: int) -> int:
        try:
            self._client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise BadInput(f"{self._where}: it has no workers; start some with 'dask worker'") from None
        self._hired = max(1, min(wanted, len(self._client.nthreads())))
        return self._hired

    def play(self, chunks: Iterable[Chunk]) -> Iterator[Played]:
        from concurrent.futures import CancelledError

        from distributed import KilledWorker

        ours = engine_version()
        sent = ((chunk, self._client.submit(_play, chunk, ours, pure=False)) for chunk in chunks)
        running = deque(islice(sent, AHEAD * self._hired))
        while running:
            chunk, future = running.popleft()
            try:
                played = future.result()
                running.extend(islice(sent, 1))
            except KilledWorker:
                raise kept_dying(chunk) from None
            except (CancelledError, OSError):
                raise BadInput(f"{self._where}: the scheduler has gone") from None
            yield played

    def close(self) -> None:
        self._client.close()


def _play(chunk: Chunk, wanted: str) -> Played:
    if (installed := engine_version()) != wanted:
        raise BadInput(f"--cluster: a worker has hyperspeed {installed}, and this is {wanted}")
    with _one_world:
        return chunk.play()
