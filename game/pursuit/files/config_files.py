"""Reads a campaign's config: a sector, the bundled numbers and fleets, and any changes to them."""

from collections.abc import Iterator, Sequence
from functools import reduce
from pathlib import Path
from typing import Annotated, Any

from game.content.bundled import ASSETS
from game.content.captains import check_captain
from game.content.catalogue import Catalogue, respelled
from game.content.files import Table, overlay, read_toml
from game.content.rules import resolve_rules
from game.content.scenario_file import ClassesFile, ShipEntry, by_entry, named_base
from game.core.problems import BadInput, Problems, suggest
from game.definitions.base import AnyCase, Count, Name, tidy
from game.definitions.checking import checked
from game.definitions.limits import AtMost
from game.pursuit.files.sectors import read_sector
from game.pursuit.rules.config import MAX_SHIPS, SIDES, CampaignConfig, CommonConfig
from game.pursuit.rules.config_checks import force_faults, sector_faults, setup_faults
from game.pursuit.rules.setup import CampaignSetup

FOLDER = ASSETS / "pursuit"
FIRST_SECTOR = "long-reach"


class _MemberEntry(ShipEntry):
    side: Annotated[Name, AnyCase]
    engineers: Count = 0


class _ConfigFile(CommonConfig, ClassesFile):
    rules: dict[str, Any]
    ships: Annotated[tuple[_MemberEntry, ...], AtMost(MAX_SHIPS)]


def bundled_tables() -> Table:
    return reduce(overlay, map(read_toml, sorted(FOLDER.glob("*.toml"))))


def load_setup(
    sector: str | None = None, changes: Path | None = None, more: Table | None = None
) -> CampaignSetup:
    """`changes` is a file, and `more` a table, to lay over the bundled files."""
    table = bundled_tables()
    source, own = changes or FOLDER, _matched_to_bundled(read_toml(changes), table) if changes else {}
    file = checked(_ConfigFile, overlay(overlay(table, own), more or {}), source)
    chart, arenas, chart_path = read_sector(sector or FIRST_SECTOR)
    catalogue = Catalogue()
    catalogue.add(file, source)
    if sum(entry.count or 1 for entry in file.ships) > MAX_SHIPS:
        raise BadInput(f"{source}: ships: a campaign has at most {MAX_SHIPS} units")
    ships = catalogue.units_of(file.ships)
    classes = catalogue.classes_of(ships)
    bases = (str(one.get("base")).strip() for one in file.classes.values())
    needed = {name.casefold() for name in (*classes, *bases)}
    if idle := [name for name in map(tidy, own.get("classes", ())) if name.casefold() not in needed]:
        raise BadInput(
            *(f"{source}: classes.{name}: no ship is of this class{suggest(name, classes)}" for name in idle)
        )
    keys = {key: getattr(file, key) for key in CommonConfig.model_fields} | {
        "sector": chart,
        "arenas": arenas,
        "rules": resolve_rules(file.rules, source, ["rules"]),
        "classes": classes,
        "weapons": catalogue.weapons,
        "ships": ships,
    }
    return checked_setup(checked(CampaignConfig, keys, source), source, chart_path, file.ships)


def _matched_to_bundled(changes: Table, bundled: Table) -> Table:
    """The changes, respelled so that each of their tables overlays the bundled one that it means."""
    if isinstance(classes := changes.get("classes"), dict):
        changes["classes"] = respelled(classes, bundled["classes"])
    return changes | {"rules": named_base(changes.get("rules", {}))}


def checked_setup(
    config: CampaignConfig, source: object, sector_source: object, entries: Sequence[ShipEntry] = ()
) -> CampaignSetup:
    problems = Problems()
    for key, cause in (*by_entry(force_faults(config), entries), *_captain_faults(config)):
        problems.add(f"{source}: {key}: {cause}")
    problems.add(*(f"{sector_source}: {key}: {cause}" for key, cause in sector_faults(config)))
    problems.report()
    setup = CampaignSetup(config)
    for key, cause in by_entry(setup_faults(setup), entries):
        problems.add(f"{sector_source if key.startswith('system') else source}: {key}: {cause}")
    problems.report()
    return setup


def _captain_faults(config: CampaignConfig) -> Iterator[tuple[str, str]]:
    """The admiral looks ahead by points, which count ships that are not in the battle."""
    for side in SIDES:
        try:
            if check_captain(config.force(side).captain) == "admiral":
                yield f"{side}.captain", "the admiral cannot fight a campaign's battles; choose a doctrine"
        except BadInput as error:
            yield f"{side}.captain", str(error)
