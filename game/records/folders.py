"""The folder of saves, in which each game has a folder of its own.

A game's folder holds one line of play, as numbered saves. Only its saves and its name matter: the summary and
the picture beside each save, and the list of recent games, can be lost at no cost.
"""

import contextlib
import re
import uuid
from pathlib import Path
from typing import Any, Literal, TypeAlias

import platformdirs

from game.content import writing
from game.content.files import file_errors, read_bytes
from game.core.problems import BadInput
from game.records.files import GAME_SAVE, Format, numbered

Purpose: TypeAlias = Literal["autosave", "draft", "save", "branch"]
"""A draft is an autosave of orders that are being written. A branch is a referee's, saved by itself."""

KEPT = 10
LONGEST_NAME = 80
_LONGEST_TEXT = 1_000_000


def saves_folder() -> Path:
    """In the user's data folder. It may not exist yet."""
    return platformdirs.user_data_path("hyperspeed", appauthor=False) / "saves"


def ensure_folder(folder: Path) -> Path:
    with file_errors(f"{folder}: cannot save here"):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def slug(title: str) -> str:
    """A part of a file's name."""
    return re.sub(r"\W+", "-", title.lower()).strip("-")[:40] or "game"


def game_folder(parent: Path, title: str, identity: uuid.UUID) -> Path:
    """Its name is ASCII, which every locale and disk spells alike."""
    return parent / f"{slug(title.encode('ascii', 'ignore').decode())}-{identity.hex[:12]}"


def purpose_of(save: Path) -> str:
    """The `Purpose` of a save, whether or not it is in a game's folder."""
    if found := GAME_SAVE.fullmatch(save.name):
        return found["purpose"]
    return "autosave" if save.name.startswith("autosave-") else "save"


def latest_save(folder: Path) -> Path | None:
    """The save that the folder's game goes on from."""
    return next((path for _, path in numbered(folder, GAME_SAVE) if purpose_of(path) != "branch"), None)


def summary_path(save: Path) -> Path:
    """Named by the number alone, so that making it reserves that number."""
    return save.with_name(f"{save.name.partition('-')[0]}.summary")


def picture_path(summary: Path) -> Path:
    return summary.with_suffix(".jpg")


def read_text(path: Path) -> str:
    """The text of a name or an index file. It is empty if the file cannot be read."""
    try:
        return read_bytes(path, _LONGEST_TEXT).decode(errors="replace")
    except BadInput:
        return ""


def write_index(path: Path, content: bytes) -> None:
    """Write a file that can be worked out again, ignoring any failure."""
    with contextlib.suppress(BadInput):
        ensure_folder(path.parent)
        writing.overwrite(path, content)


def name_of(folder: Path) -> str:
    return one_line(read_text(folder / "name.txt")).strip()[:LONGEST_NAME]


def set_name(folder: Path, name: str) -> None:
    writing.overwrite(ensure_folder(folder) / "name.txt", one_line(name).strip()[:LONGEST_NAME].encode())


def one_line(text: str) -> str:
    """With a space for each run of line breaks and control characters."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+", " ", text)


def recent(parent: Path) -> list[str]:
    """Games' folders, the last played first. It is a list, so that a wrong clock cannot upset it."""
    return read_text(parent / "recent.txt").splitlines()


def mark_recent(folder: Path) -> None:
    if (names := recent(folder.parent))[:1] != [folder.name]:
        first = dict.fromkeys([folder.name, *names])
        write_index(folder.parent / "recent.txt", "\n".join(first).encode(errors="replace"))


class SaveWriter:
    """Adds saves to one game's folder. It moves to a new folder if its own has a later line of play."""

    def __init__(self, folder: Path | None = None, opened: Path | None = None) -> None:
        """With no folder, for a new game. Otherwise `opened` is the save that play goes on from."""
        self.folder, self.latest = folder, opened
        self._parent = folder.parent if folder else saves_folder()
        self._base = opened if opened and opened.parent == folder else None
        """What must still be the folder's latest save, for the next to follow it."""
        taken = (path.name.partition("-")[0].partition(".")[0] for path in folder.glob("*")) if folder else ()
        self._number = 1 + max((int(one) for one in taken if re.fullmatch("[0-9]{4,9}", one)), default=0)
        self.behind = False
        """Set if the game is known to have gone further than `opened`."""

    def write(
        self, kind: Format[Any], body: bytes, purpose: Purpose, title: str, summary: bytes, picture: bytes
    ) -> Path:
        """Adds a save, and only then drops this game's oldest autosaves."""
        path = self._reserve(f"{purpose}-{kind.name}", title)
        try:
            kind.overwrite(path, body)
        except BadInput:
            _remove(summary_path(path))
            raise
        self._number += 1
        write_index(summary_path(path), summary)
        write_index(picture_path(summary_path(path)), picture)
        if purpose != "branch":
            self.latest = self._base = path
            _prune(path)
        mark_recent(path.parent)
        return path

    def _reserve(self, label: str, title: str) -> Path:
        while True:
            if not self.folder or self.behind or latest_save(self.folder) != self._base:
                self._move(title)
            assert self.folder
            path = ensure_folder(self.folder) / f"{self._number:04}-{label}.json"
            if writing.reserve(summary_path(path)):
                return path
            self.behind = True  # Another window is saving this game at this moment.

    def _move(self, title: str) -> None:
        folder = game_folder(self._parent, title, uuid.uuid4())
        if self.folder:
            name = (name_of(self.folder) or title).removesuffix(" (continued)")
            set_name(folder, f"{name} (continued)")
        self.folder, self._base, self._number, self.behind = folder, None, 1, False


def _prune(latest: Path) -> None:
    saves = [path for _, path in numbered(latest.parent, GAME_SAVE)]
    drafts = [path for path in saves if purpose_of(path) == "draft" and path != latest]
    for path in drafts + [path for path in saves if purpose_of(path) == "autosave"][KEPT:]:
        _remove(path, summary_path(path), picture_path(summary_path(path)))


def _remove(*paths: Path) -> None:
    for path in paths:
        with contextlib.suppress(OSError):
            path.unlink()
