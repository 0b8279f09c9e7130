"""Ships, craft and missiles: hulls, engines, fires, and the drive as it builds.

Whatever moves together is put into one cached image, since each blit costs more in Python than in pixels.
"""

import math
from collections.abc import Iterable

import pygame
from pygame import BLEND_PREMULTIPLIED, BLEND_RGB_ADD, Surface, Vector2

from game.battle.views.picture import Secrets
from game.ui.board.ground.layout import toward
from game.ui.board.light import draw_light
from game.ui.board.units.motion import UnitToken
from game.ui.board.units.sprites import HullLook, engines, sprite
from game.ui.drawing.colours import DRIVE, MUTED, SPACE, WHITE, Colour, mix
from game.ui.drawing.images import (
    blank,
    blit_centred,
    cached_by_size,
    cached_images,
    opaque,
    stepped,
    stepped_angle,
)
from game.ui.drawing.theme import Theme

FIRE: Colour = (255, 140, 50)
_EXHAUST: Colour = (110, 180, 255)
_UNLIT = mix(SPACE, DRIVE, 0.3)
_MOST_PIPS = 32
_MOST_SPARKS = 6
_LIVELY_FROM = 48
"""How long a ship must be on the screen for its finer animations to be worth drawing."""


def draw_hull(surface: Surface, token: UnitToken, wear: HullLook, thrust: int = 0) -> None:
    size, angle = stepped(token.length), stepped_angle(token.angle)
    image = hull_with_flames(size, token.look.silhouette, token.style.colour, wear, angle, thrust)
    blit_centred(surface, image, token.at, BLEND_PREMULTIPLIED)


def draw_units(surface: Surface, theme: Theme, tokens: Iterable[UnitToken], now: float) -> None:
    for token in tokens:
        sheet, wear = token.sheet, token.look.wear(token.sheet)
        contact, drive = sheet.contact, sheet.secrets
        if drive:
            if drive.charge or drive.plot_length:
                _own_drive(surface, theme, token, drive, now)
        elif sheet.damage and sheet.damage.charging:
            _charging(surface, token, now)
        if contact.drifting and not sheet.hidden:
            _drift(surface, theme, token, now)
        coasting = contact.drifting or sheet.hidden or not contact.speed
        draw_hull(surface, token, wear, 0 if coasting else 1 + (contact.speed >= 16))
        if wear is HullLook.CRIPPLED:
            keel = toward(token.angle + 12) * token.length
            for along, pace in ((0.14, 11), (-0.2, 7)):
                flicker = 0.8 + 0.2 * math.sin((now + len(token.name)) * pace)
                draw_light(surface, "glow", FIRE, token.at + keel * along, token.length * 0.2, flicker)


def draw_missile(
    surface: Surface, colour: Colour, at: Vector2, angle: float, size: float, flown: float
) -> None:
    """Its trail grows with `flown`, from 0 to 1."""
    image = _in_flight(stepped(size), colour, stepped_angle(angle), round(flown * 2))
    blit_centred(surface, image, at - toward(stepped_angle(angle)) * size * 1.5, BLEND_PREMULTIPLIED)


def _canvas(size: float) -> tuple[Surface, Vector2]:
    """For a premultiplied image that holds light too, and its middle. Blits may skip pixels of alpha 0."""
    canvas = blank((size, size))
    canvas.fill((0, 0, 0, 1))
    return canvas, Vector2(canvas.size) / 2


@cached_by_size(24)
def hull_with_flames(
    size: int, silhouette: str, colour: Colour, wear: HullLook, angle: int, thrust: int
) -> Surface:
    hull = sprite(silhouette, colour, wear, size, angle).premul_alpha()
    if not thrust:
        return hull
    canvas, middle = _canvas(size * 1.6)
    for across, ahead, width in engines()[silhouette]:
        mouth = middle + Vector2(across, -ahead).rotate(angle) * size
        draw_light(canvas, "flame", _EXHAUST, mouth, size * min(0.36, width * (4 + 2.5 * thrust)), 0.9, angle)
    blit_centred(canvas, hull, middle, BLEND_PREMULTIPLIED)
    return canvas


