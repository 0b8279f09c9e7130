"""Encodes a battle as it is played, so that it can be saved at once, or rewound."""

import copy
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from game.battle.battle import Battle, JournalEntry
from game.battle.declaring.events import Event
from game.battle.saving.past import PastStates
from game.battle.saving.values import saved
from game.records.files import json_list, json_table
from game.records.frames import encode_frame, event_rows, legend
from game.records.journal import encode_entry, when
from game.records.record import BATTLE, Record, checking_state


class Recorder:
    def __init__(
        self, battle: Battle, captains: Mapping[str, str] | None = None, people: Iterable[str] = ()
    ) -> None:
        """`captains` is what `new_battle` was given. `people` are the sides that people play."""
        self.battle = battle
        scenario = battle.scenario
        self.captains = {name: side.captain for name, side in scenario.sides.items()} | dict(captains or {})
        self.people = tuple(people)
        self._scenario = scenario.model_dump_json(by_alias=True, exclude_none=True).encode()
        self._legend = to_json(legend(battle.film[0]))
        self._frames: list[bytes] = []
        self._entries: list[bytes] = []
        self._framed = 0
        """How many events are in the frames."""
        self.keep_up()

    def keep_up(self) -> None:
        """Encode what is new. Called after each impulse, it leaves saving little to do."""
        battle, film = self.battle, self.battle.film
        self._entries += map(encode_entry, battle.journal[len(self._entries) :])
        for place in range(len(self._frames), len(film)):
            first, events = self._framed, battle.events
            while self._framed < len(events) and self._time_of(events[self._framed]) <= film[place].time:
                self._framed += 1
            before = film[place - 1] if place else None
            self._frames.append(encode_frame(before, film[place], events[first : self._framed]))

    def body(self, window: Mapping[str, Any] | None = None) -> bytes:
        """The record as JSON, for `BATTLE.write` or `BATTLE.wrap`. `window` is a table of plain data."""
        self.keep_up()
        battle = self.battle
        return json_table(
            {
                "seed": battle.seed,
                "number": battle.number,
                "captains": self.captains,
                "people": self.people,
                "stopped": when(battle.state.now, battle.state.part),
                "outcome": battle.outcome,
                "window": window or {},
                "state": saved(battle.state),
                "scenario": self._scenario,
                "journal": json_list(self._entries),
                "legend": self._legend,
                "film": json_list(self._frames),
                "pending": event_rows(battle.events[self._framed :]),
                "past": battle.past.blocks(),
            }
        )

    def save(self, path: str | Path, window: Mapping[str, Any] | None = None) -> None:
        """Raises `BadInput` if it cannot, and leaves the previous save whole."""
        BATTLE.write(Path(path), self.body(window))

    def record(self, window: Mapping[str, Any] | None = None) -> Record:
        """The battle so far, as if it were saved and loaded."""
        return BATTLE.parse(from_json(self.body(window)), self.battle.scenario.title)

    def rewound(self, time: int, part: int = 0) -> "Recorder":
        """A new branch, in which this part of this impulse is next and nothing has yet been done before it.

        This battle is left as it is.
        """
        battle, moment = self.battle, (time, part)
        if not (battle.state.setup.first, 0) <= moment <= (battle.state.now, battle.state.part):
            raise ValueError(f"the battle has not been through part {part} of impulse {time}")
        self.keep_up()
        journal = [entry for entry in battle.journal if entry[:2] < moment]
        # A captain's refused orders are in no journal, so the impulses that ended keep their own events.
        ended = [event for event in battle.events if self._time_of(event) < time]
        twin = copy.copy(battle)
        twin.captains, twin.film = {}, battle.film[: time - battle.film[0].time]
        twin.journal = [entry for entry in journal if entry.time < time]
        with checking_state(battle.scenario.title):
            twin.past = PastStates(battle.past.blocks(), len(twin.film))
            outcome = battle.outcome if time == battle.state.now else None
            twin.go_on_from(twin.past.latest(), time, 0, ended, outcome)
        replay(twin, journal, moment)
        twin.captains = dict(battle.captains)
        branch = copy.copy(self)
        branch.battle, branch.captains = twin, dict(self.captains)
        branch._frames, branch._entries = self._frames[: len(twin.film)], self._entries[: len(journal)]
        branch._framed = len(ended)
        return branch

    def _time_of(self, event: Event) -> int:
        return self.battle.scenario.time(event.turn, event.impulse)


def replay(battle: Battle, journal: list[JournalEntry], until: tuple[int, int]) -> None:
    """Play on to a time and a part, or to the end, doing the actions of `journal` that are not yet done."""
    state = battle.state
    while not battle.over:
        while (done := len(battle.journal)) < len(journal) and journal[done][:2] == (state.now, state.part):
            battle.do(journal[done].action)
            battle.journal[done] = journal[done]
        if (state.now, state.part) >= until:
            return
        battle.step_part()
