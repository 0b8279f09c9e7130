"""What a battle takes from the campaign, and what it gives back."""

from collections import Counter
from dataclasses import replace

from game.jump.voyage import Fate
from game.pursuit.rules.actions import detection, travel
from game.pursuit.rules.battles import NOWHERE, Aftermath, Engagement
from game.pursuit.rules.config import FLEET, HUNTER, SIDES, enemy_of
from game.pursuit.rules.drives import destination
from game.pursuit.rules.setup import DEEP_SPACE
from game.pursuit.rules.state import Clue, Group, GroupOrder, LossCause, Vessel
from game.pursuit.rules.world import SectorWorld

_LONGEST_CALCULATION = 100_000


def engage(world: SectorWorld, number: int, order: GroupOrder) -> tuple[Engagement, GroupOrder | None]:
    """The battle, and the jump that the fleet tries in it. `order` is its answer to the attack."""
    setup, fleet, task = world.setup, world.fleet, world.fleet.task
    jump = {"jump": order, "carry-on": task.order}.get(order.kind)
    bound = NOWHERE
    if jump:
        jump, leg = replace(jump, spares=False, shave=False), setup.legs(fleet.hex)[jump.to]
        begun = order.kind == "carry-on"
        left = min(max(task.reached_at - world.now, 0), _LONGEST_CALCULATION) * begun
        window = travel.window_of(world, leg, task.since if begun else world.now)
        bound = destination(setup, leg, jump.aim, window)
        bound = bound.model_copy(update={"calculated": begun, "minutes_left": left})
        travel.abandon_unable(world, fleet, leg.sectors)
    world.tell(FLEET, f"{fleet.name} runs for {jump.to}." if jump else f"{fleet.name} stands and fights.")
    world.set_task(fleet)
    vessels = (*_fighting(world, fleet), *_fighting(world, world.groups[world.attacker]))
    system = setup.system_at.get(fleet.hex)
    arena = system.battle_map if system else DEEP_SPACE
    return Engagement(number, setup.place(fleet.hex), arena, vessels, bound), jump


def _fighting(world: SectorWorld, group: Group) -> list[Vessel]:
    """Stragglers lie dark with their craft, and scouts are away."""
    dark = {one.name for one in world.members(group) if one.next_try}
    return [
        one
        for one in world.members(group)
        if not (one.scouting or one.name in dark or world.setup.members[one.name].carrier in dark)
    ]


def apply_aftermath(world: SectorWorld, jump: GroupOrder | None, aftermath: Aftermath) -> None:
    setup, fleet, name = world.setup, world.fleet, world.attacker
    world.now += aftermath.minutes
    world.attacker = ""
    _tell(world, aftermath)
    ships = {unit: one for unit, one in aftermath.units.items() if unit in setup.ships}
    tried = {
        unit: one.arrival for unit, one in ships.items() if one.arrival and world.vessels[unit].side == FLEET
    }
    for unit, one in aftermath.units.items():
        world.change_vessel(
            unit, destroyed=one.destroyed, damage=one.damage, untuned=one.untuned, harmed=one.harmed,
            damaged_jumps=one.damaged_jumps, hops_used=one.hops_used,
        )  # fmt: skip
        arrival, hunts = one.arrival, world.vessels[unit].side == HUNTER
        if one.status in ("destroyed", "lost"):
            by_jump = arrival and arrival.fate not in (Fate.FAILS_TO_ENTER, Fate.ARRIVES)
            world.lose(unit, travel.LOSSES[arrival.fate] if arrival and by_jump else LossCause.DESTROYED)
        elif one.status == "on-board" and unit in ships and not one.eligible:
            world.lose(unit, LossCause.LEFT_BEHIND, f"{unit} can no longer jump, and is left behind.")
        elif hunts and arrival and arrival.fate == Fate.MISJUMPS:
            world.lose(unit, LossCause.MISJUMPED)
    if name in world.groups:
        detection.keep_in_sight(world, world.groups[name], fleet)
        detection.keep_in_sight(world, fleet, world.groups[name])
    for side in SIDES:
        world.clues[side].append(Clue("seen", fleet.hex, world.now))
    left = bool(jump and tried and travel.depart(world, fleet, jump, tried))
    for unit, one in aftermath.units.items():
        if unit not in ships and world.vessels[unit].side == FLEET and left != (one.status == "jumped"):
            world.lose(unit, LossCause.LEFT_BEHIND if left else LossCause.PARTED)
    if jump and not left and aftermath.calculation_left is not None and world.ships(fleet):
        travel.calculate(world, fleet, jump, aftermath.calculation_left)
    if pack := world.groups.get(name):
        if left:
            detection.report_trail(world, pack, read=aftermath.trail_read, placed=aftermath.misjump_placed)
        world.set_timed_task(pack, "regrouping", world.numbers.regroup_minutes)
        if not left:
            detection.keep_in_sight(world, fleet, world.groups[name])


def _tell(world: SectorWorld, aftermath: Aftermath) -> None:
    """Puts the battle in both journals. A ship lost in hyperspace is only seen to have jumped."""
    words = {"on-board": "stayed", "jumped": "jumped", "lost": "jumped", "destroyed": "destroyed"}
    tallies = {side: Counter[str]() for side in SIDES}
    for name, one in aftermath.units.items():
        if name in world.setup.ships:
            tallies[world.vessels[name].side][words[one.status]] += 1
    for side in SIDES:
        ours, theirs = (
            ", ".join(f"{count} {word}" for word, count in sorted(tallies[whose].items()))
            for whose in (side, enemy_of(side))
        )
        place = world.setup.place(world.fleet.hex)
        world.tell(side, f"Battle at {place}. Our ships: {ours}. Theirs: {theirs}.", "enemy")
