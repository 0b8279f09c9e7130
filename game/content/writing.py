"""The one way to write a file: whole or not at all, and never at the cost of another."""

import codecs
import contextlib
import filecmp
import os
import re
import shutil
import uuid
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from game.content import inputs
from game.content.files import file_errors
from game.core.problems import BadInput, Problems

_HEAD_BYTES = 65_536


@dataclass(frozen=True)
class FileKind:
    """A kind of file. One may replace only another of its kind, or an empty one."""

    name: str
    """What messages call it, such as "a report"."""
    start: bytes
    """A regular expression that matches how such a file starts, whichever version wrote it."""
    end: bytes = b""
    """How a whole one ends. One that was cut short never takes the place of a backup."""
    keeps_every_backup: bool = False

    def describes(self, path: Path) -> bool:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES).removeprefix(codecs.BOM_UTF8)
        return not head.strip(b"\0") or bool(re.match(self.start, head, re.DOTALL))


def check(path: Path, kind: FileKind) -> None:
    """Refuse what `write` would. Call it once the inputs are loaded, and before the work is done."""
    with _saving(path):
        if _is_stream(path):
            return
        real = _real(path)
        if real.is_dir() or not real.parent.is_dir():
            raise OSError("give a file's name in a folder that exists")
        if real.exists() and inputs.is_input(real):
            raise OSError("this command reads that file; name another")
        if real.exists() and not (real.is_file() and kind.describes(real)):
            raise OSError(f"the file that is there is not {kind.name}; name another, or delete it")
        if not all(os.access(one, os.W_OK) for one in (real, real.parent) if one.exists()):
            raise OSError("no permission to write there")


def check_all(outputs: Mapping[str, tuple[Path | None, FileKind]]) -> None:
    """Like `check`, for the files that several flags may name. No two may be the same."""
    problems, flags = Problems(), dict[Path, str]()
    for flag, (path, kind) in outputs.items():
        with problems.gathered():
            if path and not _is_stream(path):
                if (other := flags.setdefault(_real(path), flag)) != flag:
                    raise BadInput(f"{flag} {path}: that is the same file as {other}")
                check(path, kind)
    problems.report()


def write(path: Path, content: bytes, kind: FileKind) -> None:
    """Put a file at `path`, and keep the one that was there as a backup."""
    check(path, kind)
    with _saving(path):
        if _is_stream(path):
            path.write_bytes(content)
            return
        with _replacing(real := _real(path)) as draft:
            draft.write_bytes(content)
            if real.exists() and real.stat().st_size:
                _back_up(real, draft, kind)


def write_new(path: Path, content: bytes) -> None:
    """For a file that people go on to edit, which nothing may replace."""
    if os.path.lexists(path):
        raise BadInput(f"{path}: exists already, and is left as it is; name another file")
    overwrite(path, content)


def overwrite(path: Path, content: bytes) -> None:
    """With no checks and no backup, so only for a file that the game itself names, such as an autosave."""
    with _saving(path), _replacing(_real(path)) as draft:
        draft.write_bytes(content)


def reserve(path: Path) -> bool:
    """Make an empty file, unless one is there. Of several programs that try at once, only one succeeds."""
    with _saving(path), contextlib.suppress(FileExistsError):
        path.touch(exist_ok=False)
        return True
    return False


def append(path: Path, content: bytes, length: int) -> None:
    """Add all of `content` or none of it, to a file that this run left `length` bytes long."""
    with _saving(path):
        stream = _is_stream(path)
        if not stream and path.stat().st_size != length:
            raise OSError("another program has changed it")
        try:
            with path.open("ab") as file:
                file.write(content)
        except OSError:
            if not stream:
                truncate(path, length)
            raise


def truncate(path: Path, length: int) -> None:
    """Drop the end of an addition that was cut short."""
    with _saving(path):
        os.truncate(path, length)


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other runs from a file that is written bit by bit. A run that dies leaves it unlocked."""
    import filelock

    if _is_stream(path):
        yield
        return
    marker = (real := _real(path)).with_name(f".{real.name}.lock")
    lock = filelock.FileLock(marker, timeout=0)
    with _saving(path):
        try:
            lock.acquire()
        except filelock.Timeout:
            raise OSError("another run is writing it; wait for that to end, or name another") from None
    try:
        yield
    finally:
        # Before the release, as filelock passes over a marker that is deleted. On Windows it deletes its own.
        with contextlib.suppress(OSError):
            marker.unlink()
        lock.release()


def backup_of(path: Path, number: int = 1) -> Path:
    return path.parent / (f"{path.name}.bak" if number == 1 else f"{path.name}.{number}.bak")


def _back_up(old: Path, new: Path, kind: FileKind) -> None:
    """Copy `old` to NAME.bak; or if the file of that name must be kept, to NAME.2.bak, and so on."""
    replace = not kind.keeps_every_backup and _ends_with(old, kind.end)
    for number in count(1):
        if not os.path.lexists(backup := backup_of(old, number)):
            break
        if backup.is_file() and not backup.is_symlink() and kind.describes(backup):
            if any(filecmp.cmp(old, other, shallow=False) for other in (new, backup)):
                return
            if replace and not inputs.is_input(backup):
                break
    with _replacing(backup) as draft:
        shutil.copyfile(old, draft)
        shutil.copymode(old, draft)


@contextlib.contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """A draft beside `path`, which takes its place if all goes well."""
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _saving(path: Path) -> contextlib.AbstractContextManager[None]:
    return file_errors(f"{path}: not saved")


def _real(path: Path) -> Path:
    """Writing to a symbolic link writes to the file that it names."""
    return Path(os.path.realpath(path))


def _is_stream(path: Path) -> bool:
    """Such as /dev/null or a pipe, which holds nothing to lose."""
    try:
        return path.is_char_device() or path.is_fifo()
    except OSError:
        return False


def _ends_with(path: Path, end: bytes) -> bool:
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - len(end), 0))
        return file.read() == end
