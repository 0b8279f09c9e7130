"""Ways into referee mode. Leaving it goes back to the present screen."""

from functools import partial

from game.records.folders import SaveWriter
from game.records.recorder import Recorder
from game.table.bench import Bench, Branch
from game.ui.referee.screen import Referee
from game.ui.screen import Busy
from game.ui.window import Window


def referee(window: Window, recorder: Recorder) -> None:
    open_bench(window, Bench([Branch(recorder)]))


def open_bench(window: Window, bench: Bench, writer: SaveWriter | None = None) -> None:
    busy = Busy(window, "Laying out the board…", lambda: Referee(window, bench, writer).start())
    window.leave_game(partial(window.open, busy))
