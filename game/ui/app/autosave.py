"""Keeps the open game saved. The disk is written in another thread, so that a slow one costs no frame."""

import io
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import pygame
from PIL import Image
from pygame import Surface

from game.core.problems import BadInput
from game.hotseat.saves.summary import SaveSummary
from game.records.files import Format
from game.records.folders import Purpose, SaveWriter, mark_recent

THUMBNAIL_SIZE = 512, 320
DRAFT_AFTER = 1.5
"""Seconds from a change in a draft to its autosave."""


class Thumbnail:
    def __init__(self, image: Surface) -> None:
        """`image` has the shape of `THUMBNAIL_SIZE`."""
        self._size, self._pixels = image.size, pygame.image.tobytes(image, "RGBX")

    @cached_property
    def jpeg(self) -> bytes:
        """Safe in any thread."""
        image = Image.frombytes("RGBX", self._size, self._pixels).convert("RGB")
        content = io.BytesIO()
        image.resize(THUMBNAIL_SIZE).save(content, "JPEG", quality=88, subsampling=0)
        return content.getvalue()


class SaveSnapshot(NamedTuple):
    kind: Format[Any]
    body: bytes
    summary: SaveSummary
    picture: Thumbnail


class OpenGame(Protocol):
    def snapshot(self) -> SaveSnapshot: ...

    def draft(self) -> object:
        """The orders that are being written, as a value to compare. It is asked for in every frame."""


class Autosaver:
    def __init__(self, game: OpenGame, writer: SaveWriter, say: Callable[[str], None]) -> None:
        self.game, self._writer, self._say = game, writer, say
        self._saved = game.snapshot().body if self._writer.latest else None
        """What was last saved, so that an unchanged game is not written again."""
        self._draft, self._folder = game.draft(), self._writer.folder
        self._due, self._draft_due_at = True, float("inf")
        self._writing: Future[Path] | None = None
        if self._folder:
            mark_recent(self._folder)

    def autosave(self) -> None:
        """Saves once any earlier write is done. A failure gets only a notice, so that play goes on."""
        self._due = True

    def update(self, now: float) -> None:
        if self._writing:
            if not self._writing.done():
                return
            writing, self._writing = self._writing, None
            try:
                writing.result()
            except BadInput as error:
                self._say(f"The autosave failed. {error.problems[0]}")
        if self._folder not in (None, self._writer.folder):
            self._say("This line of play is now a game of its own. Load has the other as it was.")
        self._folder = self._writer.folder
        if (draft := self.game.draft()) != self._draft:
            self._draft, self._draft_due_at = draft, min(self._draft_due_at, now + DRAFT_AFTER)
        if self._due or now >= self._draft_due_at:
            purpose: Purpose = "autosave" if self._due else "draft"
            self._due, self._draft_due_at = False, float("inf")
            if (snapshot := self.game.snapshot()).body != self._saved:
                thread = ThreadPoolExecutor(1)
                self._writing = thread.submit(self._write, snapshot, purpose)
                thread.shutdown(wait=False)

    def wait(self) -> None:
        """Waits for any write that is under way."""
        wait([self._writing] if self._writing else [])

    def finish(self) -> None:
        """Returns once all is on the disk, or raises `BadInput`."""
        self.wait()
        self._writing, snapshot, latest = None, self.game.snapshot(), self._writer.latest
        if snapshot.body != self._saved or not (latest and latest.exists()):
            self._write(snapshot, "autosave")

    def save(self, branch: SaveSnapshot | None = None) -> None:
        """The player's own save, of the game or of one `branch`. It is never deleted to make room."""
        self.wait()
        path = self._write(branch, "branch") if branch else self._write(self.game.snapshot(), "save")
        self._say(f"Saved as {path}")

    def _write(self, snapshot: SaveSnapshot, purpose: Purpose) -> Path:
        kind, body, summary, picture = snapshot
        index = summary.model_dump_json().encode()
        path = self._writer.write(kind, body, purpose, summary.title, index, picture.jpeg)
        if purpose != "branch":
            self._saved = body
        return path
