"""One impulse's missiles, beams and hits. How far through the impulse it is decides all that is drawn."""

import math
import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache

from pygame import Vector2

from game.battle.declaring.events import Event
from game.battle.mechanics.combat.damage import Struck
from game.battle.mechanics.combat.guns import Fired, FiredAtMissile
from game.battle.mechanics.combat.missiles import MissileHit, MissileLost
from game.battle.mechanics.escape.charging import ChargeLost
from game.battle.mechanics.escape.jumping import Jumped
from game.battle.mechanics.escape.plotting import PlotLost
from game.battle.mechanics.flight.movement import AsteroidsHit
from game.battle.views.picture import Missile, Picture
from game.definitions.classes import Weapon
from game.ui.board.frame import BoardFrame
from game.ui.board.ground.layout import toward
from game.ui.board.light import beam, draw_light, ray
from game.ui.board.units.drawing import FIRE, draw_missile
from game.ui.board.units.motion import LEAVES_AT, UnitToken
from game.ui.drawing.colours import DRIVE, SHIELD, Colour, SideStyle, mix

_TRACER: Colour = (255, 232, 150)
_ARRIVES_AT = 0.55
"""How far through an impulse a missile strikes."""


@lru_cache(4096)
def scatter(*seed: str | int) -> float:
    """A number from -1 to 1 that is the same whenever this moment is shown."""
    return zlib.crc32(repr(seed).encode()) % 2001 / 1000 - 1


def _during(progress: float, start: float, end: float) -> float:
    """From 0 to 1 between two moments, and 0 outside them."""
    return (progress - start) / (end - start) if start < progress < end else 0


def draw_missiles(
    frame: BoardFrame,
    previous: Picture,
    current: Picture,
    events: Sequence[Event],
    styles: Mapping[str, SideStyle],
) -> None:
    before = {missile.name: missile for missile in previous.missiles}
    for missile in current.missiles:
        was = before.pop(missile.name, None)
        at = frame.at((was or missile).hex).lerp(frame.at(missile.hex), frame.progress)
        turn = ((missile.facing - was.facing + 3) % 6 - 3) if was else 0
        facing = missile.facing - turn * (1 - frame.progress) ** 2
        _missile(frame, missile, styles[missile.side], at, facing, 1 if was else frame.progress)
    struck = {event.unit for event in events if isinstance(event, MissileHit)}
    for missile in before.values():
        at = frame.at(missile.hex)
        if (target := frame.tokens.get(missile.target)) and missile.target in struck:
            at = at.move_towards(target.at, frame.progress / _ARRIVES_AT * 2 * frame.camera.zoom)
        if frame.progress < _ARRIVES_AT:
            _missile(frame, missile, styles[missile.side], at, missile.facing, 1)


def _missile(
    frame: BoardFrame, missile: Missile, style: SideStyle, at: Vector2, facing: float, flown: float
) -> None:
    size, angle = max(9 * frame.theme.scale, frame.radius * 0.5), frame.camera.layout.angle(facing)
    if frame.shows(at, 5 * size):
        aside = toward(angle + 90) * (scatter(missile.name) * size * 0.8)
        draw_missile(frame.surface, style.colour, at + aside, angle, size, flown)


