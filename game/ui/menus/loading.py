"""Opens a saved battle, campaign or referee's session, to play on or to watch."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.core.problems import BadInput
from game.hotseat.saves.any_kind import Saved, format_of, record_of
from game.hotseat.saves.battle import restore_game
from game.hotseat.saves.library import SaveLibrary
from game.hotseat.saves.referee import SavedRefereeSession
from game.hotseat.tutorial import restore_tutorial
from game.pursuit.files.record import CampaignRecord
from game.pursuit.files.recorder import resume_campaign
from game.records.files import Unreadable
from game.records.resuming import resume
from game.ui.app.window import Window
from game.ui.drawing.colours import DANGER
from game.ui.navigation import open_referee_session, play_battle, referee, watch
from game.ui.pursuit.flow import CampaignFlow
from game.ui.pursuit.orders_panel import restore_draft
from game.ui.pursuit.replay_screen import watch_campaign


class LoadedSave(NamedTuple):
    saved: Saved
    show: Callable[[Window], None]


def load(path: Path, *, refereed: bool = False) -> LoadedSave:
    """Ready for `resume_save`. It needs no window, so the command line can report a fault first."""
    saved = format_of(path).read(path)
    writer = SaveLibrary().writer(path, saved)
    if isinstance(saved, SavedRefereeSession):
        return LoadedSave(saved, partial(open_referee_session, session=saved.restored(), writer=writer))
    if isinstance(saved, CampaignRecord):
        if refereed:
            raise BadInput(f"{path}: holds a campaign, and referee mode is for a battle")
        recorder, game = resume_campaign(saved), restore_game(saved.battle) if saved.battle else None
        draft = restore_draft(saved, recorder.campaign)
        return LoadedSave(saved, lambda window: CampaignFlow(window, recorder, writer, game, draft).go_on())
    if refereed:
        return LoadedSave(saved, partial(referee, recorder=resume(saved)))
    return LoadedSave(
        saved, partial(play_battle, game=restore_game(saved), tutorial=restore_tutorial(saved), writer=writer)
    )


def resume_save(window: Window, loaded: LoadedSave) -> None:
    """Every save that is played on in the window comes through here."""
    if notices := loaded.saved.notices:
        window.ask("About this save", notices, {"Play on": partial(loaded.show, window), "Cancel": None})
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
            watch(window, record_of(saved))

    _reading(window, path, read)


def _reading(window: Window, path: Path, read: Callable[[Path], None]) -> None:
    """A save that cannot be read gets a message, and the offer of a backup."""

    def attempt() -> None:
        try:
            read(path)
        except Unreadable as error:
            earlier = error.backup and {
                "Open the earlier copy": partial(_reading, window, error.backup, read)
            }
            window.ask(
                "This save cannot be opened", error.summary, {**(earlier or {}), "Close": None}, DANGER
            )

    window.work("Loading…", attempt)
