"""A fighter with stored hops looks at a neighbouring system and comes back (rule 5.1; the errand is ours)."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from game.core.words import amount
from game.definitions.base import Hex
from game.jump import routes
from game.jump.arrival import Arrival
from game.jump.course import Course
from game.jump.voyage import Fate, voyage
from game.pursuit.rules.agenda import ScoutLooks, ScoutLost, ScoutReturns
from game.pursuit.rules.drives import destination, drive_of, traveller
from game.pursuit.rules.prospects import travel_minutes
from game.pursuit.rules.setting import Leg, Setting
from game.pursuit.rules.state import Clue, Group, Loss, Order, Vessel, clock
from game.pursuit.rules.terms import DAY, SideName
from game.pursuit.rules.watching import scan_skill
from game.pursuit.rules.world import World

_HOPS = 2
"""There and back."""


def scout_for(setting: Setting, members: Sequence[Vessel], leg: Leg) -> Vessel | None:
    """A craft that could go. Its stored hops follow the charted routes."""
    craft = (one for one in members if one.name not in setting.ships and not one.scouting)
    able = (one for one in craft if setting.class_of[one.name].hyperdrive and leg.number is not None)
    return next((one for one in able if _can_hop(setting, leg.sectors, one.hops_used + _HOPS - 1)), None)


@lru_cache(maxsize=256)
def _can_hop(setting: Setting, sectors: int, used: int) -> bool:
    return bool(routes.can_hop(setting.rules.jump, np.array(sectors), np.array(used)))


def errand_minutes(setting: Setting, craft: Vessel, leg: Leg) -> int:
    return round(_HOPS * travel_minutes(setting, leg, craft)) + setting.numbers.scan_minutes


def scout(world: World, group: Group, order: Order) -> None:
    """What it sees is known only when it is back. If its group has gone by then, it is left behind."""
    setting, leg = world.setting, world.setting.legs(group.hex)[order.to]
    craft = scout_for(setting, world.members(group), leg)
    assert craft
    name, due = craft.name, world.now + errand_minutes(setting, craft, leg)
    world.refit(name, scouting=order.to, due_back=due)
    world.tell(group.side, f"{name} hops to {order.to} to look, and is due back on {clock(due)}.")
    if out := _hop(world, name, group.hex, order):
        at = world.now + round(out.hours * 60) + world.numbers.scan_minutes
        world.expect(ScoutLooks(at, name, group.hex, order, out.distance_au))


def _hop(world: World, name: str, home: Hex, order: Order) -> Arrival | None:
    """Either way along its route. None if it does not arrive."""
    setting, flier, leg = world.setting, world.vessels[name], world.setting.legs(home)[order.to]
    assert leg.number is not None
    course = Course.to(destination(setting, leg, "star", world.windows[leg.number][world.now // DAY]))
    ship = traveller([drive_of(setting, flier, leg.sectors, order)])
    arrival = Arrival.of(voyage(world.rules, course, ship, world.throw("hop", [name])), order.to, (0,))
    world.refit(name, hops_used=flier.hops_used + 1, untuned=flier.untuned + 1)
    if arrival.fate == Fate.ARRIVES:
        return arrival
    world.expect(ScoutLost(flier.due_back, name))
    return None


def look(world: World, due: ScoutLooks) -> None:
    name, craft, where = due.ship, world.vessels[due.ship], world.setting.systems[due.order.to].hex
    if craft.loss:
        return
    there = (
        one for one in world.groups.values() if one.present and one.hex == where and one.side != craft.side
    )
    seen = sum(len(world.ships(target)) for target in there if _sees(world, craft.side, name, due.au, target))
    clue = Clue("seen" if seen else "empty", where, world.now, since=world.now - world.numbers.scan_minutes)
    if back := _hop(world, name, due.home, due.order):
        world.expect(ScoutReturns(world.now + round(back.hours * 60), name, clue, seen))


def report(world: World, due: ScoutReturns) -> None:
    name, craft = due.ship, world.vessels[due.ship]
    if not craft.loss:
        world.refit(name, scouting="", due_back=0)
        found = amount(due.seen, "ship") if due.seen else "nothing"
        text = f"{name} is back. It saw {found} at {craft.scouting} on {clock(due.clue.time)}."
        world.learn(craft.side, due.clue, text)


def give_up(world: World, due: ScoutLost) -> None:
    world.lose(due.ship, Loss.NEVER_EMERGED, f"{due.ship} does not come back.")


def _sees(world: World, side: SideName, name: str, au: float, target: Group) -> bool:
    away, sensors = abs(abs(target.spot_at(world.now)) + au * 1j), world.setting.members[name].sensors
    level = scan_skill(world, side, sensors, away, world.numbers.scan_minutes, target)
    return world.succeeds("scan", f"{name} for {target.name}", level)
