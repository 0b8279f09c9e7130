"""A bundled scenario or a save, with comments, as the start of a user's own."""

import json
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomlkit

from game.content.bundled import ASSETS
from game.content.files import Table
from game.content.scenarios import load_scenario

_SCHEMA = ASSETS / "schemas" / "scenario.json"
_HEADER = """\
#:schema {schema}
# Made from {origin}. docs/scenarios.md lists every key.
#   hyperspeed explain FILE   can each ship get away, and if not, why not
#   hyperspeed run FILE       one battle, as a log
#   hyperspeed check FILE     tests the [[expect]] entries
"""
_HINTS = """\
#
# To start in mid-battle, add here:  start = { turn = 2, impulse = 17 }
# To use other rules, add here:      rules = "tactical"
#
# To start a ship damaged, or part of the way to a jump, add to its [[ships]] table:
#   destroyed = { warp = 5, bridge = 1 }
#   untuned = 1
#   charge = 2
#   spin_up = 1

"""
_OF_A_SAVE = """\
#
# A ship's [ships.state] table holds what its other keys cannot say: its standing orders, how far its weapons
# have reloaded, whether it has left. It is put in last, so delete a line that stands in a change's way.

"""
_EXAMPLES = """
# To use a table below, remove the "# " from its lines.

## Where ships jump to. With this, results tell where and when each one came out.
# [destination]
# name = "Haven"
# route = "murky"
# sectors = 2

## A ship with orders follows them alone, and its side's captain leaves it be.
# [[orders]]
# ship = {ship}
# turn = {turn}
# impulse = {impulse}
# course = "jump-run"
# jump = true

## The referee can also destroy boxes, as in destroy = {{ warp = 10 }}.
# [[referee]]
# ship = {ship}
# turn = {turn}
# impulse = {impulse}
# force = {{ pilot = 10 }}

## Without `chance` one battle is played, and with it 10,000.
# [[expect]]
# ship = {ship}
# status = "jumped"
# chance = [0.5, 1]
"""


def commented(path: Path) -> str:
    scenario = load_scenario(path)
    ship = json.dumps(scenario.ships[0].name, ensure_ascii=False)
    examples = _EXAMPLES.format(ship=ship, **scenario.start.model_dump()).split("\n\n")
    if scenario.destination:
        examples = [example for example in examples if "[destination]" not in example]
    body = "".join(f"{line}\n" for line in _explained(path.read_text("utf-8").splitlines()))
    header = _HEADER.format(schema=_SCHEMA.as_uri(), origin=f"the bundled scenario {path.stem}")
    return header + _HINTS + body + "\n\n".join(examples)


def from_save(table: Table) -> str:
    """What a referee is likeliest to change comes first."""
    last = [key for key in ("classes", "weapons", "board") if key in table]
    ordered = {key: _inline(key, table[key]) for key in [*(key for key in table if key not in last), *last]}
    return _HEADER.format(schema=_SCHEMA.as_uri(), origin="a save") + _OF_A_SAVE + tomlkit.dumps(ordered)


def _inline(key: str, value: Any) -> Any:
    """Small tables go on one line, as the bundled files have them."""
    if key in ("mounts", "table", "terrain") and isinstance(value, list):
        (lines := tomlkit.array()).extend(value)
        return lines.multiline(True)
    if key in ("start", "destroyed", "objective") and isinstance(value, dict):
        (line := tomlkit.inline_table()).update(value)
        return line
    if isinstance(value, dict):
        return {name: _inline(name, inner) for name, inner in value.items()}
    return [_inline("", entry) for entry in value] if isinstance(value, list) else value


def _explained(lines: list[str]) -> Iterator[str]:
    """Each key has its meaning above its first use. Bundled files put each key at the start of a line."""
    top = table = json.loads(_SCHEMA.read_text("utf-8"))
    told, in_text = set[tuple[str, str]](), False
    for line in lines:
        if not in_text and (header := re.match(r"\[+([^]]+)]", line)):
            table = top
            for key in header[1].split("."):
                table = table.get("properties", {}).get(key) or table["additionalProperties"]
                table = table.get("items") or table.get("anyOf", [table])[-1]
        elif not in_text and (key := line.partition(" = ")[0]) in table.get("properties", ()):
            yield from _meaning(table, key, told)
        in_text ^= line.count('"""') % 2 == 1
        if not line.startswith("#:schema"):
            yield line


def _meaning(table: dict[str, Any], key: str, told: set[tuple[str, str]]) -> list[str]:
    if (table["title"], key) in told:
        return []
    told.add((table["title"], key))
    return [f"# {line}" for line in textwrap.wrap(table["properties"][key]["description"], 100)]
