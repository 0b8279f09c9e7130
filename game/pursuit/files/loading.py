"""Reads a campaign's terms: a sector, the bundled numbers and fleets, and any changes to them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import Field

from game.battle.references import Problems
from game.content.bundled import ASSETS
from game.content.captains import check_captain
from game.content.catalogue import Catalogue, spelled
from game.content.files import Table, overlay, read_toml
from game.content.rules import resolve_rules
from game.content.scenario_file import ClassesFile, ShipEntry
from game.core.problems import BadInput
from game.definitions.base import Count
from game.definitions.checking import checked
from game.pursuit.files.sectors import read_sector
from game.pursuit.rules.faults import force_faults, sector_faults, setting_faults
from game.pursuit.rules.setting import Setting
from game.pursuit.rules.terms import MAX_SHIPS, SIDES, Tables, Terms

FOLDER = ASSETS / "pursuit"
FIRST_SECTOR = "long-reach"


class _Entry(ShipEntry):
    engineers: Count = 0


class _File(Tables, ClassesFile):
    rules: dict[str, Any]
    ships: tuple[_Entry, ...] = Field(max_length=MAX_SHIPS)


def load_setting(
    sector: str = FIRST_SECTOR, changes: Path | None = None, more: Table | None = None
) -> Setting:
    """`changes` is a file, and `more` a table, to lay over the bundled files."""
    table: Table = {}
    for path in (*sorted(FOLDER.glob("*.toml")), *filter(None, [changes])):
        table = overlay(table, read_toml(path))
    source = changes or FOLDER
    file = checked(_File, overlay(table, more or {}), source)
    chart, arenas, chart_path = read_sector(sector)
    catalogue = Catalogue()
    catalogue.add(file, source)
    ships = [ship for entry in file.ships for ship in entry.ships()]
    for ship in ships:
        ship["ship_class"] = spelled(ship["ship_class"], catalogue.classes)
    used = {ship["ship_class"] for ship in ships}
    classes = {
        name: made
        for name, made in catalogue.classes.items()
        if name in used or not used <= set(catalogue.classes)
    }
    keys = {key: getattr(file, key) for key in Tables.model_fields} | {
        "sector": chart,
        "arenas": arenas,
        "rules": resolve_rules(file.rules, source, ["rules"]),
        "classes": classes,
        "weapons": catalogue.weapons,
        "ships": ships,
    }
    return checked_setting(checked(Terms, keys, source), source, chart_path)


def checked_setting(terms: Terms, source: object, sector_source: object) -> Setting:
    def refuse(*found: tuple[object, Problems]) -> None:
        lines: Sequence[str] = [
            f"{where}: {key}: {cause}" for where, faults in found for key, cause in faults
        ]
        if lines:
            raise BadInput(*lines)

    refuse(
        (source, force_faults(terms)), (source, _captain_faults(terms)), (sector_source, sector_faults(terms))
    )
    setting = Setting(terms)
    faults = list(setting_faults(setting))
    refuse(
        *(
            (source if key.startswith(("ships", "classes")) else sector_source, iter([(key, cause)]))
            for key, cause in faults
        )
    )
    return setting


def _captain_faults(terms: Terms) -> Problems:
    """The admiral looks ahead by points, which count ships that are not in the battle."""
    for side in SIDES:
        try:
            if check_captain(terms.force(side).captain) == "admiral":
                yield f"{side}.captain", "the admiral cannot fight a campaign's battles; choose a doctrine"
        except BadInput as error:
            yield f"{side}.captain", str(error)
