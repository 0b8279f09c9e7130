"""The player's games, listed from the summaries in the folder of saves, without reading a save.

A save that lies loose there, as those of version 0.1.0 do, is never changed or moved. Once it has been read,
a note in a game's folder says that it belongs to that game.
"""

import contextlib
import os
import re
import uuid
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from pydantic import ValidationError

from game.core.problems import BadInput
from game.definitions.base import Model
from game.hotseat.saves.any_kind import Lineage, Saved, lineage_of, summary_of
from game.hotseat.saves.summary import SaveSummary
from game.records import folders
from game.records.files import GAME_SAVE, LOOSE_AUTOSAVE, numbered
from game.records.folders import SaveWriter, purpose_of, saves_folder

_NOTE = ".loose"


class _LooseSaveNote(Model):
    """Says that a loose save belongs to the game in whose folder it lies."""

    size: int
    summary: SaveSummary
    lineage: Lineage


@dataclass(eq=False)
class SaveFile:
    path: Path
    index: Path | None = None
    """Where its summary is kept. None for a loose save that has not yet been read."""
    note: _LooseSaveNote | None = None
    problem: str = ""
    """Why it could not be read."""

    @cached_property
    def summary(self) -> SaveSummary | None:
        if self.note:
            return self.note.summary
        with contextlib.suppress(ValidationError):
            return SaveSummary.model_validate_json(folders.read_text(self.index)) if self.index else None
        return None

    @cached_property
    def date(self) -> float:
        try:
            return self.path.stat().st_mtime
        except OSError:
            return 0

    @property
    def picture(self) -> Path | None:
        return self.index and folders.picture_path(self.index)


@dataclass(eq=False)
class SavedGame:
    folder: Path | None
    """None for a loose save that has not yet been read."""
    own: list[SaveFile] = field(default_factory=list)
    """The saves in its folder, the newest first."""
    loose: list[SaveFile] = field(default_factory=list)
    """Its loose saves, the one that was played furthest first."""

    @property
    def saves(self) -> list[SaveFile]:
        return self.own + self.loose

    @property
    def latest(self) -> SaveFile:
        """The save that Resume opens."""
        return next((save for save in self.saves if purpose_of(save.path) != "branch"), self.saves[0])

    @cached_property
    def name(self) -> str:
        """The name that the player gave it, if any."""
        return folders.name_of(self.folder) if self.folder else ""

    def rename(self, name: str) -> None:
        assert self.folder
        folders.set_name(self.folder, name)
        self.name = folders.name_of(self.folder)

    def takes(self, lineage: Lineage) -> bool:
        """Whether a loose save is of this game's line of play."""
        note = self.loose[0].note if self.loose else None
        return bool(
            note and (lineage.leads_to(note.lineage) or (note.lineage.leads_to(lineage) and not self.own))
        )

    def add_loose(self, save: SaveFile) -> None:
        self.loose.append(save)
        self.loose.sort(key=lambda one: (one.note and one.note.lineage.progress, one.date), reverse=True)


