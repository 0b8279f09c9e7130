"""Sides, silhouettes and sounds can be told apart."""

import itertools

import pygame
import pytest
from pygame import Surface

from game.battle.mechanics.combat.guns import Fired
from game.battle.mechanics.escape.jumping import Jumped
from game.definitions.base import MAX_SIDES
from game.definitions.classes import Mount, ShipClass
from game.ui.app.sound import Sound, SoundPlayer, sounds_of
from game.ui.board.emblems import emblem
from game.ui.board.units.sprites import ShipDesign, portrait
from game.ui.drawing import colours, theme
from game.ui.drawing.images import cached_images
from tools.board_scene import FLEETS, WEAPONS

NOW = {"turn": 1, "impulse": 1, "seen_by": (), "unit": "a"}


def shared(one, other):
    """How much of the area that either covers is covered by both."""
    a, b = (pygame.surfarray.array_alpha(image) > 128 for image in (one, other))
    return (a & b).sum() / (a | b).sum()


def test_all_sides_differ_in_grey_and_in_emblem():
    assert len(colours.SIDE_STYLES) == MAX_SIDES
    for one, other in itertools.combinations(colours.SIDE_STYLES, 2):
        assert abs(pygame.Color(one.colour).grayscale().r - pygame.Color(other.colour).grayscale().r) >= 15
        assert shared(emblem(one, 32), emblem(other, 32)) < 0.9


def test_a_side_named_after_a_colour_wears_it():
    worn = colours.side_styles(["raiders", "Blue", "blue", "red"])
    assert [style.name for style in worn.values()] == ["gold", "blue", "green", "red"]


@pytest.mark.parametrize(("window", "scale"), [((1280, 720), 1), ((1920, 1080), 1.25), ((3840, 2160), 2.5)])
def test_the_scale_suits_the_window(window, scale):
    assert theme.scale_for(window) == scale


def test_the_font_has_arrows_and_other_alphabets():
    assert theme.Theme().font().has("→×…✓éłΩЖ")


def test_every_bundled_class_has_a_silhouette_of_its_own():
    designs = [ShipDesign(*item) for fleet in FLEETS.values() for item in fleet.items()]
    assert [design.silhouette for design in designs] == [design.name for design in designs]
    pictures = [portrait(design, colours.SIDE_STYLES[0], 96) for design in designs]
    assert max(shared(*pair) for pair in itertools.combinations(pictures, 2)) < 0.8


@pytest.mark.parametrize(
    ("keys", "silhouette"),
    [
        ({"silhouette": "Corsair"}, "corsair"),
        ({"silhouette": "../sky"}, "freighter"),
        ({"kind": "craft"}, "shuttle"),
        ({"berths": 12}, "fleet-carrier"),
        ({"mounts": [Mount(weapon="battery")]}, "escort"),
        ({"mounts": [Mount(weapon="battery")], "hull": 60}, "line-cruiser"),
    ],
)
def test_a_users_class_gets_a_fitting_silhouette(keys, silhouette):
    assert ShipDesign("mine", ShipClass(**keys)).silhouette == silhouette


def test_kept_images_are_dropped_past_their_budget():
    make = cached_images(1)(lambda number: Surface((300, 300)))
    first = make(0)
    make(1)
    assert make(0) is first
    make(2)
    assert make(0) is not first


def test_each_sound_is_heard_once_as_an_impulse_plays():
    shot = Fired(**NOW, target="b", weapon="lance", range=1, roll=1, needed=6, damage=1)
    events = [shot, shot, Jumped(**NOW)]
    heard = [cue for tenth in range(10) for cue in sounds_of(events, WEAPONS, tenth / 10, (tenth + 1) / 10)]
    assert heard == [Sound.HEAVY, Sound.JUMP]


@pytest.mark.parametrize(
    ("driver", "volume", "audible"), [("dummy", 1, True), ("dummy", 0, False), ("none", 1, False)]
)
def test_sound_needs_a_device_and_some_volume(monkeypatch, driver, volume, audible):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    sound = SoundPlayer(volume)
    sound.play(*Sound)
    assert bool(pygame.mixer.get_init() and pygame.mixer.get_busy()) == audible
    sound.stop_all()
    assert not (pygame.mixer.get_init() and pygame.mixer.get_busy())
