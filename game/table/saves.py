"""What a battle's record keeps for the window: its seating, and the orders that are being drafted."""

from typing import Any

from game.core.problems import BadInput
from game.definitions.base import Model, Name
from game.definitions.checking import checked
from game.definitions.orders import Order
from game.records.journal import order_problems
from game.records.record import Record
from game.records.resuming import resume
from game.table.notes import PERSON, Notes, Seating
from game.table.sitting import Draft, Sitting
from game.table.table import Table


class _StoredDraft(Model):
    side: Name
    plan: dict[Name, Order]
    notes: Notes


def window_table(table: Table) -> dict[str, Any]:
    """For `Recorder.body`."""
    return {"seating": table.seating.model_dump()} | draft_table(table.sitting)


def draft_table(sitting: Sitting | None) -> dict[str, Any]:
    if not (sitting and sitting.can_undo):
        return {}
    return {"draft": {"side": sitting.side, "plan": sitting.draft.plan, "notes": sitting.notes}}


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
    table.sitting = restore_sitting(record, table, table.waiting[:1])
    return table


def restore_sitting(record: Record, table: Table, sides: list[str]) -> Sitting | None:
    """With the record's draft, if it has one. It must be of one of these sides."""
    if "draft" not in record.window:
        return None
    stored = checked(_StoredDraft, record.window["draft"], record.source, ["window", "draft"])
    sitting = table.sit(stored.side) if stored.side in sides else None
    names = set(table.setup.roster.names)
    if not (
        sitting
        and stored.notes.fit(record.scenario, stored.side)
        and set(stored.plan) <= set(sitting.units)
        and not any(any(order_problems(record.scenario, names, order)) for order in stored.plan.values())
    ):
        raise BadInput(f"{record.source}: window.draft: does not match the battle's sides and ships")
    sitting.take_up(Draft({name: order.given() for name, order in stored.plan.items()}, stored.notes))
    return sitting
