"""The classes and weapons that a scenario can use: the bundled ones, and then its own."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TypeVar

from game.content.bundled import ASSETS, bundled
from game.content.files import Table, locate, on_disk, read_toml
from game.content.scenario_file import ClassesFile, ShipEntry
from game.core.problems import BadInput, prefixed, suggest
from game.definitions.checking import checked
from game.definitions.classes import MAX_DESIGNS, ShipClass, Weapon

T = TypeVar("T")


def spelled(name: str, known: Iterable[str]) -> str:
    """`name` as `known` spells it, if it differs from just one of them only in letter case."""
    alike = [other for other in known if other.casefold() == name.casefold()]
    return alike[0] if len(alike) == 1 else name


def respelled(tables: dict[str, T], known: Iterable[str]) -> dict[str, T]:
    """The tables under the spellings in `known`, so that `[classes.Scout]` is not a second scout."""
    spellings = {name.casefold(): name for name in known if name not in tables}
    return {spellings.pop(name.casefold(), name): table for name, table in tables.items()}


def _bundled_classes() -> dict[str, Path]:
    return bundled(ASSETS / "classes", ".toml")


@cache
def _bundled_files() -> list[tuple[ClassesFile, Path]]:
    paths = [ASSETS / "weapons.toml", *_bundled_classes().values()]
    return [(checked(ClassesFile, read_toml(path), path), path) for path in paths]


class Catalogue:
    def __init__(self) -> None:
        self.classes: dict[str, ShipClass] = {}
        self.weapons: dict[str, Weapon] = {}
        for file, path in _bundled_files():
            self.add(file, path)

    def include(self, name: str, scenario: Path) -> None:
        with prefixed(f"{scenario}: include: "):
            path = locate(on_disk(name), _bundled_classes(), scenario.parent, "file of classes")
        self.add(checked(ClassesFile, read_toml(path), path), path)

    def add(self, file: ClassesFile, path: Path) -> None:
        """A name that is taken already, in any letter case, is replaced."""
        self.weapons |= respelled(file.weapons, self.weapons)
        if max(len(self.classes | file.classes), len(self.weapons)) > MAX_DESIGNS:
            raise BadInput(f"{path}: brings the classes or weapons past the limit of {MAX_DESIGNS:,} in all")
        problems: list[str] = []
        for name, table in respelled(file.classes, self.classes).items():
            try:
                self.classes[name] = self._class(name, table, path)
            except BadInput as error:
                problems += error.problems
                self.classes[name] = ShipClass()  # So that its ships are not reported as well.
        if problems:
            raise BadInput(*problems)

    def units_of(self, entries: Iterable[ShipEntry]) -> list[Table]:
        """The keys of each unit, with its class as it is spelled here."""
        ships = (ship for entry in entries for ship in entry.ships())
        return [ship | {"ship_class": spelled(ship["ship_class"], self.classes)} for ship in ships]

    def classes_of(self, ships: Iterable[Table]) -> dict[str, ShipClass]:
        """The classes that these ships use; or all of them if one is misspelled, to suggest the nearest."""
        used = {ship["ship_class"] for ship in ships}
        return (
            {name: self.classes[name] for name in sorted(used)} if used <= set(self.classes) else self.classes
        )

    def _class(self, name: str, table: Table, path: Path) -> ShipClass:
        table = dict(table)
        if (base := table.pop("base", None)) is not None:
            base = spelled(str(base).strip(), self.classes)
            if base not in self.classes:
                cause = f"no class is called '{base}'{suggest(base, self.classes)}"
                raise BadInput(f"{path}: classes.{name}.base: {cause}")
            model = self.classes[base]
            table = model.model_dump() | {"silhouette": model.silhouette or base} | table
        made = checked(ShipClass, table, path, ["classes", name])
        mounts = (one.model_copy(update={"weapon": spelled(one.weapon, self.weapons)}) for one in made.mounts)
        return made.model_copy(update={"mounts": tuple(mounts)})