def draw_fire(frame: BoardFrame, events: Sequence[Event], weapons: Mapping[str, Weapon]) -> None:
    if not 0 < frame.progress < 1:
        return
    surface, radius, progress = frame.surface, frame.radius, frame.progress
    landing = _during(progress, 0.35, 1)
    for number, event in enumerate(events):
        token = frame.tokens.get(event.unit)
        luck = scatter(event.unit, event.turn, event.impulse, number)
        if isinstance(event, MissileLost):
            _burst(frame, frame.at(event.hex), radius * 0.5, _during(progress, _ARRIVES_AT, 1))
        if token is None:
            continue
        if isinstance(event, Fired) and (target := frame.tokens.get(event.target)):
            _shot(frame, token, target, weapons[event.weapon], event.roll <= event.needed, luck)
        elif isinstance(event, FiredAtMissile):
            _tracers(frame, token.at, frame.at(event.hex), luck)
            if event.roll <= event.needed:
                _burst(frame, frame.at(event.hex), radius * 0.8, _during(progress, _ARRIVES_AT - 0.1, 1))
        elif not frame.shows(token.at, 2 * token.length):
            continue
        elif isinstance(event, MissileHit | AsteroidsHit):
            where = token.at + toward(luck * 180) * token.length * 0.2
            size = 1.5 if isinstance(event, MissileHit) else 0.7
            _burst(frame, where, radius * size, _during(progress, _ARRIVES_AT - 0.05, 1))
        elif isinstance(event, Struck) and landing and not token.look.craft:
            damage = token.sheet.damage
            shields = damage.shields if damage else token.look.ship_class.shields
            colour = SHIELD if shields[event.shield] else FIRE
            strength = min(1, landing * 8) * (1 - landing**2)
            angle = token.angle + 60 * event.shield
            draw_light(surface, "shield", colour, token.at, token.length * 0.72, strength, angle)
        elif isinstance(event, Jumped):
            glow = _during(progress, 0, LEAVES_AT) ** 2
            draw_light(surface, "glow", DRIVE, token.at, token.length * 1.3, glow)
        elif isinstance(event, ChargeLost | PlotLost) and landing:
            draw_light(surface, "ring", DRIVE, token.at, token.length * (0.7 + landing), 1 - landing)


def _shot(
    frame: BoardFrame, source: UnitToken, target: UnitToken, weapon: Weapon, hit: bool, luck: float
) -> None:
    line = target.at - source.at
    way = line.normalize() if line.length() > 1 else toward(source.angle)
    aside = way.rotate(90)
    start = source.at + way * source.length * 0.25 + aside * luck * source.length * 0.12
    if hit:
        end = target.at - way * target.length * 0.3 + aside * luck * target.length * 0.15
    else:
        end = target.at + (way * 0.9 + aside * math.copysign(0.6, luck)) * target.length
    if weapon.kind == "point-defence" or source.look.craft:
        _tracers(frame, start, end, luck)
    elif age := _during(frame.progress, 0.12 + 0.08 * luck, LEAVES_AT + 0.25):
        heft = frame.radius * (0.2 if weapon.arming_turns else 0.09)
        fade = min(1, (1 - age) * 2.5) * (1 if hit else 0.6)
        head, tail = start.lerp(end, min(1, age * 4)), start.lerp(end, max(0, age * 3 - 2))
        colour = source.style.colour
        beam(frame.surface, colour, tail, head, heft, fade)
        draw_light(frame.surface, "glow", colour, start, heft * 5, 1 - age)
        if hit and age > 0.25:
            draw_light(frame.surface, "flare", mix(colour, FIRE, 0.5), end, heft * 9, fade)


def _tracers(frame: BoardFrame, start: Vector2, end: Vector2, luck: float) -> None:
    length = start.distance_to(end)
    dash = min(0.25, frame.radius * 0.45 / max(length, 1))
    for round_ in range(4):
        fired = 0.1 * round_ + 0.06 + 0.05 * luck
        if flown := _during(frame.progress, fired, fired + 0.42):
            tail, head = start.lerp(end, max(0, flown - dash)), start.lerp(end, flown)
            ray(frame.surface, _TRACER, tail, head, frame.theme.px(2))


def _burst(frame: BoardFrame, at: Vector2, radius: float, age: float) -> None:
    if age and frame.shows(at, radius):
        draw_light(frame.surface, "fireball", FIRE, at, radius * (0.5 + 0.5 * age), 1 - age**2)
        draw_light(frame.surface, "flare", FIRE, at, radius, 1 - age)
