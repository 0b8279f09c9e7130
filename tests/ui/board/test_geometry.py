"""Screen and hex agree, on every kind of grid and through every camera move."""

import itertools

import numpy as np
import pytest
from pygame import Rect, Vector2

from game.core import hexes
from game.definitions.board import Board
from game.ui.board.ground.camera import CLOSEST, Camera
from game.ui.board.ground.layout import ACROSS, HexLayout, toward
from game.ui.board.overlays.areas import covered, outline
from game.ui.board.overlays.shapes import Arc, Ring

RECT = Rect(40, 30, 900, 600)


@pytest.fixture(params=itertools.product("xy", ("odd", "even")), ids="-".join)
def layout(request):
    axis, index = request.param
    return HexLayout(Board(columns=21, rows=18, stagger_axis=axis, stagger_index=index))


def every_hex(board):
    return list(itertools.product(range(board.columns), range(board.rows)))


def neighbour(board, place, facing):
    q, r = board.to_axial(*place)
    return board.to_hex(q + int(hexes.STEP_Q[facing]), r + int(hexes.STEP_R[facing]))


def test_a_point_just_inside_each_corner_is_in_that_hex(layout):
    camera = Camera(layout)
    camera.fit(RECT)
    for place, corner in itertools.product(every_hex(layout.board), layout.corners):
        assert camera.hex_at(RECT, camera.hex_to_screen(RECT, place) + corner * camera.zoom * 0.97) == place
    assert camera.hex_at(RECT, RECT.topleft) is None


def test_a_ship_points_at_the_hex_that_it_will_enter(layout):
    for place, facing in itertools.product([(4, 4), (5, 5)], range(6)):
        step = layout.centre(neighbour(layout.board, place, facing)) - layout.centre(place)
        assert step == toward(layout.angle(facing)) * ACROSS


def test_zooming_keeps_the_point_under_the_cursor_and_has_limits(layout):
    camera, cursor = Camera(layout), (600, 200)
    camera.fit(RECT)
    whole, before = camera.zoom, camera.to_board(RECT, cursor)
    camera.zoom_by(RECT, 1000, cursor)
    assert camera.zoom == CLOSEST
    assert camera.to_board(RECT, cursor) == before
    camera.zoom_by(RECT, 0.0001, cursor)
    assert whole / 2 < camera.zoom < whole


def test_panning_follows_the_drag_never_loses_the_board_and_leaves_a_copy_alone(layout):
    camera = Camera(layout)
    camera.centre_on((10, 9))
    other = camera.copy()
    camera.pan(30, -20)
    assert camera.hex_to_screen(RECT, (10, 9)) == Vector2(RECT.center) + Vector2(30, -20)
    camera.pan(1e6, 1e6)
    assert camera.visible(RECT).colliderect(layout.bounds)
    assert other.hex_at(RECT, RECT.center) == (10, 9)


def test_a_glide_comes_exactly_to_rest(layout):
    camera, goal = Camera(layout), Camera(layout, x=9, y=7, zoom=50)
    camera.glide(goal, 1 / 60)
    assert 0 < camera.x < goal.x
    for _ in range(60):
        camera.glide(goal, 1 / 60)
    assert camera == goal


def test_a_ring_holds_the_hexes_in_range_even_at_the_boards_edge(layout):
    board = layout.board
    rows, columns = np.mgrid[: board.rows, : board.columns]
    q, r = board.to_axial(columns, rows)
    for centre, reach in itertools.product([(0, 0), (9, 8), (10, 9), (20, 17)], (0, 3, 1000)):
        from_q, from_r = board.to_axial(*centre)
        in_range = hexes.distance(q - from_q, r - from_r) <= reach
        assert (covered(board, Ring(((centre, reach),))) == in_range).all()


def test_an_arc_turns_with_the_ship(layout):
    board, centre = layout.board, (9, 8)
    for facing in range(6):
        inside = covered(board, Arc(centre, facing, "starboard", 1))
        expected = {centre, *(neighbour(board, centre, (facing + turn) % 6) for turn in (0, 1, 2))}
        assert {place for place in every_hex(board) if inside[place[::-1]]} == expected


def test_an_outline_has_an_edge_wherever_inside_meets_outside(layout):
    board = layout.board
    inside = np.random.default_rng(0).random((board.rows, board.columns)) < 0.85
    chosen = {place for place in every_hex(board) if inside[place[::-1]]}
    expected = {
        (place, side) for place in chosen for side in range(6) if neighbour(board, place, side) not in chosen
    }
    centres, sides = outline(layout, inside)
    assert {(layout.nearest(Vector2(*at)), side) for at, side in zip(centres, sides, strict=True)} == expected
