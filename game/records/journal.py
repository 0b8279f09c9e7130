"""What players, captains and the referee did, to a file and back."""

from collections.abc import Iterable
from typing import Any

from pydantic_core import to_json

from game.battle.battle import GivenOrder, JournalEntry
from game.battle.schedule import PARTS
from game.battle.starting.scenario_checks import ScenarioChecker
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
        keys["order"] = entry.action.order.given()
    if entry.by_captain:
        keys["captain"] = True
    if entry.why:
        keys["why"] = entry.why
    return to_json(keys)


def read_journal(
    actions: Iterable[Any], scenario: Scenario, start: tuple[int, int], stop: tuple[int, int], source: str
) -> list[JournalEntry]:
    """`start` and `stop` are a time and a part."""
    entries, check = [], ScenarioChecker(scenario)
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
            problems = check.edit(action)
        elif stored.ship in check.units:
            if (text := to_json(stored.order)) not in orders:
                orders[text] = checked(Order, stored.order, source, (*under, "order"))
            action = GivenOrder(stored.ship, orders[text])
            problems = check.names_and_hexes(action.order)
        else:
            raise BadInput(f"{key}.ship: no ship is called '{stored.ship}'")
        if found := [f"{key}: {inner}: {cause}" for inner, cause in problems]:
            raise BadInput(*found)
        entries.append(JournalEntry(*moment, action, stored.captain, stored.why))
    return entries
