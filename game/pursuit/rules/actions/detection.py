"""How each side finds the other: scans and light lag (rule 4.9), closing in, and trails (5.4)."""

from collections.abc import Iterator
from itertools import product
from math import ceil

import numpy as np

from game.core.hexes import FACINGS
from game.core.words import amount
from game.definitions.classes import Box
from game.jump.choices import modified
from game.jump.detection import scans, tracking
from game.pursuit.rules.agenda import SeenLeaving
from game.pursuit.rules.config import FLEET, HUNTER, SideName, enemy_of
from game.pursuit.rules.estimates import crossing_minutes
from game.pursuit.rules.setup import CampaignSetup
from game.pursuit.rules.state import Clue, Group, GroupOrder, SeenGroup, Vessel, span, spot_of
from game.pursuit.rules.world import SectorWorld


def lag_minutes(setup: CampaignSetup, au: float) -> int:
    return ceil(scans.lag_seconds(setup.rules.jump, np.array(au)) / 60)


def neighbours(world: SectorWorld) -> Iterator[tuple[str, str]]:
    """Each group, and an enemy in its hex."""
    for group, other in product(world.groups.values(), repeat=2):
        if other.side != group.side and group.present and other.is_near(group):
            yield group.name, other.name


def scan_skill(
    world: SectorWorld, side: SideName, sensors: int, au: float, minutes: int, target: Group
) -> int:
    rules, force, doing = world.rules.jump, world.setup.config.force, target.task.doing
    scan = scans.Scan(
        light_seconds=scans.lag_seconds(rules, np.array(au)),
        seconds=np.array(max(minutes * 60, rules.emerging.scan_seconds)),
        size=np.array(force(target.side).size),
        active_sensors=np.array(force(side).active_sensors),
        stealth=np.array(force(target.side).stealth),
        low_power=np.array(doing in ("waiting", "re-tuning")),
        body_behind=np.array(doing == "refuelling" and world.now >= target.task.reached_at),
    )
    murk = world.numbers.nebula_scan * world.setup.in_nebula(target.hex)
    return int(modified(np.array(sensors + murk), scans.scan_modifiers(rules, scan)))


def scan(world: SectorWorld) -> None:
    """Scans end on the same beat everywhere, so that their timing gives nothing away."""
    for name, other in list(neighbours(world)):
        group, target = world.groups[name], world.groups[other]
        au = abs(group.spot_at(world.now) - target.spot_at(world.now))
        lag = lag_minutes(world.setup, au)
        if any(contact.group == other for contact in group.contacts):
            keep_in_sight(world, group, target)
        elif target.arrived_at + lag <= world.now > group.arrived_at:
            sensors = max(world.setup.members[one.name].sensors for one in world.ships(group))
            minutes = min(world.now - group.arrived_at, world.numbers.scan_minutes)
            level = scan_skill(world, group.side, sensors, au, minutes, target)
            if world.succeeds("scan", f"{name} for {other}", level):
                keep_in_sight(world, group, target)
                ships, place = amount(len(world.ships(target)), "ship"), world.setup.place(group.hex)
                text = f"{name} sees {ships} at {place}, {au:.2f} AU away. The light is {span(lag)} old."
                world.learn(group.side, Clue("seen", group.hex, world.now - lag), text)


def keep_in_sight(world: SectorWorld, group: Group, target: Group) -> None:
    """A fleet that sees a pack turn toward it gets a fresh order."""
    group, closing = world.groups[group.name], target.task.doing == "closing"
    ready_at = target.task.until * (target.task.doing == "regrouping")
    contact = SeenGroup(
        target.name, spot_of(target.spot_at(world.now)), len(world.ships(target)), closing, ready_at
    )
    turned = closing and any(one.group == target.name and not one.closing for one in group.contacts)
    others = (one for one in group.contacts if one.group != target.name and one.group in world.groups)
    world.change(group, contacts=(*others, contact), alert=group.alert or turned)
    if turned:
        world.tell(group.side, "The hunter is closing in.", "enemy")


def leaves(world: SectorWorld, group: Group) -> None:
    """Enemies that have the group in sight see it leave, once the light reaches them."""
    if not group.contacts:
        world.clues[group.side].append(Clue("empty", group.hex, world.now, since=group.arrived_at))
    world.change(group, contacts=())
    for watcher in list(world.groups.values()):
        if watcher.side == enemy_of(group.side) and any(one.group == group.name for one in watcher.contacts):
            lag = lag_minutes(world.setup, abs(watcher.spot_at(world.now) - group.spot_at(world.now)))
            clue = Clue("left", group.hex, world.now)
            world.schedule(SeenLeaving(world.now + lag, watcher.name, group.name, group.side, clue))


