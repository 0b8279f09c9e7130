"""Gives a save the keys that were added after it was written."""

from functools import cache
from typing import Any, Literal

from game.content.bundled import ASSETS
from game.content.files import Table, overlay, read_toml
from game.definitions.rules import Rules

_SHARED = ("rules", "classes", "weapons", "ships")


@cache
def _values() -> Table:
    older = [getattr(part, "IN_OLDER_SAVES", {}) for part in Rules.parts()]
    declared = {key: value for values in older for key, value in values.items()}
    return overlay({"rules": declared}, read_toml(ASSETS / "older-saves.toml"))


def with_newer_keys(table: Table, part: Literal["scenario", "terms"]) -> Table:
    """The table with each missing key filled in, by the value that leaves an old game as it was."""
    shared = {key: values for key, values in _values().items() if key in _SHARED}
    filled: Table = _filled(table, overlay(shared, _values().get(part, {})))
    return filled


def _filled(given: Any, values: Any) -> Any:
    if not isinstance(values, dict):
        return given
    if "*" in values and isinstance(given, list):
        return [_filled(entry, values["*"]) for entry in given]
    if not isinstance(given, dict):
        return given
    lacking = {key: value for key, value in values.items() if key != "*"}
    return lacking | {key: _filled(value, values.get(key, values.get("*"))) for key, value in given.items()}
