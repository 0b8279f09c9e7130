"""The referee's save file, which holds every branch of a bench."""

from typing import Any, NamedTuple

from pydantic import NonNegativeInt
from pydantic_core import to_json

from game.core.problems import BadInput
from game.definitions.base import Line, Model, Name
from game.definitions.checking import checked
from game.records.files import Format
from game.records.record import BATTLE, Record
from game.records.resuming import resume
from game.table.bench import Bench, Branch
from game.table.notes import Notes
from game.table.saves import draft_table, restore_sitting


class _StoredBranch(Model):
    origin: Line
    notes: list[tuple[int, Name, Notes]]
    record: dict[str, Any]


class _StoredBench(Model):
    in_play: NonNegativeInt
    branches: list[_StoredBranch]


class SavedBench(NamedTuple):
    stored: _StoredBench
    records: list[Record]
    """By branch."""

    @property
    def record(self) -> Record:
        """Of the branch in play."""
        return self.records[self.stored.in_play]

    def restored(self) -> Bench:
        pairs = zip(self.records, self.stored.branches, strict=True)
        bench = Bench([Branch(resume(record), one.origin, list(one.notes)) for record, one in pairs])
        bench.switch(bench.branches[self.stored.in_play])
        battle = bench.battle
        if "draft" in self.record.window:
            sides = [] if battle.over or battle.state.part else list(battle.sides)
            bench.sitting = restore_sitting(self.record, bench.table(), sides)
        return bench


def _parse(body: Any, source: str) -> SavedBench:
    stored = checked(_StoredBench, body, source)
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
    return SavedBench(stored, records)


BENCH = Format("bench", _parse)


def bench_body(bench: Bench) -> bytes:
    """For `BENCH.write`."""

    def stored(branch: Branch) -> bytes:
        record = BATTLE.wrap(
            branch.recorder.body(draft_table(bench.sitting if branch is bench.branch else None))
        )
        return b'{"origin":%b,"notes":%b,"record":%b}' % (
            to_json(branch.origin),
            to_json(branch.notes),
            record,
        )

    in_play = bench.branches.index(bench.branch)
    return b'{"in_play":%d,"branches":[%b]}' % (in_play, b",\n".join(map(stored, bench.branches)))
