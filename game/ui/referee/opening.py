"""The way into referee mode."""

from game.records.recorder import Recorder
from game.ui.referee.screen import Referee
from game.ui.screen import Busy
from game.ui.window import Window


def referee(window: Window, recorder: Recorder) -> None:
    """Leaving it goes back to the present screen."""
    window.open(Busy(window, "Laying out the board…", lambda: window.open(Referee(window, recorder))))
