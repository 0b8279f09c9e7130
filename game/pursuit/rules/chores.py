"""What a group does within a system: refuelling, re-tuning, recalibrating, jury-rigging and regrouping."""

from dataclasses import replace
from functools import partial
from itertools import count

import numpy as np

from game.core.words import amount
from game.jump import skill, tunnel
from game.jump.rolls import rolled
from game.pursuit.rules import prospects
from game.pursuit.rules.drives import may_recalibrate
from game.pursuit.rules.state import Group, Loss, Order, Task, span, spot_of
from game.pursuit.rules.terms import DAY
from game.pursuit.rules.world import World


def refuel(world: World, group: Group, order: Order) -> None:
    way = prospects.refuelling_here(world.setting, group, world.now)
    assert way
    world.tell(group.side, f"{group.name} makes for {way.source} to refuel, which takes {span(way.minutes)}.")
    group = world.set_task(
        group, "refuelling", way.minutes, goal=spot_of(way.site), reached_at=world.now + way.crossing
    )

    def fill(group: Group) -> None:
        world.set_task(world.change(group, fuel=world.setting.terms.force(group.side).tank))
        world.tell(group.side, f"{group.name} has full tanks.", "good")

    world.during(group, group.task.until, fill)


def retune(world: World, group: Group, order: Order) -> None:
    """Rule 4.8. A ship that is finished stays tuned if the work is broken off, and the rest start over."""
    setting, members = world.setting, world.members(group)
    modules, results = prospects.worn_modules(setting, members), None
    if order.hurry:
        # Thrown as of the group's arrival, so that starting over cannot buy better dice.
        names = [f"{name} {modules[:place].count(name)}" for place, name in enumerate(modules)]
        totals = rolled(world.throw("retuning", names, group.arrived_at), "retuning")
        levels = np.array([setting.members[name].engineer for name in modules])
        results = skill.result(world.rules.jump, levels, totals).tolist()
    ends = prospects.retuning_minutes(setting, members, results)
    minutes, hands = max(ends.values()), amount(prospects.engineers(setting, members), "engineer")
    world.tell(
        group.side,
        f"{group.name} re-tunes {amount(len(modules), 'module')} with {hands}, in {span(minutes)}.",
    )
    group = world.set_task(group, "re-tuning", minutes)

    def tune(name: str, _: Group) -> None:
        """Ours: its craft are seen to, and store fresh hops."""
        world.refit(name, untuned=0, modules_used=0)
        for craft in world.members(group):
            if setting.members[craft.name].carrier == name and not craft.scouting:
                world.refit(craft.name, untuned=0, hops_used=0)

    def finish(group: Group) -> None:
        world.set_task(group)
        world.tell(group.side, f"{group.name} has tuned drives.", "good")

    for name, end in ends.items():
        world.during(group, world.now + end, partial(tune, name))
    world.during(group, group.task.until, finish)


def recalibrate(world: World, group: Group, order: Order) -> None:
    """Rule 6.1."""

    def finish(group: Group) -> None:
        names = [one.name for one in world.ships(group) if may_recalibrate(world.setting, one)]
        levels = np.array([world.setting.members[name].engineering for name in names])
        totals = rolled(world.throw("recalibration", names), "recalibration")
        done = dict(zip(names, tunnel.recalibrates(world.rules.jump, levels, totals).tolist(), strict=True))
        for name, level in zip(names, levels.tolist(), strict=True):
            world.refit(name, **{"recalibrated": True} if done[name] else {"failed_at_level": level})
        if failed := [name for name in names if not done[name]]:
            world.tell(
                group.side, f"Recalibration fails on {', '.join(failed)}, and cannot be tried again.", "bad"
            )
        else:
            world.tell(group.side, f"{group.name} is recalibrated for one tunnel.", "good")
        world.set_task(group)

    group = world.set_task(group, "recalibrating", world.numbers.recalibrate_minutes)
    world.during(group, group.task.until, finish)


def straggle(world: World, name: str, battery_days: int) -> None:
    """Rule 6.3: its engineer tries a jury-rig once a day, for as long as the batteries last."""

    def try_rig() -> None:
        ship = world.vessels[name]
        if ship.loss:
            return
        level = np.array(world.setting.members[name].engineering)
        if tunnel.jury_rigs(world.rules.jump, level, rolled(world.throw("jury-rig", [name]), "jury-rig"))[0]:
            world.refit(name, next_try=0, batteries_until=0)
            world.tell(ship.side, f"{name} has jury-rigged its drives, and can jump.", "good")
        elif world.now >= ship.batteries_until:
            world.lose(name, Loss.BATTERIES)
        else:
            world.tell(ship.side, f"{name} fails to jury-rig its drives.", "bad")
            set_next_try()

    def set_next_try() -> None:
        world.refit(name, next_try=world.now + DAY)
        world.at(world.now + DAY, try_rig)

    world.refit(name, batteries_until=world.now + battery_days * DAY)
    set_next_try()


def wait(world: World, group: Group, order: Order) -> None:
    world.occupy(group, "waiting", order.minutes)


def abandon(world: World, group: Group, order: Order) -> None:
    for name in order.ships:
        world.lose(name, Loss.ABANDONED)


def split(world: World, group: Group, order: Order) -> None:
    """Craft stay with their carriers. Both packs then need orders."""
    name = next(name for number in count(1) if (name := f"Pack {number}") not in world.groups)
    group = world.set_task(group)
    world.groups[name] = replace(group, name=name, task=Task())
    for one in world.members(group):
        if one.name in order.ships or world.setting.members[one.name].carrier in order.ships:
            world.refit(one.name, group=name)
    world.tell(group.side, f"{name} splits off: {', '.join(order.ships)}.")


def join(world: World, group: Group, order: Order) -> None:
    """It flies to the other pack, and they are one if that is still there. They share the lesser fuel."""
    goal = world.groups[order.to].spot_at(world.now)
    minutes = max(
        prospects.crossing_minutes(world.setting, group.side, abs(goal - group.spot_at(world.now))), 1
    )

    def meet(group: Group) -> None:
        other = world.groups.get(order.to)
        world.set_task(group)
        if other and other.present and other.hex == group.hex:
            for one in list(world.vessels.values()):
                if one.group == group.name:
                    world.refit(one.name, group=other.name)
            del world.groups[group.name]
            world.change(other, fuel=min(group.fuel, other.fuel))
            if other.task.doing in ("calculating", "waiting"):
                world.set_task(other)
            world.tell(group.side, f"{group.name} joins {other.name}.")

    group = world.set_task(group, "joining", minutes, goal=spot_of(goal), reached_at=world.now + minutes)
    world.during(group, group.task.until, meet)
