"""The files that a command has read, so that it never writes over one."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path

_read: set[Path] | None = None
"""None in the window and in Python programs, which may load a save and later save over it."""


@contextlib.contextmanager
def protected() -> Iterator[None]:
    """Protect every file that is read inside it, which is one whole command."""
    global _read
    _read = set()
    try:
        yield
    finally:
        stop_protecting()


def stop_protecting() -> None:
    global _read
    _read = None


def note(path: Path) -> None:
    """Count a file as an input. `read_bytes` calls this."""
    if _read is not None:
        _read.add(path.absolute())


def is_input(path: Path) -> bool:
    """Whether this file is an input by any name or link. Imported code counts, such as a captain's."""
    if _read is None:
        return False
    code = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    return any(same_file(path, other) for other in (*_read, *code) if isinstance(other, str | Path))


def same_file(path: Path, other: Path | str) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False
