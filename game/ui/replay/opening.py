"""Ways into the viewer."""

from functools import partial

from game.records.record import Record
from game.ui.replay.viewer import Viewer
from game.ui.screen import Answer, Busy, Dialog
from game.ui.theme import WARNING
from game.ui.window import Window


def watch(window: Window, record: Record, time: int | None = None, side: str | None = None) -> None:
    """Leaving it goes back to the present screen."""
    busy = Busy(window, "Laying out the board…", lambda: window.open(Viewer(window, record, time, side)))
    show = partial(window.open, busy)
    if record.outcome is None and len(record.people) > 1:
        warning = (
            "A replay can show every side's damage, charges and orders. Watch only if all the players agree."
        )
        answers = [Answer("Watch it", show), Answer("Cancel")]
        window.open(Dialog(window, "This game is not over", [warning], answers, WARNING))
    else:
        show()
