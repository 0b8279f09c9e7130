"""Lends the players' planning screen to the referee, for one sitting."""

from collections.abc import Callable

from game.table.sitting import Sitting
from game.table.table import Table
from game.ui.panels.scene import Scene
from game.ui.play.desk import Desk
from game.ui.play.match import Match
from game.ui.play.planning import Planning
from game.ui.screen import Answer, Dialog
from game.ui.window import Window


class Ordering(Match):
    """Nothing follows its sitting: the planning screen just closes."""

    def __init__(self, window: Window, scene: Scene, table: Table, give: Callable[[Sitting], object]) -> None:
        self.window, self.scene, self.table, self.tutorial, self._give = window, scene, table, None, give

    def sit(self, side: str, unit: str | None) -> None:
        self.desks = {side: Desk(self.scene)}
        self.desks[side].selected = [unit] if unit else []
        self.window.open(Planning(self, self.table.sit(side)))

    def commit(self, sitting: Sitting) -> None:
        self._give(sitting)
        self.window.close()

    def pause(self) -> None:
        lines = ["Commit gives these orders. Units that get none stay with their captain or their script."]
        answers = [Answer("Go on with them"), Answer("Discard them", self.window.close)]
        self.window.open(Dialog(self.window, "The referee's orders", lines, answers, way_back=0))