@cached_by_size(12)
def _in_flight(size: int, colour: Colour, angle: int, trail: int) -> Surface:
    """The missile is one and a half lengths ahead of the middle."""
    canvas, middle = _canvas(size * 5)
    ahead = toward(angle) * size
    draw_light(
        canvas, "trail", mix(colour, FIRE, 0.4), middle + ahead, size * (1.4 + 1.2 * trail), 0.9, angle
    )
    body = sprite("missile", colour, HullLook.WHOLE, size, angle).premul_alpha()
    blit_centred(canvas, body, middle + ahead * 1.5, BLEND_PREMULTIPLIED)
    return canvas


def _drift(surface: Surface, theme: Theme, token: UnitToken, now: float) -> None:
    """A row of dots ahead of a drifting unit."""
    ahead = toward(token.angle) * token.length
    for dot in range(3):
        along = (dot + now * 0.6 % 1) / 3
        colour = mix(SPACE, MUTED, round(math.sin(along * math.pi) * 6) / 6)
        blit_centred(surface, pip(colour, theme.px(4)), token.at + ahead * (0.7 + 0.5 * along))


def _charging(surface: Surface, token: UnitToken, now: float) -> None:
    """An enemy's charging drive. It looks the same however full it is, as that is secret."""
    inward = 1 - now * 0.7 % 1
    strength = 0.25 + 0.3 * math.sin(inward * math.pi)
    draw_light(surface, "ring", DRIVE, token.at, token.length * (0.6 + 0.2 * inward), strength)


def _own_drive(surface: Surface, theme: Theme, token: UnitToken, drive: Secrets, now: float) -> None:
    look, size = token.look, stepped(token.length)
    charged = min(1, drive.charge / max(look.full_charge, 1))
    pips = min(drive.plot_length, _MOST_PIPS)
    lit = pips * drive.plot // max(drive.plot_length, 1)
    sparks = min(drive.spin_up, look.spin_up_turns, _MOST_SPARKS)
    lively = size >= theme.px(_LIVELY_FROM)
    blit_centred(surface, _dial(size, charged, 0 if lively else sparks, lit, pips), token.at, BLEND_RGB_ADD)
    if lively:
        _sparks(surface, token.at, size, sparks, now * 50 * sparks)


@cached_by_size(12)
def _dial(size: int, charged: float, sparks: int, lit: int, pips: int) -> Surface:
    """A ring that closes with the charge, a spark for each turn of spin-up, and a pip for each phase."""
    dial = opaque((size * 1.7, size * 1.7))
    middle, radius = Vector2(dial.size) / 2, size * 0.58
    draw_light(dial, "glow", DRIVE, middle, size * 0.85, 0.2 + 0.3 * charged + 0.5 * lit / max(pips, 1))
    if 0 < charged < 1:
        draw_light(dial, "dial", DRIVE, middle, radius / 0.86, 0.2)
    if charged:
        draw_light(dial, "dial", DRIVE, middle, radius / 0.86, 0.9, sweep=360 * charged)
    _sparks(dial, middle, size, sparks, 0)
    across = max(2, round(size * 0.075))
    for phase in range(pips):
        place = middle + toward(360 * (phase + 0.5) / pips) * (radius + across * 1.3)
        blit_centred(dial, pip(WHITE if phase < lit else _UNLIT, across), place)
    return dial


def _sparks(surface: Surface, at: Vector2, size: int, count: int, turned: float) -> None:
    for spark in range(count):
        place = at + toward(turned + 360 * spark / count) * size * 0.58
        draw_light(surface, "flare", DRIVE, place, size * 0.19)


@cached_images(1)
def pip(colour: Colour, size: int) -> Surface:
    large = blank((4 * size, 4 * size))
    large.fill((*colour, 0))
    pygame.draw.circle(large, colour, large.get_rect().center, 2 * size)
    return pygame.transform.smoothscale(large, (size, size))
