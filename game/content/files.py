"""Finding and reading users' files, with every failure turned into a message."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import Any, TypeAlias

from game.content import inputs
from game.core.problems import BadInput, suggest
from game.definitions.base import MAX_UNITS
from game.definitions.limits import containers

Table: TypeAlias = dict[str, Any]

MAX_TOML_BYTES = 4_000_000
MAX_NESTING = 16
MAX_KEYS = MAX_UNITS
"""The most keys in one table. A record has tables with a key for each unit."""


def on_disk(text: str) -> str:
    """A path that a file gives, as this system spells it. Names on disk are UTF-8, whatever the locale."""
    return os.fsdecode(text.encode())


def as_text(path: Path | str) -> str:
    """The reverse of `on_disk`: a path as text that a file or a record can hold."""
    return os.fsencode(path).decode(errors="replace")


def with_slashes(text: str) -> str:
    """A path that may have been written on Windows."""
    return PureWindowsPath(text).as_posix()


@contextmanager
def file_errors(where: object) -> Iterator[None]:
    """Turn the system's errors into messages that start with `where`."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{where}: {error.strerror or error}") from None


def locate(name: str, known: dict[str, Path], beside: Path, what: str) -> Path:
    """A bundled file by its name in any letter case, or else a path from the folder `beside`."""
    name = name.strip()
    if name.lower() in known:
        return known[name.lower()]
    path = beside / with_slashes(name)
    with file_errors(path):
        if path.is_file():
            return path
    raise BadInput(f"'{name}' is neither a bundled {what} nor a file{suggest(name, known)}")


def read_bytes(path: Path, limit: int) -> bytes:
    inputs.note(path)
    with file_errors(path), path.open("rb") as file:
        content = file.read(limit + 1)
    if len(content) > limit:
        raise BadInput(f"{path}: larger than the limit of {limit // 1_000_000} MB")
    return content


def read_toml(path: Path) -> Table:
    try:
        text = read_bytes(path, MAX_TOML_BYTES).decode("utf-8-sig")
        table = tomllib.loads(text)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise BadInput(f"{path}: line {line} is not UTF-8 text; save the file as UTF-8") from None
    except ValueError as error:
        # Quoting the line shows up what an editor hides, such as a no-break space.
        at = re.search(r"at line (\d+), column \d+\)$", str(error))
        quoted = ": " + text.split("\n")[int(at[1]) - 1].removesuffix("\r")[:100] if at else ""
        raise BadInput(f"{path}: not valid TOML: {error}{quoted}") from None
    except RecursionError:
        raise _too_deep(path, MAX_NESTING) from None
    check_shape(table, path, MAX_NESTING)
    return table


def check_shape(data: Any, path: Path, deepest: int) -> None:
    """Limit nesting and size before validation, which takes a hundred times a bad key's memory."""
    for depth, level in enumerate(containers(data)):
        if depth == deepest:
            raise _too_deep(path, deepest)
        if any(len(one) > MAX_KEYS for one in level if type(one) is dict):
            raise BadInput(f"{path}: a table has more than the limit of {MAX_KEYS:,} keys")


def _too_deep(path: Path, deepest: int) -> BadInput:
    return BadInput(f"{path}: tables and lists nest more than {deepest} deep")


def overlay(base: Table, changes: Table) -> Table:
    """`base` with `changes` laid over it, table by table."""
    return base | {
        key: overlay(base[key], value)
        if isinstance(value, dict) and isinstance(base.get(key), dict)
        else value
        for key, value in changes.items()
    }
