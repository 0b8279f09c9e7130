"""What the board draws, judged by its pixels."""

import itertools
import random
from dataclasses import replace

import numpy as np
import pygame
import pytest
from pygame import Rect, Vector2

from game.battle.mechanics.combat.damage import Struck
from game.battle.mechanics.combat.guns import Fired
from game.battle.mechanics.combat.leaving import WRECKED, Destroyed
from game.battle.views.picture import Picture
from game.content.maps import load_scenery
from game.content.rules import load_rules
from game.content.scenery import Layer, Scenery, Tile
from game.core.problems import BadInput
from game.definitions.board import Board, Terrain
from game.ui.board.effects.flashes import LASTS
from game.ui.board.ground.layout import toward
from game.ui.board.overlays.shapes import Overlays
from game.ui.board.units.labels import Labels
from game.ui.board.units.looks import Looks
from game.ui.board.units.motion import Motion, hexes_on_board
from game.ui.board.units.sprites import ShipDesign
from game.ui.board.view import BoardView
from game.ui.drawing.theme import Theme
from tools.board_scene import FLEETS, WEAPONS, Melee, sheet

RECT = Rect(20, 10, 640, 480)
BOARD = Board(columns=20, rows=20)
CRUISER = FLEETS["blue"]["line-cruiser"]
NOW = {"turn": 1, "impulse": 1, "seen_by": ("blue", "red")}
UNLABELLED = Overlays(labels=False)


def view_of(names, board=BOARD, scenery=None):
    classes = dict.fromkeys(names, ShipDesign("line-cruiser", CRUISER))
    view = BoardView(
        board, scenery or load_scenery(board), Looks.of(classes, FLEETS, load_rules()), WEAPONS, Theme()
    )
    camera = view.camera(RECT)
    camera.centre_on((10, 10))
    camera.zoom = 40
    return view, camera


def moment(time=1, **units):
    return Picture(time, 1, time, units, ())


def pixels(view, camera, *frame, **more):
    screen = pygame.Surface((700, 500), 0, 32)
    view.draw(screen, RECT, camera, *frame, **more)
    return pygame.surfarray.array3d(screen).astype(int)


def middle_of_change(one, other):
    weight = abs(one - other).sum(2)
    return Vector2(*(np.average(axis, weights=weight) for axis in np.indices(weight.shape)))


def changed(unit, part, **values):
    return unit._replace(**{part: getattr(unit, part)._replace(**values)})


@pytest.mark.parametrize("axis", "xy")
def test_scrubbing_draws_each_moment_as_playing_did_and_only_inside_the_rect(axis):
    melee = Melee(Board(columns=24, rows=20, stagger_axis=axis), 26)
    view, camera = melee.view, melee.view.camera(RECT)
    frames = [(*melee.advance(), 0.6, 3.0, melee.overlays()) for _ in range(6)]
    played = [pixels(view, camera, *frame) for frame in frames]
    assert not (played[0] == played[1]).all()
    for index in random.Random(1).sample(range(6), 6):
        assert (pixels(view, camera, *frames[index]) == played[index]).all()
    played[-1][RECT.left : RECT.right, RECT.top : RECT.bottom] = 0
    assert not played[-1].any()


def test_a_moving_ship_is_half_way_at_half_time():
    view, camera = view_of("a")
    before, after = (moment(time, a=sheet("blue", CRUISER, (10, 11 - time))) for time in (0, 1))
    empty = pixels(view, camera, moment(), moment())
    start, half, end = (
        middle_of_change(pixels(view, camera, before, after, (), progress, overlays=UNLABELLED), empty)
        for progress in (0, 0.5, 1)
    )
    assert end.distance_to(camera.hex_to_screen(RECT, (10, 10))) < 5
    assert half.distance_to((start + end) / 2) < 2 < half.distance_to(end)


def test_a_ship_turns_the_short_way_from_f_to_a():
    view, camera = view_of("a")
    before, after = (moment(a=sheet("blue", CRUISER, (10, 10), facing)) for facing in (5, 0))
    assert Motion(view.layout, view.looks, before, after).tokens(RECT, camera, 0.5)["a"].angle == 330


