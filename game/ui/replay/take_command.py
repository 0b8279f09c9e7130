"""Starts a new game, or referee mode, from the impulse that a replay shows."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from game.hotseat.game import HotseatGame
from game.hotseat.players import PERSON, HotseatState
from game.records.record import Record
from game.records.recorder import Recorder
from game.records.resuming import hand_to_captains, resume, unbundled_captains
from game.ui.app.screen import Screen
from game.ui.app.window import Window
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import button, checkbox, dialog_card
from game.ui.drawing.colours import MUTED, WARNING
from game.ui.panels.scenario_info import ScenarioInfo


class TakeCommand(NamedTuple):
    """The two ways to go on from an impulse of a replay."""

    play: Callable[[HotseatGame], object]
    referee: Callable[[Recorder], object]


def game_from(record: Record, time: int, people: Collection[str]) -> HotseatGame:
    """A side that a person played, and that nobody plays now, is handed to its captain."""
    recorder = resume(record, time, dict.fromkeys(people, "standard"))
    hand_to_captains(recorder, people)
    return HotseatGame(recorder, HotseatState(players=recorder.captains | dict.fromkeys(people, PERSON)))


class TakeCommandDialog(Screen):
    modal = True

    def __init__(
        self,
        window: Window,
        info: ScenarioInfo,
        record: Record,
        time: int,
        side: str | None,
        ways: TakeCommand,
    ) -> None:
        self.window, self._info, self._record, self._time, self._ways = window, info, record, time, ways
        self.people = {side} if side else set(record.people or info.roster.sides[:1])

    def draw(self, gui: Gui) -> None:
        info, unbundled = self._info, unbundled_captains(self._record)
        height = 216 + 30 * len(info.roster.sides) + 24 * bool(unbundled)
        box = dialog_card(gui, "Take command", (520, height), 6)
        start = f"A new game starts with {info.moment(self._time + 1)}. The same orders meet the same dice."
        gui.paragraph(box, f"{start} The AI plays the sides that are not ticked.", MUTED, gap=12)
        for side in info.roster.sides:
            label, on = f"A person plays {info.title_of(side)}", side in self.people
            checkbox(gui, box.top(28, 2), label, on, partial(self._set_person, side), name=f"Person {side}")
        if unbundled:
            gui.text(box.top(24), "The standard AI stands in for a captain that is not bundled.", WARNING, 12)
        row = box.bottom(36)
        play = partial(self._start, self._play) if self.people else None
        button(gui, row.right(120, 8), "Play on", play, primary=True, hotkey="confirm")
        tip = "See everything, order any unit, edit damage and force rolls"
        button(gui, row.right(120, 8), "Referee it", partial(self._start, self._referee), tip=tip)
        button(gui, row.left(100), "Cancel", self.window.close, hotkey="back")

    def _set_person(self, side: str, on: bool) -> None:
        self.people = self.people | {side} if on else self.people - {side}

    def _start(self, then: Action) -> None:
        self.window.close()
        self.window.work("Setting out the battle…", then)

    def _play(self) -> None:
        self._ways.play(game_from(self._record, self._time, self.people))

    def _referee(self) -> None:
        self._ways.referee(resume(self._record, self._time))
