"""Finds the scenarios that `check` is to run."""

from collections.abc import Iterable
from pathlib import Path

from game.content.bundled import ASSETS
from game.content.files import file_errors, read_toml
from game.content.scenarios import find_scenario, load_scenario
from game.core.problems import BadInput, Problems
from game.definitions.rules import Rules
from game.definitions.scenario import Scenario

ALL_STUDIES = "studies"
_NOT_A_SCENARIO = {"base", "classes", "weapons", *Rules.whole().model_fields}


def load_tests(names: Iterable[str]) -> dict[Path, Scenario]:
    """The scenarios in these files and folders, or with these bundled names. Each must expect something."""
    scenarios, problems = {}, Problems()
    for name in names:
        with problems.gathered():
            for path in _paths(name):
                with problems.gathered():
                    scenarios[path] = load_scenario(path)
                    if not scenarios[path].expect:
                        problems.add(f"{path}: expect: there is nothing to check; add an [[expect]] table")
    problems.report()
    return scenarios


def _paths(name: str) -> list[Path]:
    folder = Path(name)
    with file_errors(name):
        if not folder.is_dir() and name.strip().lower() == ALL_STUDIES:
            folder = ASSETS / ALL_STUDIES
        if not (name and folder.is_dir()):
            return [find_scenario(name)]
        found = [path for path in sorted(folder.rglob("*")) if _is_scenario(path, folder)]
    if not found:
        raise BadInput(f"{name}: the folder holds no scenario (.toml) file")
    return found


def _is_scenario(path: Path, folder: Path) -> bool:
    """Rules and classes may lie beside the scenarios that name them. A broken file must be reported."""
    hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
    if hidden or path.suffix.lower() != ".toml" or not path.is_file():
        return False
    try:
        keys = read_toml(path).keys()
    except BadInput:
        return True
    return not (keys and keys <= _NOT_A_SCENARIO)
