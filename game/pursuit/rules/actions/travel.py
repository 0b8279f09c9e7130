"""From one hex to another: calculating, jumping and coming out, or going at sublight."""

import cmath
import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from game.definitions.base import Hex
from game.definitions.classes import Box
from game.jump.arrival import Arrival
from game.jump.course import Course
from game.jump.crew.navigator import Calculation, calculate_with_retries
from game.jump.crew.skill import SkillResult
from game.jump.drive.tunnel import TunnelProblem
from game.jump.route.windows import forecast_days
from game.jump.voyage import Fate, voyage
from game.pursuit.rules.actions import detection, in_system
from game.pursuit.rules.agenda import Emerges, GroupJumps
from game.pursuit.rules.config import DAY, FLEET
from game.pursuit.rules.drives import able_to_jump, destination, fuel_for, traveller, traveller_row
from game.pursuit.rules.estimates import sublight_minutes, travel_minutes
from game.pursuit.rules.setup import Leg
from game.pursuit.rules.state import Aim, Clue, Group, GroupOrder, LossCause, span, spot_of
from game.pursuit.rules.world import SectorWorld

LOSSES = {
    Fate.NEVER_EMERGES: LossCause.NEVER_EMERGED,
    Fate.FAILS_TO_ENTER: LossCause.LEFT_BEHIND,
    Fate.EXPLODES_ENTERING: LossCause.EXPLODED,
    Fate.EXPLODES_EMERGING: LossCause.EXPLODED,
    Fate.GONE_FOR_GOOD: LossCause.UNSAFE_PLOT,
    Fate.MISJUMPS: LossCause.MISJUMPED,
    Fate.PULLED_OUT: LossCause.PARTED,
    Fate.ARRIVES: LossCause.PARTED,
}
"""What becomes of a ship whose jump does not leave it with the rest."""


