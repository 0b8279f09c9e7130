"""One mistake gets one line, however many units or objects it spoils."""

import pytest

from game.content.scenarios import load_scenario
from game.core.problems import BadInput
from game.pursuit.files.config_files import FOLDER, load_setup
from tests.content import tmx


def shown(load, *arguments):
    with pytest.raises(BadInput) as error:
        load(*arguments)
    return str(error.value).splitlines()


def entry(count, keys, name="Moth"):
    return f'[[ships]]\nname = "{name}"\nside = "a"\nclass = "scout"\nhex = [1, 1]\ncount = {count}\n{keys}\n'


def shown_for(tmp_path, text):
    (path := tmp_path / "many.toml").write_text(text)
    return [line.removeprefix(f"{path}: ") for line in shown(load_scenario, path)]


@pytest.mark.parametrize("count", [2, 400])
@pytest.mark.parametrize("keys", ["speed = 32", "charge = 9999", 'link = "Mith"', "damage = 1"])
def test_an_entry_with_a_count_is_named_once(tmp_path, count, keys):
    (line,) = shown_for(tmp_path, entry(count, keys))
    assert line.startswith(f"ships[Moth].{keys.split()[0]}: ")
    assert "more like it" not in line


def test_a_mistake_in_part_of_an_entry_names_the_first_unit_and_hides_no_other(tmp_path):
    text = entry(400, "step = [1, 0]\nspeed = 32") + entry(2, "speed = 32", "Wasp")
    lines = shown_for(tmp_path, text)
    keys = [line.partition(":")[0] for line in lines]
    assert keys == ["ships[Moth].speed", "ships[Moth 80].hex", "ships[Wasp].speed"]
    assert lines[1].endswith("(and 320 more like it)")


def test_an_entry_that_is_given_twice(tmp_path):
    assert shown_for(tmp_path, entry(400, "") * 2) == [
        "ships: 2 ships are called 'Moth 1' (and 399 more like it)"
    ]


@pytest.mark.parametrize("keys", ["tunes = true", "damage = 1"])
def test_a_campaigns_entry_is_named_once(tmp_path, keys):
    more = f'\n[[ships]]\nname = "Moth"\nside = "hunter"\nclass = "picket"\ncount = 3\n{keys}\n'
    (path := tmp_path / "terms.toml").write_text((FOLDER / "fleets.toml").read_text("utf-8") + more, "utf-8")
    (line,) = shown(load_setup, "long-reach", path)
    assert f"ships[Moth].{keys.split()[0]}" in line


def test_a_maps_objects_with_the_same_mistake(tmp_path):
    moons = (f'<object name="{chr(0x4E00 + n)}" type="moon" x="50" y="50"/>' for n in range(400))
    first, second = shown(tmx.load, tmp_path, tmx.objects(*moons, '<object id="7" type="nebuls"/>'))
    assert first.endswith("a moon needs the custom property radius_km (and 399 more like it)")
    assert "did you mean 'nebula'?" in second


def test_a_few_that_are_alike_are_all_shown_and_a_flood_is_cut_short():
    few = [f"a.toml: orders[{number}].turn: is missing" for number in range(3)]
    flood = [f"a.toml: {'x' * length}: unknown key" for length in range(1, 101)]
    assert BadInput(*few, *flood).summary == [*few, *flood[:27], "and 73 more"]
