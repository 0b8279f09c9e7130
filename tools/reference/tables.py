"""The tables of docs/scenarios.md. Each stands between `<!-- NAME -->` and `<!-- end -->`."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence

from game.battle.declaring.events import EVENTS, Explained, Known
from game.battle.declaring.reasons import REASONS
from game.battle.declaring.rolls import ROLLS
from tools.reference.schemas import Schema, roll_meaning, schemas

_KNOWERS = {
    Known.TO_ALL: "all",
    Known.IF_SEEN: "whoever sees it",
    Known.IF_SCANNED: "whoever has intelligence of it",
    Known.TO_OWNER: "its side",
    Known.TO_REFEREE: "the referee",
}


def filled(page: str) -> str:
    tables = dict(_tables())
    return re.sub(r"(?s)(<!-- (\w+) -->\n).*?(<!-- end -->)", lambda m: m[1] + tables[m[2]] + m[3], page)


def _tables() -> Iterator[tuple[str, str]]:
    for table in _models(schemas()["scenario"]):
        yield table["title"], _markdown(("key", "values", "default", "meaning"), _keys(table))
    events = (
        (f"`{name}`", str(kind.__doc__), _KNOWERS[kind.KNOWN], "yes" * issubclass(kind, Explained))
        for name, kind in EVENTS.items()
    )
    yield "events", _markdown(("event", "what happens to the unit", "known to", "has a reason"), events)
    reasons = (
        (f"`{one.value}`", one.text, one.rule, one.source)
        for one in sorted(REASONS.values(), key=lambda one: one.place)
    )
    yield "reasons", _markdown(("reason", "meaning", "rule", "source"), reasons)
    rolls = (
        (f"`{name}`", f"{one.dice or 'n'}d{one.sides or 'n'}", roll_meaning(name), one.rule, one.source)
        for name, one in ROLLS.items()
    )
    yield "rolls", _markdown(("roll", "dice", "decides", "rule", "source"), rolls)


def _models(schema: Schema) -> Iterator[Schema]:
    if "title" in schema:
        yield schema
    inner = [schema.get("items"), schema.get("additionalProperties"), *schema.get("anyOf", ())]
    for part in [*inner, *schema.get("properties", {}).values()]:
        if isinstance(part, dict):
            yield from _models(part)


def _keys(table: Schema, prefix: str = "") -> Iterator[Sequence[str]]:
    """The rules' inner tables are spelled out with dotted keys."""
    for key, one in table["properties"].items():
        default = f"`{json.dumps(one['default'])}`" if one.get("default", "") != "" else ""
        default = "required" if key in table.get("required", ()) else default
        yield f"`{prefix}{key}`", _values(one), default, one["description"]
        if "properties" in one and (prefix or table["title"] == "Rules"):
            yield from _keys(one, f"{prefix}{key}.")


def _values(schema: Schema) -> str:
    if "anyOf" in schema:
        return " or ".join(_values(one) for one in schema["anyOf"] if "pattern" not in one)
    if "enum" in schema:
        return ", ".join(f"`{word}`" for word in schema["enum"])
    if "const" in schema:
        return f"`{json.dumps(schema['const'])}`"
    if schema["type"] == "array":
        if schema["items"].get("type") == "object":
            return "tables"
        fixed = schema.get("minItems") == schema.get("maxItems", -1)
        return (f"list of {schema['maxItems']}: " if fixed else "list: ") + _values(schema["items"])
    if schema["type"] in ("integer", "number"):
        low = (
            f"over {schema['exclusiveMinimum']:g}" if "exclusiveMinimum" in schema else schema.get("minimum")
        )
        high = schema.get("maximum", schema.get("exclusiveMaximum", 1) - 1)
        number = "number" if schema["type"] == "number" else ""
        return f"{number} {low} to {high:,.0f}".strip() if high else number or "whole number"
    return {"boolean": "true, false", "string": "text", "object": "table"}[schema["type"]]


def _markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (f"| {' | '.join(row)} |\n" for row in rows)
    return f"| {' | '.join(header)} |\n{'|---' * len(header)}|\n{''.join(lines)}"
