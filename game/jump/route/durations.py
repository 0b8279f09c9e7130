"""Rules 5.1, 5.2 and 5.5: how long a route takes to calculate, and to travel."""

import numpy as np

from game.core.lanes import Ints, Mask, divide_up
from game.definitions.jump_rules import JumpRules
from game.definitions.rules import Rules
from game.jump.choices import Floats
from game.jump.course import Course, RouteKind, Traveller
from game.jump.rolls import Throw, rolled


def calculation_minutes(rules: JumpRules, route: Ints, aided: Mask, die: Ints) -> Ints:
    """`aided` is by a navicomputer, or by the navigator's gift."""
    return die * np.where(
        aided, RouteKind.look_up(rules.routes.minutes, route), rules.routes.unaided_hours * 60
    )


def calculation_impulses(rules: Rules, minutes: Ints) -> Ints:
    """Minutes as impulses, rounded up. They may outlast any battle, so they are 64-bit."""
    return divide_up(np.asarray(minutes, np.int64) * rules.impulses, rules.turn_minutes)


def can_hop(rules: JumpRules, sectors: Ints, hops_used: Ints) -> Mask:
    """Whether a craft with no navicomputer and no fleet link has a stored hop for this trip."""
    return (sectors <= rules.routes.hop_sectors) & (hops_used < rules.routes.stored_hops)


def standard_hours(rules: JumpRules, course: Course, ship: Traveller) -> Floats:
    """Before the route's delay and the engineer."""
    hours = course.sectors * rules.routes.hours_per_sector / ship.ftl_speed
    return np.asarray(hours * np.where(ship.craft, rules.routes.craft_factor, 1))


def delay_percent(rules: JumpRules, route: Ints, throw: Throw, where: Mask | bool = True) -> Ints:
    step: Ints = RouteKind.look_up(rules.routes.delay_percent, route) * where
    return step * rolled(throw, "route-delay", step > 0)


def travel_hours(
    rules: JumpRules, course: Course, ship: Traveller, route_percent: Ints, engineer_percent: Floats
) -> Floats:
    """The engineer's percentage applies to the trip as the route has lengthened it."""
    return standard_hours(rules, course, ship) * (1 + route_percent / 100) * (1 + engineer_percent / 100)


def sublight_hours(rules: JumpRules, sectors: Ints) -> Ints:
    return np.asarray(sectors, np.int64) * rules.routes.sublight_hours
