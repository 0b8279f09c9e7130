"""A campaign's way from screen to screen: curtain, orders, battles and the end."""

from collections.abc import Callable
from functools import partial

from game.battle.setup import Setup
from game.pursuit.ai import ai_order, prepare
from game.pursuit.files.record import CAMPAIGN
from game.pursuit.files.recorder import CampaignRecorder
from game.pursuit.rules.battles import whole_scenario
from game.pursuit.rules.config import SIDES, SideName
from game.pursuit.rules.setup import DEEP_SPACE
from game.pursuit.rules.state import GroupOrder
from game.records.folders import SaveWriter
from game.records.recorder import Recorder
from game.table.notes import PERSON, Seating
from game.table.saves import window_table
from game.table.summary import campaign_summary
from game.table.table import Table
from game.ui.menus.options import Options
from game.ui.panels.scene import Scene
from game.ui.play.curtain import Curtain
from game.ui.play.match import Match
from game.ui.pursuit.bridge import Bridge
from game.ui.pursuit.chart import SectorChart
from game.ui.pursuit.choosing import Choice, Choosing
from game.ui.pursuit.interludes import Epilogue, Meeting
from game.ui.pursuit.viewer import CampaignViewer
from game.ui.saving import Autosaver, Snapshot
from game.ui.screen import Answer, Busy, Dialog
from game.ui.sound import Cue
from game.ui.thumbnails import sector_thumbnail
from game.ui.window import Window

_HELP = (
    "The fleet must bring enough ships to the haven before its supplies run out. The hunter must stop it.",
    "Click a system for the odds of jumping there. Rest the mouse on any figure to read what it means. "
    "In this system has the orders that keep you where you are.",
    "Time passes until one of your groups needs an order, or has news. You see only what you have found: "
    "an enemy in your own system shows late, and only if a scan finds it.",
    "Every jump wears the drives until they are re-tuned, "
    "and takes fuel until you reach a gas giant or a port.",
)


class Chase:
    def __init__(
        self,
        window: Window,
        chronicle: CampaignRecorder,
        writer: SaveWriter | None = None,
        table: Table | None = None,
        choice: Choice | None = None,
    ) -> None:
        """One that was loaded comes with a `writer`, and with any battle or order that was under way."""
        self.window, self.chronicle, self.campaign = window, chronicle, chronicle.campaign
        self.setup = chronicle.campaign.setup
        self.charts = {side: SectorChart(self.setup) for side in SIDES}
        """One each, as where a player has been looking is a secret too."""
        self._scene = Scene(Setup(whole_scenario(self.setup, DEEP_SPACE)))
        self._seated: SideName | None = None
        self._advised = {side for side in SIDES if side not in chronicle.people}
        for side in self._advised:
            prepare(self.setup, side)
        self._table, self._choice = table, choice
        self._choosing: Choosing | None = None
        self._thumbnail = sector_thumbnail(self.setup)
        self.autosaver = Autosaver(window, self, writer)

    def go_on(self) -> None:
        """To whatever the campaign is waiting for."""
        self.chronicle.play_ai()
        campaign, window = self.campaign, self.window
        if campaign.ending:
            window.show(Epilogue(self))
        elif not campaign.asked:
            self._seated = None
            window.show(Meeting(self)) if self.chronicle.people else self.skip_battle()
        elif len(self.chronicle.people) > 1 and campaign.asked.side != self._seated:
            window.say("")
            window.speaker.hush()
            window.show(
                Curtain(window, self._scene, campaign.asked.side, partial(self._sit, campaign.asked.side))
            )
        else:
            self._sit(campaign.asked.side)
        self.autosaver.autosave()

    def give(self, order: GroupOrder) -> None:
        assert self._seated
        read = len(self.campaign.view(self._seated).journal)
        self.chronicle.give(order)
        self._choosing = None
        self.chronicle.read[self._seated] = read
        self.go_on()

    def delegate(self) -> None:
        assert self._seated
        if self._seated in self._advised:
            self.give(ai_order(self.campaign))
        else:
            self._advised.add(self._seated)
            self.window.open(Busy(self.window, "The AI is studying the sector…", self.delegate))

    def play_battle(self) -> None:
        battle, players = self.chronicle.new_battle(), self.chronicle.players
        seats = {
            str(side): PERSON if players[side] == "person" else self.setup.config.force(side).captain
            for side in SIDES
        }
        self.take_table(Table(Recorder(battle), Seating(players=seats)), loaded=False)

    def take_table(self, table: Table, *, loaded: bool) -> None:
        self._table = table
        self.autosaver.autosave()
        self.window.show(
            Busy(self.window, "Laying out the board…", lambda: Skirmish(self, table).start(loaded))
        )

    def skip_battle(self) -> None:
        self.window.show(
            Busy(
                self.window,
                "The captains are fighting…",
                lambda: self.end_battle(Recorder(self.chronicle.new_battle())),
            )
        )

    def end_battle(self, recorder: Recorder) -> None:
        self.chronicle.resolve(recorder)
        self._seated = self._table = None
        self.go_on()

    def snapshot(self) -> Snapshot:
        campaign, table, choosing = self.campaign, self._table, self._choosing
        choice = Choice(jump=choosing.jump, ticked=choosing.ticked) if choosing else self._choice
        body = self.chronicle.body(
            table.recorder.body(window_table(table)) if table else None,
            {"draft": choice} if choice and choice != Choice() else None,
        )
        players, now = self.chronicle.players, campaign.world.now
        summary = campaign_summary(self.setup, players, now, campaign.ending, fighting=bool(table))
        return Snapshot(CAMPAIGN, body, summary, self._thumbnail)

    def draft(self) -> object:
        if self._table:
            return self._table.sitting and self._table.sitting.draft
        return self._choosing and (self._choosing.jump, self._choosing.ticked)

    def watch(self) -> None:
        self.window.open(CampaignViewer(self.window, self.chronicle.record()))

    def pause(self) -> None:
        window = self.window
        actions: dict[str, Callable[[], object]] = {
            "Save": self.autosaver.save,
            "Settings": lambda: window.open(Options(window)),
            "Leave the game": window.go_home,
            "Quit": window.quit,
        }
        answers = [Answer("Back to the game"), *(Answer(*pair) for pair in actions.items())]
        lines = [
            *_HELP,
            "The game is autosaved as you play. Continue or Load, on the title screen, brings you back.",
        ]
        window.open(Dialog(window, f"Pursuit: {self.setup.sector.title}", lines, answers, way_back=0))

    def _sit(self, side: SideName) -> None:
        self._seated, view = side, self.campaign.view(side)
        if view.under_fire or view.group.alert:
            self.window.speaker.play(Cue.ALERT)
        bridge = Bridge(self, view)
        if self._choice:
            bridge.choosing.take_up(self._choice)
        self._choosing, self._choice = bridge.choosing, None
        self.window.show(bridge)


class Skirmish(Match):
    """A battle that is saved with its campaign. It has no result screen, which would tell secrets."""

    has_odds = False
    """They would too: trial battles follow the scenario, which holds the fleet's route."""

    def __init__(self, chase: Chase, table: Table) -> None:
        super().__init__(chase.window, table)
        self._chase, self.autosaver = chase, chase.autosaver

    def go_on(self, *, running: bool = False) -> None:
        if self.table.battle.over:
            self._chase.end_battle(self.table.recorder)
        else:
            super().go_on(running=running)
