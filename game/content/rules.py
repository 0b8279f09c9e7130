"""Reads a preset, a rules file, or a table of changes to either."""

from collections.abc import Sequence
from pathlib import Path

import game.battle  # noqa: F401 - its mechanics declare most of the keys
from game.content.bundled import ASSETS, bundled
from game.content.files import Table, locate, on_disk, overlay, read_toml
from game.core.problems import BadInput, prefixed
from game.definitions.checking import checked, dotted
from game.definitions.rules import Rules

MAX_BASES = 16


def presets() -> dict[str, Path]:
    return bundled(ASSETS / "rules", ".toml")


def load_rules(name: str = "standard") -> Rules:
    """The rules of a preset or of a rules file."""
    path = locate(name, presets(), Path(), "preset")
    return resolve_rules(read_toml(path), path)


def resolve_rules(changes: Table, source: Path, under: Sequence[str] = (), depth: int = 0) -> Rules:
    """A table's `base`, which is `standard` unless it says otherwise, with its other keys laid over it."""
    if source == presets()["standard"]:
        return checked(Rules, changes, source)
    changes = dict(changes)
    base, where = changes.pop("base", "standard"), f"{source}: {dotted((*under, 'base'))}"
    if not isinstance(base, str):
        raise BadInput(f"{where}: must be a preset's name or a path, in quotes")
    if depth > MAX_BASES:
        raise BadInput(f"{where}: rules files name each other in a circle, or more than {MAX_BASES} deep")
    with prefixed(f"{where}: "):
        path = locate(on_disk(base), presets(), source.parent, "preset")
    rules = resolve_rules(read_toml(path), path, depth=depth + 1)
    return checked(Rules, overlay(rules.model_dump(), changes), source, under) if changes else rules
