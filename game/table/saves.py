"""A game's seating goes into its battle's record, and comes back out."""

import re
from datetime import datetime
from pathlib import Path

from game.core.problems import BadInput
from game.definitions.checking import checked
from game.records.autosaves import made, saves_folder
from game.records.record import Record
from game.records.resuming import resume
from game.table.notes import PERSON, Seating
from game.table.table import Table


def autosave(table: Table) -> Path:
    return table.recorder.autosave({"seating": table.seating.model_dump()})


def save(table: Table) -> Path:
    """Under a new name, in the folder of saves. Orders that are not committed are not in it."""
    title = re.sub(r"\W+", "-", table.battle.scenario.title.lower()).strip("-")[:40] or "battle"
    when = f"turn-{table.picture.turn}-impulse-{table.picture.impulse}-{datetime.now():%Y%m%d-%H%M%S}"
    path = made(saves_folder()) / f"{title}-{when}.json"
    table.recorder.save(path, {"seating": table.seating.model_dump()})
    return path


def restore(record: Record) -> Table:
    """A record that was not made at a table is seated as its list of people says."""
    recorder = resume(record)
    if recorder.battle.state.part:
        recorder.battle.step()
    players = recorder.captains | dict.fromkeys(record.people, PERSON)
    if "seating" not in record.window:
        return Table(recorder, Seating(players=players))
    seating = checked(Seating, record.window["seating"], record.source, ["window", "seating"])
    people, own = set(record.people), {(unit.side, unit.name) for unit in record.scenario.ships}
    named = {
        (side, name)
        for side, notes in seating.notes.items()
        for names in (notes.paced, notes.asking, *notes.groups.values())
        for name in names
    }
    seated = {*seating.notes, *(people if seating.waiting is None else seating.waiting)}
    table = Table(recorder, seating.model_copy(update={"players": players}))
    if not (named <= own and set(table.with_units()) <= seated <= people):
        raise BadInput(f"{record.source}: window.seating: does not match the battle's sides and ships")
    table.waiting = [side for side in table.waiting if side in table.with_units()]
    return table
