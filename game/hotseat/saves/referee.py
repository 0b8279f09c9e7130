"""The save file of a referee's session, with all its branches. In files its kind is "bench"."""

from typing import Any, NamedTuple

from pydantic import NonNegativeInt

from game.core.problems import BadInput
from game.definitions.base import Line, Model, Name
from game.definitions.checking import checked
from game.hotseat.players import PlayerNotes
from game.hotseat.referee_session import Branch, RefereeSession
from game.hotseat.saves.battle import draft_table, restore_planning
from game.records.files import Format, json_list, json_table
from game.records.record import BATTLE, Record
from game.records.resuming import resume


class _StoredBranch(Model):
    origin: Line
    notes: list[tuple[int, Name, PlayerNotes]]
    record: dict[str, Any]


class _StoredSession(Model):
    in_play: NonNegativeInt
    branches: list[_StoredBranch]


class SavedRefereeSession(NamedTuple):
    stored: _StoredSession
    records: list[Record]
    """By branch."""

    @property
    def record(self) -> Record:
        """The record of the branch in play."""
        return self.records[self.stored.in_play]

    @property
    def notices(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(notice for record in self.records for notice in record.notices))

    def restored(self) -> RefereeSession:
        pairs = zip(self.records, self.stored.branches, strict=True)
        session = RefereeSession(
            [Branch(resume(record), one.origin, list(one.notes)) for record, one in pairs]
        )
        session.switch(session.branches[self.stored.in_play])
        battle = session.battle
        if "draft" in self.record.window:
            sides = [] if battle.over or battle.state.part else list(battle.sides)
            session.planning = restore_planning(self.record, session.game(), sides)
        return session


def _parse(body: Any, source: str) -> SavedRefereeSession:
    stored = checked(_StoredSession, body, source)
    if stored.in_play >= len(stored.branches):
        raise BadInput(f"{source}: in_play: there is no such branch")
    records: list[Record] = []
    for number, branch in enumerate(stored.branches, 1):
        key = f"{source}: branches[{number}]"
        records.append(record := BATTLE.unwrap(branch.record, key))
        if record.scenario != records[0].scenario:
            raise BadInput(f"{key}: is of another scenario than the first")
        if not all(notes.fit(record.scenario, side) for _, side, notes in branch.notes):
            raise BadInput(f"{key}.notes: do not match the battle's sides and ships")
    return SavedRefereeSession(stored, records)


REFEREE_SAVE = Format("bench", _parse)


def referee_save_body(session: RefereeSession) -> bytes:
    """For `REFEREE_SAVE.write`."""

    def stored(branch: Branch) -> bytes:
        record = branch.recorder.body(draft_table(session.planning if branch is session.branch else None))
        return json_table({"origin": branch.origin, "notes": branch.notes, "record": BATTLE.wrap(record)})

    in_play = session.branches.index(session.branch)
    return json_table({"in_play": in_play, "branches": json_list(map(stored, session.branches))})
