"""The referee's battle and its branches, with nothing drawn."""

from dataclasses import dataclass, field

from game.battle.battle import Battle
from game.battle.declaring.events import Event
from game.battle.views.picture import Picture
from game.definitions.scenario import Edit
from game.hotseat.game import HotseatGame
from game.hotseat.planning.session import PlanningSession
from game.hotseat.players import HotseatState, PlayerNotes, first_notes
from game.records.recorder import Recorder


@dataclass
class Branch:
    recorder: Recorder
    origin: str = "The battle as it was opened"
    notes: list[tuple[int, str, PlayerNotes]] = field(default_factory=list)
    """The time, the side and the notes of each set of orders that the referee gave."""


class RefereeSession:
    """It gives pictures as a `Film` does. The last one is the present, even in the middle of an impulse."""

    def __init__(self, branches: list[Branch]) -> None:
        self.branches = branches
        self.planning: PlanningSession | None = None
        """Set while the referee is drafting orders."""
        self.switch(branches[0])

    @property
    def battle(self) -> Battle:
        return self.branch.recorder.battle

    @property
    def first(self) -> int:
        return self.battle.film[0].time

    @property
    def last(self) -> int:
        return self._present.time

    def picture(self, time: int, side: str | None = None) -> Picture:
        return (self._present if time == self.last else self.battle.film[time - self.first]).seen_by(side)

    def all_events(self, side: str | None = None) -> list[Event]:
        return [event for event in self.battle.events if side is None or side in event.seen_by]

    def switch(self, branch: Branch) -> None:
        self.branch = branch
        self._refresh()

    def step(self, parts: int | None = None) -> list[Event]:
        """Plays so many parts of the impulse, or else the rest of it."""
        battle = self.battle
        if (battle.impulse, battle.state.part) == (1, 0):
            self._pace()
        events = battle.step() if parts is None else [one for _ in range(parts) for one in battle.step_part()]
        self._refresh()
        return events

    def edit(self, ship: str, **keys: object) -> None:
        self.battle.edit(ship, **keys)
        self._refresh()

    def forced(self, ship: str) -> dict[str, int]:
        """The totals that wait for this unit's next rolls."""
        state = self.battle.state
        totals = ((name, forced.total) for name, forced in state.forced_rolls().items())
        return {name: total for name, rows in totals if (total := int(rows[state.roster.row[ship], 0]))}

    def game(self) -> HotseatGame:
        """For the planning screen. Units that get no order stay with their captain."""
        recorder, battle, people = self.branch.recorder, self.battle, self.branch.recorder.people
        notes = {side: first_notes(battle.state.roster, side) for side in battle.sides} | self._notes()
        ordered_at = dict.fromkeys(battle.sides, self.last)
        players = dict.fromkeys(battle.sides, "referee")
        game = HotseatGame(
            recorder, HotseatState(players=players, open_information=True, notes=notes, ordered_at=ordered_at)
        )
        recorder.people = people
        return game

    def commit(self, planning: PlanningSession) -> None:
        self.game().commit(planning)
        self.planning = None
        self.branch.notes.append((self.battle.state.now, planning.side, planning.notes))
        self._refresh()

    @property
    def can_undo(self) -> bool:
        """Whether the referee has done anything since the last part was played."""
        journal, state = self.battle.journal, self.battle.state
        return bool(journal) and journal[-1][:2] == (state.now, state.part)

    def undo(self) -> None:
        state = self.battle.state
        rewound = self._rewound(state.now, state.part, self.branch.origin)
        self.branch.recorder, self.branch.notes = rewound.recorder, rewound.notes
        self._refresh()

    def rewind(self, time: int, origin: str) -> None:
        """Starts a new branch from the end of this impulse."""
        self.branches.append(self._rewound(time + 1, 0, origin))
        self.switch(self.branches[-1])

    def _rewound(self, time: int, part: int, origin: str) -> Branch:
        notes = [kept for kept in self.branch.notes if (kept[0], 0) < (time, part)]
        return Branch(self.branch.recorder.rewound(time, part), origin, notes)

    def _notes(self) -> dict[str, PlayerNotes]:
        return {side: notes for _, side, notes in self.branch.notes}

    def _pace(self) -> None:
        """Ships under "align and jump" get their speeds afresh as a turn opens, as they do for a player."""
        for side, notes in self._notes().items():
            if notes.paced and not self.battle.over:
                self.game().commit(PlanningSession(self.battle, side, notes))

    def _refresh(self) -> None:
        battle = self.battle
        self.branch.recorder.keep_up()
        self._present = battle.picture() if battle.state.part or self.can_undo else battle.film[-1]


def edits_in(branch: Branch) -> int:
    return sum(isinstance(entry.action, Edit) for entry in branch.recorder.battle.journal)