@pytest.mark.parametrize("shield", range(6))
def test_the_shield_that_was_struck_is_the_one_that_flashes(shield):
    view, camera = view_of("a")
    picture = moment(a=sheet("blue", CRUISER, (10, 10), facing=2))
    hit = [Struck(**NOW, unit="a", shield=shield, damage=3)]
    flash = middle_of_change(*(pixels(view, camera, picture, picture, events, 0.6) for events in (hit, [])))
    assert (flash - RECT.center).normalize().dot(toward(60 * (2 + shield))) > 0.98


def test_a_beam_joins_the_ships_and_is_gone_when_play_stops():
    view, camera = view_of("ab")
    picture = moment(a=sheet("blue", CRUISER, (6, 10)), b=sheet("red", CRUISER, (14, 10)))
    shot = [Fired(**NOW, unit="a", target="b", weapon="battery", range=8, roll=1, needed=4, damage=3)]
    quiet = pixels(view, camera, picture, picture)
    assert (pixels(view, camera, picture, picture, shot, 0.5) - quiet)[RECT.centerx].max() > 100
    assert (pixels(view, camera, picture, picture, shot, 1) == quiet).all()


def test_an_explosion_outlasts_fast_play_but_not_a_rewind_or_another_sides_picture():
    alive = sheet("blue", CRUISER, (10, 10))
    dead = changed(alive, "contact", status="destroyed")
    kill = moment(4, a=alive), moment(5, a=dead), [Destroyed(**NOW, unit="a", reason=WRECKED)]

    def burns(then, seconds):
        view, camera = view_of("a")
        empty = pixels(view, camera, moment(), moment())
        pixels(view, camera, *kill, 0.8, now=10)
        return (pixels(view, camera, then, then, now=10 + seconds) != empty).any()

    assert burns(moment(9, a=dead), 0.2)
    assert not burns(moment(9, a=dead), LASTS)
    assert not burns(moment(2), 0.2)
    assert not burns(moment(90, a=dead), 0.2)
    assert not burns(moment(5, a=dead).seen_by("red"), 0.2)


def test_each_state_of_a_ship_looks_different_and_an_enemy_sees_only_that_it_charges():
    view, camera = view_of("a")
    new = sheet("blue", CRUISER, (10, 10), speed=8)._replace(scanned_by=("red",))
    charging = changed(new, "damage", charging=True)
    drives = [
        changed(charging, "secrets", **drive)
        for drive in (
            {"charge": 2},
            {"charge": 5},
            {"charge": 5, "spin_up": 1},
            {"charge": 5, "spin_up": 2},
            {"charge": 5, "spin_up": 2, "plot": 3, "plot_length": 16},
            {"charge": 5, "spin_up": 2, "plot": 4, "plot_length": 16},
        )
    ]
    hurt = changed(new, "damage", hit_points=20)
    others = [hurt, changed(hurt, "damage", crippled=True), changed(new, "contact", drifting=True)]

    def looks(sheets, side):
        pictures = (moment(a=one).seen_by(side) for one in sheets)
        return len({pixels(view, camera, one, one, overlays=UNLABELLED).tobytes() for one in pictures})

    assert looks([new, *drives, *others], "blue") == 10
    assert looks(drives, "red") == 1
    assert looks([new, drives[0], new._replace(last_seen=(("red", new.contact),))], "red") == 3


@pytest.mark.parametrize("count", [1, 2, 5, 30])
def test_every_unit_of_a_stack_can_be_picked(count):
    names = [f"ship{number}" for number in range(count)]
    view, camera = view_of(names)
    picture = moment(**dict.fromkeys(names, sheet("blue", CRUISER, (10, 10))))
    places = view.positions(RECT, camera, picture)
    assert [view.unit_at(RECT, camera, picture, places[name]) for name in names] == names
    assert all(a.distance_to(b) > 8 for a, b in itertools.combinations(places.values(), 2))
    assert view.unit_at(RECT, camera, picture, (60, 60)) is None


def test_labels_never_collide_and_thin_out_from_afar():
    melee = Melee(Board(), 60)
    view, rect, counts = melee.view, Rect(0, 0, 1920, 1080), []
    camera = view.camera(rect)
    for camera.zoom in (36, 12, 3):
        tokens = Motion(view.layout, view.looks, melee.picture, melee.picture).tokens(rect, camera, 1)
        labels = Labels(view.theme, rect, tokens.values())
        labels.name_others(True)
        assert not any(a.colliderect(b) for (_, a), (_, b) in itertools.combinations(labels.tabs, 2))
        counts.append(len(labels.tabs))
    assert counts[0] > counts[1] > counts[2]


