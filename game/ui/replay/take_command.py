"""Starts a new game, or referee mode, from the impulse that the viewer shows."""

from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING

from game.hotseat.game import HotseatGame
from game.hotseat.players import PERSON, HotseatState
from game.records.record import Record
from game.records.resuming import hand_to_captains, resume, stand_ins
from game.ui.app.screen import BusyScreen, Screen
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import button, card, checkbox
from game.ui.drawing.theme import MUTED, TEXT, WARNING
from game.ui.play.flow import play_battle
from game.ui.referee.opening import referee

if TYPE_CHECKING:
    from game.ui.replay.screen import ReplayScreen


def game_from(record: Record, time: int, people: Collection[str]) -> HotseatGame:
    """A side that a person played, and that nobody plays now, is handed to its captain."""
    recorder = resume(record, time, dict.fromkeys(people, "standard"))
    hand_to_captains(recorder.battle, set(record.people) - set(people))
    return HotseatGame(recorder, HotseatState(players=recorder.captains | dict.fromkeys(people, PERSON)))


class TakeCommandDialog(Screen):
    modal = True

    def __init__(self, replay: "ReplayScreen") -> None:
        super().__init__(replay.window)
        self._record, self._info, self._time = replay.record, replay.info, replay.time
        self.people = (
            {replay.side} if replay.side else set(replay.record.people or replay.info.roster.sides[:1])
        )

    def draw(self, gui: Gui) -> None:
        info, strangers = self._info, stand_ins(self._record)
        box = card(
            gui, gui.whole.centred(520, 216 + 30 * len(info.roster.sides) + 24 * bool(strangers)), margin=24
        )
        gui.text(box.top(28, 6), "Take command", TEXT, 20, True)
        start = f"A new game starts with {info.moment(self._time + 1)}. The same orders meet the same dice."
        gui.paragraph(box, f"{start} The AI plays the sides that are not ticked.", MUTED, gap=12)
        for side in info.roster.sides:
            label, on = f"A person plays {info.title_of(side)}", side in self.people
            checkbox(gui, box.top(28, 2), label, on, partial(self._seat, side), name=f"Person {side}")
        if strangers:
            gui.text(box.top(24), "The standard AI stands in for a captain that is not bundled.", WARNING, 12)
        row = box.bottom(36)
        play = partial(self._replay, self._play) if self.people else None
        button(gui, row.right(120, 8), "Play on", play, primary=True, hotkey="confirm")
        tip = "See everything, order any unit, edit damage and force rolls"
        button(gui, row.right(120, 8), "Referee it", partial(self._replay, self._referee), tip=tip)
        button(gui, row.left(100), "Cancel", self.window.close, hotkey="back")

    def _seat(self, side: str, on: bool) -> None:
        self.people = self.people | {side} if on else self.people - {side}

    def _replay(self, then: Action) -> None:
        self.window.close()
        self.window.open(BusyScreen(self.window, "Setting out the battle…", then))

    def _play(self) -> None:
        play_battle(self.window, game_from(self._record, self._time, self.people))

    def _referee(self) -> None:
        referee(self.window, resume(self._record, self._time))
