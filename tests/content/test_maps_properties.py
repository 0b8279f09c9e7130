"""A custom property that the game does not use never refuses a map. One that it uses is never dropped."""

import pytest

from game.core.problems import BadInput
from game.definitions.board import Terrain
from tests.content import tmx
from tests.content.tmx import layer, load, marked, objects, properties

PLACES = ["map", "tileset", "tile", "group", "layer", "image layer", "object"]


def plain(name, value, kind="string"):
    return f'<property name="{name}" type="{kind}" value="{value}"/>'


def of_class(name, **members):
    return f'<property name="{name}" type="class" propertytype="Own">{properties(**members)}</property>'


def listed(name, *items):
    return f'<property name="{name}" type="list">{"".join(items)}</property>'


def item(value):
    return f'<item value="{value}"/>'


def class_item(**members):
    return f'<item type="class" propertytype="Own">{properties(**members)}</item>'


def load_with(folder, place, entries):
    """A map with a nebula tile at (2, 3) and a busy point at (4, 3)."""
    on = dict.fromkeys(PLACES, "") | {place: f"<properties>{entries}</properties>"}
    tiles = tmx.tileset(f'<tile id="0" type="nebula">{on["tile"]}</tile>', inside=on["tileset"])
    cells = layer({(2, 3): 1}).replace("<data", on["layer"] + "<data")
    point = objects(f'<object type="busy" x="140" y="140">{on["object"]}<point/></object>')
    body = (
        f"{on['map']}<group>{on['group']}{cells}{point}</group><imagelayer>{on['image layer']}</imagelayer>"
    )
    return load(folder, body, tiles)


@pytest.mark.parametrize("place", PLACES)
def test_unused_properties_change_nothing(tmp_path, place):
    unused = [
        of_class("from", x=1) + of_class("to", x=2),
        listed("path", *(class_item(x=n) for n in range(200))),
        plain("note", "a") + plain("Note", "b"),
        plain("count", "many", "int") + plain("new", "", "a type to come"),
        plain("terrain_cost", 3) + of_class("terrains", speed=2),
        *(plain(name, "x") for name in ("width", "type", "source", "points", "data", "where")),
    ]
    assert marked(load_with(tmp_path, place, "".join(unused))) == {
        (2, 3): Terrain.NEBULA,
        (4, 3): Terrain.BUSY,
    }


@pytest.mark.parametrize(("place", "spot"), [("tileset", (2, 3)), ("tile", (2, 3)), ("object", (4, 3))])
@pytest.mark.parametrize(
    "entries",
    [
        plain("terrain", "asteroids, jump-point"),
        listed("terrain", item("asteroids"), item("jump-point")),
        listed("terrain", item("asteroids"), f'<item type="list">{item("jump-point")}</item>'),
        listed("rules", class_item(terrain="asteroids,jump-point")),
        of_class("terrain", terrain="asteroids,jump-point"),
        plain("terrain", "asteroids,jump-point") + plain("terrains", 2),
    ],
)
def test_terrain_is_read_in_every_form(tmp_path, place, spot, entries):
    expected = {(2, 3): Terrain.NEBULA, (4, 3): Terrain.BUSY}
    expected[spot] |= Terrain.ASTEROIDS | Terrain.JUMP_POINT
    assert marked(load_with(tmp_path, place, entries)) == expected


def test_tiles_inherit_from_their_tileset_unless_they_say_otherwise(tmp_path):
    own = f'<tile id="1">{properties(radius_km=70)}</tile><tile id="2">{properties(terrain="none")}</tile>'
    tiles = tmx.tileset(own, inside=properties(terrain="moon", radius_km=9))
    board = load(
        tmp_path, layer({(0, 0): 2, (2, 2): 3}) + objects('<object gid="1" x="120" y="160"/>'), tiles
    )
    assert marked(board) == dict.fromkeys([(0, 0), (4, 3)], Terrain.BODY)
    assert [(body.hex, body.radius_km) for body in board.bodies] == [((4, 3), 9), ((0, 0), 70)]


@pytest.mark.parametrize(
    ("place", "entries", "message"),
    [
        *((place, plain("Hex KM", 5), "hex_km does nothing here") for place in PLACES[1:]),
        *((place, plain("radius-km", 5), "radius_km does nothing here") for place in ("map", "layer")),
        ("map", plain("terrain", "busy"), "terrain does nothing here"),
        ("image layer", plain("terrain", "busy"), "a layer has no terrain"),
        ("map", plain("hex_km", 1) + plain("hex-km", 2), "'hex_km' is given twice"),
        ("map", listed("hex_km", item(1), item(2)), "hex_km: must be a number"),
        ("tile", of_class("a", terrain="busy") + of_class("b", terrain="moon"), "'terrain' is given twice"),
        ("tile", of_class("terrain", kind="busy"), "tile 0: the property 'terrain' is a custom class"),
        ("tile", listed("terrain", class_item(kind="busy")), "'terrain' is a custom class"),
        ("tile", listed("terrain", item("lava")), "'lava' is not a terrain"),
        ("tile", plain("terrain_type", "busy"), "did you mean 'terrain'"),
    ],
)
def test_a_property_that_cannot_be_used_is_an_error(tmp_path, place, entries, message):
    with pytest.raises(BadInput, match=rf"map\.tmx.*{message}"):
        load_with(tmp_path, place, entries)


@pytest.mark.parametrize(
    ("tiles", "message"),
    [
        (tmx.tileset("", head='firstgid="1" class="nebula"'), "'test': its class gives its tiles no terrain"),
        (tmx.tileset(f'<tile id="0">{properties(radius_km=5)}</tile>'), "tile 0: it has a radius_km"),
    ],
)
def test_a_class_in_the_wrong_place_or_missing_is_an_error(tmp_path, tiles, message):
    with pytest.raises(BadInput, match=message):
        load(tmp_path, layer({(0, 0): 1}), tiles)
