"""The window's one worker process. It does the latest job that it was given, and drops any earlier one.

The window's end of the line never waits: a long message leaves a piece at a time, as the worker reads it.
"""

import importlib
import multiprocessing
import pickle
import select
import signal
import socket
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from multiprocessing.process import BaseProcess
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from game.lab.workers import on_interrupt

T = TypeVar("T")
CancelCheck: TypeAlias = Callable[[], None]
"""A job calls it often. It raises once the job is no longer wanted."""
Job: TypeAlias = Callable[[CancelCheck], Iterator[T]]
"""It must pickle, and so must the answers that it yields."""
Stage: TypeAlias = Literal["working", "done", "dropped", "failed"]

_MOST_DEATHS = 3
_HEADER = 8
_PIECE = 1 << 18


@dataclass
class Request(Generic[T]):
    """`BackgroundWorker.poll` fills it in."""

    number: int
    message: bytes
    answers: list[T] = field(default_factory=list)
    stage: Stage = "working"
    deaths: int = 0


class BackgroundWorker:
    def __init__(self) -> None:
        self.process: BaseProcess | None = None
        self._line: socket.socket | None = None
        self._request: Request[Any] = Request(0, b"", stage="done")
        self._unsent = False
        self._outgoing, self._incoming = memoryview(b""), bytearray()

    def start(self) -> None:
        """Ahead of the first job, so that the game is loaded by then. If it cannot start, jobs fail."""
        if self.process:
            return
        with suppress(OSError):
            ours, theirs = socket.socketpair()
            process = multiprocessing.get_context("spawn").Process(target=_work, args=(theirs,), daemon=True)
            with theirs, on_interrupt(signal.SIG_IGN):
                process.start()
            ours.setblocking(False)
            self.process, self._line = process, ours

    def ask(self, job: Job[T]) -> Request[T]:
        self.poll()
        if self._request.stage == "working":
            self._request.stage = "dropped"
        number = self._request.number + 1
        self._request = Request(number, _framed((number, job)))
        self._post()
        self.poll()
        return self._request

    def poll(self) -> None:
        """Call it in every frame."""
        if not self._line:
            return
        request = self._request
        try:
            self._send(self._line)
            for number, stage, answer in _read(self._line, self._incoming):
                if number == request.number:
                    request.stage = stage
                    request.answers += [answer] * (stage == "working")
        except (EOFError, OSError):
            self.close()
            if request.stage == "working":
                request.deaths += 1
                request.answers.clear()
                self._post()

    def close(self) -> None:
        if self.process and self._line:
            self.process.kill()
            self._line.close()
        self.process = self._line = None
        self._outgoing, self._incoming = memoryview(b""), bytearray()

    def _post(self) -> None:
        if self._request.deaths < _MOST_DEATHS:
            self.start()
        self._unsent = self.process is not None
        if not self._unsent:
            self._request.stage = "failed"

    def _send(self, line: socket.socket) -> None:
        """A message that has begun to leave is finished first. Of those that have not, only the last goes."""
        if self._unsent and not self._outgoing:
            self._outgoing, self._unsent = memoryview(self._request.message), False
        if self._outgoing:
            with suppress(BlockingIOError):
                self._outgoing = self._outgoing[line.send(self._outgoing[:_PIECE]) :]


@cache
def shared_worker() -> BackgroundWorker:
    """It ends when this process does, however that happens."""
    return BackgroundWorker()


class _Cancelled(Exception):
    pass


def _framed(message: object) -> bytes:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(body).to_bytes(_HEADER) + body


def _readable(line: socket.socket, wait: float | None = 0) -> bool:
    return bool(select.select([line], [], [], wait)[0])


def _read(line: socket.socket, incoming: bytearray) -> list[Any]:
    """The whole messages that have arrived. The start of the next stays in `incoming`."""
    while _readable(line):
        if not (piece := line.recv(_PIECE)):
            raise EOFError
        incoming += piece
    messages = []
    while len(incoming) >= (end := _HEADER + int.from_bytes(incoming[:_HEADER])):
        messages.append(pickle.loads(incoming[_HEADER:end]))
        del incoming[:end]
    return messages


def _work(line: socket.socket) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    importlib.import_module("game.odds.chances")
    incoming = bytearray()
    with suppress(EOFError, OSError):  # The window has gone.
        while _readable(line, None):
            if (jobs := _read(line, incoming)) and not incoming:
                _do(line, *jobs[-1])


def _do(line: socket.socket, number: int, job: Job[Any]) -> None:
    def check_cancelled() -> None:
        if _readable(line):
            raise _Cancelled

    stage: Stage = "done"
    try:
        for answer in job(check_cancelled):
            line.sendall(_framed((number, "working", answer)))
    except (_Cancelled, ConnectionError):
        return
    except Exception:
        traceback.print_exc()
        stage = "failed"
    line.sendall(_framed((number, stage, None)))