def test_a_camera_that_rests_somewhere_else_shows_nothing_of_where_it_was():
    (moved, camera), (fresh, _) = view_of([]), view_of([])

    def at_rest(view):
        return [pixels(view, camera, moment(), moment(), (), 1, 0, UNLABELLED) for _ in range(4)][-1]

    before = at_rest(moved)
    camera.centre_on((1, 1))
    assert (at_rest(moved) == at_rest(fresh)).all()
    assert (at_rest(moved) != before).any()


def test_fitting_shows_the_units_and_a_minimap_click_goes_to_one():
    view, camera = view_of("ab")
    picture = moment(a=sheet("blue", CRUISER, (1, 17)), b=sheet("red", CRUISER, (16, 3)))
    camera.fit(RECT, hexes_on_board(picture))
    assert all(map(RECT.collidepoint, view.positions(RECT, camera, picture).values()))
    screen, small = pygame.Surface((400, 300), 0, 32), Rect(100, 50, 280, 200)
    view.minimap.draw(screen, small, picture)
    view.minimap.draw_frame(screen, small, camera, RECT)
    red = (pygame.surfarray.array3d(screen) == view.looks.styles["red"].colour).all(2)
    view.minimap.move(small, camera, np.argwhere(red).mean(0).tolist())
    assert camera.hex_at(RECT, RECT.center) == (16, 3)


@pytest.mark.parametrize("zoom", [1.5, 12, 70])
def test_terrain_is_drawn_where_it_lies(zoom):
    rocks = [
        [Terrain.ASTEROIDS * (column >= 100 and row >= 100) for column in range(200)] for row in range(200)
    ]
    frames = []
    for board in (Board(columns=200, rows=200, terrain=rocks), Board(columns=200, rows=200)):
        view, camera = view_of("", board)
        camera.centre_on((100, 100))
        camera.zoom = zoom
        frames.append(pixels(view, camera, moment(), moment()))
    columns, rows = np.nonzero((frames[0] != frames[1]).any(2))
    assert camera.hex_to_screen(RECT, (99, 99)).distance_to((columns.min(), rows.min())) < 2 * zoom


def test_a_tiles_flip_and_turn_are_honoured_and_a_broken_picture_is_named(tmp_path):
    image = pygame.Surface((8, 8))
    image.fill("white", (0, 0, 3, 3))
    pygame.image.save(image, tmp_path / "corner.png")
    tile = Tile(tmp_path / "corner.png", (0, 0, 8, 8), (100, 100), colour_key=(0, 0, 0))

    def shown(*tiles):
        layer = Layer("ground", 1, tuple((10, 10, one) for one in tiles))
        return pixels(*view_of("", scenery=Scenery((96, 110), (layer,))), moment(), moment())

    for changes, corner in (({}, [-1, -1]), ({"flip_y": True}, [-1, 1]), ({"rotation": 90}, [1, -1])):
        assert (
            np.sign(middle_of_change(shown(replace(tile, **changes)), shown()) - RECT.center).tolist()
            == corner
        )
    (tmp_path / "broken.png").write_text("not a picture")
    with pytest.raises(BadInput, match=r"broken\.png: cannot be read"):
        shown(replace(tile, image=tmp_path / "broken.png"))


@pytest.mark.parametrize("size", [(1, 1), (1, 1000), (1000, 1000)])
def test_the_smallest_and_largest_boards_fit_the_screen(size):
    view, camera = view_of("a", Board(columns=size[0], rows=size[1]))
    camera.fit(RECT)
    picture = moment(a=sheet("blue", CRUISER, (size[0] - 1, size[1] - 1)))
    seen = middle_of_change(
        pixels(view, camera, picture, picture, overlays=UNLABELLED), pixels(view, camera, moment(), moment())
    )
    assert view.unit_at(RECT, camera, picture, seen) == "a"


@pytest.mark.parametrize("name", ["\u200b", "<b>日本語😀", "W" * 80])
def test_any_name_gets_a_label(name):
    view, camera = view_of([name])
    picture = moment(**{name: sheet("blue", CRUISER, (10, 10))})
    named, bare = (pixels(view, camera, picture, picture, overlays=one) for one in (Overlays(), UNLABELLED))
    assert middle_of_change(named, bare).y > RECT.centery + 20
