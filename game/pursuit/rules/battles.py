"""A meeting of the two sides as a battle: alone as a scenario, or as one lane among many.

Both give the same `Aftermath`. A lane's world has every unit of the campaign, with the absent marked as gone.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

import numpy as np

from game.battle.components import STATUS_NAMES, Boxes, Condition, HitPoints, Presence, Ranks, Status, Verdict
from game.battle.mechanics.escape.tracking import Trails
from game.battle.mechanics.escape.voyages import (
    COURSE_FIELDS,
    DriveSettings,
    Heading,
    Wear,
    calculation_ends,
)
from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy, derive_opening
from game.battle.state import State
from game.battle.views.outcome import arrivals
from game.core import hexes
from game.core.lanes import NEVER
from game.definitions.base import Count, Hex, Name
from game.definitions.board import Board, Terrain
from game.definitions.classes import Box
from game.definitions.destination import Destination
from game.definitions.scenario import BoxCounts, Objective, Scenario, Ship, Side, StatusName
from game.jump.arrival import Arrival
from game.jump.course import Course
from game.pursuit.rules.config import FLEET, HUNTER, SIDES
from game.pursuit.rules.setup import CampaignSetup
from game.pursuit.rules.state import Lost, Minutes, Vessel

NOWHERE = Destination(name="nowhere", sectors=1000, window=0)
"""For a fleet that has no fuel, or stands and fights: it is out of any drive's range."""
_SHORT_HOP = Destination(name="the edge of the system", window=0)
"""Where a hunter's ship goes when it is driven off."""
_SPACING = 2


@dataclass(frozen=True)
class Engagement:
    number: int
    """The battle's number, which picks its dice."""
    place: str
    arena: str
    vessels: tuple[Vessel, ...]
    destination: Destination
    """Where the fleet is trying to jump to."""


@dataclass(frozen=True)
class UnitAfterBattle:
    """A unit as the battle left it."""

    status: StatusName
    eligible: bool
    destroyed: Lost
    damage: Count
    untuned: Count
    harmed: bool
    damaged_jumps: Count
    hops_used: Count
    arrival: Arrival | None


@dataclass(frozen=True)
class Aftermath:
    minutes: Minutes
    units: dict[Name, UnitAfterBattle]
    calculation_left: Minutes | None
    """What remains of the fleet's calculation. None if it would never have ended on the battle's clock."""
    trail_read: bool
    misjump_placed: bool


def _formation(board: Board, centre: Hex, count: int) -> list[Hex]:
    """Clear hexes, spaced out, from the nearest."""
    q, r = board.to_axial(*centre)
    rings = range(-_SPACING * count, _SPACING * count + 1, _SPACING)
    steps = sorted(product(rings, rings), key=lambda step: abs(step[0]) + abs(step[1]) + abs(sum(step)))
    places = (board.to_hex(q + dq, r + dr) for dq, dr in steps)
    clear = (one for one in places if board.contains(*one) and not board.terrain_at(*one) & Terrain.BODY)
    return [place for place, _ in zip(clear, range(count), strict=False)]


@lru_cache(maxsize=32)
def whole_scenario(setup: CampaignSetup, arena: str) -> Scenario:
    """A battle on this map with every unit of both sides, undamaged."""
    config, ground, units = setup.config, setup.config.arenas[arena], []
    for side in SIDES:
        (centre, facing), own = ground.starts[side], [one for one in config.ships if one.side == side]
        places = iter(_formation(ground.board, centre, sum(one.name in setup.ships for one in own)))
        for member in own:
            keys = {key: getattr(member, key) for key in Ship.model_fields}
            if member.name in setup.ships:
                speed = min(config.force(side).battle_speed, setup.class_of[member.name].top_speed)
                keys |= {"hex": next(places, None), "facing": facing, "speed": speed}
            units.append(Ship.model_construct(**keys))
    return _scenario(setup, arena, "Pursuit", units, NOWHERE)


def _scenario(
    setup: CampaignSetup, arena: str, title: str, units: Sequence[Ship], bound: Destination
) -> Scenario:
    config = setup.config
    fleeing = sum(one.side == FLEET and one.name in setup.ships for one in units)
    sides = {
        FLEET: Side(
            captain=config.fleet.captain,
            title=config.fleet.title,
            briefing="If you run, get every ship away: once most have jumped, any still here is lost. "
            "If you stand, hold out until the hunter breaks off.",
            objective=Objective(jumped=fleeing or None),
            destination=bound,
        ),
        HUNTER: Side(
            captain=config.hunter.captain,
            title=config.hunter.title,
            briefing="Wreck what you can, and keep a tracker near enough to read the trail.",
            destination=_SHORT_HOP,
        ),
    }
    return Scenario(
        title=title,
        briefing="The hunter has caught the fleet. Damage and losses last for the rest of the campaign.",
        turns=setup.numbers.battle_turns,
        sides=dict(sides.items()),
        rules=config.rules,
        board=config.arenas[arena].board,
        classes=config.classes,
        weapons=config.weapons,
        ships=tuple(units),
    )


def _tunnel(setup: CampaignSetup, vessel: Vessel, bound: Destination) -> int:
    return bound.sectors * (vessel.recalibrated and bound.sectors <= setup.rules.jump.tunnel.longest)


