"""The classes and weapons that a scenario can use: the bundled ones, and then its own."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from game.content.bundled import ASSETS, bundled
from game.content.files import Table, locate, read_toml
from game.content.scenario_file import ClassesFile
from game.core.problems import BadInput, suggest
from game.definitions.checking import checked
from game.definitions.classes import ShipClass, Weapon


def spelled(name: str, known: Iterable[str]) -> str:
    """`name` as `known` spells it, if it differs from just one of them only in letter case."""
    alike = [other for other in known if other.casefold() == name.casefold()]
    return alike[0] if len(alike) == 1 else name


@cache
def _bundled_files() -> list[tuple[ClassesFile, Path]]:
    paths = [ASSETS / "weapons.toml", *bundled(ASSETS / "classes", ".toml").values()]
    return [(checked(ClassesFile, read_toml(path), path), path) for path in paths]


class Catalogue:
    def __init__(self) -> None:
        self.classes: dict[str, ShipClass] = {}
        self.weapons: dict[str, Weapon] = {}
        for file, path in _bundled_files():
            self.add(file, path)

    def include(self, name: str, scenario: Path) -> None:
        try:
            path = locate(name, bundled(ASSETS / "classes", ".toml"), scenario.parent, "file of classes")
        except BadInput as error:
            raise BadInput(f"{scenario}: include: {error}") from None
        self.add(checked(ClassesFile, read_toml(path), path), path)

    def add(self, file: ClassesFile, path: Path) -> None:
        """A name that is taken already is replaced."""
        self.weapons |= file.weapons
        problems: list[str] = []
        for name, table in file.classes.items():
            try:
                self.classes[name] = self._class(name, table, path)
            except BadInput as error:
                problems += error.problems
                self.classes[name] = ShipClass()  # So that its ships are not reported as well.
        if problems:
            raise BadInput(*problems)

    def _class(self, name: str, table: Table, path: Path) -> ShipClass:
        table = dict(table)
        if (base := table.pop("base", None)) is not None:
            base = spelled(str(base).strip(), self.classes)
            if base not in self.classes:
                raise BadInput(
                    f"{path}: classes.{name}.base: no class is called '{base}'{suggest(base, self.classes)}"
                )
            model = self.classes[base]
            table = model.model_dump() | {"silhouette": model.silhouette or base} | table
        made = checked(ShipClass, table, path, ["classes", name])
        mounts = (
            mount.model_copy(update={"weapon": spelled(mount.weapon, self.weapons)}) for mount in made.mounts
        )
        return made.model_copy(update={"mounts": tuple(mounts)})
