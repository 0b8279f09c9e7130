"""Craft: launch when the enemy is near, strike or screen, and be home before the carrier jumps."""

import numpy as np

from game.battle.components import Condition, Position, Presence
from game.battle.mechanics.combat.aiming import CRAFT, SHIP
from game.battle.mechanics.escape.charging import DriveOrders, DriveReady
from game.battle.mechanics.escape.links import LinkOrders
from game.battle.mechanics.flight.hangars import HangarOrders
from game.battle.orders import Course, Fire
from game.battle.views.view import Squad, View
from game.captains.escape import choose_controller
from game.captains.tactics import Tactics
from game.core import hexes
from game.core.lanes import NEVER, NOBODY, Ints, Mask, choose, greater, lesser, of_unit

_TURNS_TO_LAND = 1
_CATCHING_UP = 8
_DOGFIGHT_RANGE = 4


def fly(view: View, craft: Squad, tactics: Tactics, target: Ints) -> None:
    ship, enemy_craft = craft.nearest(SHIP), craft.nearest(CRAFT)
    assert ship
    assert enemy_craft
    condition, flying = craft.of(Condition), craft.of(Presence).active
    home, has_home, home_leaving, home_speed, home_range = _homes(view, craft)
    strikes, defends = craft.weapons("gun") + craft.weapons("missile") > 0, craft.weapons("point-defence") > 0
    escaping = bool(view.objective.jumped)

    # A craft with a hyperdrive and no berth to go to leaves by itself once it is no more use.
    useless = ~strikes & ~defends
    going = condition.eligible & flying & ~has_home & (useless | escaping)
    craft.give(jump=going)
    if escaping and view.ships:
        craft.give(going & (craft.of(LinkOrders).link == NOBODY), link=choose_controller(view.ships))

    enemy_near = lesser(ship.range, enemy_craft.range) <= tactics.launch_range
    armed = np.asarray(condition.weapons > 0)
    spent = flying & ~strikes & (enemy_craft.range > tactics.screen_range) & (not escaping)
    out = (flying | enemy_near) & armed & ~condition.crippled & ~home_leaving & ~spent
    dogfight = defends & (enemy_craft.range <= (tactics.screen_range if escaping else _DOGFIGHT_RANGE))
    screening = has_home & escaping & ~dogfight & ~(strikes & (ship.range <= tactics.screen_range))
    near_home = (screening | ~out) & has_home & (home_range <= _CATCHING_UP)
    top_speed = craft.specs.top_speed
    craft.give(
        carrier=home,
        launch=out | ~has_home,
        course=choose(going, Course.JUMP_RUN, choose(screening, Course.ESCORT, Course.INTERCEPT)),
        follow=choose(dogfight, enemy_craft.target, choose(screening, home, target)),
        speed=choose(near_home, lesser(home_speed + _CATCHING_UP, top_speed), top_speed),
        target=target,
        fire=Fire.FREE,
    )
    craft.explain(
        (True, "It goes for its side's chosen target."),
        (screening, "The fleet is escaping, so it stays by its carrier."),
        (dogfight, "Enemy craft are close, so it turns on the nearest."),
        (has_home & ~out, "No enemy is near, or it is hurt or spent, so its place is in the bay."),
        (home_leaving, "Its carrier jumps soon, so it goes home to land."),
        (going, "It has no carrier to go back to, so it jumps by itself."),
    )


def _homes(view: View, craft: Squad) -> tuple[Ints, Mask, Mask, Ints, Ints]:
    """Each craft's carrier; whether it is still there; whether it jumps soon; its speed; and its range."""
    carrier = craft.of(HangarOrders).carrier
    if not view.ships:
        never = np.zeros(carrier.shape, bool)
        return np.full_like(carrier, NOBODY), never, never, carrier * 0, np.full_like(carrier, NEVER)
    ships, own = view.ships, craft.of(Position)
    row = greater(carrier - ships.units[0], 0)
    position = ships.of(Position)
    has_home = (carrier != NOBODY) & of_unit(ships.of(Presence).active, row)
    distance = view.zone.distance.take(view.grid.cell(position.q, position.r))
    soon = ships.of(DriveReady).at <= view.now + _TURNS_TO_LAND * view.rules.impulses
    leaving = ships.of(DriveOrders).jump & soon & (distance <= (_TURNS_TO_LAND + 1) * position.speed)
    away = hexes.distance(of_unit(position.q, row) - own.q, of_unit(position.r, row) - own.r)
    home, home_speed = choose(has_home, carrier, NOBODY), of_unit(position.speed, row)
    return home, has_home, has_home & of_unit(leaving, row), home_speed, away
