"""Ships that are there to fight: close, bring their arcs to bear, guard each other, and leave when beaten."""

import numpy as np

from game.battle.components import Condition, Position, Presence
from game.battle.orders import Course, Fire, Orders
from game.battle.systems.aiming import SHIP
from game.battle.view import Squad, View
from game.captains import power
from game.captains.targets import is_hunting
from game.core.lanes import NEVER, NOBODY, Ints, Mask, both, choose, divide_up, greater, lesser
from game.definitions.doctrine import Doctrine

FAR_AWAY = 1000
_SCREEN_MOUNTS = 2
"""Point defence enough to be worth lending to another ship."""


def fight(view: View, ships: Squad, doctrine: Doctrine, target: Ints) -> None:
    nearest = ships.nearest(SHIP)
    assert nearest
    guns, racks = ships.weapons("gun"), ships.weapons("missile")
    inbound = view.inbound(ships)
    leaving = ships.of(Orders).jump
    if view.impulse == 1 or view.opening:
        leaving = _beaten(ships, doctrine, guns + racks)
        ships.give(jump=leaving)
        hurry = ((nearest.range > doctrine.closing_range) & (inbound == 0)) | leaving | is_hunting(view)
        _allocate(view, ships, doctrine, leaving, hurry)

    stands_off = (racks > 0) & (racks >= guns)
    course = choose(stands_off, Course.KEEP_RANGE, Course.INTERCEPT)
    # Out of sight, the target is still somewhere to go; in a brawl, the nearest enemy is the one to face.
    follow = choose(
        (nearest.range == NEVER) | (nearest.range > doctrine.fire_range) | is_hunting(view), target, NOBODY
    )
    threatened = ships.lowest(-inbound, ships.of(Presence).active & (inbound > 0))
    screens = (
        (ships.weapons("point-defence") >= _SCREEN_MOUNTS)
        & (inbound == 0)
        & (nearest.range > doctrine.fire_range)
    )
    screens &= threatened != NOBODY
    course, follow = choose(screens, Course.ESCORT, course), choose(screens, threatened, follow)

    runs = leaving | (guns + racks == 0)
    if runs.any():
        position = ships.of(Position)
        clear = view.zone.legal.take(view.chart.cell(position.q, position.r))
        course = choose(runs, choose(leaving & ~clear, Course.JUMP_RUN, Course.KEEP_RANGE), course)
        follow = choose(runs, NOBODY, follow)
    turn_ends = view.impulse > view.rules.impulses - doctrine.interval
    ships.give(
        course=course,
        follow=follow,
        range=choose(runs, np.int16(FAR_AWAY), np.int16(doctrine.missile_range)),
        target=target,
        fire=Fire.FREE,
        fire_range=choose(
            runs | (turn_ends or is_hunting(view)), np.int16(FAR_AWAY), np.int16(doctrine.fire_range)
        ),
        missile_range=doctrine.missile_range + 1,
    )


def _beaten(ships: Squad, doctrine: Doctrine, weapons: Ints) -> Mask:
    condition = ships.of(Condition)
    hurt = (
        condition.health.astype(np.int32) * 100
        <= ships.specs.health.astype(np.int32) * doctrine.retreat_health
    )
    return both((hurt | (weapons == 0) | ships.of(Orders).jump) & condition.eligible, ships.specs.hyperdrive)


def _allocate(view: View, ships: Squad, doctrine: Doctrine, leaving: Mask, hurry: Mask) -> None:
    spare = power.spare_power(view, ships, leaving)
    least = lesser(power.speed_for(ships, spare), doctrine.least_speed)
    armed = greater(power.speed_for(ships, spare - ships.weapons_demand), least)
    speed = choose(hurry, armed, lesser(armed, doctrine.combat_speed))
    power.allocate(
        ships, speed, power.repair_for(view, ships, spare - divide_up(speed, ships.specs.hexes_per_point))
    )
