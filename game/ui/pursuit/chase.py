"""A campaign's way from screen to screen: curtain, orders, battles and the end."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from game.battle.setup import Setup
from game.core.problems import BadInput
from game.pursuit.ai import advice, prepare
from game.pursuit.files.chronicle import Chronicle
from game.pursuit.rules.battles import whole_scenario
from game.pursuit.rules.setting import DEEP_SPACE
from game.pursuit.rules.state import Order
from game.pursuit.rules.terms import DAY, SIDES, SideName
from game.records.autosaves import made, saves_folder
from game.records.recorder import Recorder
from game.table.notes import PERSON, Seating
from game.table.table import Table
from game.ui.menus.options import Options
from game.ui.panels.scene import Scene
from game.ui.play.curtain import Curtain
from game.ui.play.match import Match
from game.ui.pursuit.bridge import Bridge
from game.ui.pursuit.chart import SectorChart
from game.ui.pursuit.interludes import Epilogue, Meeting
from game.ui.pursuit.viewer import CampaignViewer
from game.ui.screen import Answer, Busy, Dialog
from game.ui.sound import Cue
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
    def __init__(self, window: Window, chronicle: Chronicle) -> None:
        self.window, self.chronicle, self.campaign = window, chronicle, chronicle.campaign
        self.setting = chronicle.campaign.setting
        self.charts = {side: SectorChart(self.setting) for side in SIDES}
        """One each, as where a player has been looking is a secret too."""
        self._scene = Scene(Setup(whole_scenario(self.setting, DEEP_SPACE)))
        self._seated: SideName | None = None
        self._advised = {side for side in SIDES if side not in chronicle.people}
        for side in self._advised:
            prepare(self.setting, side)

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
        self.autosave()

    def give(self, order: Order) -> None:
        assert self._seated
        read = len(self.campaign.view(self._seated).journal)
        self.chronicle.give(order)
        self.chronicle.read[self._seated] = read
        self.go_on()

    def delegate(self) -> None:
        assert self._seated
        if self._seated in self._advised:
            self.give(advice(self.campaign))
        else:
            self._advised.add(self._seated)
            self.window.open(Busy(self.window, "The AI is studying the sector…", self.delegate))

    def play_battle(self) -> None:
        battle, players = self.chronicle.new_battle(), self.chronicle.players
        seats = {
            str(side): PERSON if players[side] == "person" else self.setting.terms.force(side).captain
            for side in SIDES
        }
        self.take_table(Table(Recorder(battle), Seating(players=seats)), loaded=False)

    def take_table(self, table: Table, *, loaded: bool) -> None:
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
        self._seated = None
        self.go_on()

    def autosave(self, battle: bytes | None = None) -> None:
        """Not of the AIs' games, which must never take the place of a real one."""
        try:
            if self.chronicle.people:
                self.chronicle.autosave(battle)
        except BadInput as error:
            self.window.say(f"The autosave failed. {error.problems[0]}")

    def write(self, battle: bytes | None = None) -> Path:
        """Under a new name, in the folder of saves."""
        title = re.sub(r"\W+", "-", self.setting.sector.title.lower()).strip("-")[:40]
        day = self.campaign.world.now // DAY + 1
        path = made(saves_folder()) / f"pursuit-{title}-day-{day}-{datetime.now():%Y%m%d-%H%M%S}.json"
        self.chronicle.save(path, battle)
        return path

    def save(self) -> None:
        self.window.say(f"Saved as {self.write()}")

    def watch(self) -> None:
        self.window.open(CampaignViewer(self.window, self.chronicle.record()))

    def pause(self) -> None:
        window = self.window
        actions: dict[str, Callable[[], object]] = {
            "Save": self.save,
            "Settings": lambda: window.open(Options(window)),
            "Leave the game": window.go_home,
        }
        answers = [Answer("Back to the game"), *(Answer(*pair) for pair in actions.items())]
        lines = [
            *_HELP,
            "The game is autosaved after every order. Continue, on the title screen, brings you back.",
        ]
        window.open(Dialog(window, f"Pursuit: {self.setting.sector.title}", lines, answers, way_back=0))

    def _sit(self, side: SideName) -> None:
        self._seated, view = side, self.campaign.view(side)
        if view.under_fire or view.group.alert:
            self.window.speaker.play(Cue.ALERT)
        self.window.show(Bridge(self, view))


class Skirmish(Match):
    """A battle that is saved with its campaign. It has no result screen, which would tell secrets."""

    has_odds = False
    """They would too: trial battles follow the scenario, which holds the fleet's route."""

    def __init__(self, chase: Chase, table: Table) -> None:
        super().__init__(chase.window, table)
        self._chase = chase

    def go_on(self, *, running: bool = False) -> None:
        if self.table.battle.over:
            self._chase.end_battle(self.table.recorder)
        else:
            super().go_on(running=running)

    def autosave(self) -> None:
        if (
            self._chase.campaign.engagement
            and self._chase.campaign.engagement.number == self.table.battle.number
        ):
            self._chase.autosave(self._body())

    def save(self) -> Path:
        return self._chase.write(self._body())

    def _body(self) -> bytes:
        return self.table.recorder.body({"seating": self.table.seating.model_dump()})
