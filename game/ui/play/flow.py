"""Leads one battle from screen to screen: the curtain, planning, watching together, and the end."""

import copy
from functools import cached_property, partial

from game.hotseat.game import HotseatGame
from game.hotseat.planning.session import PlanningSession
from game.hotseat.saves.battle import window_table
from game.hotseat.saves.summary import Mode, battle_summary
from game.hotseat.tutorial import Tutorial
from game.lab.background_worker import shared_worker
from game.records.record import BATTLE
from game.ui.app.autosave import Autosaver, SaveSnapshot
from game.ui.app.garbage_collection import freeze_live_objects
from game.ui.app.window import Window
from game.ui.controls.gui import Action
from game.ui.panels.scenario_info import ScenarioInfo
from game.ui.panels.thumbnails import BattleThumbnails
from game.ui.panels.viewer_state import ViewerState
from game.ui.play.curtain import CurtainScreen
from game.ui.play.pause_menu import PauseMenu
from game.ui.play.planning.screen import PlanningScreen
from game.ui.play.watching import WatchingScreen


class BattleFlow:
    def __init__(
        self,
        window: Window,
        game: HotseatGame,
        finish: Action,
        tutorial: Tutorial | None = None,
        has_odds: bool = True,
    ) -> None:
        """`finish` is called when the battle is over."""
        self.window, self.game, self.tutorial = window, game, tutorial
        self._finish, self._has_odds = finish, has_odds
        if has_odds and window.settings.odds and game.people:
            shared_worker().start()
        self.info = ScenarioInfo(game.setup)
        self.info.view(window.gui.theme)
        self._viewers = {side: ViewerState(self.info) for side in game.people}
        freeze_live_objects(new_game=True)

    def start(self, autosaver: Autosaver, loaded: bool) -> None:
        game, self._autosaver = self.game, autosaver
        viewer = self._viewers[game.people[0]] if len(game.people) == 1 else ViewerState(self.info)
        self._watching = WatchingScreen(
            self.window, game, viewer, self.go_on, self._pause, autosaver.autosave
        )
        if game.waiting:
            self._warm_up(game.waiting[0])
        if loaded and game.people_with_units() and not game.open_information:
            self._show_curtain(game.waiting[0] if game.waiting else None)
        else:
            self.go_on(running=not game.people)

    def go_on(self, *, running: bool = False) -> None:
        """Shows the screen that the game is waiting for."""
        game = self.game
        if game.battle.over:
            self._finish()
        elif game.waiting and game.has_secrets:
            self._show_curtain(game.waiting[0])
        elif game.waiting:
            self._show_planning(game.waiting[0])
        else:
            self._watching.resume(running=running)
            self.window.show(self._watching)

    def snapshot(self) -> SaveSnapshot:
        game, battle, tutorial = self.game, self.game.battle, self.tutorial
        kept = window_table(game) | ({"tutorial": {"lesson": tutorial.reached}} if tutorial else {})
        mode: Mode = "tutorial" if tutorial else "battle"
        summary = battle_summary(battle.scenario, game.players, battle.state.now, battle.outcome, mode)
        return SaveSnapshot(BATTLE, game.recorder.body(kept), summary, self._thumbnails.of(game.picture))

    def draft(self) -> object:
        return self.game.planning and self.game.planning.draft

    @cached_property
    def _thumbnails(self) -> BattleThumbnails:
        return BattleThumbnails(self.info)

    def _commit(self, planning: PlanningSession) -> None:
        self.game.commit(planning)
        self.window.say("")
        # After a curtain, the other player has to be called back before anything moves.
        self.go_on(running=not self.game.has_secrets)
        self._autosaver.autosave()

    def _pause(self) -> None:
        self.window.open(PauseMenu(self.window, self.info, self._autosaver.save))

    def _warm_up(self, side: str) -> None:
        """Draws a frame off the screen while the game loads, to make the terrain, hulls and text."""
        gui = copy.copy(self.window.gui)
        gui.surface = gui.surface.copy()
        gui.begin()
        self._planning_screen(self.game.start_planning(side)).draw(gui)

    def _show_curtain(self, side: str | None) -> None:
        lift = partial(self._show_planning, side) if side else self.go_on
        self.window.show(CurtainScreen(self.window, self.info, side, lift))

    def _show_planning(self, side: str) -> None:
        game = self.game
        if not (game.planning and game.planning.side == side):
            game.planning = game.start_planning(side)
        self.window.show(self._planning_screen(game.planning))

    def _planning_screen(self, planning: PlanningSession) -> PlanningScreen:
        viewer, commit = self._viewers[planning.side], partial(self._commit, planning)
        return PlanningScreen(
            self.window, self.game, viewer, planning, commit, self._pause, self.tutorial, self._has_odds
        )
