"""A fighter with stored hops looks at a neighbouring system and comes back (rule 5.1; the errand is ours)."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from game.core.words import amount
from game.jump import routes
from game.jump.arrival import Arrival
from game.jump.course import Course
from game.jump.voyage import Fate, voyage
from game.pursuit.rules.drives import destination, drive_of, traveller
from game.pursuit.rules.prospects import travel_minutes
from game.pursuit.rules.setting import Leg, Setting
from game.pursuit.rules.state import Clue, Group, Loss, Order, Vessel, clock
from game.pursuit.rules.terms import DAY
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

    def hop() -> Arrival | None:
        assert leg.number is not None
        flier, window = world.vessels[name], world.windows[leg.number][world.now // DAY]
        course, ship = (
            Course.to(destination(setting, leg, "star", window)),
            [drive_of(setting, flier, leg.sectors, order)],
        )
        arrival = Arrival.of(
            voyage(world.rules, course, traveller(ship), world.throw("hop", [name])), order.to, (0,)
        )
        world.refit(name, hops_used=flier.hops_used + 1, untuned=flier.untuned + 1)
        if arrival.fate == Fate.ARRIVES:
            return arrival
        world.at(due, lambda: world.lose(name, Loss.NEVER_EMERGED, f"{name} does not come back."))
        return None

    def look(au: float) -> None:
        if world.vessels[name].loss:
            return
        there = (
            one
            for one in world.groups.values()
            if one.present and one.hex == leg.to.hex and one.side != group.side
        )
        seen = sum(len(world.ships(target)) for target in there if _sees(world, group, name, au, target))
        since = world.now - world.numbers.scan_minutes
        clue = Clue("seen" if seen else "empty", leg.to.hex, world.now, since=since)
        if back := hop():
            world.at(world.now + round(back.hours * 60), lambda: report(clue, seen))

    def report(clue: Clue, seen: int) -> None:
        if not world.vessels[name].loss:
            world.refit(name, scouting="", due_back=0)
            found = amount(seen, "ship") if seen else "nothing"
            world.learn(
                group.side, clue, f"{name} is back. It saw {found} at {order.to} on {clock(clue.time)}."
            )

    if out := hop():
        au = out.distance_au
        world.at(world.now + round(out.hours * 60) + world.numbers.scan_minutes, lambda: look(au))


def _sees(world: World, group: Group, name: str, au: float, target: Group) -> bool:
    away, sensors = abs(abs(target.spot_at(world.now)) + au * 1j), world.setting.members[name].sensors
    level = scan_skill(world, group.side, sensors, away, world.numbers.scan_minutes, target)
    return world.succeeds("scan", f"{name} for {target.name}", level)