def window_of(world: SectorWorld, leg: Leg, time: int) -> int | None:
    return None if leg.number is None else world.windows[leg.number][time // DAY]


def abandon_unable(world: SectorWorld, group: Group, sectors: int) -> None:
    """Ships that cannot go so far are given up, and their crews taken off."""
    able = able_to_jump(world.setup, world.members(group), sectors)
    for ship in world.ships(group):
        if ship not in able:
            world.lose(ship.name, LossCause.ABANDONED)


def begin_jump(world: SectorWorld, group: Group, order: GroupOrder) -> None:
    leg = world.setup.legs(group.hex)[order.to]
    abandon_unable(world, group, leg.sectors)
    made = _calculation(world, group, order)
    again = f" and {made.attempts.item()} attempts" * (made.attempts.item() > 1)
    article = "an" if leg.number is None else "the"
    world.tell(
        group.side,
        f"{group.name} plots {article} {leg.route} route to {order.to}, "
        f"in {span(made.minutes.item())}{again}.",
        "drive",
    )
    calculate(world, group, order, made.minutes.item(), made)


def calculate(
    world: SectorWorld, group: Group, order: GroupOrder, minutes: int, made: Calculation | None = None
) -> None:
    """It leaves once it has mustered and the minutes are up. With no `made`, the navigator rolls now."""
    least = world.setup.config.force(group.side).muster_minutes
    plot = made or _calculation(world, group, order)
    group = world.set_task(
        group, "calculating", max(minutes, least), order=order, reached_at=world.now + minutes
    )
    world.schedule(
        GroupJumps(group.task.until, group.name, SkillResult(plot.result.item()), bool(plot.unsafe.item()))
    )


def course_of(world: SectorWorld, leg: Leg, aim: Aim, time: int) -> Course:
    return Course.to(destination(world.setup, leg, aim, window_of(world, leg, time)))


def _calculation(world: SectorWorld, group: Group, order: GroupOrder) -> Calculation:
    leg = world.setup.legs(group.hex)[order.to]
    leader = able_to_jump(world.setup, world.members(group), leg.sectors)[0]
    ship = traveller([traveller_row(world.setup, leader, leg.sectors, order)])
    throw = world.throw("calculation", [leader.name])
    return calculate_with_retries(world.rules, course_of(world, leg, order.aim, world.now), ship, throw)


def _order_of(group: Group) -> GroupOrder:
    assert group.task.order
    return group.task.order


def jump(world: SectorWorld, due: GroupJumps) -> None:
    group = world.groups[due.group]
    order, unused = _order_of(group), np.array(0)
    plot = Calculation(
        unused, np.array([due.navigator]), np.array([due.unsafe]), np.array(False), unused, unused
    )
    leg = world.setup.legs(group.hex)[order.to]
    ships = able_to_jump(world.setup, world.members(group), leg.sectors)
    if not ships:
        world.set_task(group)
        return
    names = [one.name for one in ships]
    drives = [traveller_row(world.setup, one, leg.sectors, order) for one in ships]
    course, throw = course_of(world, leg, order.aim, group.task.since), world.throw("jump", names)
    trip = voyage(world.rules, course, traveller(drives), throw, plot, np.zeros(len(ships), np.intp))
    arrivals = {name: Arrival.of(trip, order.to, (place,)) for place, name in enumerate(names)}
    for ship, drive in zip(ships, drives, strict=True):
        arrival = arrivals[ship.name]
        world.change_vessel(
            ship.name,
            untuned=ship.untuned + 1,
            harmed=ship.harmed or arrival.drive_harmed,
            damaged_jumps=ship.damaged_jumps + bool(drive.damaged and arrival.fate >= Fate.MISJUMPS),
        )
    depart(world, group, order, arrivals)


def depart(world: SectorWorld, group: Group, order: GroupOrder, arrivals: Mapping[str, Arrival]) -> bool:
    """After these of its ships have tried to jump. Returns whether the group has left.

    Ours: the largest party that ends up in one hex is the group from then on, and the rest are lost to it.
    """
    setup, leg = world.setup, world.setup.legs(group.hex)[order.to]
    parties: dict[tuple[bool, Hex], list[str]] = defaultdict(list)
    for ship in world.ships(group):
        arrival = arrivals.get(ship.name)
        if arrival:
            drive = traveller_row(setup, ship, leg.sectors, order)
            world.change_vessel(
                ship.name,
                modules_used=max(ship.modules_used, drive.modules + drive.spare_modules),
                recalibrated=ship.recalibrated and not (drive.tunnel and arrival.fate != Fate.FAILS_TO_ENTER),
            )
        if arrival is None or arrival.fate == Fate.FAILS_TO_ENTER:
            parties[False, group.hex].append(ship.name)
        elif where := _where(world, group, leg, arrival):
            parties[True, where].append(ship.name)
    (left, where), party = max(
        parties.items(),
        key=lambda item: (len(item[1]), item[0] == (True, leg.to.hex)),
        default=((False, group.hex), []),
    )
    if left:
        _set_out(world, group, order, where, {name: arrivals[name] for name in party})
    else:
        world.set_task(group)
    for ship in world.ships(group):
        if ship.name not in party:
            arrival = arrivals.get(ship.name)
            loss = LOSSES[arrival.fate] if arrival else LossCause.LEFT_BEHIND
            world.lose(ship.name, loss, f"{arrival.told(ship.name)} It is lost." if arrival else "")
    return left


def _where(world: SectorWorld, group: Group, leg: Leg, arrival: Arrival) -> Hex | None:
    if arrival.fate == Fate.MISJUMPS:
        return world.setup.moved(group.hex, arrival.direction, arrival.sectors)
    if arrival.fate == Fate.PULLED_OUT and leg.mass:
        return leg.mass[1].hex
    return leg.to.hex if arrival.fate == Fate.ARRIVES else None


def _set_out(
    world: SectorWorld, group: Group, order: GroupOrder, where: Hex, party: Mapping[str, Arrival]
) -> None:
    """Ships that jumped one by one gather on the last and the farthest of them."""
    setup, leg = world.setup, world.setup.legs(group.hex)[order.to]
    last = max(party.values(), key=lambda arrival: arrival.hours)
    if group.side == FLEET:
        astray = Clue("placed", where, world.now) if last.fate == Fate.MISJUMPS else None
        warp = max(setup.class_of[name].warp for name in party)
        world.trail = Clue("trail", group.hex, world.now, leg.direction), warp, astray
    fuel = max(fuel_for(setup, name, leg.sectors) for name in party)
    expected = round(travel_minutes(setup, leg, world.vessels[next(iter(party))]))
    _leave(world, group)
    world.tell(group.side, f"{group.name} jumps for {order.to}.", "drive")
    world.set_task(world.change(group, fuel=group.fuel - fuel), "in hyperspace", expected, order=order)
    world.schedule(Emerges(world.now + max(round(last.hours * 60), 1), group.name, where, dict(party)))


def emerge(world: SectorWorld, due: Emerges) -> None:
    setup, group, arrivals = world.setup, world.groups[due.group], due.party.values()
    order, last = _order_of(group), max(arrivals, key=lambda arrival: arrival.hours)
    au = max(arrival.distance_au for arrival in arrivals)
    centre = setup.site(order.aim) if last.fate == Fate.ARRIVES else 0
    told = replace(last, distance_au=au, scatter_au=au, problem=TunnelProblem.NONE, drive_harmed=False)
    aim = {"gas-giant": "the gas giant of ", "planet": "the planet of "}.get(order.aim, "")
    text = replace(told, destination=aim + order.to).told(group.name)
    there = "" if last.fate == Fate.ARRIVES else f" It is in {setup.place(due.hex)}."
    world.tell(group.side, text + there, "bad" if there else "drive")
    bearing = world.random_below("bearing", group.name, 12) * math.pi / 6
    arrive(world, group, due.hex, centre + cmath.rect(au, bearing))
    for name, arrival in due.party.items():
        _apply_harm(world, group, name, arrival)


def _leave(world: SectorWorld, group: Group) -> None:
    for one in world.members(group):
        if one.scouting:
            world.lose(one.name, LossCause.LEFT_BEHIND)
    detection.leaves(world, world.groups[group.name])


def _apply_harm(world: SectorWorld, group: Group, name: str, arrival: Arrival) -> None:
    """Rule 6.3. What a hit takes is ours, and it never takes the last box of a kind."""
    vessel, problem = world.vessels[name], arrival.problem
    if harms := arrival.harms():
        world.tell(group.side, " ".join([f"{name}:", *harms]), "bad")
    if problem == TunnelProblem.DRIVE_FAILURE:
        in_system.straggle(world, name, arrival.battery_days)
    elif problem == TunnelProblem.FUEL:
        world.change(group, fuel=max(world.groups[group.name].fuel - world.numbers.fuel_hit, 0))
    for word, hit in world.numbers.hits.items():
        if word == problem.word:
            built, taken = world.setup.class_of[name].boxes, hit.by_box()
            lost = (
                max(vessel.destroyed[box], min(vessel.destroyed[box] + taken[box], built[box] - 1))
                for box in Box
            )
            world.change_vessel(name, destroyed=tuple(lost))


def arrive(world: SectorWorld, group: Group, where: Hex, spot: complex) -> None:
    """Its navigator tries for a forecast, which takes longer in a nebula, with no positional data (4.7)."""
    setup, leader = world.setup, able_to_jump(world.setup, world.members(group), 0)[0].name
    days = int(forecast_days(world.rules.jump, np.array(not setup.in_nebula(where))))
    foresees = world.succeeds("forecast", leader, setup.members[leader].navigator)
    forecast_from = world.now + days * DAY if foresees else None
    world.set_task(group)
    world.change(group, hex=where, spot=spot_of(spot), arrived_at=world.now, forecast_from=forecast_from)


def begin_sublight(world: SectorWorld, group: Group, order: GroupOrder) -> None:
    """Rule 5.5."""
    leg = world.setup.legs(group.hex)[order.to]
    minutes = sublight_minutes(world.setup, leg)
    abandon_unable(world, group, 0)
    _leave(world, group)
    world.tell(group.side, f"{group.name} sets out for {order.to} at sublight, which takes {span(minutes)}.")
    world.set_timed_task(group, "at sublight", minutes, order=order)


def end_sublight(world: SectorWorld, group: Group) -> None:
    system = world.setup.systems[_order_of(group).to]
    world.tell(group.side, f"{group.name} reaches {system.name}.")
    arrive(world, group, system.hex, 0)
