"""Leads a campaign from screen to screen: the curtain, orders, battles and the end."""

from functools import partial

from game.battle.setup.setup import Setup
from game.hotseat.game import HotseatGame
from game.hotseat.players import PERSON, HotseatState
from game.hotseat.saves.battle import window_table
from game.hotseat.saves.summary import campaign_summary
from game.pursuit.ai import ai_order, prepare
from game.pursuit.files.record import CAMPAIGN
from game.pursuit.files.recorder import CampaignRecorder
from game.pursuit.rules.battles import whole_scenario
from game.pursuit.rules.config import SIDES, SideName
from game.pursuit.rules.setup import DEEP_SPACE
from game.pursuit.rules.state import GroupOrder
from game.records.folders import SaveWriter
from game.records.recorder import Recorder
from game.ui.app.autosave import SaveSnapshot
from game.ui.app.settings_screen import SettingsScreen
from game.ui.app.sound import Sound
from game.ui.app.window import Window
from game.ui.navigation import LAYING_OUT
from game.ui.panels.scenario_info import ScenarioInfo
from game.ui.play.curtain import CurtainScreen
from game.ui.play.flow import BattleFlow
from game.ui.pursuit.chart import SectorChart, sector_thumbnail
from game.ui.pursuit.orders_panel import CampaignDraft, CampaignOrdersPanel
from game.ui.pursuit.replay_screen import watch_campaign
from game.ui.pursuit.sector_screen import SectorScreen
from game.ui.pursuit.shared_screens import BeforeBattleScreen, CampaignResultScreen

_HELP = (
    "The fleet must bring enough ships to the haven before its supplies run out. The hunter must stop it.",
    "Click a system for the odds of jumping there. Rest the mouse on any figure to read what it means. "
    "In this system has the orders that keep you where you are.",
    "Time passes until one of your groups needs an order, or has news. You see only what you have found: "
    "an enemy in your own system shows late, and only if a scan finds it.",
    "Every jump wears the drives until they are re-tuned, "
    "and takes fuel until you reach a gas giant or a port.",
    "The game is autosaved as you play. Continue or Load, on the title screen, brings you back.",
)


class CampaignFlow:
    def __init__(
        self,
        window: Window,
        recorder: CampaignRecorder,
        writer: SaveWriter | None = None,
        game: HotseatGame | None = None,
        draft: CampaignDraft | None = None,
    ) -> None:
        """A loaded campaign comes with a `writer`, and with any battle or order that was under way."""
        self.window, self.recorder, self.campaign = window, recorder, recorder.campaign
        self.setup = recorder.campaign.setup
        self.charts = {side: SectorChart(self.setup) for side in SIDES}
        """One for each side, as where a player has been looking is a secret too."""
        self._info = ScenarioInfo(Setup(whole_scenario(self.setup, DEEP_SPACE)))
        self._at_keyboard: SideName | None = None
        self._ai_prepared = {side for side in SIDES if side not in recorder.people}
        for side in self._ai_prepared:
            prepare(self.setup, side)
        self._game, self._draft = game, draft
        self._orders_panel: CampaignOrdersPanel | None = None
        self._thumbnail = sector_thumbnail(self.setup)
        self.autosaver = window.keep_saved(self, writer)

    def go_on(self) -> None:
        """Shows the screen that the campaign is waiting for."""
        if self._game:
            self._start_battle(self._game, loaded=True)
            return
        self.recorder.play_ai()
        campaign, window = self.campaign, self.window
        if campaign.ending:
            chart = self.charts[campaign.ending.winner]
            window.show(
                CampaignResultScreen(campaign, chart, window.go_home, self.autosaver.save, self.watch)
            )
        elif not campaign.asked:
            self._at_keyboard = None
            screen = BeforeBattleScreen(campaign, self.play_battle, self.skip_battle, self.pause)
            window.show(screen) if self.recorder.people else self.skip_battle()
        elif len(self.recorder.people) > 1 and (side := campaign.asked.side) != self._at_keyboard:
            window.show(CurtainScreen(window, self._info, side, partial(self._show_sector, side)))
        else:
            self._show_sector(campaign.asked.side)
        self.autosaver.autosave()

    def give(self, order: GroupOrder) -> None:
        assert self._at_keyboard
        read = len(self.campaign.view(self._at_keyboard).journal)
        self.recorder.give(order)
        self._orders_panel = None
        self.recorder.read[self._at_keyboard] = read
        self.go_on()

    def delegate(self) -> None:
        assert self._at_keyboard
        if self._at_keyboard in self._ai_prepared:
            self.give(ai_order(self.campaign))
        else:
            self._ai_prepared.add(self._at_keyboard)
            self.window.work("The AI is studying the sector…", self.delegate)

    def play_battle(self) -> None:
        battle, players = self.recorder.new_battle(), self.recorder.players
        captains = {
            str(side): PERSON if players[side] == "person" else self.setup.config.force(side).captain
            for side in SIDES
        }
        self._start_battle(HotseatGame(Recorder(battle), HotseatState(players=captains)), loaded=False)

    def _start_battle(self, game: HotseatGame, *, loaded: bool) -> None:
        """It is saved with the campaign. A result screen would tell secrets, and so would live odds:
        their trial battles follow the scenario, which holds the fleet's route.
        """

        def start() -> None:
            flow = BattleFlow(self.window, game, partial(self._end_battle, game.recorder), has_odds=False)
            flow.start(self.autosaver, loaded)

        self._game = game
        self.autosaver.autosave()
        self.window.work(LAYING_OUT, start, replacing=True)

    def skip_battle(self) -> None:
        def fight() -> None:
            self._end_battle(Recorder(self.recorder.new_battle()))

        self.window.work("The captains are fighting…", fight, replacing=True)

    def _end_battle(self, battle: Recorder) -> None:
        self.recorder.resolve(battle)
        self._at_keyboard = self._game = None
        self.go_on()

    def snapshot(self) -> SaveSnapshot:
        campaign, game = self.campaign, self._game
        draft = self._orders_panel.draft if self._orders_panel else self._draft
        body = self.recorder.body(
            game.recorder.body(window_table(game)) if game else None,
            {"draft": draft} if draft and draft != CampaignDraft() else None,
        )
        players, now = self.recorder.players, campaign.world.now
        summary = campaign_summary(self.setup, players, now, campaign.ending, fighting=bool(game))
        return SaveSnapshot(CAMPAIGN, body, summary, self._thumbnail)

    def draft(self) -> object:
        if self._game:
            return self._game.planning and self._game.planning.draft
        return self._orders_panel and (self._orders_panel.jump, self._orders_panel.ticked)

    def watch(self) -> None:
        watch_campaign(self.window, self.recorder.record())

    def pause(self) -> None:
        window = self.window
        answers = {
            "Back to the game": None,
            "Save": self.autosaver.save,
            "Settings": partial(window.open, SettingsScreen(window)),
            "Leave the game": window.go_home,
            "Quit": window.quit,
        }
        window.ask(f"Pursuit: {self.setup.sector.title}", _HELP, answers, way_back=0)

    def _show_sector(self, side: SideName) -> None:
        self._at_keyboard, view = side, self.campaign.view(side)
        if view.under_fire or view.group.alert:
            self.window.sound.play(Sound.ALERT)
        self._orders_panel, self._draft = CampaignOrdersPanel(self.setup, view, self.give, self._draft), None
        read = self.recorder.read[side]
        self.window.show(SectorScreen(self._orders_panel, self.charts[side], read, self.delegate, self.pause))
