"""A map that cannot be read rightly is refused, with the cause."""

import re

import pytest

from game.content.maps import load_board
from game.core.problems import BadInput
from tests.content import tmx
from tests.content.tmx import layer, objects, properties, text

ONE = layer({(0, 0): 1})


def point(kind, **values):
    return f'<object id="3" type="{kind}" x="50" y="50">{properties(**values)}<point/></object>'


def bare_layer(data):
    return f'<layer name="ground">{data}</layer>'


REFUSED = {
    "set Orientation to Hexagonal": text(ONE, orientation="staggered"),
    "untick Infinite": text(ONE, infinite=1),
    "Tile Layer Format": text(layer({}, "zstd")),
    "the image 'lost.png' is missing": text(ONE).replace("sheet.png", "lost.png"),
    "tile 0: image: the image 'lost.png' is missing": text(
        ONE, '<tileset firstgid="1"><tile id="0"><image source="lost.png"/></tile></tileset>'
    ),
    "the tileset 'lost.tsx' is missing": text(ONE, '<tileset firstgid="1" source="lost.tsx"/>'),
    "the template 'lost.tx' is missing": text(objects('<object template="lost.tx"/>')),
    "not a Tiled tileset": text(ONE, '<tileset firstgid="1" source="map.tmx"/>'),
    "Save As and choose TMX": '{"type": "map"}',
    "not valid XML": text(ONE)[:-9],
    "too few cells": text(bare_layer(tmx.data([1] * 71))),
    "too many cells": text(bare_layer(tmx.data([0] * 1_000_000, "zlib"))),
    "cell 2 is not a tile's number": text(bare_layer(tmx.data([1, -1] * 36))),
    "too large for a tile's number": text(layer({(0, 0): 2**32 + 1})),
    "damaged": text(layer({}, "gzip").replace("H4sI", "H4sJ")),
    "tile number 9 is in none of the tilesets": text(layer({(0, 0): 9})),
    "Resize Map": text(ONE, width=10),
    "did you mean 'hex_km'": text(properties(hex_kms=5)),
    "hex_km: must be a number": text(properties(hex_km="nan")),
    "object 3: a moon needs the custom property radius_km": text(objects(point("moon"))),
    "did you mean 'radius_km'": text(objects(point("moon", radius=500))),
    "radius_km: must be a number": text(objects(point("moon", radius_km="1,737"))),
    "set its Class to planet": text(objects(point("", radius_km=5))),
    "did you mean 'terrain'": text(objects(point("", terain="busy"))),
    "'lava' is not a terrain; choose from": text(objects(point("", terrain="lava"))),
    "given twice": text(properties(hex_km=1, HEX_KM=2)),
    "lies off the map": text(objects(point("busy"), head='offsetx="-500"')),
    "a layer has no terrain": text(layer({}, head='class="nebula"')),
    "group: a layer has no terrain": text(f'<group class="nebula">{ONE}</group>'),
    "declares entities": '<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' + text("&b;"),
    "entities or defaults": ('<!DOCTYPE map [<!ATTLIST map a CDATA "b">]>' + text("")).encode("utf-16"),
    "limit of 50,000 different tiles": text(
        bare_layer(tmx.data(range(1, 30_001))) * 2,
        tmx.tileset().replace('width="172"', 'width="999999"'),
        width=200,
        height=150,
    ),
    "uses more than the limit": text(bare_layer(tmx.data(range(90_000))), width=300, height=300),
    "they cannot be read from": text(ONE).replace('"sheet.png" width="172"', '"map.tmx"'),
    "nest more than 32 deep": text("<group>" * 40 + "</group>" * 40),
    "width: must be a number from 1 to 1,000": text("", width=1001),
    "limit of 8,000,000": text("<layer/>" * 9, width=1000, height=1000),
    "limit of 10,000": text(objects("<object/>" * 10_001)),
    "limit of 100 planets": text(objects(point("moon", radius_km=1) * 101)),
    "limit of 100 custom properties": text(properties(**{f"p{n}": n for n in range(101)})),
    "limit of 100,000 points": text(objects(f'<object><polygon points="{"0,0 " * 100_001}"/></object>')),
    "limit of 500,000 XML elements": text("<a/>" * 500_000),
    "paint tiles instead": text(
        objects(f'<object type="busy"><polygon points="{"0,0 30000,40000 " * 60}"/></object>'),
        width=1000,
        height=1000,
    ),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_the_message_names_the_file_and_the_cause(tmp_path, cause):
    with pytest.raises(BadInput, match=r"map\.tmx.*" + re.escape(cause)):
        tmx.load_text(tmp_path, REFUSED[cause])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("asteroid", "asteroids"),
        ("Asteroid Field", "asteroids"),
        ("nebulae", "nebula"),
        ("nebual", "nebula"),
        ("plant", "planet"),
        ("jump", "jump-point"),
        ("busy space", "busy"),
        ("mon", "moon"),
    ],
)
def test_a_near_miss_is_an_error_with_a_suggestion(tmp_path, typed, meant):
    with pytest.raises(BadInput, match=f"tile 0: the class '{typed}' .* did you mean '{meant}'"):
        tmx.load(tmp_path, ONE, tmx.tileset(f'<tile id="0" type="{typed}"/>'))


def test_problems_come_together(tmp_path):
    with pytest.raises(BadInput) as refusal:
        tmx.load(tmp_path, properties(hex_km=0) + objects(point("moon"), point("nebuls")))
    assert len(refusal.value.problems) == 3


def test_a_misspelt_bundled_map(tmp_path):
    with pytest.raises(BadInput, match="did you mean 'shoals'"):
        load_board("shoal", tmp_path)


def test_size_is_limited_for_one_file_and_for_a_template_used_often(tmp_path):
    with pytest.raises(BadInput, match="limit of 32 MB"):
        tmx.load(tmp_path, " " * 32_000_000)
    (tmp_path / "big.tx").write_text(f"<template><object/>{' ' * 1_000_000}</template>")
    with pytest.raises(BadInput, match="limit of 32 MB together"):
        tmx.load(tmp_path, objects('<object template="big.tx"/>' * 40))
