"""A campaign's way from screen to screen: curtain, orders, battles and the end."""

from collections.abc import Callable
from functools import partial

from game.battle.setup import Setup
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
from game.ui.app.autosave import Autosaver, SaveSnapshot
from game.ui.app.screen import BusyScreen, Dialog, DialogAnswer
from game.ui.app.settings_screen import SettingsScreen
from game.ui.app.sound import Sound
from game.ui.app.window import Window
from game.ui.panels.scenario_info import ScenarioInfo
from game.ui.panels.thumbnails import sector_thumbnail
from game.ui.play.curtain import CurtainScreen
from game.ui.play.flow import BattleFlow
from game.ui.pursuit.chart import SectorChart
from game.ui.pursuit.orders_panel import CampaignDraft, CampaignOrdersPanel
from game.ui.pursuit.replay_screen import CampaignReplayScreen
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
)


class CampaignFlow:
    def __init__(
        self,
        window: Window,
        chronicle: CampaignRecorder,
        writer: SaveWriter | None = None,
        game: HotseatGame | None = None,
        choice: CampaignDraft | None = None,
    ) -> None:
        """One that was loaded comes with a `writer`, and with any battle or order that was under way."""
        self.window, self.chronicle, self.campaign = window, chronicle, chronicle.campaign
        self.setup = chronicle.campaign.setup
        self.charts = {side: SectorChart(self.setup) for side in SIDES}
        """One each, as where a player has been looking is a secret too."""
        self._info = ScenarioInfo(Setup(whole_scenario(self.setup, DEEP_SPACE)))
        self._at_keyboard: SideName | None = None
        self._advised = {side for side in SIDES if side not in chronicle.people}
        for side in self._advised:
            prepare(self.setup, side)
        self._game, self._choice = game, choice
        self._orders_panel: CampaignOrdersPanel | None = None
        self._thumbnail = sector_thumbnail(self.setup)
        self.autosaver = Autosaver(window, self, writer)

    def go_on(self) -> None:
        """To whatever the campaign is waiting for."""
        self.chronicle.play_ai()
        campaign, window = self.campaign, self.window
        if campaign.ending:
            window.show(CampaignResultScreen(self))
        elif not campaign.asked:
            self._at_keyboard = None
            window.show(BeforeBattleScreen(self)) if self.chronicle.people else self.skip_battle()
        elif len(self.chronicle.people) > 1 and campaign.asked.side != self._at_keyboard:
            window.say("")
            window.sound.stop_all()
            window.show(
                CurtainScreen(
                    window, self._info, campaign.asked.side, partial(self._show_planning, campaign.asked.side)
                )
            )
        else:
            self._show_planning(campaign.asked.side)
        self.autosaver.autosave()

    def give(self, order: GroupOrder) -> None:
        assert self._at_keyboard
        read = len(self.campaign.view(self._at_keyboard).journal)
        self.chronicle.give(order)
        self._orders_panel = None
        self.chronicle.read[self._at_keyboard] = read
        self.go_on()

    def delegate(self) -> None:
        assert self._at_keyboard
        if self._at_keyboard in self._advised:
            self.give(ai_order(self.campaign))
        else:
            self._advised.add(self._at_keyboard)
            self.window.open(BusyScreen(self.window, "The AI is studying the sector…", self.delegate))

    def play_battle(self) -> None:
        battle, players = self.chronicle.new_battle(), self.chronicle.players
        seats = {
            str(side): PERSON if players[side] == "person" else self.setup.config.force(side).captain
            for side in SIDES
        }
        self.start_battle(HotseatGame(Recorder(battle), HotseatState(players=seats)), loaded=False)

    def start_battle(self, game: HotseatGame, *, loaded: bool) -> None:
        self._game = game
        self.autosaver.autosave()
        self.window.show(
            BusyScreen(
                self.window, "Laying out the board…", lambda: CampaignBattleFlow(self, game).start(loaded)
            )
        )

    def skip_battle(self) -> None:
        self.window.show(
            BusyScreen(
                self.window,
                "The captains are fighting…",
                lambda: self.end_battle(Recorder(self.chronicle.new_battle())),
            )
        )

    def end_battle(self, recorder: Recorder) -> None:
        self.chronicle.resolve(recorder)
        self._at_keyboard = self._game = None
        self.go_on()

    def snapshot(self) -> SaveSnapshot:
        campaign, game, orders_panel = self.campaign, self._game, self._orders_panel
        choice = (
            CampaignDraft(jump=orders_panel.jump, ticked=orders_panel.ticked)
            if orders_panel
            else self._choice
        )
        body = self.chronicle.body(
            game.recorder.body(window_table(game)) if game else None,
            {"draft": choice} if choice and choice != CampaignDraft() else None,
        )
        players, now = self.chronicle.players, campaign.world.now
        summary = campaign_summary(self.setup, players, now, campaign.ending, fighting=bool(game))
        return SaveSnapshot(CAMPAIGN, body, summary, self._thumbnail)

    def draft(self) -> object:
        if self._game:
            return self._game.planning and self._game.planning.draft
        return self._orders_panel and (self._orders_panel.jump, self._orders_panel.ticked)

    def watch(self) -> None:
        self.window.open(CampaignReplayScreen(self.window, self.chronicle.record()))

    def pause(self) -> None:
        window = self.window
        actions: dict[str, Callable[[], object]] = {
            "Save": self.autosaver.save,
            "Settings": lambda: window.open(SettingsScreen(window)),
            "Leave the game": window.go_home,
            "Quit": window.quit,
        }
        answers = [DialogAnswer("Back to the game"), *(DialogAnswer(*pair) for pair in actions.items())]
        lines = [
            *_HELP,
            "The game is autosaved as you play. Continue or Load, on the title screen, brings you back.",
        ]
        window.open(Dialog(window, f"Pursuit: {self.setup.sector.title}", lines, answers, way_back=0))

    def _show_planning(self, side: SideName) -> None:
        self._at_keyboard, view = side, self.campaign.view(side)
        if view.under_fire or view.group.alert:
            self.window.sound.play(Sound.ALERT)
        screen = SectorScreen(self, view)
        if self._choice:
            screen.orders_panel.take_up(self._choice)
        self._orders_panel, self._choice = screen.orders_panel, None
        self.window.show(screen)


class CampaignBattleFlow(BattleFlow):
    """A battle that is saved with its campaign. It has no result screen, which would tell secrets."""

    has_odds = False
    """They would too: trial battles follow the scenario, which holds the fleet's route."""

    def __init__(self, flow: CampaignFlow, game: HotseatGame) -> None:
        super().__init__(flow.window, game)
        self._flow, self.autosaver = flow, flow.autosaver

    def go_on(self, *, running: bool = False) -> None:
        if self.game.battle.over:
            self._flow.end_battle(self.game.recorder)
        else:
            super().go_on(running=running)
