"""One worker process, which does the latest job that it was given and drops any earlier one.

The window has one for its odds and its admirals, and `workers.Processes` has several. Library pools such as
loky and pebble cannot give a job's answers as they come, nor cancel a job without killing its process.
This imports nothing slow, so that workers can load the game while their parent does.
"""

import importlib
import multiprocessing
import pickle
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, Generic, Literal, TypeAlias, TypeVar

T = TypeVar("T")
CancelCheck: TypeAlias = Callable[[], None]
"""A job calls it often. It raises once the job is no longer wanted."""
Job: TypeAlias = Callable[[CancelCheck], Iterator[T]]
"""It must pickle, and so must the answers that it yields."""

_MOST_DEATHS = 3


@dataclass
class Request(Generic[T]):
    """A job and its answers so far. `BackgroundWorker.poll` fills it in."""

    number: int
    message: bytes
    answers: list[T] = field(default_factory=list)
    stage: Literal["working", "done", "dropped", "failed"] = "working"
    deaths: int = 0


class BackgroundWorker:
    def __init__(self, preload: str = "game.lab.chunks") -> None:
        """`preload` is the module that the process imports as it starts."""
        self._preload = preload
        self.process: BaseProcess | None = None
        self.request: Request[Any] = Request(0, b"", stage="done")

    @property
    def busy(self) -> bool:
        return self.process is not None and self.request.stage == "working"

    def start(self) -> None:
        """Call it early, so that the game is loaded by the first job. If it cannot start, jobs fail."""
        if self.process:
            return
        with suppress(OSError):
            context = multiprocessing.get_context("spawn")
            self.pipe, theirs = context.Pipe()
            self._outbox: SimpleQueue[bytes] = SimpleQueue()
            process = context.Process(target=_work, args=(theirs, self._preload), daemon=True)
            with theirs, on_interrupt(signal.SIG_IGN):  # Inherited, so it ignores Ctrl+C even as it starts.
                process.start()
                self.process = process
            threading.Thread(target=_send, args=(self._outbox, self.pipe), daemon=True).start()

    def ask(self, job: Job[T]) -> Request[T]:
        """Send a job, and return at once."""
        self.poll()
        if self.request.stage == "working":
            self.request.stage = "dropped"
        number = self.request.number + 1
        self.request = Request(number, pickle.dumps((number, job)))
        self._post()
        return self.request

    def poll(self) -> None:
        """Take the answers that have come. If the process has died, a new one starts the job again."""
        request = self.request
        try:
            while self.process and self.pipe.poll():
                number, stage, answers = self.pipe.recv()
                if number == request.number:
                    request.stage = stage
                    request.answers += answers
        except (EOFError, OSError):
            self.close()
            if request.stage == "working":
                request.deaths += 1
                request.answers.clear()
                self._post()

    def close(self) -> None:
        if self.process:
            self.process.kill()
            self.process.join()
            self._outbox.put(b"")
            self.process = None

    def _post(self) -> None:
        if self.request.deaths < _MOST_DEATHS:
            self.start()
        if self.process:
            self._outbox.put(self.request.message)
        else:
            self.request.stage = "failed"


@cache
def shared_worker() -> BackgroundWorker:
    """The window's. It ends when this process does, however that happens."""
    return BackgroundWorker("game.odds.chances")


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


def _send(outbox: SimpleQueue[bytes], pipe: Any) -> None:
    """Runs in a thread until an empty message, because a long one blocks while the worker is not reading."""
    with pipe:
        for message in iter(outbox.get, b""):
            with suppress(OSError):  # `poll` finds out that the worker has died.
                pipe.send_bytes(message)


class _Cancelled(Exception):
    pass


def _work(pipe: Any, preload: str) -> None:
    def check_cancelled() -> None:
        if pipe.poll():
            raise _Cancelled

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    importlib.import_module(preload)
    with suppress(EOFError, OSError):  # The parent has gone.
        while True:
            number, job = pipe.recv()
            try:
                check_cancelled()
                for answer in job(check_cancelled):
                    pipe.send((number, "working", [answer]))
                pipe.send((number, "done", []))
            except (_Cancelled, ConnectionError):
                continue
            except Exception:
                traceback.print_exc()
                pipe.send((number, "failed", []))
