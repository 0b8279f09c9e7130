import json
import re
import tomllib
from urllib.request import url2pathname

import pytest
from jsonschema import Draft7Validator

from game.content.bundled import ASSETS
from game.content.scenarios import bundled_scenarios, load_scenario
from tests.command import hyperspeed
from tools.build_reference import built

FILES = {
    "scenario": list(bundled_scenarios().values()),
    "classes": [ASSETS / "weapons.toml", *sorted((ASSETS / "classes").glob("*.toml"))],
    "rules": sorted((ASSETS / "rules").glob("*.toml")),
}


def validator(name):
    return Draft7Validator(json.loads((ASSETS / "schemas" / f"{name}.json").read_text("utf-8")))


def test_the_schemas_and_the_reference_are_current():
    stale = [path.name for path, text in built().items() if path.read_text("utf-8") != text]
    assert not stale, "run `python -m tools.build_reference`"


@pytest.mark.parametrize("name", FILES)
def test_every_bundled_file_meets_its_schema(name):
    Draft7Validator.check_schema(validator(name).schema)
    for path in FILES[name]:
        validator(name).validate(tomllib.loads(path.read_text("utf-8")))


@pytest.mark.parametrize(
    ("line", "valid"),
    [
        ('rules = { base = "Tactical", jump = { tracking = { tracker = 4 } } }', True),
        ('destination = { route = "MURKY", direction = "b" }', True),
        ('classes.mine = { base = "scout", warp = 3 }', True),
        ("rules = { plot_phase = 4 }", False),
        ('destination = { route = "murkier" }', False),
        ("classes.mine = { wrap = 3 }", False),
        ("turns = 0", False),
        ('expect = [{ ship = "A", hex = [1, 2, 3] }]', False),
    ],
)
def test_the_schema_takes_what_the_loader_takes(line, valid):
    table = tomllib.loads(f'{line}\nships = [{{ name = "A", side = "b", class = "scout", hex = [1, 1] }}]')
    assert validator("scenario").is_valid(table) is valid


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_new_scenario_is_the_bundled_one_and_its_examples_work(tmp_path, name):
    path = tmp_path / "mine.toml"
    assert hyperspeed("new", name, path).status == 0
    assert load_scenario(path) == load_scenario(name)
    text = path.read_text("utf-8")
    assert url2pathname(text.splitlines()[0].removeprefix("#:schema file://")) == str(
        ASSETS / "schemas" / "scenario.json"
    )
    assert "# Its side's name.\nside = " in text
    body, examples = text.split("from its lines.\n")
    path.write_text(body + re.sub("(?m)^# ", "", examples), "utf-8")
    assert len(load_scenario(path).expect) == len(load_scenario(name).expect) + 1


def test_new_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my-duel.toml").write_text("mine")
    ran = hyperspeed("new")
    assert (ran.status, (tmp_path / "my-duel.toml").read_text()) == (2, "mine")
    assert "exists already" in ran.err
    assert "hyperspeed new duel mine.toml" in hyperspeed("new", "mine.toml").err
    assert hyperspeed("new", "duel", "no/such/folder.toml").status == 2
