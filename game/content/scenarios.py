"""Reads a scenario and all that it names, and reports everything that is wrong with it at once."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from game.battle.starting.opening_checks import opening_problems
from game.battle.starting.scenario_checks import NotFound, scenario_problems
from game.content.bundled import ASSETS, bundled
from game.content.captains import check_captain
from game.content.catalogue import Catalogue, spelled
from game.content.files import Table, as_text, locate, read_toml
from game.content.maps import load_board
from game.content.rules import load_rules, resolve_rules
from game.content.scenario_file import ScenarioFile, by_entry
from game.core.problems import Problems, printable
from game.definitions.base import MAX_BOARD, MAX_UNITS, tidy
from game.definitions.board import Board
from game.definitions.checking import checked, salvaged
from game.definitions.scenario import Scenario, Side, Situation

_LARGEST_BOARD = Board(columns=MAX_BOARD, rows=MAX_BOARD)
"""Stands in for a map that failed to load, while the rest is checked."""
_NAMED_BY_OTHERS = ("ships", "classes", "weapons", "include")
"""If one of these keys is unreadable, names are not checked, as each would be reported as unknown."""
_UNNAMED = "(none given)"
_PLACEHOLDERS: dict[str, Any] = {"turn": 1, "hex": [0, 0]} | dict.fromkeys(
    ("name", "side", "class", "ship", "launcher", "target", "weapon"), _UNNAMED
)
"""Placeholders for keys that are missing or unreadable, so that the rest can be checked."""


def bundled_scenarios() -> dict[str, Path]:
    """The battles, then the studies."""
    return bundled(ASSETS / "scenarios", ".toml") | bundled(ASSETS / "studies", ".toml")


def find_scenario(name: str | Path) -> Path:
    return locate(str(name), bundled_scenarios(), Path(), "scenario")


def load_scenario(name: str | Path) -> Scenario:
    """A bundled scenario by its name, or a file by its path."""
    path = find_scenario(name)
    return resolve_scenario(read_toml(path), path)


def resolve_scenario(table: Table, path: Path) -> Scenario:
    """`table` may stand for the file at `path`: messages name that file, and paths start from its folder."""
    problems = Problems()
    file, unreadable, lost = salvaged(ScenarioFile, table, path, _PLACEHOLDERS)
    problems.add(*unreadable)

    def add(found: Iterable[tuple[str, str]]) -> None:
        problems.add(*(f"{path}: {key}: {cause}" for key, cause in by_entry(found, file.ships)))

    whole = lost.isdisjoint(_NAMED_BY_OTHERS)
    rules, board = load_rules(), None if file.map or lost & {"map", "board"} else file.board or Board()
    with problems.gathered():
        rules = resolve_rules(file.rules, path, ["rules"])
    with problems.gathered(f"{path}: map: "):
        board = load_board(file.map, path.parent) if file.map else board
    catalogue, follow_ons, before = Catalogue(), _follow_on_phrases(file), len(problems)
    for name in file.include:
        with problems.gathered():
            catalogue.include(name, path)
    if len(problems) > before:  # What is missing may be in a file that could not be included.
        follow_ons |= {f"no {what} is called" for what in ("class", "weapon", "missile")}
    with problems.gathered():
        catalogue.add(file, path)
    for name, side in file.sides.items():
        with problems.gathered(f"{path}: sides.{name}.captain: "):
            check_captain(side.captain)
    if whole and not 0 < sum(entry.count or 1 for entry in file.ships) <= MAX_UNITS:
        problems.add(f"{path}: ships: a scenario has from 1 to {MAX_UNITS} units in [[ships]] tables")
    elif whole:
        with problems.gathered():
            keys = _keys(file, catalogue, path) | {"rules": rules, "board": board or _LARGEST_BOARD}
            scenario = checked(Scenario, keys, path)
            found = [
                (key, cause)
                for key, cause in scenario_problems(scenario)
                if not problems
                or (isinstance(cause, NotFound) and not any(words in cause for words in follow_ons))
            ]
            add(found)
    problems.report()
    add(opening_problems(scenario))
    problems.report()
    return scenario


def _follow_on_phrases(file: ScenarioFile) -> set[str]:
    """Phrases that mark a problem as only the result of a placeholder, and so not worth reporting."""
    return {
        f"called '{_UNNAMED}'",
        *("no ship is called" for ship in file.ships if ship.name == _UNNAMED),
        *("no side is called" for ship in file.ships if ship.side == _UNNAMED),
    }


def _keys(file: ScenarioFile, catalogue: Catalogue, path: Path) -> dict[str, Any]:
    """The keys of a `Scenario`, with only the classes and weapons that it uses."""
    ships = catalogue.units_of(file.ships)
    classes = catalogue.classes_of(ships)
    carried = {mount.weapon for one in classes.values() for mount in one.mounts}
    missiles = [
        one.model_copy(update={"weapon": spelled(one.weapon, catalogue.weapons)}) for one in file.missiles
    ]
    carried |= {missile.weapon for missile in missiles}
    names = carried if carried <= set(catalogue.weapons) else catalogue.weapons  # All, to suggest from.
    sides = {ship["side"]: Side() for ship in ships} | file.sides
    return {key: getattr(file, key) for key in Situation.model_fields} | {
        "title": file.title or tidy(printable(as_text(path.stem))),
        "sides": dict(sorted(sides.items())),
        "ships": ships,
        "missiles": missiles,
        "classes": classes,
        "weapons": {name: catalogue.weapons[name] for name in sorted(names)},
    }
