"""Watches a record. It reads only the film, so it runs no rule and needs no captain."""

from functools import partial

from game.battle.setup.setup import Setup
from game.records.record import Record
from game.ui.app.settings_screen import SettingsScreen
from game.ui.app.window import Window
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import RULE, button
from game.ui.drawing.colours import SPACE
from game.ui.panels.playback import replay_buttons
from game.ui.panels.scenario_info import ScenarioInfo
from game.ui.replay.export_dialog import ExportDialog
from game.ui.replay.image_export import ExportRequest
from game.ui.replay.odds_graph import OddsGraph
from game.ui.replay.playback_screen import PlaybackScreen
from game.ui.replay.take_command import TakeCommand, TakeCommandDialog
from game.ui.replay.timeline import SIGNS

_HELP = (
    "Drag along the timeline to go to any impulse. Its marks are kills, aborted jumps and jumps: "
    "rest the mouse on one to read it, or click it to watch.",
    "The buttons at the top of the board choose whose eyes you see through. "
    "The Orders tab tells what each unit was ordered, and why the AI chose as it did.",
    "Take command starts a new game from the impulse on the screen. The record is left as it is.",
)


class ReplayScreen(PlaybackScreen):
    def __init__(
        self, window: Window, record: Record, time: int | None, side: str | None, take_command: TakeCommand
    ) -> None:
        """With no `time`, it plays from the start."""
        super().__init__(window, ScenarioInfo(Setup(record.scenario)))
        self.record, self._take_command = record, take_command
        self.source, self.journal, self.outcome = record.film, record.journal, record.outcome
        self.side, self.running = side, time is None
        self.seek(time or 0)
        self.odds = OddsGraph(window, self.info, record, side)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.odds.update(self.side)

    def draw_over_timeline(self, gui: Gui, box: GuiBox) -> None:
        self.odds.draw(gui, box, self.time)

    def advance(self) -> None:
        if self.time < self.source.last:
            self.show_impulse(self.time + 1)
        else:
            self.running = False

    def note(self) -> str:
        return f"Replay of seed {self.record.seed}, battle {self.record.number}"

    def menu(self) -> None:
        window = self.window
        settings = partial(window.open, SettingsScreen(window))
        answers = {"Back to the replay": None, "Leave the replay": window.close, "Settings": settings}
        window.ask("Replay", _HELP, answers, way_back=0)

    def draw_controls(self, gui: Gui, box: GuiBox) -> None:
        time, source = self.time, self.source
        begun, ended = time > source.first, time == source.last
        start = partial(self.scrub, source.first) if begun else None
        button(gui, box.left(56, 4), "Start", start, tip="Go to the start")
        step = None if ended else partial(self.visit, time + 1)
        replay_buttons(gui, box, "impulse", self.running, self.step_back, self._play, step)
        self.draw_speeds(gui, box.left(190, 24))
        for kind in reversed(SIGNS):
            self._to_marks(gui, box.left(128, 20), kind)
        over = ended and self.outcome
        take = None if over else self._ask_to_take_command
        tip = "The battle is over here" if over else "Play on from this impulse, or referee it"
        button(gui, box.right(130, 6), "Take command", take, tip=tip)
        button(gui, box.right(90), "Export", self._export, tip="A picture or an animated GIF")

    def _play(self) -> None:
        self.running = not self.running
        if self.running and self.time == self.source.last and self.shown.progress == 1:
            self.seek(self.source.first)

    def _to_marks(self, gui: Gui, box: GuiBox, kind: str) -> None:
        gui.plate(box, SPACE, RULE)
        times = [mark.time for mark in self.marks if mark.kind == kind]
        earlier, later = [at for at in times if at < self.time], [at for at in times if at > self.time]
        for sign, word, cell, goals in (
            ("←", "Previous", box.left(32), earlier[-1:]),
            ("→", "Next", box.right(32), later[:1]),
        ):
            go, name = partial(self.visit, goals[0]) if goals else None, f"{word} {kind}"
            button(gui, cell, sign, go, tip=name, name=name)
        sign, colour = SIGNS[kind]
        gui.text(box, f"{sign} {kind.capitalize()}", colour, 12.5, align="centre")

    def _ask_to_take_command(self) -> None:
        self.scrub(self.time)
        self.window.open(
            TakeCommandDialog(self.window, self.info, self.record, self.time, self.side, self._take_command)
        )

    def _export(self) -> None:
        self.scrub(self.time)
        pane = self.viewer.pane
        request = ExportRequest(
            self.time, 0, self.side, None if pane.following else pane.camera, pane.rect.width
        )
        self.window.open(ExportDialog(self.window, self.record.film, request))
