import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.captains.standard import StandardCaptain
from game.content.captains import doctrines
from game.content.files import read_toml
from game.core.problems import BadInput
from game.definitions.doctrine import Doctrine
from game.lab.variants import Variant, vary
from game.lab.vary.sweeps import grid, read_sweep, written
from tests.lab.race import BRAWL, saved

FLEET = f"""{BRAWL}
[classes.refit]
base = "freighter"
reactor = 9

[[ships]]
name = "Mk. II"
side = "red"
class = "refit"
hex = [20, 20]

[[ships]]
name = "Guard"
side = "red"
class = "line-cruiser"
hex = [22, 20]
"""


@pytest.fixture
def base(tmp_path):
    return Variant.load(saved(tmp_path, FLEET))


def varied(base, *texts):
    return vary(base, grid([read_sweep(text) for text in texts]))


def ship(scenario, name):
    return next(one for one in scenario.ships if one.name == name)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("k = 8 , 16", [8, 16]),
        ("k=True,false", [True, False]),
        ("k=-2..4:3,9", [-2, 1, 4, 9]),
        ("k=0.1..0.3:0.1", [0.1, 0.2, 0.3]),
        ("k=[1, 2],[3,4]", [[1, 2], [3, 4]]),
        ('k=poor,"a,b",O\'Neil', ["poor", "a,b", "O'Neil"]),
        ("k={a=1,b=2}", [{"a": 1, "b": 2}]),
    ],
)
def test_values_are_read_as_people_type_them(text, values):
    assert read_sweep(text) == ("k", values)


@given(
    st.recursive(st.integers(-99, 99) | st.booleans() | st.text(st.characters(categories="LNPS")), st.lists)
)
def test_a_written_value_reads_back(value):
    assert read_sweep(f"k={written(value)}").values == [value]


@pytest.mark.parametrize(
    ("text", "read", "value"),
    [
        ("Rules.Plot_Phases=9", lambda s: (s.rules.plot_phases, s.rules.spin_up_turns), (9, 0)),
        ("rules=standard", lambda s: (s.rules.plot_phases, s.rules.spin_up_turns), (4, 3)),
        ("rules.plot_modifiers.crippled=7", lambda s: s.rules.plot_modifiers.crippled, 7),
        ("rules.turn_mode_speeds[2]=3", lambda s: s.rules.turn_mode_speeds[1], 3),
        ("classes.boat.hull=3", lambda s: (s.classes["boat"].hull, s.classes["boat"].warp), (3, 10)),
        ("classes.Line-Cruiser.hull=77", lambda s: s.classes["line-cruiser"].hull, 77),
        ("classes.line-cruiser.shields.2=77", lambda s: s.classes["line-cruiser"].shields[1], 77),
        (
            "classes.freighter.hull=77",
            lambda s: (s.classes["refit"].hull, s.classes["refit"].reactor),
            (77, 9),
        ),
        ("weapons.gun.reload=9", lambda s: s.weapons["gun"].reload, 9),
        ("weapons.lance.table[1].damage=77", lambda s: s.weapons["lance"].table[0].damage, 77),
        ("ships.mk. ii.speed=3", lambda s: ship(s, "Mk. II").speed, 3),
        ("ships.Blue.crew=poor", lambda s: [ship(s, f"Blue {n}").crew for n in (1, 2)], ["poor", "poor"]),
        ("ships.Blue 2.pilot=5", lambda s: [ship(s, f"Blue {n}").pilot for n in (1, 2)], [12, 5]),
        ("ships.Blue 2.class=refit", lambda s: ship(s, "Blue 2").ship_class, "refit"),
        ("ships.Blue.count=5", lambda s: len(s.ships), 9),
        ("ships.Guard.count=0", lambda s: len(s.ships), 5),
        ("ships.Guard.hex=[5,6]", lambda s: ship(s, "Guard").hex, (5, 6)),
        ("sides.red.objective.points=5", lambda s: s.sides["red"].objective.points, 5),
        ("turns=4", lambda s: s.turns, 4),
        ("start.impulse=4", lambda s: s.start.impulse, 4),
    ],
)
def test_any_value_can_be_varied(base, text, read, value):
    (variant,) = varied(base, text)
    assert read(variant.scenario) == value != read(base.scenario)
    assert variant.rules_hash != base.rules_hash
    assert base.table == Variant.load(base.path).table


def test_a_grid_has_every_combination(base):
    variants = varied(base, "turns=1,2", "sides.red.captain=none,random")
    assert [(one.scenario.turns, one.captains["red"]) for one in variants] == [
        (1, "none"),
        (1, "random"),
        (2, "none"),
        (2, "random"),
    ]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["rules.plot_phase=1"], "did you mean 'plot_phases'"),
        (["turn=1"], "did you mean 'turns'"),
        (["classes.baot.hull=1"], "did you mean 'boat'"),
        (["classes.marauder.hull=1"], "has no class called 'marauder'"),
        (["classes.boat.hul=1"], "did you mean 'hull'"),
        (["weapons.gun.table[2].damage=1"], r"from \[1\] to \[1\]"),
        (["ships.Gaurd.speed=1"], "did you mean 'Guard'"),
        (["ships=1"], "add a ship's name"),
        (["ships.Blue.count=1", "ships.Blue 2.pilot=3"], "leaves no ship called 'Blue 2'"),
        (["ships.Guard=1"], "name one of the ship's keys"),
        (["ships.Guard.side=green"], "the same sides"),
        (["sides.red.captain=randon"], "did you mean 'random'"),
        (["turns.x=1"], "single value"),
        (["turns=0,x"], r"(?s)not 0.*not 'x'"),
        (["turns"], "give a key and its values"),
        (["turns=1,,2"], "a value is missing"),
        (["turns=[1"], "brackets do not match"),
        (["turns=5..1"], "rises"),
        (["turns=1..999999999999"], "limit"),
        (["turns=1..20", "rules.plot_phases=1..20"], "400 variants"),
        (["turns=1", "Turns=2"], "given twice"),
        (["ships.Guard.name=3", "ships.Blue.pilot=3"], "must be text"),
        (["classes.boat.base=3", "classes.refit.hull=3"], "no class is called '3'"),
    ],
)
def test_a_bad_key_or_value_is_named(base, texts, message):
    with pytest.raises(BadInput, match=message):
        varied(base, *texts)


def test_the_hash_follows_what_a_doctrine_says(base, monkeypatch):
    before = base.with_captains(dict.fromkeys(base.sides, "standard")).rules_hash
    doctrine = Doctrine(**read_toml(doctrines()["standard"]))
    edited = StandardCaptain((doctrine.model_copy(update={"interval": doctrine.interval * 2}),))
    for captain, same in (StandardCaptain((doctrine,)), True), (edited, False):
        monkeypatch.setattr("game.content.captains.load_captain", lambda name, captain=captain: captain)
        assert (base.with_captains(dict.fromkeys(base.sides, "standard")).rules_hash == before) is same
