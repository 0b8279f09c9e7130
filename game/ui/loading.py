"""Opens a saved battle, campaign or referee's bench, to play on or to watch."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from game.pursuit.files.records import CAMPAIGN
from game.records.files import Unreadable
from game.records.record import load_record
from game.table.bench_file import BENCH
from game.table.saves import restore
from game.ui.play.match import begin
from game.ui.pursuit.opening import carry_on, watch_campaign
from game.ui.referee.opening import reopen
from game.ui.replay.opening import watch
from game.ui.screen import Answer, Busy, Dialog
from game.ui.theme import DANGER
from game.ui.window import Window

T = TypeVar("T")


def open_save(window: Window, path: Path) -> None:
    if CAMPAIGN.holds(path):
        _read_then(window, path, CAMPAIGN.read, carry_on)
    elif BENCH.holds(path):
        _read_then(window, path, BENCH.read, lambda window, saved: reopen(window, saved.restored()))
    else:
        _read_then(
            window, path, load_record, lambda window, record: begin(window, restore(record), loaded=True)
        )


def watch_save(window: Window, path: Path) -> None:
    if CAMPAIGN.holds(path):
        _read_then(window, path, CAMPAIGN.read, watch_campaign)
    elif BENCH.holds(path):
        _read_then(window, path, BENCH.read, lambda window, saved: watch(window, saved.record))
    else:
        _read_then(window, path, load_record, watch)


def _read_then(
    window: Window, path: Path, loader: Callable[[Path], T], then: Callable[[Window, T], None]
) -> None:
    """A save that cannot be read gets a message, and the offer of a backup."""

    def read() -> None:
        try:
            then(window, loader(path))
        except Unreadable as error:
            answers = [Answer("Close")]
            if error.backup:
                earlier = partial(_read_then, window, error.backup, loader, then)
                answers.insert(0, Answer("Open the earlier copy", earlier))
            window.open(Dialog(window, "This save cannot be opened", error.summary, answers, DANGER))

    window.open(Busy(window, "Loading…", read))
