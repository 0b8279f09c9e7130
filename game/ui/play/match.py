"""One game's way from screen to screen: curtain, sitting, watching together, and the result."""

import copy
import gc
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from game.core.problems import BadInput
from game.odds.worker import shared_worker
from game.records.files import Unreadable
from game.records.record import Record, load_record
from game.table import saves
from game.table.sitting import Sitting
from game.table.table import Table
from game.table.tutorial import Course
from game.ui.panels.scene import Scene
from game.ui.play.curtain import Curtain
from game.ui.play.desk import Desk
from game.ui.play.pause import Pause
from game.ui.play.planning import Planning
from game.ui.play.result import Result
from game.ui.play.watching import Watching
from game.ui.screen import Answer, Busy, Dialog
from game.ui.theme import DANGER
from game.ui.window import Window

T = TypeVar("T")


def begin(window: Window, table: Table, *, loaded: bool = False, course: Course | None = None) -> None:
    """Plays a game. Leaving it goes back to the window's first screen."""
    window.open(Busy(window, "Laying out the board…", lambda: Match(window, table, course).start(loaded)))


def _carry_on(window: Window, record: Record) -> None:
    begin(window, saves.restore(record), loaded=True)


def load(window: Window, path: Path, then: Callable[[Window, Record], None] = _carry_on) -> None:
    read_then(window, path, load_record, then)


def read_then(
    window: Window, path: Path, loader: Callable[[Path], T], then: Callable[[Window, T], None]
) -> None:
    """A save that cannot be read gets a message, and the offer of a backup."""

    def read() -> None:
        try:
            then(window, loader(path))
        except Unreadable as error:
            backup = error.backup
            offer = (
                [Answer("Open the earlier copy", lambda: read_then(window, backup, loader, then))]
                if backup
                else []
            )
            window.open(
                Dialog(
                    window, "This save cannot be opened", error.problems, [*offer, Answer("Close")], DANGER
                )
            )

    window.open(Busy(window, "Loading…", read))


def spare_the_collector() -> None:
    """All that has been loaded so far lives as long as the game, and looking through it would drop frames."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()


class Match:
    has_odds = True

    def __init__(self, window: Window, table: Table, course: Course | None = None) -> None:
        self.window, self.table, self.course = window, table, course
        if self.has_odds and window.settings.odds and table.people:
            shared_worker().start()
        self.scene = Scene(table.setup)
        self.scene.view(window.kit.theme)
        self.desks = {side: Desk(self.scene) for side in table.people}
        self.watching = Watching(
            self, Desk(self.scene) if len(table.people) != 1 else self.desks[table.people[0]]
        )
        spare_the_collector()

    def start(self, loaded: bool) -> None:
        table = self.table
        if table.waiting:
            self._draw_unseen(table.waiting[0])
        if loaded and table.with_units() and not table.open_information:
            self._curtain(table.waiting[0] if table.waiting else None)
        else:
            self.go_on(running=not table.people)

    def go_on(self, *, running: bool = False) -> None:
        """To whatever the table is waiting for."""
        table = self.table
        if table.battle.over:
            self.window.show(Result(self))
        elif table.waiting and table.curtained:
            self._curtain(table.waiting[0])
        elif table.waiting:
            self._sit(table.waiting[0])
        else:
            self.watching.resume(running=running)
            self.window.show(self.watching)

    def commit(self, sitting: Sitting) -> None:
        self.table.commit(sitting)
        self.window.say("")
        # Behind a curtain, the other player has to be called back before anything moves.
        self.go_on(running=not self.table.curtained)
        self.autosave()

    def autosave(self) -> None:
        """Not of the tutorial or of captains' games, which must never take the place of a real one."""
        if self.table.people and not self.course:
            try:
                saves.autosave(self.table)
            except BadInput as error:
                self.window.say(f"The autosave failed. {error.problems[0]}")

    def save(self) -> Path:
        return saves.save(self.table)

    def pause(self) -> None:
        self.window.open(Pause(self))

    def _draw_unseen(self, side: str) -> None:
        """A first frame has to make the terrain, hulls and words, which is best done while a game loads."""
        kit = copy.copy(self.window.kit)
        kit.surface = kit.surface.copy()
        kit.begin()
        Planning(self, self.table.sit(side)).draw(kit)

    def _curtain(self, side: str | None) -> None:
        self.window.say("")
        self.window.speaker.hush()
        self.window.show(
            Curtain(self.window, self.scene, side, lambda: self._sit(side) if side else self.go_on())
        )

    def _sit(self, side: str) -> None:
        self.window.show(Planning(self, self.table.sit(side)))
