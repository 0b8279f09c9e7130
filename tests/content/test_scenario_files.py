"""Scenario, class and rules files as people save and type them."""

import os
import subprocess
import sys
import unicodedata

import pytest

from game.api import new_battle
from game.content.scenarios import load_scenario
from game.core.problems import BadInput
from tests.tiny import WEAPONS, battle, foe, scenario, sheet, ship

FILES = {
    "battle.toml": '''
title = "Départ"
briefing = """
Two
lines."""
rules = "règles/house.toml"
include = "艦隊/classes.toml"
map = "moon-shadow"
destination = { route = "murky", direction = "C", target = "large-planet" }
sides."синие" = { captain = "none" }
ships = [
  { name = "Étoile", side = "синие", class = "cutter", hex = [3, 3], facing = "B", crew = "poor" },
  { name = "暁", side = "red", class = "cutter", hex = [9, 3] },
]
missiles = [{ launcher = "暁", target = "Étoile", weapon = "dart", hex = [8, 3] }]
orders = [{ ship = "Étoile", turn = 1, course = "jump-run", weapons = "auto", face = "C" }]
expect = [{ ship = "Étoile", turn = 1, impulse = 1, status = "on-board" }]
''',
    "règles/house.toml": 'base = "tactical"\nplot_phases = 9\n',
    "艦隊/classes.toml": """
[weapons.dart]
kind = "missile"
reload = 9
speed = 9
endurance = 9
table = [{ range = 9, damage = 1 }]
[classes.cutter]
warp = 9
mounts = [{ weapon = "dart", arc = "aft" }]
""",
}
WORDS = (
    "moon-shadow", "murky", "large-planet", "none", "cutter", "poor", "dart", "jump-run", "auto", "on-board",
    "tactical", "missile", "aft", "B", "C",
)  # fmt: skip
SHIP = '[[ships]]\nname = "Aegis"\nside = "blue"\nclass = "scout"\nhex = [1, 1]\n'


def retyped(text, change, words=WORDS):
    for word in words:
        text = text.replace(f'"{word}"', f'"{change(word)}"')
    return text


SAVED = {
    "notepad": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "letter case": lambda text: retyped(text, str.swapcase),
    "spaces": lambda text: retyped(text, " {} ".format, (*WORDS, "Étoile", "синие")).replace("\n", " \t\n"),
    "decomposed accents": lambda text: retyped(
        text, lambda word: unicodedata.normalize("NFD", word), ["Étoile"]
    ),
    "backslashes": lambda text: text.replace("/", "\\\\"),
}


def written(folder, save=str):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(save(text).encode())
    return folder / "battle.toml"


def problems(tmp_path, content):
    path = tmp_path / "bad.toml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(BadInput) as error:
        load_scenario(path)
    assert all(line.startswith(f"{path}: ") for line in error.value.problems)
    return [line.removeprefix(f"{path}: ") for line in error.value.problems]


@pytest.mark.parametrize("how", SAVED)
def test_files_load_the_same_however_they_are_saved(tmp_path, how):
    clean = load_scenario(written(tmp_path / "clean"))
    assert (clean.rules.plot_phases, clean.classes["cutter"].warp) == (9, 9)
    assert load_scenario(written(tmp_path / "Мои игры", SAVED[how])) == clean


