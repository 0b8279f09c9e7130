"""Ways into the viewer."""

from functools import partial

from game.records.record import Record
from game.ui.app.screen import BusyScreen, Dialog, DialogAnswer
from game.ui.app.window import Window
from game.ui.drawing.theme import WARNING
from game.ui.replay.screen import ReplayScreen


def watch(window: Window, record: Record, time: int | None = None, side: str | None = None) -> None:
    """Leaving it goes back to the present screen."""
    busy = BusyScreen(
        window, "Laying out the board…", lambda: window.open(ReplayScreen(window, record, time, side))
    )
    show = partial(window.open, busy)
    if record.outcome is None and len(record.people) > 1:
        warning = (
            "A replay can show every side's damage, charges and orders. Watch only if all the players agree."
        )
        answers = [DialogAnswer("Watch it", show), DialogAnswer("Cancel")]
        window.open(Dialog(window, "This game is not over", [warning], answers, WARNING))
    else:
        show()
