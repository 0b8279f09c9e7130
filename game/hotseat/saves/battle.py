"""What a battle's record keeps for the window: its `HotseatState`, and any draft of orders."""

from typing import Any, TypeVar

from game.battle.starting.scenario_checks import ScenarioChecker
from game.core.problems import BadInput
from game.definitions.base import Model, Name
from game.definitions.checking import checked
from game.definitions.orders import Order
from game.hotseat.game import HotseatGame
from game.hotseat.planning.session import PlanningSession, PlayerDraft
from game.hotseat.players import PERSON, HotseatState, PlayerNotes
from game.pursuit.files.record import CampaignRecord
from game.records.record import Record
from game.records.resuming import resume

M = TypeVar("M", bound=Model)


class _StoredDraft(Model):
    side: Name
    plan: dict[Name, Order]
    notes: PlayerNotes


def window_entry(record: Record | CampaignRecord, key: str, model: type[M]) -> M | None:
    """What a record of either kind keeps for the window under this key, checked."""
    window = record.window
    return checked(model, window[key], record.source, ["window", key]) if key in window else None


def window_table(game: HotseatGame) -> dict[str, Any]:
    """For `Recorder.body`."""
    return {"seating": game.hotseat_state.model_dump()} | draft_table(game.planning)


def draft_table(planning: PlanningSession | None) -> dict[str, Any]:
    if not (planning and planning.can_undo):
        return {}
    return {"draft": {"side": planning.side, "plan": planning.draft.plan, "notes": planning.notes}}


def restore_game(record: Record) -> HotseatGame:
    """For a record that was not made in the window, its list of people says who plays."""
    recorder = resume(record)
    if recorder.battle.state.part:
        recorder.battle.step()
    players = recorder.captains | dict.fromkeys(record.people, PERSON)
    if not (stored := window_entry(record, "seating", HotseatState)):
        return HotseatGame(recorder, HotseatState(players=players))
    people = set(record.people)
    fit = all(notes.fit(record.scenario, side) for side, notes in stored.notes.items())
    present = {*stored.notes, *(people if stored.waiting is None else stored.waiting)}
    game = HotseatGame(recorder, stored.model_copy(update={"players": players}))
    if not (fit and set(game.people_with_units()) <= present <= people):
        raise BadInput(f"{record.source}: window.seating: does not match the battle's sides and ships")
    game.waiting = [side for side in game.waiting if side in game.people_with_units()]
    game.planning = restore_planning(record, game, game.waiting[:1])
    return game


def restore_planning(record: Record, game: HotseatGame, sides: list[str]) -> PlanningSession | None:
    """With the record's draft, if it has one. It must be of one of these sides."""
    if not (stored := window_entry(record, "draft", _StoredDraft)):
        return None
    planning = game.start_planning(stored.side) if stored.side in sides else None
    check = ScenarioChecker(record.scenario)
    if not (
        planning
        and stored.notes.fit(record.scenario, stored.side)
        and set(stored.plan) <= set(planning.units)
        and not any(any(check.names_and_hexes(order)) for order in stored.plan.values())
    ):
        raise BadInput(f"{record.source}: window.draft: does not match the battle's sides and ships")
    planning.push(PlayerDraft({name: order.given() for name, order in stored.plan.items()}, stored.notes))
    return planning
