"""The game's own files, whatever they hold: versioned JSON, written whole or not at all."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic_core import from_json, to_json

from game.content import writing
from game.content.files import Table, check_shape, read_bytes
from game.core.problems import BadInput

T = TypeVar("T")

MAX_BYTES = 500_000_000
MAX_BRACKETS = 40_000_000
"""A list or a table takes two bytes to write, and far more to hold."""
MAX_NESTING = 32
_LIMITS = f"{MAX_BYTES // 1_000_000} MB and {MAX_BRACKETS:,} lists and tables"
_END = b"\n}\n"

GAME_SAVE = re.compile(
    r"(?P<number>[0-9]{4,9})-(?P<purpose>autosave|draft|save|branch)-(?P<kind>[a-z]+)\.json"
)
"""The name of a save in a game's folder."""
LOOSE_AUTOSAVE = re.compile(r"autosave-(?P<kind>[a-z]+)-(?P<number>[0-9]{1,9})\.json")
"""As version 0.1.0 named them, all in one folder."""


class Unreadable(BadInput):
    """A file that cannot be loaded. `backup` is an earlier one that can, to offer instead."""

    backup: Path | None = None


@dataclass(frozen=True)
class Format(Generic[T]):
    """One kind of file. It is a JSON object with the keys `hyperspeed` (this `name`), `format` and `name`."""

    name: str
    parse: Callable[[Any, str], T]
    """Checks a body of the current version. Its second argument is what messages should call the file."""
    migrations: Sequence[Callable[[Any], Any]] = ()
    """The first turns a body of version 1 into one of version 2, and so on."""

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    @property
    def kind(self) -> writing.FileKind:
        start = rb'\s*\{\s*"hyperspeed"\s*:\s*"%b"' % self.name.encode()
        return writing.FileKind(f"a Hyperspeed {self.name} file", start, _END)

    def wrap(self, body: bytes) -> bytes:
        """A whole file around a body, which is JSON. Another file may also hold this as a value."""
        name = self.name.encode()
        return b'{"hyperspeed":"%b","format":%d,"%b":%b%b' % (name, self.version, name, body, _END)

    def unwrap(self, table: Any, source: str) -> T:
        """What `wrap` held, given as parsed JSON."""
        if not isinstance(table, dict) or not isinstance(kind := table.get("hyperspeed"), str):
            raise BadInput(f"{source}: not a Hyperspeed {self.name} file")
        if kind != self.name:
            raise BadInput(f"{source}: holds a {kind:.40}, not a {self.name}")
        version = table.get("format")
        if type(version) is not int or version < 1:
            raise BadInput(f"{source}: format: must be a whole number from 1")
        if version > self.version:
            raise BadInput(
                f"{source}: written by a newer Hyperspeed (format {version}, and this one reads up to "
                f"{self.version}); upgrade the game to open it"
            )
        if not isinstance(body := table.get(self.name), dict):
            raise BadInput(f"{source}: {self.name}: must be a table")
        for migrate in self.migrations[version - 1 :]:
            body = migrate(body)
        return self.parse(body, source)

    def holds(self, path: Path) -> bool:
        """Whether a file is of this kind. One that is cut short counts too, so that its backup is offered."""
        content = read_bytes(path, MAX_BYTES) if path.is_file() else b""
        marked = re.search(rb'"hyperspeed"\s*:\s*"%b"' % self.name.encode(), content)
        return bool(marked) or bool((named := _in_series(path)) and named["kind"] == self.name)

    def write(self, path: Path, body: bytes) -> None:
        """Put a file at `path`, and keep the one that was there as its backup."""
        writing.write(path, self._within_limits(path, body), self.kind)

    def overwrite(self, path: Path, body: bytes) -> None:
        """With no backup, whatever is there: for a file that the game itself names, such as an autosave."""
        writing.overwrite(path, self._within_limits(path, body))

    def _within_limits(self, path: Path, body: bytes) -> bytes:
        if _too_large(content := self.wrap(body)):
            raise BadInput(f"{path}: not saved, as it would pass the limit of {_LIMITS}")
        return content

    def read(self, path: Path) -> T:
        """Raises `Unreadable`, with a backup if there is a good one."""
        try:
            return self.read_alone(path)
        except BadInput as error:
            problems = error.problems
        for backup in _backups(path):
            try:
                self.read_alone(backup)
            except BadInput:
                continue
            offer = Unreadable(*problems, f"An earlier copy is whole, and can be opened: {backup}")
            offer.backup = backup
            raise offer
        raise Unreadable(*problems)

    def read_alone(self, path: Path) -> T:
        """Like `read`, with no search for a backup."""
        return self.unwrap(_read_json(path), str(path))


def json_table(values: Mapping[str, Any]) -> bytes:
    """A line for each key. A value that is `bytes` is JSON already."""
    pairs = (
        (to_json(key), value if isinstance(value, bytes) else to_json(value)) for key, value in values.items()
    )
    return b"{\n%b}" % b",\n".join(b"%b:%b" % pair for pair in pairs)


def json_list(entries: Iterable[bytes]) -> bytes:
    return b"[\n%b]" % b",\n".join(entries)


def _too_large(content: bytes) -> bool:
    if len(content) <= min(MAX_BYTES, MAX_BRACKETS):
        return False
    return len(content) > MAX_BYTES or content.count(b"[") + content.count(b"{") > MAX_BRACKETS


def _read_json(path: Path) -> Table:
    content = read_bytes(path, MAX_BYTES)
    if not content.strip(b"\0 \t\r\n"):
        raise BadInput(f"{path}: the file is empty")
    if _too_large(content):
        raise BadInput(f"{path}: larger than the limit of {_LIMITS}")
    cut_short = BadInput(f"{path}: the file is cut short")
    try:
        table: Table = from_json(content.decode("utf-8-sig"), allow_inf_nan=False)
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data":
            raise cut_short from None
        raise BadInput(f"{path}: not UTF-8 text, so it is damaged or is not a Hyperspeed file") from None
    except ValueError as error:
        if str(error).startswith("EOF"):
            raise cut_short from None
        raise BadInput(f"{path}: not JSON, so it is damaged or is not a Hyperspeed file ({error})") from None
    check_shape(table, path, MAX_NESTING)
    return table


def numbered(folder: Path, series: re.Pattern[str]) -> list[tuple[int, Path]]:
    """The files with such names, from the highest number down."""
    try:
        matches = [(series.fullmatch(path.name), path) for path in folder.iterdir()]
    except OSError:
        return []
    found = [(int(named["number"]), path) for named, path in matches if named]
    return sorted(found, key=lambda one: (one[0], one[1].name), reverse=True)


def _in_series(path: Path) -> re.Match[str] | None:
    return GAME_SAVE.fullmatch(path.name) or LOOSE_AUTOSAVE.fullmatch(path.name)


def _backups(path: Path) -> list[Path]:
    """Its own backup; and for one of a series, those before it."""
    backups = [writing.backup_of(path)]
    if named := _in_series(path):
        backups += [other for at, other in numbered(path.parent, named.re) if at < int(named["number"])]
    return backups
