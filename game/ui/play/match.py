"""One game's way from screen to screen: curtain, sitting, watching together, and the result."""

import copy
from functools import partial

from game.odds.worker import shared_worker
from game.records.folders import SaveWriter
from game.records.record import BATTLE
from game.table.saves import window_table
from game.table.sitting import Sitting
from game.table.summary import Mode, battle_summary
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
from game.ui.saving import Autosaver, Snapshot
from game.ui.screen import Busy
from game.ui.thumbnails import BattleThumbnails
from game.ui.window import Window


def begin(
    window: Window, table: Table, *, tutorial: Tutorial | None = None, writer: SaveWriter | None = None
) -> None:
    """Plays a game, which comes with a `writer` if it was loaded. Leaving it goes to the first screen."""

    def start() -> None:
        match = Match(window, table, tutorial)
        match.autosaver = Autosaver(window, _SavedMatch(match), writer)
        match.start(loaded=writer is not None)

    window.leave_game(partial(window.open, Busy(window, "Laying out the board…", start)))


class _SavedMatch:
    def __init__(self, match: "Match") -> None:
        self._table, self._tutorial = match.table, match.tutorial
        self._thumbnails = BattleThumbnails(match.scene)

    def snapshot(self) -> Snapshot:
        table, battle, tutorial = self._table, self._table.battle, self._tutorial
        kept = window_table(table) | ({"tutorial": {"lesson": tutorial.reached}} if tutorial else {})
        mode: Mode = "tutorial" if tutorial else "battle"
        summary = battle_summary(battle.scenario, table.players, battle.state.now, battle.outcome, mode)
        return Snapshot(BATTLE, table.recorder.body(kept), summary, self._thumbnails.of(table.picture))

    def draft(self) -> object:
        return self._table.sitting and self._table.sitting.draft


class Match:
    has_odds = True
    autosaver: Autosaver
    """Set by whoever starts it."""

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
        self.autosaver.autosave()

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
        table = self.table
        if not (table.sitting and table.sitting.side == side):
            table.sitting = table.sit(side)
        self.window.show(Planning(self, table.sitting))
