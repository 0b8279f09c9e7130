"""Changes one value in a scenario's table, by a dotted key. The scenario's loader judges the result."""

import re
from collections.abc import Iterable
from typing import Any

from game.content.files import Table
from game.content.scenario_file import ShipEntry, named_base
from game.core.problems import BadInput, suggest
from game.definitions.base import Model, tidy
from game.definitions.checking import checked, dotted
from game.definitions.scenario import Scenario

Key = list[str | int]


def edit(table: Table, scenario: Scenario, key: str, value: Any) -> None:
    """`scenario` is what `table` loaded as. It gives the values that the table leaves to bundled files."""
    section, _, rest = tidy(key).partition(".")
    section = section.strip().lower()
    if section == "rules":
        table["rules"] = named_base(table.get("rules", {}))
        _put(table["rules"], _steps(rest or "base"), value, scenario.rules)
    elif section == "classes":
        _edit_class(table, scenario, rest, value)
    elif section == "weapons":
        name, steps = named(rest, scenario.weapons, "weapon")
        weapon = scenario.weapons[name].model_dump(mode="json")
        _put(_entry(table, "weapons", name, weapon), steps, value, scenario.weapons[name])
    elif section == "sides":
        name, steps = named(rest, scenario.sides, "side")
        _put(_entry(table, "sides", name, {}), steps, value, scenario.sides[name])
    elif section == "ships":
        _edit_ship(table, scenario, rest, value)
    else:
        _put(table, _steps(key), value)


def named(key: str, names: Iterable[str], what: str) -> tuple[str, Key]:
    """The name that a key starts with, which may itself hold dots, and the rest of the key."""
    names, parts = list(names), tidy(key).split(".")
    if not parts[0]:
        raise BadInput(f"add a {what}'s name and one of its keys, with dots between")
    for length in range(len(parts), 0, -1):
        start = ".".join(parts[:length]).strip()
        alike = [start] if start in names else [name for name in names if name.casefold() == start.casefold()]
        if alike and length == len(parts):
            raise BadInput(f"name one of the {what}'s keys after '{alike[0]}.'")
        if alike:
            return alike[0], _steps(".".join(parts[length:]))
    raise BadInput(f"the scenario has no {what} called '{parts[0]}'{suggest(parts[0], names)}")


def _edit_class(table: Table, scenario: Scenario, key: str, value: Any) -> None:
    bases = [tidy(str(own["base"])).casefold() for own in table.get("classes", {}).values() if "base" in own]
    parents = [base for base in bases if base not in map(str.casefold, scenario.classes)]
    name, steps = named(key, [*scenario.classes, *parents], "class")
    _put(_entry(table, "classes", name, {"base": name}), steps, value, scenario.classes.get(name))


def _edit_ship(table: Table, scenario: Scenario, key: str, value: Any) -> None:
    """A table with a `count` answers to its own name, and to the name of each of its ships."""
    entries: list[Table] = table["ships"]

    def by_name() -> dict[str, Table]:
        return {tidy(str(entry["name"])): entry for entry in entries}

    name, steps = named(key, dict.fromkeys([*by_name(), *(ship.name for ship in scenario.ships)]), "ship")
    if name not in by_name() and (group := by_name().get(name.rpartition(" ")[0])):
        ships, place = checked(ShipEntry, group, "ships").ships(), entries.index(group)
        entries[place : place + 1] = [{"class": ship.pop("ship_class"), **ship} for ship in ships]
    if not (entry := by_name().get(name)):
        raise BadInput(f"another change leaves no ship called '{name}'")
    if steps == ["count"] and type(value) is int and value == 0:
        entries.remove(entry)
    else:
        _put(entry, steps, value)


def _entry(table: Table, section: str, name: str, fresh: Table) -> Table:
    """The file's own table for a name. A new one goes first, so that classes based on it follow it."""
    own: dict[str, Table] = table.get(section, {})
    alike = [spelling for spelling in own if tidy(spelling).casefold() == name.casefold()]
    if alike:
        return own[name if name in alike else alike[0]]
    table[section] = {name: fresh} | own
    return fresh


def _steps(key: str) -> Key:
    """`table[2].damage` and `table.2.damage` are both in the second row."""
    parts = (part.strip().lower() for part in re.sub(r"\[(\s*[0-9]+\s*)\]", r".\1", key).split("."))
    return [int(part) - 1 if re.fullmatch("[0-9]{1,9}", part) else part for part in parts]


def _put(table: Table, steps: Key, value: Any, loaded: Model | None = None) -> None:
    if loaded and any(isinstance(step, int) for step in steps) and steps[0] in type(loaded).model_fields:
        table.setdefault(str(steps[0]), loaded.model_dump(mode="json")[str(steps[0])])
    holder: Any = table
    for depth, step in enumerate(steps):
        _check_step(holder, step, dotted(steps[:depth]))
        if depth == len(steps) - 1:
            holder[step] = value
        else:
            inner = holder[step] if isinstance(step, int) else holder.get(step, {})
            holder[step] = list(inner) if isinstance(inner, tuple) else inner
            holder = holder[step]


def _check_step(holder: Any, step: str | int, where: str) -> None:
    if isinstance(holder, list):
        if not isinstance(step, int) or not 0 <= step < len(holder):
            raise BadInput(f"{where} is a list; name an entry from [1] to [{len(holder)}]")
    elif not isinstance(holder, dict):
        raise BadInput(f"{where} is a single value, with nothing inside it")
    elif isinstance(step, int):
        raise BadInput(f"{where or 'that'} is not a list in this scenario")
