"""Finds a captain by its name."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path

from pydantic_core import to_json

from game.battle.views.view import Captain
from game.captains.admiral import Admiral
from game.captains.random import RandomCaptain
from game.captains.standard import StandardCaptain
from game.content.bundled import ASSETS, bundled
from game.content.files import Table, read_toml
from game.content.own_captains import captain_files, forget_captains, import_captain
from game.core.problems import BadInput, suggest
from game.definitions.checking import checked
from game.definitions.doctrine import Doctrine, LookAhead
from game.definitions.scenario import Scenario


def doctrines() -> dict[str, Path]:
    """The bundled doctrines' files by name, with `standard` first."""
    found = bundled(ASSETS / "doctrines", ".toml")
    return {"standard": found["standard"]} | found


def captain_names() -> list[str]:
    """The captains that a file may name."""
    return [*doctrines(), "admiral", "random", "none"]


def check_captain(name: str) -> str:
    word = name.strip().lower()
    if word not in captain_names():
        hint = "; a captain of your own is given with --captain, never by a file" if ":" in name else ""
        raise BadInput(f"no captain is called '{name}'{hint or suggest(name, captain_names())}")
    return word


@cache
def load_captain(name: str) -> Captain | None:
    """A bundled captain, or None for "none", whose ships carry on as they are."""
    word = check_captain(name)
    if word == "none":
        return None
    if word == "random":
        return RandomCaptain()
    if word == "admiral":
        path = ASSETS / "admiral.toml"
        look_ahead = checked(LookAhead, read_toml(path), path)
        plans = tuple(_doctrine(plan, path) for plan in look_ahead.plans)
        return Admiral(look_ahead, plans, tuple(map(_load_doctrine, look_ahead.expects)))
    return StandardCaptain((_load_doctrine(word),))


def _load_doctrine(name: str) -> Doctrine:
    path = doctrines()[name]
    return _doctrine(read_toml(path), path)


@cache
def _standard() -> Table:
    return read_toml(doctrines()["standard"])


def _doctrine(changes: Table, source: Path) -> Doctrine:
    return checked(Doctrine, _standard() | changes, source)


def load_captains(scenario: Scenario, instead: Mapping[str, str] | None = None) -> dict[str, Captain]:
    """Each side's captain: the one named in `instead`, or else the scenario's.

    `instead` may name a `module:Class`, which is imported. So it must never hold a name read from a file.
    """
    instead = instead or {}
    for name in instead:
        if name not in scenario.sides:
            raise BadInput(f"no side is called '{name}'{suggest(name, scenario.sides)}")
    captains = {}
    for name, side in scenario.sides.items():
        own = ":" in instead.get(name, "")
        if captain := import_captain(instead[name]) if own else load_captain(instead.get(name, side.captain)):
            captains[name] = captain
    return captains


def lanes_per_battle(captains: Mapping[str, Captain]) -> int:
    """How many lanes a battle needs: more than 1 if a captain looks ahead in forks."""
    return max((getattr(captain, "lanes_per_battle", 1) for captain in captains.values()), default=1)


def captain_fingerprint(name: str) -> set[tuple[str, str]]:
    """What can change under the name of a loaded captain: the name of each part, and its contents or hash."""
    if ":" in name:  # It may call any bundled captain.
        return captain_files(name).union(*map(captain_fingerprint, captain_names()))
    captain = load_captain(name)
    return {(f"the captain '{name}'", to_json(captain).decode())} if is_dataclass(captain) else set()


def reload_captains() -> None:
    """Have every captain read from disk again when it is next asked for."""
    load_captain.cache_clear()
    _standard.cache_clear()
    forget_captains()
