"""A fighter with stored hops looks at a neighbouring system and comes back (rule 5.1; the errand is ours)."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from game.core.words import amount
from game.definitions.base import Hex
from game.jump.arrival import Arrival
from game.jump.route import durations
from game.jump.voyage import Fate, voyage
from game.pursuit.rules.actions.detection import scan_skill
from game.pursuit.rules.actions.travel import course_of
from game.pursuit.rules.agenda import ScoutLooks, ScoutLost, ScoutReturns
from game.pursuit.rules.config import SideName
from game.pursuit.rules.drives import traveller, traveller_row
from game.pursuit.rules.estimates import travel_minutes
from game.pursuit.rules.setup import CampaignSetup, Leg
from game.pursuit.rules.state import Clue, Group, GroupOrder, LossCause, Vessel, clock
from game.pursuit.rules.world import SectorWorld

_HOPS = 2
"""There and back."""


def scout_for(setup: CampaignSetup, members: Sequence[Vessel], leg: Leg) -> Vessel | None:
    """A craft that could go. Its stored hops follow the charted routes."""
    craft = (one for one in members if one.name not in setup.ships and not one.scouting)
    able = (one for one in craft if setup.class_of[one.name].hyperdrive and leg.number is not None)
    return next((one for one in able if _can_hop(setup, leg.sectors, one.hops_used + _HOPS - 1)), None)


@lru_cache(maxsize=256)
def _can_hop(setup: CampaignSetup, sectors: int, used: int) -> bool:
    return bool(durations.can_hop(setup.rules.jump, np.array(sectors), np.array(used)))


def errand_minutes(setup: CampaignSetup, craft: Vessel, leg: Leg) -> int:
    return round(_HOPS * travel_minutes(setup, leg, craft)) + setup.numbers.scan_minutes


def scout(world: SectorWorld, group: Group, order: GroupOrder) -> None:
    """What it sees is known only when it is back. If its group has gone by then, it is left behind."""
    setup, leg = world.setup, world.setup.legs(group.hex)[order.to]
    craft = scout_for(setup, world.members(group), leg)
    assert craft
    name, due = craft.name, world.now + errand_minutes(setup, craft, leg)
    world.change_vessel(name, scouting=order.to, due_back=due)
    world.tell(group.side, f"{name} hops to {order.to} to look, and is due back on {clock(due)}.")
    if out := _hop(world, name, group.hex, order):
        at = world.now + round(out.hours * 60) + world.numbers.scan_minutes
        world.schedule(ScoutLooks(at, name, group.hex, order, out.distance_au))


def _hop(world: SectorWorld, name: str, home: Hex, order: GroupOrder) -> Arrival | None:
    """Either way along its route. None if it does not arrive."""
    setup, flier, leg = world.setup, world.vessels[name], world.setup.legs(home)[order.to]
    course = course_of(world, leg, "star", world.now)
    ship = traveller([traveller_row(setup, flier, leg.sectors, order)])
    arrival = Arrival.of(voyage(world.rules, course, ship, world.throw("hop", [name])), order.to, (0,))
    world.change_vessel(name, hops_used=flier.hops_used + 1, untuned=flier.untuned + 1)
    if arrival.fate == Fate.ARRIVES:
        return arrival
    world.schedule(ScoutLost(flier.due_back, name))
    return None


def look(world: SectorWorld, due: ScoutLooks) -> None:
    name, craft, where = due.ship, world.vessels[due.ship], world.setup.systems[due.order.to].hex
    if craft.loss:
        return
    there = (
        one for one in world.groups.values() if one.present and one.hex == where and one.side != craft.side
    )
    seen = sum(len(world.ships(target)) for target in there if _sees(world, craft.side, name, due.au, target))
    clue = Clue("seen" if seen else "empty", where, world.now, since=world.now - world.numbers.scan_minutes)
    if back := _hop(world, name, due.home, due.order):
        world.schedule(ScoutReturns(world.now + round(back.hours * 60), name, clue, seen))


def report(world: SectorWorld, due: ScoutReturns) -> None:
    name, craft = due.ship, world.vessels[due.ship]
    if not craft.loss:
        world.change_vessel(name, scouting="", due_back=0)
        found = amount(due.seen, "ship") if due.seen else "nothing"
        text = f"{name} is back. It saw {found} at {craft.scouting} on {clock(due.clue.time)}."
        world.learn(craft.side, due.clue, text)


def give_up(world: SectorWorld, due: ScoutLost) -> None:
    world.lose(due.ship, LossCause.NEVER_EMERGED, f"{due.ship} does not come back.")


def _sees(world: SectorWorld, side: SideName, name: str, au: float, target: Group) -> bool:
    away, sensors = abs(abs(target.spot_at(world.now)) + au * 1j), world.setup.members[name].sensors
    level = scan_skill(world, side, sensors, away, world.numbers.scan_minutes, target)
    return world.succeeds("scan", f"{name} for {target.name}", level)
