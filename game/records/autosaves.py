"""Where saves live, and the last few autosaves of a kind of file."""

import contextlib
from pathlib import Path
from typing import Generic, TypeVar

import platformdirs

from game.core.problems import BadInput
from game.records.files import Format, numbered

T = TypeVar("T")

KEPT = 10


def saves_folder() -> Path:
    """In the user's data folder. It may not exist yet."""
    return platformdirs.user_data_path("hyperspeed", appauthor=False) / "saves"


def made(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{folder}: cannot save here: {error.strerror}") from None
    return folder


class Autosaves(Generic[T]):
    """Numbered rather than dated, so that a wrong clock cannot hide the newest."""

    def __init__(self, kind: Format[T], folder: Path | None = None) -> None:
        self.kind, self.folder = kind, folder or saves_folder()
        self._stem = f"autosave-{kind.name}"

    def paths(self) -> list[Path]:
        """Newest first."""
        return [path for _, path in numbered(self.folder, self._stem)]

    def write(self, body: bytes) -> Path:
        """Add one, and only then drop the oldest."""
        earlier = numbered(made(self.folder), self._stem)
        path = self.folder / f"{self._stem}-{earlier[0][0] + 1 if earlier else 1:04}.json"
        self.kind.write(path, body)
        for _, old in earlier[KEPT - 1 :]:
            with contextlib.suppress(OSError):
                old.unlink()
        return path