@pytest.mark.parametrize("utf8_mode", "10")
def test_any_script_works_under_a_plain_locale(tmp_path, utf8_mode):
    plain = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": utf8_mode}
    command = [sys.executable, "-m", "game", "check", written(tmp_path / "ゲーム")]
    ran = subprocess.run(command, env=plain, capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert "1 passed" in ran.stdout


def test_every_mistake_is_reported_at_once_with_its_nearest_spelling(tmp_path):
    text = f"""
titel = "x"
map = "shoal"
rules = {{ plot_phase = 3 }}
sides.blue.captain = "standart"
classes.mine = {{ wrap = 3 }}
{SHIP}facing = "G"
[[ships]]
name = "Other"
side = "blue"
class = "scowt"
hex = [2, 2]
[[orders]]
ship = "Aegus"
turn = 1
jump = true
[[expect]]
ship = "Aegis"
stauts = "jumped"
"""
    found = dict(line.split(": ", 1) for line in problems(tmp_path, text))
    nearest = {
        "titel": "title", "map": "shoals", "rules.plot_phase": "plot_phases",
        "sides.blue.captain": "standard",
        "classes.mine.wrap": "warp", "ships[Other].class": "scout", "orders[1].ship": "Aegis",
        "expect[1].stauts": "status",
    }  # fmt: skip
    assert found.keys() == {*nearest, "ships[1].facing"}
    assert all(found[key].endswith(f"did you mean '{word}'?") for key, word in nearest.items())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "from 1 to 4000 units"),
        (SHIP.encode("utf-16"), "save the file as UTF-8"),
        ('title = "Départ"'.encode("cp1252"), "line 1 is not UTF-8"),
        ("title = “x”", "line 1"),
        ("\r\nturns =\xa03\r\n", "(at line 2, column 8): turns =\\xa03"),
        ("a = " + "[" * 5000 + "]" * 5000, "nest more than 16 deep"),
        ("".join(f"a{number} = 0\n" for number in range(4001)), "limit of 4,000 keys"),
        ("#" * 4_000_001, "limit of 4 MB"),
        (f'turns = "3"\n{SHIP}', "turns: must be a whole number"),
        (f"turns = 501\n{SHIP}", "turns: must be less than or equal to 500"),
        (f'rules = "tactcal"\n{SHIP}', "did you mean 'tactical'?"),
        (f'{SHIP}map = "shoals"', "a top-level key must come before the first table"),
        (f"{SHIP}count = 4000\n{SHIP}", "from 1 to 4000 units"),
        (f"{SHIP}count = 3\nstep = [-1, 0]", "ships[1]: its step takes the last of them off the board"),
        (f"{SHIP}engineering = 6", "engineering: must be at most 5"),
        (f"{SHIP}plot = 1\ndestination.calculated = false", "before its destination is calculated"),
        (f'{SHIP}[[orders]]\nship = "Aegis"\nturn = 1', "gives no order"),
        (f'{SHIP}[[referee]]\nship = "Aegis"\nturn = 1\nforce.navigator = 9', "needs a destination"),
        (f'{SHIP}[[referee]]\nship = "Aegis"\nturn = 1\nforce.pilot = 2', "between 3 and 18"),
        (f'{SHIP}[[referee]]\nship = "Aegis"\nturn = 1\nforce.pilot-2 = 9', "did you mean 'pilot'?"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) and len(value) < 60 else "",
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, content, message):
    assert message in "\n".join(problems(tmp_path, content))


def test_rules_files_in_a_circle_are_refused(tmp_path):
    path = written(tmp_path, lambda text: text.replace('"tactical"', '"house.toml"'))
    with pytest.raises(BadInput, match="in a circle"):
        load_scenario(path)


def test_more_missiles_than_can_be_ranked_are_refused():
    arsenal = {"arsenal": {"mounts": [{"weapon": "dart"}] * 24}}
    assert len(scenario(ship("A", "arsenal", count=1250), classes=arsenal).ships) == 1250
    with pytest.raises(BadInput, match="30,024 missiles"):
        scenario(ship("A", "arsenal", count=1251), classes=arsenal)


def test_the_largest_ships_and_volleys_do_not_overflow():
    boxes = ("warp", "reactor", "thrusters", "bridge", "auxiliary", "flag_bridge", "sensors", "bays", "hull")
    guns = [{"weapon": "doom", "arc": "all"}] * 24
    giant = dict.fromkeys(boxes, 1000) | {"value": 1000, "shields": [1000] * 6, "mounts": guns}
    doom = {"reload": 1000, "table": [{"range": 100, "damage": 1000}]}
    game = battle(
        ship("A", "giant", count=40), foe("B", "giant"),
        classes={"giant": giant}, weapons={"doom": doom, **WEAPONS}, turns=500,
        rules={"base": "tactical", "charge_percent": 1000}, start={"turn": 500, "impulse": 1},
        orders=[{"ship": f"A {n}", "turn": 500, "fire": "free", "hyperdrive": 1000} for n in range(1, 41)],
    )  # fmt: skip
    outcome = game.play()
    assert (outcome.turn, outcome.statuses["B"], outcome.points["blue"]) == (500, "destroyed", 1000)
    assert sheet(game, "A 1").secrets.charge == 1000


