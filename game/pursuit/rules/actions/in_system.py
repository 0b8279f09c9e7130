"""What a group does within a system: refuelling, re-tuning, recalibrating, jury-rigging and regrouping."""

from dataclasses import replace
from itertools import count

import numpy as np

from game.core.words import amount
from game.jump.crew import skill
from game.jump.drive import tunnel
from game.jump.rolls import rolled
from game.pursuit.rules import estimates
from game.pursuit.rules.agenda import Joins, JuryRig, ShipTuned, TaskEnds
from game.pursuit.rules.config import DAY
from game.pursuit.rules.drives import may_recalibrate
from game.pursuit.rules.state import Group, GroupOrder, LossCause, Task, span, spot_of
from game.pursuit.rules.world import SectorWorld


def refuel(world: SectorWorld, group: Group, order: GroupOrder) -> None:
    way = estimates.refuelling_here(world.setup, group, world.now)
    assert way
    world.tell(group.side, f"{group.name} makes for {way.source} to refuel, which takes {span(way.minutes)}.")
    world.set_timed_task(
        group, "refuelling", way.minutes, goal=spot_of(way.site), reached_at=world.now + way.crossing
    )


def refuelled(world: SectorWorld, group: Group) -> None:
    world.set_task(world.change(group, fuel=world.setup.config.force(group.side).tank))
    world.tell(group.side, f"{group.name} has full tanks.", "good")


def retune(world: SectorWorld, group: Group, order: GroupOrder) -> None:
    """Rule 4.8. A ship that is finished stays tuned if the work is broken off, and the rest start over."""
    setup, members = world.setup, world.members(group)
    modules, results = estimates.worn_modules(setup, members), None
    if order.hurry:
        # Thrown as of the group's arrival, so that starting over cannot buy better dice.
        names = [f"{name} {modules[:place].count(name)}" for place, name in enumerate(modules)]
        totals = rolled(world.throw("retuning", names, group.arrived_at), "retuning")
        levels = np.array([setup.members[name].engineer for name in modules])
        results = skill.result(world.rules.jump, levels, totals).tolist()
    ends = estimates.retuning_minutes(setup, members, results)
    minutes, hands = max(ends.values()), amount(estimates.engineers(setup, members), "engineer")
    world.tell(
        group.side,
        f"{group.name} re-tunes {amount(len(modules), 'module')} with {hands}, in {span(minutes)}.",
    )
    world.set_task(group, "re-tuning", minutes)
    for name, end in ends.items():
        world.schedule(ShipTuned(world.now + end, group.name, name))
    world.schedule(TaskEnds(world.now + minutes, group.name))


def tune(world: SectorWorld, due: ShipTuned) -> None:
    """Ours: a ship's craft are tuned with it, and store fresh hops."""
    world.change_vessel(due.ship, untuned=0, modules_used=0)
    for craft in world.members(world.groups[due.group]):
        if world.setup.members[craft.name].carrier == due.ship and not craft.scouting:
            world.change_vessel(craft.name, untuned=0, hops_used=0)


def retuned(world: SectorWorld, group: Group) -> None:
    world.set_task(group)
    world.tell(group.side, f"{group.name} has tuned drives.", "good")


def recalibrate(world: SectorWorld, group: Group, order: GroupOrder) -> None:
    world.set_timed_task(group, "recalibrating", world.numbers.recalibrate_minutes)


def recalibrated(world: SectorWorld, group: Group) -> None:
    """Rule 6.1."""
    names = [one.name for one in world.ships(group) if may_recalibrate(world.setup, one)]
    levels = np.array([world.setup.members[name].engineering for name in names], int)
    totals = rolled(world.throw("recalibration", names), "recalibration")
    done = dict(zip(names, tunnel.recalibrates(world.rules.jump, levels, totals).tolist(), strict=True))
    for name, level in zip(names, levels.tolist(), strict=True):
        world.change_vessel(name, **{"recalibrated": True} if done[name] else {"failed_at_level": level})
    if failed := [name for name in names if not done[name]]:
        world.tell(
            group.side, f"Recalibration fails on {', '.join(failed)}, and cannot be tried again.", "bad"
        )
    else:
        world.tell(group.side, f"{group.name} is recalibrated for one tunnel.", "good")
    world.set_task(group)


def straggle(world: SectorWorld, name: str, battery_days: int) -> None:
    """Rule 6.3: its engineer tries a jury-rig once a day, for as long as the batteries last."""
    world.change_vessel(name, batteries_until=world.now + battery_days * DAY)
    _try_tomorrow(world, name)


def _try_tomorrow(world: SectorWorld, name: str) -> None:
    world.change_vessel(name, next_try=world.now + DAY)
    world.schedule(JuryRig(world.now + DAY, name))


def jury_rig(world: SectorWorld, due: JuryRig) -> None:
    name, ship = due.ship, world.vessels[due.ship]
    if ship.loss:
        return
    level = np.array(world.setup.members[name].engineering)
    if tunnel.jury_rigs(world.rules.jump, level, rolled(world.throw("jury-rig", [name]), "jury-rig"))[0]:
        world.change_vessel(name, next_try=0, batteries_until=0)
        world.tell(ship.side, f"{name} has jury-rigged its drives, and can jump.", "good")
    elif world.now >= ship.batteries_until:
        world.lose(name, LossCause.BATTERIES)
    else:
        world.tell(ship.side, f"{name} fails to jury-rig its drives.", "bad")
        _try_tomorrow(world, name)


def wait(world: SectorWorld, group: Group, order: GroupOrder) -> None:
    world.set_timed_task(group, "waiting", order.minutes)


def abandon(world: SectorWorld, group: Group, order: GroupOrder) -> None:
    for name in order.ships:
        world.lose(name, LossCause.ABANDONED)


def split(world: SectorWorld, group: Group, order: GroupOrder) -> None:
    """Craft stay with their carriers. Both packs then need orders."""
    name = next(name for number in count(1) if (name := f"Pack {number}") not in world.groups)
    group = world.set_task(group)
    world.groups[name] = replace(group, name=name, task=Task())
    for one in world.members(group):
        if one.name in order.ships or world.setup.members[one.name].carrier in order.ships:
            world.change_vessel(one.name, group=name)
    world.tell(group.side, f"{name} splits off: {', '.join(order.ships)}.")


def join(world: SectorWorld, group: Group, order: GroupOrder) -> None:
    """It flies to the other pack, and merges with it if that is still there. They keep the lesser fuel."""
    goal = world.groups[order.to].spot_at(world.now)
    minutes = max(estimates.minutes_between(world.setup, group, world.groups[order.to], world.now), 1)
    world.set_task(group, "joining", minutes, goal=spot_of(goal), reached_at=world.now + minutes)
    world.schedule(Joins(world.now + minutes, group.name, order.to))


def meet(world: SectorWorld, due: Joins) -> None:
    group, other = world.groups[due.group], world.groups.get(due.other)
    world.set_task(group)
    if other and other.is_near(group):
        for one in list(world.vessels.values()):
            if one.group == group.name:
                world.change_vessel(one.name, group=other.name)
        world.disband(group.name)
        world.change(other, fuel=min(group.fuel, other.fuel))
        if other.task.doing in ("calculating", "waiting"):
            world.set_task(other)
        world.tell(group.side, f"{group.name} joins {other.name}.")
