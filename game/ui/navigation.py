"""Opens a battle to play, to watch or to referee. Each can lead to the others, so they are joined here."""

from functools import partial

from game.hotseat.game import HotseatGame
from game.hotseat.referee_session import Branch, RefereeSession
from game.hotseat.tutorial import Tutorial
from game.records.folders import SaveWriter
from game.records.record import Record
from game.records.recorder import Recorder
from game.ui.app.window import Window
from game.ui.controls.gui import Action
from game.ui.drawing.colours import WARNING
from game.ui.play.flow import BattleFlow
from game.ui.play.result import ResultScreen
from game.ui.referee.screen import RefereeScreen
from game.ui.replay.screen import ReplayScreen
from game.ui.replay.take_command import TakeCommand

LAYING_OUT = "Laying out the board…"


def play_battle(
    window: Window, game: HotseatGame, *, tutorial: Tutorial | None = None, writer: SaveWriter | None = None
) -> None:
    """A game comes with a `writer` if it was loaded. Leaving it goes to the first screen."""

    def watch_replay() -> None:
        watch(window, game.recorder.record())

    def start() -> None:
        def show_result() -> None:
            window.show(ResultScreen(flow.info, game.battle, window.go_home, autosaver.save, watch_replay))

        flow = BattleFlow(window, game, show_result, tutorial)
        autosaver = window.keep_saved(flow, writer)
        flow.start(autosaver, loaded=writer is not None)

    window.leave_game(partial(window.work, LAYING_OUT, start))


def referee(window: Window, recorder: Recorder) -> None:
    open_referee_session(window, RefereeSession([Branch(recorder)]))


def open_referee_session(window: Window, session: RefereeSession, writer: SaveWriter | None = None) -> None:
    """Leaving it goes back to the present screen."""
    window.leave_game(
        partial(window.work, LAYING_OUT, lambda: RefereeScreen(window, session, writer).start())
    )


def replay_screen(
    window: Window, record: Record, time: int | None = None, side: str | None = None
) -> ReplayScreen:
    return ReplayScreen(
        window, record, time, side, TakeCommand(partial(play_battle, window), partial(referee, window))
    )


def watch(window: Window, record: Record, time: int | None = None, side: str | None = None) -> None:
    """Leaving it goes back to the present screen."""
    show = partial(window.work, LAYING_OUT, lambda: window.open(replay_screen(window, record, time, side)))
    if record.outcome is None and len(record.people) > 1:
        ask_before_watching(window, "game", "every side's damage, charges and orders", show)
    else:
        show()


def ask_before_watching(window: Window, what: str, secrets: str, show: Action) -> None:
    warning = f"A replay can show {secrets}. Watch only if all the players agree."
    window.ask(f"This {what} is not over", [warning], {"Watch it": show, "Cancel": None}, WARNING)
