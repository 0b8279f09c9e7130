"""Lends the players' planning screen to the referee, for one sitting."""

from functools import partial
from typing import TYPE_CHECKING

from game.hotseat.planning.session import PlanningSession
from game.ui.app.screen import Dialog, DialogAnswer
from game.ui.panels.viewer_state import ViewerState
from game.ui.play.flow import BattleFlow
from game.ui.play.planning.screen import PlanningScreen

if TYPE_CHECKING:
    from game.ui.referee.screen import RefereeScreen


class Ordering(BattleFlow):
    """Nothing follows its sitting: the planning screen just closes."""

    def __init__(self, referee: "RefereeScreen") -> None:
        self.window, self.info, self.game = referee.window, referee.info, referee.session.game()
        self.tutorial, self._referee = None, referee

    def start_planning(self, side: str, unit: str | None) -> None:
        """Goes on with the bench's sitting, if it has one."""
        session = self._referee.session
        session.planning = session.planning or self.game.start_planning(side)
        self.viewers = {side: ViewerState(self.info)}
        self.viewers[side].selected = [unit] if unit else []
        self.window.open(PlanningScreen(self, session.planning))

    def commit(self, planning: PlanningSession) -> None:
        self._referee.give(planning)
        self.window.close()

    def pause(self) -> None:
        window = self.window
        lines = [
            "Commit gives these orders. Units that get none stay with their captain or their script.",
            "If you leave referee mode, the draft is saved with it.",
        ]
        answers = [
            DialogAnswer("Go on with them"),
            DialogAnswer("Discard them", self._discard),
            DialogAnswer("Leave", partial(window.leave_game, self._close_both)),
            DialogAnswer("Quit", window.quit),
        ]
        window.open(Dialog(window, "The referee's orders", lines, answers, way_back=0))

    def _discard(self) -> None:
        self._referee.session.planning = None
        self.window.close()

    def _close_both(self) -> None:
        self.window.close()
        self.window.close()
