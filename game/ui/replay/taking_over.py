"""Starts a new game, or referee mode, from the impulse that the viewer shows."""

from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING

from game.records.record import Record
from game.records.resuming import hand_to_captains, resume, stand_ins
from game.table.notes import PERSON, Seating
from game.table.table import Table
from game.ui.kit import Action, Kit
from game.ui.play.match import begin
from game.ui.referee.opening import referee
from game.ui.screen import Busy, Screen
from game.ui.theme import MUTED, TEXT, WARNING
from game.ui.widgets import button, card, tick

if TYPE_CHECKING:
    from game.ui.replay.viewer import Viewer


def table_from(record: Record, time: int, people: Collection[str]) -> Table:
    """A side that a person played, and that nobody plays now, is handed to its captain."""
    recorder = resume(record, time, dict.fromkeys(people, "standard"))
    hand_to_captains(recorder.battle, set(record.people) - set(people))
    return Table(recorder, Seating(players=recorder.captains | dict.fromkeys(people, PERSON)))


class TakeOver(Screen):
    modal = True

    def __init__(self, viewer: "Viewer") -> None:
        super().__init__(viewer.window)
        self._record, self._scene, self._time = viewer.record, viewer.scene, viewer.time
        self.people = (
            {viewer.side} if viewer.side else set(viewer.record.people or viewer.scene.roster.sides[:1])
        )

    def draw(self, kit: Kit) -> None:
        scene, strangers = self._scene, stand_ins(self._record)
        box = card(
            kit, kit.whole.centred(520, 216 + 30 * len(scene.roster.sides) + 24 * bool(strangers)), margin=24
        )
        kit.text(box.top(28, 6), "Take command", TEXT, 20, True)
        start = f"A new game starts with {scene.moment(self._time + 1)}. The same orders meet the same dice."
        kit.paragraph(box, f"{start} The AI plays the sides that are not ticked.", MUTED, gap=12)
        for side in scene.roster.sides:
            label, on = f"A person plays {scene.title_of(side)}", side in self.people
            tick(kit, box.top(28, 2), label, on, partial(self._seat, side), name=f"Person {side}")
        if strangers:
            kit.text(box.top(24), "The standard AI stands in for a captain that is not bundled.", WARNING, 12)
        row = box.bottom(36)
        play = partial(self._replay, self._play) if self.people else None
        button(kit, row.right(120, 8), "Play on", play, primary=True, hotkey="confirm")
        tip = "See everything, order any unit, edit damage and force rolls"
        button(kit, row.right(120, 8), "Referee it", partial(self._replay, self._referee), tip=tip)
        button(kit, row.left(100), "Cancel", self.window.close, hotkey="back")

    def _seat(self, side: str, on: bool) -> None:
        self.people = self.people | {side} if on else self.people - {side}

    def _replay(self, then: Action) -> None:
        self.window.close()
        self.window.open(Busy(self.window, "Setting out the battle…", then))

    def _play(self) -> None:
        begin(self.window, table_from(self._record, self._time, self.people))

    def _referee(self) -> None:
        referee(self.window, resume(self._record, self._time))
