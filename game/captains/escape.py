"""A fleet that is there to get away: link up, run so as to arrive together, align, and jump as one."""

import numpy as np

from game.battle.components import Condition, Position, Presence, Status
from game.battle.mechanics.escape.charging import DriveReady
from game.battle.mechanics.escape.links import LinkOrders
from game.battle.mechanics.escape.plotting import Plot
from game.battle.orders import Course, Fire
from game.battle.views.view import Squad, View
from game.captains import power
from game.captains.fighting import FAR_AWAY
from game.captains.tactics import Tactics
from game.core.lanes import NEVER, NOBODY, Ints, Mask, choose, divide_up, greater, lesser, of_unit

_STEERING_SPEED = 4
"""Slow enough to turn on every move, and fast enough to turn right round in a turn."""
_TOO_LATE = 99


def run(view: View, ships: Squad, tactics: Tactics, target: Ints) -> None:
    able = ships.of(Presence).active & ships.of(Condition).eligible
    controller = choose_controller(ships)
    leads = ships.units == controller
    link = ships.of(LinkOrders).link
    plotting = ships.of(Plot).length > 0
    too_late = (plotting & leads).any(axis=0)
    ships.give(able & (link == NOBODY) & ~leads & ~plotting & ~too_late, link=controller)
    ships.give(jump=able, course=Course.JUMP_RUN, fire=Fire.FREE, fire_range=FAR_AWAY, target=target)

    position = ships.of(Position)
    distance = view.zone.distance.take(view.grid.cell(position.q, position.r))
    spare = power.spare_power(view, ships, able)
    fastest = power.speed_for(ships, spare)
    turns = _turns_to_go(view, ships, distance, fastest, able)
    needed = (view.objective.jumped or 0) - (ships.of(Presence).status == Status.JUMPED).sum(axis=0)
    fleet_turns = _fleet_turns(turns, needed, leads)
    in_company = able & ~leads & (ships.of(LinkOrders).link == controller) & (turns <= fleet_turns)
    wait_for = lesser(in_company.sum(axis=0), needed - 1 + tactics.spare_followers)
    # Rather than wait past the last turn, go with whoever can.
    ships.give(wait_for=greater(wait_for, 0) * leads * (view.turn < view.last_turn))
    ships.explain(
        (True, "It cannot jump as it is, so it keeps to the fleet's course and fires at what it can."),
        (able, "It cannot arrive in time with a controller, so it makes its own best speed to a legal hex."),
        (
            in_company,
            "It can be in place and charged with its controller, so it paces itself to arrive with it.",
        ),
        (leads, "It leads the jump, and waits for enough followers to meet the objective."),
    )

    if view.impulse == 1 or view.opening:
        fleet_facing = of_unit(position.facing, greater(controller - ships.units[0], 0))
        linked = ships.of(LinkOrders).link != NOBODY
        in_place = (distance == 0) & (~linked | (position.facing == fleet_facing))
        pace = divide_up(distance + 1, choose(linked | leads, fleet_turns, turns))
        wanted = greater(pace + tactics.extra_pace * (fleet_turns > 2), _STEERING_SPEED) * ~in_place
        speed = lesser(wanted, fastest)
        repair = power.repair_for(view, ships, spare)
        power.allocate(ships, lesser(speed, power.speed_for(ships, spare - repair)), repair)


def choose_controller(ships: Squad) -> Ints:
    """In each lane, the one that others follow already, or else the most valuable that can lead."""
    link, active = ships.of(LinkOrders).link, ships.of(Presence).active
    can_lead = active & ships.of(Condition).can_lead & (link == NOBODY)
    followed = ships.units == choose(active, link, NOBODY).max(axis=0)
    return ships.lowest(-ships.specs.value - followed * 2000, can_lead)


def _turns_to_go(view: View, ships: Squad, distance: Ints, fastest: Ints, able: Mask) -> Ints:
    """Counting this one: until each ship can be both in place and ready."""
    flying = choose((fastest > 0) & (distance < NEVER), divide_up(distance, greater(fastest, 1)), _TOO_LATE)
    position = ships.of(Position)
    flying = flying * ~view.zone.legal.take(view.grid.cell(position.q, position.r))
    charging = divide_up(ships.of(DriveReady).at, view.rules.impulses) - (view.turn - 1)
    return choose(able, lesser(greater(greater(flying, charging), 1), _TOO_LATE), _TOO_LATE)


def _fleet_turns(turns: Ints, needed: Ints, leads: Mask) -> Ints:
    """Until the controller and enough others can go, or as many as ever can."""
    hopeful = (turns < _TOO_LATE).sum(axis=0)
    enough = of_unit(np.sort(turns, axis=0), greater(lesser(needed, hopeful) - 1, 0))
    return greater(enough, (turns * leads).max(axis=0))