def notice(world: SectorWorld, due: SeenLeaving) -> None:
    watcher, left_at = world.groups.get(due.watcher), due.clue.time
    if watcher and any(one.group == due.leaver for one in watcher.contacts):
        world.change(watcher, contacts=tuple(one for one in watcher.contacts if one.group != due.leaver))
        ago = f" {span(world.now - left_at)} ago" * (world.now > left_at)
        world.learn(watcher.side, due.clue, f"The {due.side} left {world.setup.place(due.clue.hex)}{ago}.")


def closing_minutes(setup: CampaignSetup, pack: complex, fleet: complex) -> int:
    return max(crossing_minutes(setup, HUNTER, abs(pack - fleet)), 1)


def attack(world: SectorWorld, group: Group, order: GroupOrder) -> None:
    """Ours: a pack is the faster, so it catches a fleet that is still in the system wherever that goes."""
    goal = group.contacts[0].spot
    minutes = closing_minutes(world.setup, group.spot_at(world.now), complex(*goal))
    world.tell(HUNTER, f"{group.name} closes in, which takes {span(minutes)}.")
    world.set_timed_task(group, "closing", minutes, goal=goal, reached_at=world.now + minutes)


def closed_in(world: SectorWorld, group: Group) -> None:
    group, fleet = world.set_task(group), world.fleet
    if fleet.is_near(group):
        world.change(group, spot=spot_of(fleet.spot_at(world.now)))
        world.attacker = group.name
        keep_in_sight(world, fleet, world.groups[group.name])
        world.clues[FLEET].append(Clue("seen", fleet.hex, world.now))
        world.tell(FLEET, f"The hunter attacks with {amount(len(world.ships(group)), 'ship')}.", "enemy")
    else:
        _follow_trail(world, group)


def can_track(setup: CampaignSetup, ship: Vessel) -> bool:
    made = setup.class_of[ship.name]
    fitted = tracking.can_track(*map(np.array, (made.advanced_sensors, made.hyperdrive, made.navicomputer)))
    return bool(fitted) and not 0 < made.sensors == ship.destroyed[Box.SENSORS]


def _follow_trail(world: SectorWorld, group: Group) -> None:
    setup, rules = world.setup, world.rules.jump
    crews = [setup.members[one.name] for one in world.ships(group) if can_track(setup, one)]
    trail, warp, _ = world.trail or (None, 0, None)
    here = trail is not None and trail.hex == group.hex
    if not (trail and here and tracking.trail_lasts(rules, np.array(warp), np.array(world.now - trail.time))):
        world.tell(HUNTER, f"{group.name} finds the fleet gone, and its trail cold.")
    elif not crews:
        world.tell(HUNTER, f"{group.name} finds the fleet gone, and has no ship that can read a trail.")
    else:
        spoiled = np.array(setup.in_nebula(group.hex) or setup.has_port(group.hex))
        modifiers = tracking.tracking_modifiers(
            rules, spoiled, np.array([setup.class_of[one.name].tracker for one in crews])
        )
        sensors, analysis = np.array([(one.sensors, one.analysis) for one in crews]).T
        throw = world.throw("tracking", [one.name for one in crews], trail.time)
        won, critical = tracking.read_trail(rules, sensors, analysis, modifiers, throw)
        report_trail(world, group, read=bool(won.any()), placed=bool(critical.any()))


def report_trail(world: SectorWorld, group: Group, *, read: bool, placed: bool) -> None:
    """Tell the hunter what this pack has read from the fleet's latest trail."""
    assert world.trail
    trail, _, astray = world.trail
    if not read:
        world.tell(HUNTER, f"{group.name} cannot read the fleet's trail.")
        return
    way = f"from {world.setup.place(trail.hex)} in direction {FACINGS[trail.direction]}"
    world.learn(HUNTER, trail, f"{group.name} reads the trail: the fleet went {way}.")
    if placed and astray:
        error = world.random_below("placing", group.name, world.rules.jump.tracking.placed_within_sectors + 1)
        where = (
            world.setup.moved(astray.hex, world.random_below("misplacing", group.name, 6), error)
            or astray.hex
        )
        text = f"The fleet misjumped, and is near {world.setup.place(where)}."
        world.learn(HUNTER, Clue("placed", where, astray.time), text)
