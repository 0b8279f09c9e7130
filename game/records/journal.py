"""What players, captains and the referee did, to a file and back."""

from collections.abc import Iterable
from typing import Any

from pydantic_core import to_json

from game.battle.battle import GivenOrder, JournalEntry
from game.battle.orders import unit_keys
from game.battle.schedule import PARTS
from game.battle.starting.scenario_checks import KeyProblems, edit_problems
from game.core.problems import BadInput, suggest
from game.definitions.checking import checked
from game.definitions.orders import Order
from game.definitions.scenario import Edit, Scenario
from game.records.file_schema import StoredEntry, When


def when(time: int, part: int) -> dict[str, Any]:
    """Parts go by name, so that the schedule can gain one."""
    return {"time": time, "before": PARTS[part]} if part else {"time": time}


def part_of(moment: When, key: str) -> int:
    if moment.before not in (None, *PARTS):
        name = str(moment.before)
        raise BadInput(f"{key}.before: an impulse has no part called '{name:.80}'{suggest(name, PARTS)}")
    return PARTS.index(moment.before) if moment.before else 0


def encode_entry(entry: JournalEntry) -> bytes:
    keys = when(entry.time, entry.part)
    if isinstance(entry.action, Edit):
        keys["edit"] = entry.action.model_dump(exclude_defaults=True)
    else:
        keys["ship"] = entry.action.ship
        keys["order"] = {key: value for key, value in vars(entry.action.order).items() if value is not None}
    if entry.by_captain:
        keys["captain"] = True
    if entry.why:
        keys["why"] = entry.why
    return to_json(keys)


def read_journal(
    actions: Iterable[Any], scenario: Scenario, start: tuple[int, int], stop: tuple[int, int], source: str
) -> list[JournalEntry]:
    """`start` and `stop` are a time and a part."""
    entries, names = [], {ship.name for ship in scenario.ships}
    orders: dict[bytes, Order] = {}  # Most are given many times over.
    for number, table in enumerate(actions):
        key, under = f"{source}: journal[{number + 1}]", ("journal", number)
        stored = checked(StoredEntry, table, source, under)
        moment = stored.time, part_of(stored, key)
        if not start <= moment <= stop:
            raise BadInput(f"{key}.time: is out of order, or outside the battle")
        start = moment
        action: GivenOrder | Edit
        if stored.edit is not None:
            action = checked(Edit, stored.edit, source, (*under, "edit"))
            problems = edit_problems(scenario, action)
        elif stored.ship in names:
            if (text := to_json(stored.order)) not in orders:
                orders[text] = checked(Order, stored.order, source, (*under, "order"))
            action = GivenOrder(stored.ship, orders[text])
            problems = order_problems(scenario, names, action.order)
        else:
            raise BadInput(f"{key}.ship: no ship is called '{stored.ship}'")
        if found := [f"{key}: {inner}: {cause}" for inner, cause in problems]:
            raise BadInput(*found)
        entries.append(JournalEntry(*moment, action, stored.captain, stored.why))
    return entries


def order_problems(scenario: Scenario, names: set[str], order: Order) -> KeyProblems:
    for key in unit_keys():
        if (name := getattr(order, key)) and name not in names:
            yield key, f"no ship is called '{name}'"
    for waypoint in order.waypoints or ():
        if not scenario.board.contains(*waypoint):
            yield "waypoints", f"{list(waypoint)} is off the board"
