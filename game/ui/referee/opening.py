"""Ways into referee mode. Leaving it goes back to the present screen."""

from game.records.recorder import Recorder
from game.table.bench import Bench, Branch
from game.ui.referee.screen import Referee
from game.ui.screen import Busy
from game.ui.window import Window


def referee(window: Window, recorder: Recorder) -> None:
    _open(window, Bench([Branch(recorder)]), worked_on=False)


def reopen(window: Window, bench: Bench) -> None:
    _open(window, bench, worked_on=True)


def _open(window: Window, bench: Bench, worked_on: bool) -> None:
    window.open(Busy(window, "Laying out the board…", lambda: window.open(Referee(window, bench, worked_on))))
