"""Lends the players' planning screen to the referee, for one sitting."""

from functools import partial
from typing import TYPE_CHECKING

from game.table.sitting import Sitting
from game.ui.play.desk import Desk
from game.ui.play.match import Match
from game.ui.play.planning import Planning
from game.ui.screen import Answer, Dialog

if TYPE_CHECKING:
    from game.ui.referee.screen import Referee


class Ordering(Match):
    """Nothing follows its sitting: the planning screen just closes."""

    def __init__(self, referee: "Referee") -> None:
        self.window, self.scene, self.table = referee.window, referee.scene, referee.bench.table()
        self.tutorial, self._referee = None, referee

    def sit(self, side: str, unit: str | None) -> None:
        """Goes on with the bench's sitting, if it has one."""
        bench = self._referee.bench
        bench.sitting = bench.sitting or self.table.sit(side)
        self.desks = {side: Desk(self.scene)}
        self.desks[side].selected = [unit] if unit else []
        self.window.open(Planning(self, bench.sitting))

    def commit(self, sitting: Sitting) -> None:
        self._referee.give(sitting)
        self.window.close()

    def pause(self) -> None:
        window = self.window
        lines = [
            "Commit gives these orders. Units that get none stay with their captain or their script.",
            "If you leave referee mode, the draft is saved with it.",
        ]
        answers = [
            Answer("Go on with them"),
            Answer("Discard them", self._discard),
            Answer("Leave", partial(window.leave_game, self._close_both)),
            Answer("Quit", window.quit),
        ]
        window.open(Dialog(window, "The referee's orders", lines, answers, way_back=0))

    def _discard(self) -> None:
        self._referee.bench.sitting = None
        self.window.close()

    def _close_both(self) -> None:
        self.window.close()
        self.window.close()
