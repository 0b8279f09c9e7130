"""Maps as Tiled writes them become the right board and scenery."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.content.bundled import MAPS
from game.content.maps import load_board, load_scenery
from game.content.tiled.reader import read_map
from game.definitions.board import Board, Body, Terrain
from tests.content import tmx
from tests.content.tmx import layer, load, marked, objects, properties

CELLS = {
    (0, 0): tmx.ASTEROIDS,
    (8, 1): tmx.NEBULA,
    (3, 7): tmx.BUSY,
    (4, 4): tmx.JUMP_POINT,
    (1, 2): tmx.MOON,
}
TERRAIN = {
    (0, 0): Terrain.ASTEROIDS,
    (8, 1): Terrain.NEBULA,
    (3, 7): Terrain.BUSY,
    (4, 4): Terrain.JUMP_POINT,
    (1, 2): Terrain.BODY,
}
ROUND_4_3 = {(4, 3), (4, 2), (4, 4), (3, 2), (3, 3), (5, 2), (5, 3)}


def collection(*numbers):
    image = '<image source="sheet.png" width="172" height="88"/>'
    tiles = "".join(f'<tile id="{number}" type="busy">{image}</tile>' for number in numbers)
    return f'<tileset firstgid="1">{tiles}</tileset>'


def drawn(board):
    return [placed for each in load_scenery(board).layers for placed in each.tiles]


@pytest.mark.parametrize("form", tmx.FORMATS)
@pytest.mark.parametrize(("axis", "index"), tmx.STAGGERS)
def test_every_stagger_and_layer_format(tmp_path, form, axis, index):
    board = load(tmp_path, layer(CELLS | {(2, 2): tmx.PLAIN}, form), staggeraxis=axis, staggerindex=index)
    assert marked(board) == TERRAIN
    assert (board.columns, board.rows, board.stagger_axis, board.stagger_index) == (9, 8, axis, index)


@pytest.mark.parametrize("bits", range(16))
def test_flipped_and_turned_tiles_keep_their_terrain(tmp_path, bits):
    cells = {spot: gid | bits << 28 for spot, gid in (CELLS | {(6, 6): 0}).items()}
    board = load(tmp_path, layer(cells))
    assert marked(board) == TERRAIN
    looks = {(tile.flip_x, tile.flip_y, tile.rotation) for _, _, tile in drawn(board)}
    assert looks == {(bool(bits & 8), bool(bits & 4), [0, 120, 60, 180][bits & 3])}


@pytest.mark.parametrize(
    ("tile", "terrain"),
    [
        ('class="Nebula">', Terrain.NEBULA),
        ('type=" JUMP POINT ">', Terrain.JUMP_POINT),
        ('type="JumpPoint">', Terrain.JUMP_POINT),
        ('type="gravel">' + properties(Terrain="Asteroids", width="wide", source="x"), Terrain.ASTEROIDS),
        ('type="nebula">' + properties(terrain="busy,jump_point"), 28),
        ('type="asteroid">' + properties(terrain="None"), 0),
        ('type="stars">', 0),
        ('><objectgroup><object type="nebula" x="0" y="0" width="99" height="99"/></objectgroup>', 0),
        (
            '><properties><property name="rules" type="class" propertytype="Rules">'
            + properties(terrain="busy")
            + "</property></properties>",
            Terrain.BUSY,
        ),
    ],
)
def test_ways_to_name_a_terrain(tmp_path, tile, terrain):
    board = load(tmp_path, layer({(2, 3): 1}), tmx.tileset(f'<tile id="0" {tile}</tile>'))
    assert marked(board) == ({(2, 3): terrain} if terrain else {})


def test_a_windows_file_with_an_external_tileset_in_any_script(tmp_path):
    tmx.paint_sheet(tmp_path / "плитки")
    (tmp_path / "плитки" / "宇宙.tsx").write_text(tmx.tileset(head=""), "utf-8-sig")
    tilesets = tmx.tileset("") + '<tileset firstgid="101" source="плитки\\宇宙.tsx"/>'
    content = '<!DOCTYPE map SYSTEM "map.dtd">\n' + tmx.text(
        layer({spot: gid + 100 for spot, gid in CELLS.items()} | {(5, 5): 1}), tilesets
    )
    board = tmx.load_text(tmp_path, content.replace("\n", "\r\n").encode("utf-8-sig"))
    assert marked(board) == TERRAIN
    assert {tile.image.parent.name for _, _, tile in drawn(board)} == {"плитки", tmp_path.name}


def test_a_collection_of_images_scaled_to_the_grid(tmp_path):
    tiles = (
        '<tileset firstgid="1" tilerendersize="grid" fillmode="preserve-aspect-fit">'
        '<tile id="70" type="busy" x="3" y="5" width="80" height="20">'
        '<image source="sheet.png" trans="ff00fe" width="172" height="88"/></tile></tileset>'
    )
    board = load(tmp_path, layer({(2, 3): 71}), tiles)
    ((_, _, tile),) = drawn(board)
    assert marked(board) == {(2, 3): Terrain.BUSY}
    assert (tile.rect, tile.size, tile.offset) == ((3, 5, 80, 20), (40, 10), (0, 0))
    assert tile.colour_key == (255, 0, 254)


@pytest.mark.parametrize("omitted", [' width="172"', ' height="88"', ' width="172" height="88"'])
@pytest.mark.parametrize("tiles", [tmx.tileset(), collection(7)], ids=["sheet", "collection"])
def test_an_image_needs_no_size(tmp_path, tiles, omitted):
    sized = drawn(load(tmp_path, layer({(2, 3): 8}), tiles))
    assert drawn(load(tmp_path, layer({(2, 3): 8}), tiles.replace(omitted, ""))) == sized != []


def test_a_tile_that_is_not_used_may_have_lost_its_image(tmp_path):
    tiles = collection(0, 1).replace("sheet.png", "lost.png", 1)
    assert marked(load(tmp_path, layer({(2, 3): 2}), tiles)) == {(2, 3): Terrain.BUSY}


def test_a_tileset_that_has_grown_leaves_the_next_one_s_tiles_alone(tmp_path):
    tiles = tmx.tileset() + tmx.tileset("", head='firstgid="2"')
    assert marked(load(tmp_path, layer({(0, 0): 1, (1, 1): 2}), tiles)) == {(0, 0): Terrain.ASTEROIDS}


def test_attributes_that_the_game_does_not_use_never_reach_pytmx(tmp_path):
    odd = 'parent="1" properties="2" tilecount="many"'
    body = layer(CELLS, head=odd) + '<imagelayer opacity="x"/>'
    board = load(tmp_path, body, layers="3", xmlns="urn:tiled")
    assert marked(board) == TERRAIN


@pytest.mark.parametrize(("width", "side", "step"), [(51, 23, 37), (50, 23, 36), (51, 24, 37)])
def test_odd_sizes_round_as_in_current_tiled(tmp_path, width, side, step):
    far = objects(f'<object type="busy" x="{100 * step + width / 2}" y="20"><point/></object>')
    board = load(tmp_path, far, width=120, tilewidth=width, hexsidelength=side)
    assert marked(board) == {(100, 0): Terrain.BUSY}


def test_offsets_add_up_through_groups_and_move_terrain(tmp_path):
    cells = layer(
        {(0, 0): tmx.BUSY, (1, 0): tmx.NEBULA, (8, 0): tmx.MOON}, head='offsety="8.5" opacity="0.5"'
    )
    point = objects('<object type="asteroids" x="20" y="108"><point/></object>', head='offsetx="60"')
    body = (
        f'<group offsetx="20.5" opacity="0.5"><group offsetx="10" offsety="12">{cells}{point}</group></group>'
    )
    board = load(tmp_path, body)
    assert marked(board) == {(1, 0): Terrain.BUSY, (2, 1): Terrain.NEBULA, (3, 2): Terrain.ASTEROIDS}
    ground = load_scenery(board).layers[0]
    assert (ground.opacity, ground.tiles[0][2].offset) == (0.25, (0.5, 0.5))


@pytest.mark.parametrize(
    ("shape", "hexes"),
    [
        ('x="145" y="150"><point/>', {(4, 3)}),
        ('x="146" y="146" width="4" height="4">', {(4, 3)}),
        ('x="95" y="95" width="90" height="90"><ellipse/>', ROUND_4_3),
        ('x="130" y="90" width="20" height="100">', {(4, 2), (4, 3), (4, 4)}),
        ('x="150" y="90" width="100" height="20" rotation="90">', {(4, 2), (4, 3), (4, 4)}),
        ('x="140" y="100"><polyline points="0,0 0,40 60,80"/>', {(4, 2), (4, 3), (5, 3), (6, 4)}),
        ('x="140" y="90"><polygon points="0,0 10,60 -50,80 -10,40"/>', {(4, 2), (4, 3), (3, 3)}),
        ('gid="7" x="120" y="160">', {(4, 3)}),
        ('gid="7" x="95" y="185" width="90" height="90">', ROUND_4_3),
    ],
)
def test_objects_cover_hexes(tmp_path, shape, hexes):
    board = load(tmp_path, objects(f'<object class="busy" {shape}</object>'))
    assert marked(board) == dict.fromkeys(hexes, Terrain.BUSY)


def test_templates_give_class_shape_tile_and_properties(tmp_path):
    folder = tmp_path / "parts"
    tmx.paint_sheet(folder)
    (folder / "set.tsx").write_text(tmx.tileset(head='objectalignment="center"'))
    (folder / "rock.tx").write_text(
        '<template><tileset firstgid="11" source="set.tsx"/>'
        '<object gid="11" width="40" height="40"/></template>'
    )
    (folder / "moon.tx").write_text(
        '<template><object name="Ash" type="moon" width="90" height="90">'
        f"{properties(radius_km=300)}<ellipse/></object></template>"
    )
    things = objects(
        '<object template="parts/rock.tx" x="20" y="60"/>',
        '<object template="parts/moon.tx" x="95" y="95"/>',
        f'<object template="parts/moon.tx" name="Far" type="star" x="-625" y="-25">{properties(radius_km=9)}'
        "</object>",
    )
    board = load(tmp_path, things)
    assert marked(board) == dict.fromkeys(ROUND_4_3, Terrain.BODY) | {(0, 1): Terrain.ASTEROIDS}
    assert board.bodies == (
        Body(name="Ash", kind="moon", radius_km=300, hex=(4, 3)),
        Body(name="Far", kind="star", radius_km=9, hex=(-20, 0)),
    )


def test_a_body_fills_the_hexes_inside_its_radius(tmp_path):
    planet = f'<object type="planet" x="140" y="140">{properties(radius_km=6371)}<point/></object>'
    board = load(tmp_path, properties(Hex_KM=5000) + objects(planet))
    assert (board.hex_km, set(marked(board))) == (5000, ROUND_4_3)


def test_a_patch_of_moon_tiles_is_one_body_unless_an_object_stands_for_it(tmp_path):
    tiles = tmx.tileset(f'<tile id="0" type="moon">{properties(radius_km=500)}</tile>')
    named = f'<object name="Io" type="moon" x="20" y="20">{properties(radius_km=1800)}<point/></object>'
    board = load(tmp_path, layer(dict.fromkeys(ROUND_4_3 | {(0, 0), (0, 1)}, 1)) + objects(named), tiles)
    assert [(body.name, body.radius_km, body.hex) for body in board.bodies] == [
        ("Io", 1800, (0, 0)),
        ("Moon", 500, (4, 3)),
    ]


def test_terrain_that_the_map_does_not_show_is_drawn_with_bundled_tiles(tmp_path):
    hidden = f'<group visible="0">{layer({(1, 1): tmx.NEBULA})}</group>'
    shape = objects('<object type="busy" x="140" y="140"><point/></object>')
    board = load(tmp_path, layer({(0, 0): tmx.ASTEROIDS}) + hidden + shape)
    assert {(column, row): tile.image.name for column, row, tile in drawn(board)} == {
        (0, 0): "sheet.png",
        (1, 1): "nebula.png",
        (4, 3): "terrain.png",
    }


@pytest.mark.parametrize("fate", ["changed", "deleted"])
def test_a_board_outlives_its_map(tmp_path, fate):
    board = load(tmp_path, layer(CELLS))
    load(tmp_path, layer({(7, 7): tmx.BUSY}))
    if fate == "deleted":
        (tmp_path / "map.tmx").unlink()
    assert {(column, row) for column, row, _ in drawn(board)} == set(CELLS)
    assert {tile.image.parent for _, _, tile in drawn(board)} == {(MAPS / "tiles").resolve()}


def test_a_saved_board_still_finds_its_map(tmp_path):
    board = load(tmp_path, layer(CELLS))
    assert drawn(Board.model_validate_json(board.model_dump_json())) == drawn(board)


def test_a_board_finds_its_map_without_naming_the_account(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    board = load(tmp_path, layer({(0, 0): tmx.ASTEROIDS}))
    assert board.name == str(Path("~/map.tmx"))
    assert [tile.image.name for _, _, tile in drawn(board)] == ["sheet.png"]


def test_a_map_outside_the_home_folder_goes_by_its_whole_path(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    assert load(tmp_path, layer(CELLS)).name == str(tmp_path.resolve() / "map.tmx")


@pytest.mark.parametrize("start", ["/", " /", "\\"])
def test_a_board_s_map_is_not_sought_on_a_network_share(tmp_path, start):
    board = load(tmp_path, layer({(0, 0): tmx.ASTEROIDS}))
    shared = board.model_copy(update={"name": f"{start}{tmp_path / 'map.tmx'}"})
    assert drawn(shared) == drawn(board.model_copy(update={"name": "gone.tmx"})) != drawn(board)


def test_a_lost_map_s_moons_are_each_one_picture(tmp_path):
    board = load_board("shoals", tmp_path).model_copy(update={"name": "gone.tmx"})
    globes = [(c, r) for c, r, _ in drawn(board) if board.terrain_at(c, r) == Terrain.BODY]
    assert globes == [body.hex for body in board.bodies]


def test_open_space_has_no_scenery():
    assert load_scenery(Board()).layers == ()


def test_the_reader_keeps_lines_and_properties_that_a_battle_has_no_use_for(tmp_path):
    route = f'<object id="4" type="route" x="20" y="20">{properties(Kind="murky")}'
    assert not marked(load(tmp_path, objects(route + '<polyline points="0,0 120,120"/></object>')))
    hexmap = read_map(tmp_path / "map.tmx")
    (found,) = hexmap.layers[0].objects
    assert (found.id, found.kind, found.shape, found.properties) == (
        4,
        "route",
        "polyline",
        {"kind": "murky"},
    )
    assert [hexmap.grid.hex_at(point) for point in found.points] == [(0, 0), (4, 3)]


def test_listing_imports_no_pytmx_and_loading_prints_nothing():
    script = (
        "import sys, pathlib, game.content.maps as maps\n"
        "assert maps.bundled_maps() and 'pytmx' not in sys.modules\n"
        "maps.load_board('moon-shadow', pathlib.Path())\n"
        "assert 'pytmx' in sys.modules"
    )
    bare = {
        key: value for key, value in os.environ.items() if not key.startswith(("PYGAME", "SDL", "DISPLAY"))
    }
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, env=bare, cwd=MAPS.parent)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, b"", b"")
