"""One game's way from screen to screen: curtain, sitting, watching together, and the result."""

import copy
from pathlib import Path

from game.odds.worker import shared_worker
from game.table import saves
from game.table.sitting import Sitting
from game.table.table import Table
from game.table.tutorial import Tutorial
from game.ui.collector import spare_the_collector
from game.ui.panels.scene import Scene
from game.ui.play.curtain import Curtain
from game.ui.play.desk import Desk
from game.ui.play.pause import Pause
from game.ui.play.planning import Planning
from game.ui.play.result import Result
from game.ui.play.watching import Watching
from game.ui.screen import Busy
from game.ui.window import Window


def begin(window: Window, table: Table, *, loaded: bool = False, tutorial: Tutorial | None = None) -> None:
    """Plays a game. Leaving it goes back to the window's first screen."""
    window.open(Busy(window, "Laying out the board…", lambda: Match(window, table, tutorial).start(loaded)))


class Match:
    has_odds = True

    def __init__(self, window: Window, table: Table, tutorial: Tutorial | None = None) -> None:
        self.window, self.table, self.tutorial = window, table, tutorial
        if self.has_odds and window.settings.odds and table.people:
            shared_worker().start()
        self.scene = Scene(table.setup)
        self.scene.view(window.kit.theme)
        self.desks = {side: Desk(self.scene) for side in table.people}
        self.watching = Watching(
            self, Desk(self.scene) if len(table.people) != 1 else self.desks[table.people[0]]
        )
        spare_the_collector(new_game=True)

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

    @property
    def autosaved(self) -> bool:
        """Not the tutorial or captains' games, which must never take the place of a real one."""
        return bool(self.table.people) and not self.tutorial

    def autosave(self) -> None:
        if self.autosaved:
            with self.window.autosaving():
                saves.autosave(self.table)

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