def scenario_of(setup: CampaignSetup, engagement: Engagement) -> Scenario:
    new = {ship.name: ship for ship in whole_scenario(setup, engagement.arena).ships}
    units = [
        new[one.name].model_copy(
            update={
                "destroyed": BoxCounts(**{box.key: one.destroyed[box] for box in Box}),
                "damage": one.damage,
                "untuned": one.untuned,
                "drive_harmed": one.harmed,
                "damaged_jumps": one.damaged_jumps,
                "hops_used": one.hops_used,
                "tunnel": _tunnel(setup, one, engagement.destination) * (one.side == FLEET),
            }
        )
        for one in engagement.vessels
    ]
    return _scenario(setup, engagement.arena, f"Battle at {engagement.place}", units, engagement.destination)


@lru_cache(maxsize=32)
def _whole_setup(setup: CampaignSetup, arena: str) -> Setup:
    return Setup(whole_scenario(setup, arena))


def deploy_lanes(setup: CampaignSetup, seed: int, engagements: Sequence[Engagement]) -> State:
    """A lane for each battle, all on one map. Absent units count as jumped, so objectives are unchanged."""
    state = deploy(_whole_setup(setup, engagements[0].arena), seed, [one.number for one in engagements])
    roster, presence, wear = state.roster, state[Presence], state[Wear]
    drive, heading = state[DriveSettings], state[Heading]
    here = np.zeros_like(presence.active)
    fleet = roster.rows_of_side[roster.sides.index(FLEET)]
    calculates = fleet[(state.specs.hyperdrive & ~state.setup.voyages.hops)[fleet, 0]]
    for lane, engagement in enumerate(engagements):
        bound = engagement.destination
        for one in engagement.vessels:
            cell = row, _ = roster.row[one.name], lane
            here[cell] = True
            wear.untuned[cell], wear.harmed[cell] = one.untuned, one.harmed
            wear.damaged_jumps[cell], drive.hops_used[cell] = one.damaged_jumps, one.hops_used
            drive.tunnel[cell] = _tunnel(setup, one, bound) * (one.side == FLEET)
            if one.name in setup.ships:
                state[Boxes].left[:, row, lane] = state.specs.boxes[:, row, 0] - one.destroyed
            else:
                state[HitPoints].left[row - roster.craft.start, lane] = (
                    state.specs.health[row, 0] - one.damage
                )
        course = Course.to(bound)
        for field in COURSE_FIELDS:
            getattr(heading, field)[fleet, lane] = getattr(course, field)
        heading.direction[fleet, lane] = hexes.FACINGS.index(bound.direction)
        heading.calculated_at[calculates, lane] = calculation_ends(state.setup, bound)
    presence.status[~here] = Status.JUMPED
    presence.active &= here
    ranks = state[Ranks]  # Absent units rank last, so that the rest break ties as they would alone.
    ranks.row[:] = (ranks.rank + ~here * len(roster)).argsort(axis=0)
    ranks.rank[:] = ranks.row.argsort(axis=0)
    derive_opening(state)
    return state


def aftermath(state: State, lane: int, engagement: Engagement) -> Aftermath:
    """What the battle in a finished lane leaves to the campaign."""
    roster, wear, came_out, units = state.roster, state[Wear], arrivals(state, lane), {}
    rows = [roster.row[one.name] for one in engagement.vessels]
    for row in rows:
        ship, cell = row < roster.ships.stop, (row, lane)
        boxes = state.specs.boxes[:, row, 0] - (state[Boxes].left[:, row, lane] if ship else 0)
        arrival = came_out.get(roster.names[row])
        if arrival and roster.units[row].side == FLEET:  # Lanes share one name for all their destinations.
            arrival = replace(arrival, destination=engagement.destination.name)
        units[roster.names[row]] = UnitAfterBattle(
            status=STATUS_NAMES[state[Presence].status[cell]],
            eligible=bool(state[Condition].eligible[cell]),
            destroyed=tuple(boxes.tolist()),
            damage=0 if ship else int(state.specs.health[row, 0] - state[Condition].health[cell]),
            untuned=int(wear.untuned[cell]),
            harmed=bool(wear.harmed[cell]),
            damaged_jumps=int(wear.damaged_jumps[cell]),
            hops_used=int(state[DriveSettings].hops_used[cell]),
            arrival=arrival,
        )
    fleet = [row for row in rows if roster.units[row].side == FLEET and row < roster.ships.stop]
    ended, hunter, rules = int(state[Verdict].time[lane]), roster.sides.index(HUNTER), state.rules
    calculated = int(state[Heading].calculated_at[fleet, lane].min())
    trails = state.find(Trails)

    def minutes(impulses: int) -> int:
        return -(-impulses * rules.turn_minutes // rules.impulses)

    return Aftermath(
        minutes=minutes(ended),
        units=units,
        calculation_left=minutes(max(calculated - ended - 1, 0)) if calculated < NEVER else None,
        trail_read=bool(trails and trails.direction_known[hunter, fleet, lane].any()),
        misjump_placed=bool(trails and trails.misjump_placed[hunter, fleet, lane].any()),
    )
