"""Ways into referee mode. Leaving it goes back to the present screen."""

from functools import partial

from game.hotseat.referee_session import Branch, RefereeSession
from game.records.folders import SaveWriter
from game.records.recorder import Recorder
from game.ui.app.screen import BusyScreen
from game.ui.app.window import Window
from game.ui.referee.screen import RefereeScreen


def referee(window: Window, recorder: Recorder) -> None:
    open_referee_session(window, RefereeSession([Branch(recorder)]))


def open_referee_session(window: Window, session: RefereeSession, writer: SaveWriter | None = None) -> None:
    busy = BusyScreen(window, "Laying out the board…", lambda: RefereeScreen(window, session, writer).start())
    window.leave_game(partial(window.open, busy))
