"""Keeps the open game saved. The disk is written in another thread, so that a slow one costs no frame."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from game.core.problems import BadInput
from game.hotseat.saves.summary import SaveSummary
from game.records.files import Format
from game.records.folders import Purpose, SaveWriter, mark_recent
from game.ui.panels.thumbnails import Thumbnail

if TYPE_CHECKING:
    from game.ui.app.window import Window

DRAFT_AFTER = 1.5
"""Seconds from a change in a draft to its autosave."""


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
    def __init__(self, window: "Window", game: OpenGame, writer: SaveWriter | None = None) -> None:
        """Makes this the window's open game. With no `writer`, it is a new one."""
        self._window, self._game, self._writer = window, game, writer or SaveWriter()
        self._saved = game.snapshot().body if self._writer.latest else None
        """The body that `writer.latest` amounts to."""
        self._draft, self._folder = game.draft(), self._writer.folder
        self._due, self._draft_due_at = True, float("inf")
        self._writing: Future[Path] | None = None
        if self._folder:
            mark_recent(self._folder)
        window.autosaver = self

    def autosave(self) -> None:
        """As soon as the disk is free. A failure gets only a notice, so that play goes on."""
        self._due = True

    def update(self) -> None:
        if self._writing:
            if not self._writing.done():
                return
            writing, self._writing = self._writing, None
            try:
                writing.result()
            except BadInput as error:
                self._window.say(f"The autosave failed. {error.problems[0]}")
        if self._folder not in (None, self._writer.folder):
            self._window.say("This line of play is now a game of its own. Load has the other as it was.")
        self._folder, now = self._writer.folder, self._window.gui.now
        if (draft := self._game.draft()) != self._draft:
            self._draft, self._draft_due_at = draft, min(self._draft_due_at, now + DRAFT_AFTER)
        if self._due or now >= self._draft_due_at:
            purpose: Purpose = "autosave" if self._due else "draft"
            self._due, self._draft_due_at = False, float("inf")
            if (snapshot := self._game.snapshot()).body != self._saved:
                thread = ThreadPoolExecutor(1)
                self._writing = thread.submit(self._write, snapshot, purpose)
                thread.shutdown(wait=False)

    def wait(self) -> None:
        """Until the disk is free."""
        wait([self._writing] if self._writing else [])

    def finish(self) -> None:
        """Returns once all is on the disk, or raises `BadInput`."""
        self.wait()
        self._writing, snapshot, latest = None, self._game.snapshot(), self._writer.latest
        if snapshot.body != self._saved or not (latest and latest.exists()):
            self._write(snapshot, "autosave")

    def save(self) -> None:
        """The player's own save, which is never dropped."""
        self._keep(self._game.snapshot(), "save")

    def save_branch(self, snapshot: SaveSnapshot) -> None:
        self._keep(snapshot, "branch")

    def _keep(self, snapshot: SaveSnapshot, purpose: Purpose) -> None:
        self.wait()
        self._window.say(f"Saved as {self._write(snapshot, purpose)}")

    def _write(self, snapshot: SaveSnapshot, purpose: Purpose) -> Path:
        kind, body, summary, picture = snapshot
        index = summary.model_dump_json().encode()
        path = self._writer.write(kind, body, purpose, summary.title, index, picture.jpeg)
        if purpose != "branch":
            self._saved = body
        return path
