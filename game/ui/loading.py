"""Opens a saved battle, campaign or referee's bench, to play on or to watch."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.core.problems import BadInput
from game.pursuit.files.record import CampaignRecord
from game.pursuit.files.recorder import resume_campaign
from game.records.files import Unreadable
from game.records.folders import SaveWriter
from game.records.resuming import resume
from game.table.bench import Bench, Branch
from game.table.bench_file import SavedBench
from game.table.library import Library
from game.table.save_kinds import Saved, format_of
from game.table.saves import restore
from game.table.tutorial import restore_tutorial
from game.ui.play.match import begin
from game.ui.pursuit.choosing import restore_choice
from game.ui.pursuit.opening import carry_on, watch_campaign
from game.ui.referee.opening import open_bench
from game.ui.replay.opening import watch
from game.ui.screen import Answer, Busy, Dialog
from game.ui.theme import DANGER
from game.ui.window import Window


class Loaded(NamedTuple):
    saved: Saved
    show: Callable[[Window], None]


def load(path: Path, *, refereed: bool = False) -> Loaded:
    """Ready for `resume_save`. It needs no window, so the command line can report a fault first."""
    saved = format_of(path).read(path)
    writer = Library().writer(path, saved)
    if isinstance(saved, SavedBench):
        return Loaded(saved, partial(open_bench, bench=saved.restored(), writer=writer))
    if isinstance(saved, CampaignRecord):
        if refereed:
            raise BadInput(f"{path}: holds a campaign, and referee mode is for a battle")
        chronicle, table = resume_campaign(saved), restore(saved.battle) if saved.battle else None
        choice = restore_choice(saved, chronicle.campaign)
        return Loaded(
            saved, partial(carry_on, chronicle=chronicle, writer=writer, table=table, choice=choice)
        )
    if refereed:
        return Loaded(saved, partial(open_bench, bench=Bench([Branch(resume(saved))]), writer=SaveWriter()))
    return Loaded(
        saved, partial(begin, table=restore(saved), tutorial=restore_tutorial(saved), writer=writer)
    )


def resume_save(window: Window, loaded: Loaded) -> None:
    """Every save that is played on in the window comes through here."""
    if notices := loaded.saved.notices:
        answers = [Answer("Play on", partial(loaded.show, window)), Answer("Cancel")]
        window.open(Dialog(window, "About this save", notices, answers))
    else:
        loaded.show(window)


def open_save(window: Window, path: Path, *, refereed: bool = False) -> None:
    _reading(window, path, lambda path: resume_save(window, load(path, refereed=refereed)))


def watch_save(window: Window, path: Path) -> None:
    def read(path: Path) -> None:
        saved = format_of(path).read(path)
        if isinstance(saved, CampaignRecord):
            watch_campaign(window, saved)
        else:
            watch(window, saved.record if isinstance(saved, SavedBench) else saved)

    _reading(window, path, read)


def _reading(window: Window, path: Path, read: Callable[[Path], None]) -> None:
    """A save that cannot be read gets a message, and the offer of a backup."""

    def attempt() -> None:
        try:
            read(path)
        except Unreadable as error:
            answers = [Answer("Close")]
            if error.backup:
                answers.insert(
                    0, Answer("Open the earlier copy", partial(_reading, window, error.backup, read))
                )
            window.open(Dialog(window, "This save cannot be opened", error.summary, answers, DANGER))

    window.open(Busy(window, "Loading…", attempt))
