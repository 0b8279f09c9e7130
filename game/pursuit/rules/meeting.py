"""What a battle takes from the campaign, and what it gives back."""

from collections import Counter
from dataclasses import replace

from game.jump.voyage import Fate
from game.pursuit.rules import passages, watching
from game.pursuit.rules.battles import NOWHERE, Aftermath, Engagement
from game.pursuit.rules.drives import destination, going
from game.pursuit.rules.setting import DEEP_SPACE
from game.pursuit.rules.state import Clue, Group, Loss, Order, Vessel
from game.pursuit.rules.terms import FLEET, HUNTER, SIDES, enemy_of
from game.pursuit.rules.world import World

_LONGEST_CALCULATION = 100_000


def engage(world: World, number: int, order: Order) -> tuple[Engagement, Order | None]:
    """The battle, and the jump that the fleet tries in it. `order` is its answer to the attack."""
    setting, fleet, task = world.setting, world.fleet, world.fleet.task
    jump = {"jump": order, "carry-on": task.order}.get(order.kind)
    bound = NOWHERE
    if jump:
        jump, leg = replace(jump, spares=False, shave=False), setting.legs(fleet.hex)[jump.to]
        begun = order.kind == "carry-on"
        left = min(max(task.reached_at - world.now, 0), _LONGEST_CALCULATION) * begun
        window = passages.window_of(world, leg, task.since if begun else world.now)
        bound = destination(setting, leg, jump.aim, window)
        bound = bound.model_copy(update={"calculated": begun, "minutes_left": left})
        able = going(setting, world.members(fleet), leg.sectors)
        for ship in world.ships(fleet):
            if ship not in able:
                world.lose(ship.name, Loss.ABANDONED)
    world.tell(FLEET, f"{fleet.name} runs for {jump.to}." if jump else f"{fleet.name} stands and fights.")
    world.set_task(fleet)
    vessels = (*_fighting(world, fleet), *_fighting(world, world.groups[world.attacker]))
    system = setting.system_at.get(fleet.hex)
    arena = system.battle_map if system else DEEP_SPACE
    return Engagement(number, setting.place(fleet.hex), arena, vessels, bound), jump


def _fighting(world: World, group: Group) -> list[Vessel]:
    """Stragglers lie dark with their craft, and scouts are away."""
    dark = {one.name for one in world.members(group) if one.next_try}
    return [
        one
        for one in world.members(group)
        if not (one.scouting or one.name in dark or world.setting.members[one.name].carrier in dark)
    ]


def take_stock(world: World, jump: Order | None, aftermath: Aftermath) -> None:
    setting, fleet, name = world.setting, world.fleet, world.attacker
    world.now += aftermath.minutes
    world.attacker = ""
    _tell(world, aftermath)
    ships = {unit: one for unit, one in aftermath.units.items() if unit in setting.ships}
    tried = {
        unit: one.arrival for unit, one in ships.items() if one.arrival and world.vessels[unit].side == FLEET
    }
    for unit, one in aftermath.units.items():
        world.refit(
            unit, destroyed=one.destroyed, damage=one.damage, untuned=one.untuned, harmed=one.harmed,
            damaged_jumps=one.damaged_jumps, hops_used=one.hops_used,
        )  # fmt: skip
        arrival, hunts = one.arrival, world.vessels[unit].side == HUNTER
        if one.status in ("destroyed", "lost"):
            by_jump = arrival and arrival.fate not in (Fate.FAILS_TO_ENTER, Fate.ARRIVES)
            world.lose(unit, passages.LOSSES[arrival.fate] if arrival and by_jump else Loss.DESTROYED)
        elif one.status == "on-board" and unit in ships and not one.eligible:
            world.lose(unit, Loss.LEFT_BEHIND, f"{unit} can no longer jump, and is left behind.")
        elif hunts and arrival and arrival.fate == Fate.MISJUMPS:
            world.lose(unit, Loss.MISJUMPED)
    if name in world.groups:
        watching.keep_in_sight(world, world.groups[name], fleet)
        watching.keep_in_sight(world, fleet, world.groups[name])
    for side in SIDES:
        world.clues[side].append(Clue("seen", fleet.hex, world.now))
    left = bool(jump and tried and passages.depart(world, fleet, jump, tried))
    for unit, one in aftermath.units.items():
        if unit not in ships and world.vessels[unit].side == FLEET and left != (one.status == "jumped"):
            world.lose(unit, Loss.LEFT_BEHIND if left else Loss.PARTED)
    if jump and not left and aftermath.calculation_left is not None and world.ships(fleet):
        passages.calculate(world, fleet, jump, aftermath.calculation_left)
    if pack := world.groups.get(name):
        if left:
            watching.report_trail(world, pack, read=aftermath.trail_read, placed=aftermath.misjump_placed)
        world.occupy(pack, "regrouping", world.numbers.regroup_minutes)
        if not left:
            watching.keep_in_sight(world, fleet, world.groups[name])


def _tell(world: World, aftermath: Aftermath) -> None:
    """Only what both could see: a ship that entered hyperspace jumped, whatever became of it."""
    words = {"on-board": "stayed", "jumped": "jumped", "lost": "jumped", "destroyed": "destroyed"}
    tallies = {side: Counter[str]() for side in SIDES}
    for name, one in aftermath.units.items():
        if name in world.setting.ships:
            tallies[world.vessels[name].side][words[one.status]] += 1
    for side in SIDES:
        ours, theirs = (
            ", ".join(f"{count} {word}" for word, count in sorted(tallies[whose].items()))
            for whose in (side, enemy_of(side))
        )
        place = world.setting.place(world.fleet.hex)
        world.tell(side, f"Battle at {place}. Our ships: {ours}. Theirs: {theirs}.", "enemy")
