"""One game's way from screen to screen: curtain, sitting, watching together, and the result."""

import copy
from functools import partial

from game.hotseat.game import HotseatGame
from game.hotseat.planning.session import PlanningSession
from game.hotseat.saves.battle import window_table
from game.hotseat.saves.summary import Mode, battle_summary
from game.hotseat.tutorial import Tutorial
from game.lab.background_worker import shared_worker
from game.records.folders import SaveWriter
from game.records.record import BATTLE
from game.ui.app.autosave import Autosaver, SaveSnapshot
from game.ui.app.garbage_collection import freeze_live_objects
from game.ui.app.screen import BusyScreen
from game.ui.app.window import Window
from game.ui.panels.scenario_info import ScenarioInfo
from game.ui.panels.thumbnails import BattleThumbnails
from game.ui.panels.viewer_state import ViewerState
from game.ui.play.curtain import CurtainScreen
from game.ui.play.pause_menu import PauseMenu
from game.ui.play.planning.screen import PlanningScreen
from game.ui.play.result import ResultScreen
from game.ui.play.watching import WatchingScreen


def play_battle(
    window: Window, game: HotseatGame, *, tutorial: Tutorial | None = None, writer: SaveWriter | None = None
) -> None:
    """Plays a game, which comes with a `writer` if it was loaded. Leaving it goes to the first screen."""

    def start() -> None:
        flow = BattleFlow(window, game, tutorial)
        flow.autosaver = Autosaver(window, _OpenBattle(flow), writer)
        flow.start(loaded=writer is not None)

    window.leave_game(partial(window.open, BusyScreen(window, "Laying out the board…", start)))


class _OpenBattle:
    def __init__(self, flow: "BattleFlow") -> None:
        self._game, self._tutorial = flow.game, flow.tutorial
        self._thumbnails = BattleThumbnails(flow.info)

    def snapshot(self) -> SaveSnapshot:
        game, battle, tutorial = self._game, self._game.battle, self._tutorial
        kept = window_table(game) | ({"tutorial": {"lesson": tutorial.reached}} if tutorial else {})
        mode: Mode = "tutorial" if tutorial else "battle"
        summary = battle_summary(battle.scenario, game.players, battle.state.now, battle.outcome, mode)
        return SaveSnapshot(BATTLE, game.recorder.body(kept), summary, self._thumbnails.of(game.picture))

    def draft(self) -> object:
        return self._game.planning and self._game.planning.draft


class BattleFlow:
    has_odds = True
    autosaver: Autosaver
    """Set by whoever starts it."""

    def __init__(self, window: Window, game: HotseatGame, tutorial: Tutorial | None = None) -> None:
        self.window, self.game, self.tutorial = window, game, tutorial
        if self.has_odds and window.settings.odds and game.people:
            shared_worker().start()
        self.info = ScenarioInfo(game.setup)
        self.info.view(window.gui.theme)
        self.viewers = {side: ViewerState(self.info) for side in game.people}
        self.watching = WatchingScreen(
            self, ViewerState(self.info) if len(game.people) != 1 else self.viewers[game.people[0]]
        )
        freeze_live_objects(new_game=True)

    def start(self, loaded: bool) -> None:
        game = self.game
        if game.waiting:
            self._draw_unseen(game.waiting[0])
        if loaded and game.with_units() and not game.open_information:
            self._curtain(game.waiting[0] if game.waiting else None)
        else:
            self.go_on(running=not game.people)

    def go_on(self, *, running: bool = False) -> None:
        """To whatever the table is waiting for."""
        game = self.game
        if game.battle.over:
            self.window.show(ResultScreen(self))
        elif game.waiting and game.has_secrets:
            self._curtain(game.waiting[0])
        elif game.waiting:
            self._show_planning(game.waiting[0])
        else:
            self.watching.resume(running=running)
            self.window.show(self.watching)

    def commit(self, planning: PlanningSession) -> None:
        self.game.commit(planning)
        self.window.say("")
        # Behind a curtain, the other player has to be called back before anything moves.
        self.go_on(running=not self.game.has_secrets)
        self.autosaver.autosave()

    def pause(self) -> None:
        self.window.open(PauseMenu(self))

    def _draw_unseen(self, side: str) -> None:
        """A first frame has to make the terrain, hulls and words, which is best done while a game loads."""
        gui = copy.copy(self.window.gui)
        gui.surface = gui.surface.copy()
        gui.begin()
        PlanningScreen(self, self.game.start_planning(side)).draw(gui)

    def _curtain(self, side: str | None) -> None:
        self.window.say("")
        self.window.sound.stop_all()
        self.window.show(
            CurtainScreen(
                self.window, self.info, side, lambda: self._show_planning(side) if side else self.go_on()
            )
        )

    def _show_planning(self, side: str) -> None:
        game = self.game
        if not (game.planning and game.planning.side == side):
            game.planning = game.start_planning(side)
        self.window.show(PlanningScreen(self, game.planning))
