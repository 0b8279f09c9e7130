"""Reads a campaign's terms: a sector, the bundled numbers and fleets, and any changes to them."""

from collections.abc import Sequence
from functools import reduce
from pathlib import Path
from typing import Annotated, Any

from game.battle.references import Problems
from game.content.bundled import ASSETS
from game.content.captains import check_captain
from game.content.catalogue import Catalogue, respelled
from game.content.files import Table, overlay, read_toml
from game.content.rules import resolve_rules
from game.content.scenario_file import ClassesFile, ShipEntry, by_entry, named_base
from game.core.problems import BadInput, suggest
from game.definitions.base import AnyCase, Count, Name, tidy
from game.definitions.checking import checked
from game.definitions.limits import AtMost
from game.pursuit.files.sectors import read_sector
from game.pursuit.rules.faults import force_faults, sector_faults, setting_faults
from game.pursuit.rules.setting import Setting
from game.pursuit.rules.terms import MAX_SHIPS, SIDES, Tables, Terms

FOLDER = ASSETS / "pursuit"
FIRST_SECTOR = "long-reach"


class _Entry(ShipEntry):
    side: Annotated[Name, AnyCase]
    engineers: Count = 0


class _File(Tables, ClassesFile):
    rules: dict[str, Any]
    ships: Annotated[tuple[_Entry, ...], AtMost(MAX_SHIPS)]


def bundled_tables() -> Table:
    return reduce(overlay, map(read_toml, sorted(FOLDER.glob("*.toml"))))


def load_setting(
    sector: str = FIRST_SECTOR, changes: Path | None = None, more: Table | None = None
) -> Setting:
    """`changes` is a file, and `more` a table, to lay over the bundled files."""
    table = bundled_tables()
    source, own = changes or FOLDER, _in_step(read_toml(changes), table) if changes else {}
    file = checked(_File, overlay(overlay(table, own), more or {}), source)
    chart, arenas, chart_path = read_sector(sector)
    catalogue = Catalogue()
    catalogue.add(file, source)
    if sum(entry.count or 1 for entry in file.ships) > MAX_SHIPS:
        raise BadInput(f"{source}: ships: a campaign has at most {MAX_SHIPS} units")
    ships = catalogue.cast(file.ships)
    classes = catalogue.classes_of(ships)
    bases = (str(one.get("base")).strip() for one in file.classes.values())
    needed = {name.casefold() for name in (*classes, *bases)}
    if idle := [name for name in map(tidy, own.get("classes", ())) if name.casefold() not in needed]:
        raise BadInput(
            *(f"{source}: classes.{name}: no ship is of this class{suggest(name, classes)}" for name in idle)
        )
    keys = {key: getattr(file, key) for key in Tables.model_fields} | {
        "sector": chart,
        "arenas": arenas,
        "rules": resolve_rules(file.rules, source, ["rules"]),
        "classes": classes,
        "weapons": catalogue.weapons,
        "ships": ships,
    }
    return checked_setting(checked(Terms, keys, source), source, chart_path, file.ships)


def _in_step(changes: Table, bundled: Table) -> Table:
    """Spelled so that each of its tables falls on the bundled one that it means."""
    if isinstance(classes := changes.get("classes"), dict):
        changes["classes"] = respelled(classes, bundled["classes"])
    return changes | {"rules": named_base(changes.get("rules", {}))}


def checked_setting(
    terms: Terms, source: object, sector_source: object, entries: Sequence[ShipEntry] = ()
) -> Setting:
    faults = *by_entry(force_faults(terms), entries), *_captain_faults(terms)
    lines = [f"{source}: {key}: {cause}" for key, cause in faults]
    lines += [f"{sector_source}: {key}: {cause}" for key, cause in sector_faults(terms)]
    if lines:
        raise BadInput(*lines)
    setting = Setting(terms)
    for key, cause in by_entry(setting_faults(setting), entries):
        lines.append(f"{sector_source if key.startswith('system') else source}: {key}: {cause}")
    if lines:
        raise BadInput(*lines)
    return setting


def _captain_faults(terms: Terms) -> Problems:
    """The admiral looks ahead by points, which count ships that are not in the battle."""
    for side in SIDES:
        try:
            if check_captain(terms.force(side).captain) == "admiral":
                yield f"{side}.captain", "the admiral cannot fight a campaign's battles; choose a doctrine"
        except BadInput as error:
            yield f"{side}.captain", str(error)
