"""Geometry at every offset out to range 30, against plain trigonometry and under every symmetry."""

import numpy as np
import pytest

from game.core import hexes
from game.definitions.board import Board
from game.definitions.classes import ARCS

_q, _r = (axis.ravel().astype(np.int16) for axis in np.mgrid[-30:31, -30:31])
_within = (np.maximum.reduce([abs(_q), abs(_r), abs(_q + _r)]) <= 30) & ((_q != 0) | (_r != 0))
Q, R = _q[_within], _r[_within]


def turned(q, r):
    return -r, q + r


def mirrored(q, r):
    return -q, q + r


def facing(number):
    return np.full(len(Q), number, np.int16)


def test_there_are_six_hexes_a_ring_at_each_distance():
    assert np.bincount(hexes.distance(Q, R)).tolist() == [0, *range(6, 181, 6)]


def test_facings_run_clockwise_from_up():
    assert (hexes.STEP_Q[0], hexes.STEP_R[0]) == (0, -1)
    assert np.array_equal(
        turned(hexes.STEP_Q, hexes.STEP_R), np.roll([hexes.STEP_Q, hexes.STEP_R], -1, axis=1)
    )


def test_bearings_agree_with_angles():
    degrees = np.degrees(np.arctan2(1.5 * Q, -np.sqrt(3) * (R + Q / 2))) % 360
    on_spine = np.isclose(degrees % 60, 30)
    expected = np.where(on_spine, np.rint(degrees / 30), 2 * np.rint(degrees / 60)) % 12
    assert np.array_equal(hexes.bearing(Q, R), expected)


@pytest.mark.parametrize("way", range(6))
def test_the_shield_struck_survives_rotation_and_reflection(way):
    shield = hexes.shield_struck(Q, R, facing(way), facing(0))
    assert np.array_equal(shield, hexes.shield_struck(*turned(Q, R), facing((way + 1) % 6), facing(1)))
    assert np.array_equal(-shield % 6, hexes.shield_struck(*mirrored(Q, R), facing(-way % 6), facing(0)))


@pytest.mark.parametrize(
    ("arc", "image"), [("ahead",) * 2, ("forward",) * 2, ("aft",) * 2, ("port", "starboard")]
)
@pytest.mark.parametrize("way", range(6))
def test_arcs_survive_rotation_and_reflection(arc, image, way):
    def covered(name, q, r, heading):
        return hexes.arc(ARCS[name]) >> hexes.bearing(q, r, heading % 6).astype(int) & 1

    inside = covered(arc, Q, R, way)
    assert 0 < inside.sum() < len(Q)
    assert np.array_equal(inside, covered(arc, *turned(Q, R), way + 1))
    assert np.array_equal(inside, covered(image, *mirrored(Q, R), -way))


def test_an_attacker_in_the_same_hex_strikes_the_side_it_came_from():
    here, ways = np.zeros(6, np.int16), np.arange(6, dtype=np.int16)
    assert hexes.shield_struck(here, here, here, ways).tolist() == [3, 4, 5, 0, 1, 2]


def test_a_line_steps_from_neighbour_to_neighbour_to_its_end():
    q, r = hexes.line(Q, R)
    steps = hexes.distance(np.diff(q, axis=1, prepend=0), np.diff(r, axis=1, prepend=0))
    assert steps.max() == 1
    assert (steps.sum(axis=1) == hexes.distance(Q, R)).all()
    assert (q[:, -1] == Q).all()
    assert (r[:, -1] == R).all()


@pytest.mark.parametrize("symmetry", [turned, mirrored])
def test_lines_survive_rotation_and_reflection(symmetry):
    def either_way(q, r):
        return np.sort(q * 1000 + r, axis=0)

    assert np.array_equal(either_way(*symmetry(*hexes.line(Q, R))), either_way(*hexes.line(*symmetry(Q, R))))


@pytest.mark.parametrize("axis", ["x", "y"])
@pytest.mark.parametrize("index", ["odd", "even"])
def test_columns_and_rows_convert_both_ways(axis, index):
    board = Board(stagger_axis=axis, stagger_index=index)
    assert np.array_equal(board.to_axial(*board.to_hex(Q, R)), (Q, R))


def test_odd_columns_are_half_a_hex_lower():
    board = Board()
    q, r = board.to_axial(10, 45)
    neighbours = [
        board.to_hex(q + int(dq), r + int(dr)) for dq, dr in zip(hexes.STEP_Q, hexes.STEP_R, strict=True)
    ]
    assert neighbours == [(10, 44), (11, 44), (11, 45), (10, 46), (9, 45), (9, 44)]
