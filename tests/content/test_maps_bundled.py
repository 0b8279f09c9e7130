"""The bundled maps are as the scenarios need them."""

from itertools import product
from pathlib import Path

import pytest

from game.content.maps import bundled_maps, load_board, load_scenery
from game.content.rules import load_rules
from game.core.hexes import distance
from game.definitions.board import Terrain
from tests.content.tmx import marked
from tools import build_maps

HAZARDS = Terrain.ASTEROIDS | Terrain.NEBULA | Terrain.BODY


def bundled(name):
    return load_board(name, Path())


def apart(board, first, second):
    (q, r), (other_q, other_r) = board.to_axial(*first), board.to_axial(*second)
    return distance(q - other_q, r - other_r)


def holding(board, terrain):
    return {spot for spot, cell in marked(board).items() if cell & terrain}


def clearance(board, spots):
    return min(apart(board, spot, hazard) for hazard in holding(board, HAZARDS) for spot in spots) - 1


def along_b(board, start, length):
    q, r = board.to_axial(*start)
    return [board.to_hex(q + step, r - step) for step in range(length + 1)]


@pytest.mark.parametrize("name", bundled_maps())
def test_each_is_drawn_from_its_own_tiles(name):
    board = bundled(name.upper())
    assert (board.name, board.stagger_axis, board.stagger_index) == (name, "x", "odd")
    drawn = {(column, row) for layer in load_scenery(board).layers for column, row, _ in layer.tiles}
    assert drawn == holding(board, ~Terrain.BODY) | {body.hex for body in board.bodies}


def test_the_builder_writes_the_bundled_maps(tmp_path):
    build_maps.main(tmp_path)
    built = {path.stem: path.read_text() for path in tmp_path.iterdir()}
    assert built == {name: path.read_text() for name, path in bundled_maps().items()}


@pytest.mark.parametrize(
    ("name", "size", "start", "room"),
    [
        ("cinder-belt", (48, 32), (10, 24), 5),
        *[(name, (60, 40), (15, 27), 8) for name in ("open-reach", "shoals")],
    ],
)
def test_mirrored_maps_favour_neither_seat(name, size, start, room):
    board = bundled(name)
    assert (board.columns, board.rows) == size
    assert board.terrain == tuple(row[::-1] for row in board.terrain[::-1])
    bodies = {(body.hex, body.radius_km) for body in board.bodies}
    assert bodies == {((size[0] - 1 - c, size[1] - 1 - r), radius) for (c, r), radius in bodies}
    assert clearance(board, [start]) >= room


def test_harrow_gate_has_a_clear_run_to_its_jump_point():
    board = bundled("harrow-gate")
    run, gate = along_b(board, (14, 35), 36), holding(board, Terrain.JUMP_POINT)
    assert (run[-1], len(gate), max(apart(board, run[-1], spot) for spot in gate)) == ((50, 17), 91, 5)
    assert clearance(board, [*run, (62, 38)]) >= 6


def test_last_harbour_s_planet_bars_no_hex_but_regulates_all():
    board, rules = bundled("last-harbour"), load_rules()
    moon, planet = board.bodies
    assert (moon.hex, moon.radius_km * rules.gravity_radii / board.hex_km) == ((10, 70), 48)
    km = [apart(board, planet.hex, spot) * board.hex_km for spot in product(range(120), range(80))]
    assert planet.radius_km * rules.gravity_radii < min(km) < max(km) < rules.planet_regulation_km
    fleet = list(product(range(14, 35), range(50, 71)))
    runs = {spot for start in fleet for spot in along_b(board, start, 120)}
    assert not holding(board, HAZARDS) & (runs | set(product(range(70, 96), range(55, 76))))


@pytest.mark.parametrize(("name", "filled"), [("moon-shadow", 1), ("harrow-gate", 1), ("shoals", 14)])
def test_moons_fill_their_hexes(name, filled):
    assert len(holding(bundled(name), Terrain.BODY)) == filled
