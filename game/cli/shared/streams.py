"""Standard output and error that cannot stop a command half way, as a closed pipe or a full disk would."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, TextIO

from game.core.problems import BadInput

_READER_HAS_GONE = errno.EPIPE, errno.EINVAL  # The second is what Windows reports.


class _Guarded:
    """Remembers a failure to write, and discards all that comes after it."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream or io.StringIO()  # It is None if it was closed from the start.
        self.failure: OSError | None = None
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._try(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._try(self._stream.flush)

    def _try(self, method: Callable[..., object], *arguments: str) -> None:
        try:
            method(*arguments)
        except OSError as error:
            self.failure = error
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, self._stream.fileno())
            os.close(nowhere)


@contextlib.contextmanager
def guarded_output() -> Iterator[None]:
    """If output was lost, says so at the end. A reader that stops early, such as `head`, is no error."""
    with contextlib.redirect_stdout(_Guarded(sys.stdout)) as output:
        problems: tuple[str, ...] = ()
        try:
            yield
        except BadInput as error:
            problems = error.problems
            raise
        finally:
            output.flush()
            if output.failure and output.failure.errno not in _READER_HAS_GONE:
                raise BadInput(*problems, f"cannot write to standard output: {output.failure.strerror}")


def guarded_errors() -> contextlib.AbstractContextManager[object]:
    return contextlib.redirect_stderr(_Guarded(sys.stderr))
