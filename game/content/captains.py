"""Finds a captain by its name."""

from collections.abc import Mapping
from pathlib import Path

from game.battle.view import Captain
from game.captains.random import RandomCaptain
from game.captains.standard import StandardCaptain
from game.content.bundled import ASSETS, bundled
from game.content.files import read_toml
from game.core.problems import BadInput, suggest
from game.definitions.checking import checked
from game.definitions.doctrine import Doctrine
from game.definitions.scenario import Scenario


def _doctrines() -> dict[str, Path]:
    return bundled(ASSETS / "doctrines", ".toml")


def captain_names() -> list[str]:
    """Those that a file may name."""
    return [*_doctrines(), "random", "none"]


def load_captain(name: str) -> Captain | None:
    """None for "none", whose ships carry on as they are."""
    word = name.strip().lower()
    if word not in captain_names():
        raise BadInput(f"no captain is called '{name}'{suggest(name, captain_names())}")
    if word == "none":
        return None
    if word == "random":
        return RandomCaptain()
    path = _doctrines()[word]
    return StandardCaptain(checked(Doctrine, read_toml(_doctrines()["standard"]) | read_toml(path), path))


def load_captains(scenario: Scenario, instead: Mapping[str, str] | None = None) -> dict[str, Captain]:
    """Each side's captain: the one named in `instead`, or else the scenario's."""
    for side in instead or {}:
        if side not in scenario.sides:
            raise BadInput(f"no side is called '{side}'{suggest(side, scenario.sides)}")
    names = {name: side.captain for name, side in scenario.sides.items()} | dict(instead or {})
    return {side: captain for side, name in names.items() if (captain := load_captain(name))}
