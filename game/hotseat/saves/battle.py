"""What a battle's record keeps for the window: its seating, and the orders that are being drafted."""

from typing import Any

from game.core.problems import BadInput
from game.definitions.base import Model, Name
from game.definitions.checking import checked
from game.definitions.orders import Order
from game.hotseat.game import HotseatGame
from game.hotseat.planning.session import PlanningSession, PlayerDraft
from game.hotseat.players import PERSON, HotseatState, PlayerNotes
from game.records.journal import order_problems
from game.records.record import Record
from game.records.resuming import resume


class _StoredDraft(Model):
    side: Name
    plan: dict[Name, Order]
    notes: PlayerNotes


def window_table(game: HotseatGame) -> dict[str, Any]:
    """For `Recorder.body`."""
    return {"seating": game.hotseat_state.model_dump()} | draft_table(game.planning)


def draft_table(planning: PlanningSession | None) -> dict[str, Any]:
    if not (planning and planning.can_undo):
        return {}
    return {"draft": {"side": planning.side, "plan": planning.draft.plan, "notes": planning.notes}}


def restore_game(record: Record) -> HotseatGame:
    """A record that was not made at a table is seated as its list of people says."""
    recorder = resume(record)
    if recorder.battle.state.part:
        recorder.battle.step()
    players = recorder.captains | dict.fromkeys(record.people, PERSON)
    if "seating" not in record.window:
        return HotseatGame(recorder, HotseatState(players=players))
    hotseat_state = checked(HotseatState, record.window["seating"], record.source, ["window", "seating"])
    people = set(record.people)
    fit = all(notes.fit(record.scenario, side) for side, notes in hotseat_state.notes.items())
    new_game = {*hotseat_state.notes, *(people if hotseat_state.waiting is None else hotseat_state.waiting)}
    game = HotseatGame(recorder, hotseat_state.model_copy(update={"players": players}))
    if not (fit and set(game.with_units()) <= new_game <= people):
        raise BadInput(f"{record.source}: window.seating: does not match the battle's sides and ships")
    game.waiting = [side for side in game.waiting if side in game.with_units()]
    game.planning = restore_planning(record, game, game.waiting[:1])
    return game


def restore_planning(record: Record, game: HotseatGame, sides: list[str]) -> PlanningSession | None:
    """With the record's draft, if it has one. It must be of one of these sides."""
    if "draft" not in record.window:
        return None
    stored = checked(_StoredDraft, record.window["draft"], record.source, ["window", "draft"])
    planning = game.start_planning(stored.side) if stored.side in sides else None
    names = set(game.setup.roster.names)
    if not (
        planning
        and stored.notes.fit(record.scenario, stored.side)
        and set(stored.plan) <= set(planning.units)
        and not any(any(order_problems(record.scenario, names, order)) for order in stored.plan.values())
    ):
        raise BadInput(f"{record.source}: window.draft: does not match the battle's sides and ships")
    planning.take_up(PlayerDraft({name: order.given() for name, order in stored.plan.items()}, stored.notes))
    return planning
