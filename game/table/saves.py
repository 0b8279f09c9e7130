"""A game's seating goes into its battle's record, and comes back out."""

import re
from datetime import datetime
from pathlib import Path

from game.battle.picture import Picture
from game.core.problems import BadInput
from game.definitions.checking import checked
from game.definitions.scenario import Scenario
from game.records.autosaves import made, saves_folder
from game.records.record import Record
from game.records.resuming import resume
from game.table.notes import PERSON, Seating
from game.table.table import Table


def autosave(table: Table) -> Path:
    return table.recorder.autosave({"seating": table.seating.model_dump()})


def file_stem(scenario: Scenario, picture: Picture) -> str:
    title = re.sub(r"\W+", "-", scenario.title.lower()).strip("-")[:40] or "battle"
    return f"{title}-turn-{picture.turn}-impulse-{picture.impulse}-{datetime.now():%Y%m%d-%H%M%S}"


def save(table: Table) -> Path:
    """Under a new name, in the folder of saves. Orders that are not committed are not in it."""
    path = made(saves_folder()) / f"{file_stem(table.battle.scenario, table.picture)}.json"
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
    people = set(record.people)
    fit = all(notes.fit(record.scenario, side) for side, notes in seating.notes.items())
    seated = {*seating.notes, *(people if seating.waiting is None else seating.waiting)}
    table = Table(recorder, seating.model_copy(update={"players": players}))
    if not (fit and set(table.with_units()) <= seated <= people):
        raise BadInput(f"{record.source}: window.seating: does not match the battle's sides and ships")
    table.waiting = [side for side in table.waiting if side in table.with_units()]
    return table