def test_the_longest_calculation_and_plot_never_wrap_round_to_an_early_jump():
    slow = {"plot_phases": 1000, "turn_minutes": 1, "jump": {"routes": {"unaided_hours": 1000}}}
    made = scenario(
        ship("A", "abacus"), ship("B", destination={"minutes_left": 100_000}),
        classes={"abacus": {"warp": 30, "navicomputer": False}}, destination={"calculated": False},
        rules=slow, turns=500, start={"turn": 499, "impulse": 1},
        orders=[{"ship": name, "turn": 499, "jump": True} for name in "AB"],
    )  # fmt: skip
    game = new_battle(made)
    game.play()
    assert [sheet(game, name).secrets.plot for name in "AB"] == [0, 0]


@pytest.mark.parametrize("key", ["name", "side", "class"])
def test_a_ship_that_lacks_a_key_hides_no_other_mistake_and_causes_none(tmp_path, key):
    lacking = "".join(line for line in SHIP.splitlines(keepends=True) if not line.startswith(key))
    other = SHIP.replace("Aegis", "Other").replace("scout", "scowt").replace("blue", "red")
    uses = '[[orders]]\nship = "Aegis"\nturn = 1\nspeed = 1\n[[expect]]\nwinner = "blue"\n'
    missing, misspelled = problems(tmp_path, lacking + other + uses)
    assert missing.endswith(f"ships[1].{key}: is missing")
    assert "ships[Other].class: no class is called 'scowt'" in misspelled


def test_an_order_that_lacks_a_key_hides_no_mistake_in_the_next(tmp_path):
    orders = '[[orders]]\nspeed = 1\n[[orders]]\nship = "Aegys"\nturn = 1\nspeed = 1\n'
    *missing, misspelled = problems(tmp_path, SHIP + orders)
    assert len(missing) == 2
    assert "orders[2].ship: no ship is called 'Aegys'" in misspelled


def test_a_class_or_weapon_replaces_one_that_differs_only_in_letter_case(tmp_path):
    weapon = load_scenario("duel").weapons.popitem()[0]
    (path := tmp_path / "mine.toml").write_text(
        f"weapons.{weapon.upper()} = {{ reload = 77, table = [{{ range = 1, damage = 1 }}] }}\n"
        f'classes.Scout = {{ base = "scout", hull = 99, mounts = [{{ weapon = "{weapon}" }}] }}\n{SHIP}'
    )
    made = load_scenario(path)
    assert (made.classes["scout"].hull, made.weapons[weapon].reload) == (99, 77)


def test_the_classes_of_a_file_that_cannot_be_read_are_not_called_unknown(tmp_path):
    path = written(tmp_path, lambda text: text.replace("[weapons.dart]", "[weapons.dart"))
    with pytest.raises(BadInput, match=r"classes\.toml: not valid TOML") as caught:
        load_scenario(path)
    assert len(caught.value.problems) == 1


def test_an_included_path_may_be_long_and_is_taken_letter_for_letter(tmp_path):
    folder = unicodedata.normalize("NFD", "flotte é" * 12)
    path = written(tmp_path, lambda text: text.replace("艦隊", folder))
    (tmp_path / "艦隊").rename(tmp_path / folder)
    assert load_scenario(path).classes["cutter"].warp == 9


def test_classes_are_limited_over_all_files(tmp_path):
    for file in "abcd":
        (tmp_path / file).write_text("".join(f"classes.{file}{number} = {{}}\n" for number in range(1000)))
    (path := tmp_path / "mine.toml").write_text(f'include = ["a", "b", "c", "d"]\n{SHIP}')
    with pytest.raises(BadInput, match="d: brings the classes or weapons past the limit of 4,000"):
        load_scenario(path)
