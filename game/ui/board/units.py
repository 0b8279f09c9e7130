"""Ships and craft: hulls, engines, fires, and the drive as it builds."""

import math
from collections.abc import Iterable

import pygame
from pygame import Surface, Vector2

from game.battle.picture import Secrets
from game.ui.board.images import blank, kept, stamp, stepped, stepped_angle
from game.ui.board.layout import toward
from game.ui.board.light import shine
from game.ui.board.motion import Token
from game.ui.board.ships import Wear, engines, sprite
from game.ui.theme import DRIVE, MUTED, SPACE, WHITE, Colour, Theme, mix

FIRE: Colour = (255, 140, 50)
_EXHAUST: Colour = (110, 180, 255)
_UNLIT = mix(SPACE, DRIVE, 0.3)
_MOST_PIPS = 32


def draw_hull(surface: Surface, token: Token, wear: Wear) -> None:
    angle = stepped_angle(token.angle)
    stamp(
        surface,
        sprite(token.actor.silhouette, token.livery.colour, wear, stepped(token.length), angle),
        token.at,
    )


def draw_units(surface: Surface, theme: Theme, tokens: Iterable[Token], now: float) -> None:
    for token in tokens:
        sheet, wear = token.sheet, token.actor.wear(token.sheet)
        beat = now + token.actor.hit_points + sum(token.name.encode())
        if sheet.secrets:
            _own_drive(surface, theme, token, sheet.secrets, now)
        elif sheet.damage and sheet.damage.charging:
            _charging(surface, token, now)
        if sheet.contact.drifting and not sheet.hidden:
            _drift(surface, theme, token, now)
        elif sheet.contact.speed and not sheet.hidden:
            _exhaust(surface, token, beat)
        draw_hull(surface, token, wear)
        if wear is Wear.CRIPPLED:
            for along, pace in ((0.14, 11), (-0.2, 7)):
                fire = token.at + toward(token.angle + 12) * token.length * along
                shine(surface, "glow", FIRE, fire, token.length * 0.2, 0.75 + 0.25 * math.sin(beat * pace))


def _exhaust(surface: Surface, token: Token, beat: float) -> None:
    nozzles = engines()[token.actor.silhouette]
    if token.length < 40:
        nozzles = [[0, nozzles[-1][1], 0.05]]
    thrust = token.length * (3.4 + min(token.sheet.contact.speed, 24) // 8 * 1.3)
    for across, ahead, width in nozzles:
        mouth = token.at + Vector2(across, -ahead).rotate(token.angle) * token.length
        flicker = 0.9 + 0.06 * math.sin(beat * 31 + across * 40)
        shine(surface, "flame", _EXHAUST, mouth, thrust * width * 1.45, flicker, token.angle)


def _drift(surface: Surface, theme: Theme, token: Token, now: float) -> None:
    """No flame: only a row of dots on the course that it cannot leave."""
    ahead = toward(token.angle) * token.length
    for dot in range(3):
        along = (dot + now * 0.6 % 1) / 3
        colour = mix(SPACE, MUTED, round(math.sin(along * math.pi) * 6) / 6)
        stamp(surface, pip(colour, theme.px(4)), token.at + ahead * (0.56 + 0.5 * along))


def _charging(surface: Surface, token: Token, now: float) -> None:
    """The same however full the drive is, which an enemy may not know."""
    inward = 1 - now * 0.7 % 1
    shine(surface, "glow", DRIVE, token.at, token.length * 0.9, 0.5)
    shine(
        surface,
        "ring",
        DRIVE,
        token.at,
        token.length * (0.5 + 0.4 * inward),
        0.4 * math.sin(inward * math.pi),
    )


def _own_drive(surface: Surface, theme: Theme, token: Token, drive: Secrets, now: float) -> None:
    """A ring that closes with the charge, a circling spark per turn of spin-up, and the plot's pips."""
    if not (drive.charge or drive.plot_length):
        return
    actor, radius = token.actor, token.length * 0.58
    charged = min(1, drive.charge / max(actor.full_charge, 1))
    plotted = drive.plot / max(drive.plot_length, 1)
    throb = 0.06 * math.sin(now * (3 + 9 * bool(drive.plot_length)))
    shine(surface, "glow", DRIVE, token.at, radius * 1.7, 0.2 + 0.3 * charged + 0.45 * plotted + throb)
    if drive.charge:
        if charged < 1:
            shine(surface, "dial", DRIVE, token.at, radius / 0.86, 0.2)
        shine(surface, "dial", DRIVE, token.at, radius / 0.86, sweep=360 * charged)
    sparks = min(drive.spin_up, actor.spin_up_turns, 6)
    for spark in range(sparks):
        around = toward(now * 50 * sparks + 360 * spark / sparks)
        shine(surface, "flare", DRIVE, token.at + around * radius, max(theme.px(9), token.length * 0.17))
    pips = min(drive.plot_length, _MOST_PIPS)
    size = max(theme.px(3), min(theme.px(8), round(token.length * 0.08)))
    for phase in range(pips):
        colour = WHITE if phase < round(plotted * pips) else _UNLIT
        stamp(
            surface, pip(colour, size), token.at + toward(360 * (phase + 0.5) / pips) * (radius + size * 1.2)
        )


@kept(1)
def pip(colour: Colour, size: int) -> Surface:
    large = blank((4 * size, 4 * size))
    large.fill((*colour, 0))
    pygame.draw.circle(large, colour, large.get_rect().center, 2 * size)
    return pygame.transform.smoothscale(large, (size, size))