class SaveLibrary:
    """The folder of saves as it was when this was made."""

    def __init__(self) -> None:
        self.folder = saves_folder()
        entries = _entries(self.folder)
        loose = {one.name: one for one in entries if one.name.lower().endswith(".json") and one.is_file()}
        games = [_game(Path(one), loose) for one in entries if one.is_dir()]
        games += [SavedGame(None, loose=[SaveFile(Path(one))]) for one in loose.values()]
        self.games = _last_played_first([game for game in games if game.saves], self.folder)

    def find(self, path: Path) -> tuple[SavedGame, SaveFile] | None:
        real = os.path.realpath(path)
        named = ((game, save) for game in self.games for save in game.saves if save.path.name == path.name)
        return next((pair for pair in named if os.path.realpath(pair[1].path) == real), None)

    def learn(self, game: SavedGame, save: SaveFile, saved: Saved) -> SavedGame:
        """Keeps the summary of a save that has been read. Returns its game, which a loose save may change."""
        save.summary = summary = summary_of(saved)
        if save.index:
            if not save.note:
                folders.write_index(save.index, summary.model_dump_json().encode())
            return game
        save.note = note = _LooseSaveNote(size=_size(save.path), summary=summary, lineage=lineage_of(saved))
        # A file always gives the same folder, so its game keeps its name and saves if the note is lost.
        identity = uuid.uuid5(uuid.NAMESPACE_OID, f"{save.path.name!a} {note.lineage}")
        game.folder = folders.game_folder(self.folder, summary.title, identity)
        others = [other for other in self.games if other is not game]
        homes = [one for one in others if one.folder == game.folder] or [
            one for one in others if one.takes(note.lineage)
        ]
        if homes:
            self.games.remove(game)
            (game := homes[0]).add_loose(save)
        assert game.folder
        game.name = folders.name_of(game.folder)
        save.index = game.folder / f"{save.path.name}{_NOTE}"
        folders.write_index(save.index, note.model_dump_json().encode())
        return game

    def writer(self, path: Path, saved: Saved) -> SaveWriter:
        """Where play from this save is saved. A save from outside the library starts a new game."""
        if not (found := self.find(path)):
            return SaveWriter()
        game, save = found
        game = game if save.summary else self.learn(game, save, saved)
        writer = SaveWriter(game.folder, save.path)
        writer.behind = save is not game.latest
        return writer

    def delete(self, game: SavedGame) -> None:
        """Deletes its loose saves too. Files in its folder that are not the game's own are left."""
        written = re.compile(
            rf"{GAME_SAVE.pattern}|.*\.(summary|loose)|([0-9]+|.*\.json)\.jpg|name\.txt", re.I
        )
        inside = (
            [Path(one) for one in _entries(game.folder) if written.fullmatch(one.name)] if game.folder else []
        )
        for path in (*(save.path for save in reversed(game.saves)), *inside):
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise BadInput(f"{path}: not deleted: {error.strerror}") from None
        if game.folder:
            with contextlib.suppress(OSError):
                game.folder.rmdir()
        self.games.remove(game)


def has_games() -> bool:
    """Whether there is any save. It stops at the first, so it is quick."""
    return any(
        numbered(Path(one), GAME_SAVE) if one.is_dir() else one.name.lower().endswith(".json")
        for one in _entries(saves_folder())
    )


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except OSError:
        return []


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return -1


def _game(folder: Path, loose: dict[str, os.DirEntry[str]]) -> SavedGame:
    """Reads a game's folder, and removes that game's loose saves from `loose`."""
    game = SavedGame(
        folder, [SaveFile(path, folders.summary_path(path)) for _, path in numbered(folder, GAME_SAVE)]
    )
    for entry in _entries(folder) if loose else ():
        if entry.name.endswith(_NOTE) and (file := loose.get(entry.name.removesuffix(_NOTE))):
            with contextlib.suppress(ValidationError):
                note = _LooseSaveNote.model_validate_json(folders.read_text(Path(entry)))
                if note.size == _size(Path(file)):
                    game.add_loose(SaveFile(Path(loose.pop(file.name)), Path(entry), note))
    return game


def _last_played_first(games: list[SavedGame], folder: Path) -> list[SavedGame]:
    """Those that are not in the list of recent games come after, by date."""
    places = {name: place for place, name in enumerate(folders.recent(folder))}
    # Whatever the clock said, a loose autosave is later than those of its kind with lower numbers.
    dates: dict[Path, tuple[float, int]] = {}
    newest: dict[str, float] = {}
    for number, path in reversed(numbered(folder, LOOSE_AUTOSAVE)):
        kind = path.name.split("-")[1]
        newest[kind] = max(newest.get(kind, 0), SaveFile(path).date)
        dates[path] = newest[kind], number

    def order(game: SavedGame) -> tuple[int, tuple[float, int]]:
        if game.folder and game.folder.name in places:
            return -places[game.folder.name], (0, 0)
        return -len(places), max(
            dates.get(save.path) or (save.date, 0) for save in game.own[:1] or game.loose
        )

    return sorted(games, key=order, reverse=True)
