"""Whatever a scenario holds, it is refused with a message or it plays."""

import copy
import datetime
import json
import random
import tomllib

import pytest

from game.api import new_battle
from game.battle.components import Boxes
from game.battle.mechanics.escape.charging import Charge
from game.content.bundled import ASSETS, bundled
from game.content.scenarios import resolve_scenario
from game.core.problems import BadInput

SCHEMA = json.loads((ASSETS / "schemas" / "scenario.json").read_text("utf-8"))
STUDIES = {
    path: tomllib.loads(path.read_text("utf-8")) for path in bundled(ASSETS / "studies", ".toml").values()
}
JUNK = (
    -1, 0, 2**15, 2**70, 1.5, float("nan"), float("inf"), True, "", " ", "\0", "..", "x" * 5000, "\x1b[2J",
    [], [[]], [1], ["a", {}], {}, {"": {}}, datetime.date(2000, 1, 1),
)  # fmt: skip


def legal(dice, schema, names):
    """A value that the schema allows, and most often one at a limit."""
    if "anyOf" in schema:
        return legal(dice, dice.choice([one for one in schema["anyOf"] if "pattern" not in one]), names)
    if words := schema.get("enum") or schema.get("examples") or ("const" in schema and [schema["const"]]):
        return dice.choice(words)
    match schema.get("type"):
        case "integer" | "number":
            low, high = schema.get("minimum", 1), schema.get("maximum", 999)
            return dice.choice([low, high, min(int(low) + dice.randrange(1, 9), high)])
        case "boolean":
            return dice.random() < 0.5
        case "array":
            return [legal(dice, schema["items"], names) for _ in range(schema.get("minItems", 1))]
        case "object":
            keys = schema.get("properties", {})
            some = [*schema.get("required", ()), *dice.sample(list(keys), min(len(keys), 2))]
            return {key: legal(dice, keys[key], names) for key in some}
    return dice.choice(names)


def mutate(dice, table, schema, names):
    schema = next((one for one in schema.get("anyOf", ()) if "properties" in one), schema)
    keys = schema.get("properties") or dict.fromkeys(table, schema.get("additionalProperties"))
    key = dice.choice(list(table) if table and dice.random() < 0.6 else list(keys) or ["new"])
    value, inner = table.get(key), keys.get(key) or {}
    if isinstance(value, list) and value and isinstance(value[0], dict) and "items" in inner:
        value, inner = dice.choice(value), inner["items"]
    if isinstance(value, dict) and dice.random() < 0.95:
        mutate(dice, value, inner, names)
    elif dice.random() < 0.05:
        table.pop(key, None)
    else:
        table[key] = copy.deepcopy(dice.choice(JUNK)) if dice.random() < 0.15 else legal(dice, inner, names)


def plays(seed, impulses=4):
    dice = random.Random(seed)
    path = dice.choice(list(STUDIES))
    table = copy.deepcopy(STUDIES[path])
    names = [ship["name"] for ship in table["ships"]]
    for _ in range(dice.randrange(1, 4)):
        mutate(dice, table, SCHEMA, names)
    try:
        made = resolve_scenario(table, path)
    except BadInput:
        return False
    if len(made.ships) < 100:
        game = new_battle(made)
        for _ in range(impulses):
            assert all(event.text() for event in game.step())
        assert min(game.state[Boxes].left.min(initial=0), game.state[Charge].points.min(initial=0)) >= 0
    return True


@pytest.mark.parametrize("first", range(0, 300, 100))
def test_a_changed_study_is_refused_or_plays(first):
    assert 20 < sum(plays(seed) for seed in range(first, first + 100)) < 80
