"""Ships that are there to fight: close, bring their arcs to bear, guard each other, and leave when beaten."""

import numpy as np

from game.battle.components import Condition, Position, Presence
from game.battle.mechanics.combat.aiming import SHIP
from game.battle.mechanics.escape.charging import DriveOrders
from game.battle.orders import Course, Fire
from game.battle.views.view import Squad, View
from game.captains import power
from game.captains.tactics import Tactics
from game.captains.targets import is_hunting
from game.core.lanes import NOBODY, Ints, Mask, both, choose, divide_up, greater, lesser

FAR_AWAY = np.int16(1000)
_SCREEN_MOUNTS = 2
"""Point defence enough to be worth lending to another ship."""
_OVERTAKING = 4


def fight(view: View, ships: Squad, tactics: Tactics, target: Ints) -> None:
    nearest = ships.nearest(SHIP)
    assert nearest
    guns, racks = ships.weapons("gun"), ships.weapons("missile")
    inbound = view.inbound(ships)
    leaving = ships.of(DriveOrders).jump
    if view.impulse == 1 or view.opening:
        leaving = _beaten(view, ships, tactics, guns + racks)
        ships.give(jump=leaving)
        far = (nearest.range > tactics.closing_range) & (inbound == 0)
        wanted = choose(far, tactics.closing_speed, tactics.combat_speed)
        if is_hunting(view):  # A fleeing enemy is overtaken, not waited for.
            enemies = view.enemies
            fastest = (enemies.speed * enemies.on_board).max(axis=0, initial=0, where=enemies.specs.is_ship)
            wanted = greater(wanted, fastest + _OVERTAKING)
        _allocate(view, ships, tactics, leaving, wanted)

    stands_off = (racks > 0) & (racks >= guns)
    missile_range = tactics.hunt_missile_range if is_hunting(view) else tactics.missile_range
    keep = choose(stands_off, missile_range, tactics.stand_off)
    course = choose(keep > 0, Course.KEEP_RANGE, Course.INTERCEPT)
    # Out of sight, the target is still somewhere to go; in a brawl, the nearest enemy is the one to face.
    follow = choose((nearest.range > tactics.brawl_range) | is_hunting(view), target, NOBODY)
    threatened = ships.lowest(-inbound, ships.of(Presence).active & (inbound > 0))
    screens = (ships.weapons("point-defence") >= _SCREEN_MOUNTS) & (inbound == 0)
    screens &= (nearest.range > tactics.fire_range) & (threatened != NOBODY)
    course, follow = choose(screens, Course.ESCORT, course), choose(screens, threatened, follow)

    runs = leaving | (guns + racks == 0)
    if runs.any():
        position = ships.of(Position)
        clear = view.zone.legal.take(view.grid.cell(position.q, position.r))
        course = choose(runs, choose(leaving & ~clear, Course.JUMP_RUN, Course.KEEP_RANGE), course)
        follow, keep = choose(runs, NOBODY, follow), choose(runs, FAR_AWAY, keep)
    # Power not fired by the end of the turn is wasted, and a ship that runs comes no nearer.
    last_chance = runs | (view.impulse > tactics.hold_fire_until)
    fire_range = tactics.hunt_fire_range if is_hunting(view) else tactics.fire_range
    ships.give(
        course=course,
        follow=follow,
        range=keep,
        target=target,
        fire=Fire.FREE,
        fire_range=choose(last_chance, FAR_AWAY, fire_range),
        missile_range=missile_range + 1,
    )
    ships.explain(
        (True, "It relies on its guns, so it fights at the range that its doctrine gives them."),
        (stands_off, "It relies on missiles, so it keeps its distance."),
        (screens, "No enemy is near, so it lends its point defence to the ship that most missiles seek."),
        (runs, "It has no working weapon, so it keeps away."),
        (leaving, "It is badly hurt, disarmed or far outweighed, so it gets clear and jumps."),
    )


def _beaten(view: View, ships: Squad, tactics: Tactics, weapons: Ints) -> Mask:
    """Badly hurt, disarmed, or all that is left of a side that is far outweighed."""
    condition, enemies = ships.of(Condition), view.enemies
    percent_left = condition.health.astype(np.int32) * 100 // ships.specs.health
    strength = (percent_left * ships.specs.value * ships.of(Presence).active).sum(axis=0)
    routed = strength < (enemies.specs.value * enemies.on_board).sum(axis=0) * tactics.rout_odds
    beaten = (percent_left <= tactics.retreat_health) | routed | (weapons == 0) | ships.of(DriveOrders).jump
    return both(beaten & condition.eligible, ships.specs.hyperdrive)


def _allocate(view: View, ships: Squad, tactics: Tactics, leaving: Mask, wanted: Ints) -> None:
    spare = power.spare_power(view, ships, leaving)
    least = lesser(power.speed_for(ships, spare), tactics.least_speed)
    speed = lesser(greater(power.speed_for(ships, spare - ships.weapons_demand), least), wanted)
    left = spare - divide_up(speed, ships.specs.hexes_per_point)
    power.allocate(ships, speed, power.repair_for(view, ships, left))
