"""JSON Schemas of the files as people write them, in draft 7, which TOML editors read."""

import re
import tomllib
from pathlib import Path
from typing import Any, TypeAlias

from pydantic import BaseModel

from game.battle.declaring.events import EVENTS
from game.battle.declaring.reasons import REASONS
from game.battle.declaring.rolls import DECLARED_ROLLS, ROLLS
from game.content.rules import load_rules, presets
from game.content.scenario_file import ClassesFile, ScenarioFile
from game.definitions.classes import ShipClass
from game.definitions.rules import Rules

Schema: TypeAlias = dict[str, Any]

MEANINGS: dict[str, dict[str, str]] = tomllib.loads(
    Path(__file__).with_name("meanings.toml").read_text("utf-8")
)
_KEPT = {
    "type", "const", "enum", "default", "required", "minimum", "maximum", "exclusiveMinimum",
    "exclusiveMaximum", "minLength", "maxLength", "minItems", "maxItems", "maxProperties",
}  # fmt: skip


def meaning(table: str, key: str) -> str:
    meanings = MEANINGS.get(table, {})
    if key not in meanings and "*" not in meanings:
        raise LookupError(f"tools/reference/meanings.toml: [{table}] needs a line for {key}")
    return meanings.get(key) or meanings["*"].format(key=key.replace("_", " "))


def roll_meaning(name: str) -> str:
    return DECLARED_ROLLS.get(name) or meaning("rolls", name)


def by_rule(description: str) -> list[int]:
    """For sorting by the first rule that it cites."""
    cited = re.search(r"(\d+)\.(\d+)", description)
    return [int(cited[1]), int(cited[2])] if cited else [99]


def schemas() -> dict[str, Schema]:
    """By the name of each file in assets/schemas."""
    rules = _optional(_with_base(_of(Rules)), load_rules().model_dump(mode="json") | {"base": "standard"})
    scenario, classes = _of(ScenarioFile), _of(ClassesFile)
    for file in (scenario, classes):
        file["properties"]["classes"]["additionalProperties"] = _with_base(_of(ShipClass))
    keys = scenario["properties"]
    keys["rules"] = {"anyOf": [_offering(presets()), rules], "description": keys["rules"]["description"]}
    expected = keys["expect"]["items"]["properties"]
    expected["event"] |= _offering(EVENTS)
    expected["reason"] |= _offering(REASONS)
    force = keys["referee"]["items"]["properties"]["force"]
    force["properties"] = {
        name: force["additionalProperties"] | {"description": roll_meaning(name)} for name in ROLLS
    }
    scenario["required"] = ["ships"]
    files = {"scenario": scenario, "classes": classes, "rules": rules}
    return {name: {"$schema": "http://json-schema.org/draft-07/schema#"} | one for name, one in files.items()}


def _of(model: type[BaseModel]) -> Schema:
    whole = model.model_json_schema()
    return _plain(whole, whole.get("$defs", {}))


def _plain(schema: Schema, definitions: dict[str, Schema]) -> Schema:
    """With references written out, no null, and fixed words in any letter case."""
    plain = {key: schema[key] for key in schema if key in _KEPT and schema[key] not in (None, [])}
    if isinstance(plain.get("default"), dict):
        del plain["default"]
    if "$ref" in schema:
        return _plain(definitions[schema["$ref"].rpartition("/")[2]], definitions) | plain
    if "anyOf" in schema:
        choices = [_plain(one, definitions) for one in schema["anyOf"] if one.get("type") != "null"]
        return (choices[0] if len(choices) == 1 else {"anyOf": choices}) | plain
    if words := plain.pop("enum", None) or (isinstance(plain.get("const"), str) and [plain.pop("const")]):
        either_case = "|".join(
            re.sub("[a-zA-Z]", lambda m: f"[{m[0].lower()}{m[0].upper()}]", w) for w in words
        )
        return plain | {"anyOf": [{"enum": words}, {"pattern": f"^ *({either_case}) *$"}]}
    if item := schema.get("items") or schema.get("prefixItems", [None])[0]:
        plain["items"] = _plain(item, definitions)
    if "properties" in schema:
        table = schema["title"].partition("[")[0]
        order = list(MEANINGS.get(table, ()))
        described = {
            key: one.get("description") or meaning(table, key) for key, one in schema["properties"].items()
        }
        if table == "Rules":
            order = sorted(described, key=lambda key: by_rule(described[key]))
        keys = sorted(described, key=lambda key: order.index(key) if key in order else len(order))
        plain["title"], plain["additionalProperties"] = table, False
        plain["properties"] = {
            key: _plain(schema["properties"][key], definitions) | {"description": described[key]}
            for key in keys
        }
    elif isinstance(values := schema.get("additionalProperties"), dict):
        plain["additionalProperties"] = _plain(values, definitions)
    return plain


def _with_base(schema: Schema) -> Schema:
    base = {"type": "string", "description": meaning(schema["title"], "base")}
    return schema | {"properties": {"base": base} | schema["properties"]}


def _optional(schema: Schema, default: Any) -> Schema:
    """A rules file gives only what differs from its base."""
    if "properties" not in schema:
        return schema | {"default": default}
    keys = {key: _optional(one, default[key]) for key, one in schema["properties"].items()}
    return {key: value for key, value in schema.items() if key != "required"} | {"properties": keys}


def _offering(words: Any) -> Schema:
    """Any text, with these words for an editor to offer."""
    return {"type": "string", "examples": list(words)}
