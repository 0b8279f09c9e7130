"""Rule 5.4: pursuers read the trails of enemies that have jumped.

Ours: a fleet leaves one trail. Each pursuer has one try at it, on coming within the range of its tactical
intelligence. When the battle ends, those that have yet to try fly there at their top speed.
"""

import numpy as np

from game.battle.components import Condition, Position, Presence, Status, Verdict
from game.battle.events.jumps import MisjumpPlaced, TrailLost, TrailRead
from game.battle.events.reasons import Reason
from game.battle.state import Rule, State
from game.battle.throws import dice_of
from game.battle.voyages import Trails, Trips, charter_of
from game.core import dice, hexes
from game.core.lanes import Pairs, divide_up
from game.definitions.board import Terrain
from game.definitions.classes import Box
from game.jump.choices import modified
from game.jump.detection import tracking
from game.jump.voyage import Fate


def leave_trails(state: State, units: Pairs) -> None:
    """Only ships do, as a trail lasts by their warp boxes."""
    ships, side = units.keep(units.get(state.specs.is_ship)), state.specs.side
    for trails in state.each(Trails):
        ships.set(trails.untried, side[charter_of(state).trackers] != ships.get(side))


class Tracking(Rule):
    def process(self, state: State) -> None:
        for trails in state.each(Trails):
            for place in np.flatnonzero(trails.untried.any(axis=(1, 2))).tolist():
                _pursue(state, trails, place)


def _pursue(state: State, trails: Trails, place: int) -> None:
    rules, position, presence = state.rules, state[Position], state[Presence]
    row = charter_of(state).trackers[place]
    able = (presence.status[row] == Status.ON_BOARD) & ~state[Condition].blind[row]
    quarry = Pairs.where(trails.untried[place] & able)
    trackers = quarry.in_rows(np.full(len(quarry), row))
    away = hexes.distance(*(quarry.get(axis) - trackers.get(axis) for axis in (position.q, position.r)))
    to_fly = np.maximum(away.astype(np.int64) - rules.advanced_intelligence_range, 0)
    speed, over = int(state.specs.top_speed[row, 0]), state[Verdict].over
    tries = (to_fly == 0) | (over.take(quarry.lane) & (speed > 0))
    impulses = state.now - quarry.get(presence.left_at) + divide_up(to_fly * rules.impulses, max(speed, 1))
    minutes = impulses * rules.turn_minutes // rules.impulses
    warm = tracking.trail_lasts(rules.jump, quarry.get(state.specs.boxes[Box.WARP]), minutes)
    cold = tries & ~warm
    state.record(TrailLost, trackers.keep(cold), target=quarry.row[cold], reason=Reason.TRAIL_COLD)
    if (tries & warm).any():
        _read(state, trails, trackers.keep(tries & warm), quarry.keep(tries & warm))
    quarry.keep(tries).set(trails.untried[place], False)
    trails.untried[place] &= ~over


def _read(state: State, trails: Trails, trackers: Pairs, quarry: Pairs) -> None:
    rules, charter, trips = state.rules.jump, charter_of(state), state[Trips]
    interference = quarry.get(state[Position].terrain) & int(Terrain.NEBULA | Terrain.BUSY) != 0
    modifiers = tracking.tracking_modifiers(rules, interference, trackers.get(charter.dedicated))
    sensors, analysis = trackers.get(charter.sensors), trackers.get(charter.analysis)
    keys = trackers.get(state.specs.key) ^ dice.mix(quarry.get(state.specs.key))
    skills = {"sensors": modified(sensors, modifiers), "analysis": modified(analysis, modifiers)}
    won, critical = tracking.read_trail(
        rules, sensors, analysis, modifiers, dice_of(state, trackers, keys, **skills)
    )
    placed = critical & (quarry.get(trips.fate) == Fate.MISJUMPS)
    side = int(trackers.get(state.specs.side)[0])
    quarry.keep(won).set(trails.direction_known[side], True)
    quarry.keep(placed).set(trails.misjump_placed[side], True)

    state.record(TrailLost, trackers.keep(~won), target=quarry.row[~won], reason=Reason.TRAIL_UNREAD)
    state.record(
        TrailRead, trackers.keep(won), target=quarry.row[won], direction=quarry.get(trips.bearing)[won]
    )
    within = rules.tracking.placed_within_sectors
    error = dice.below(state.throw("placing", trackers, keys), 2 * within + 1) - within
    sectors = np.maximum(quarry.get(trips.sectors) + error, 1)
    where = {"direction": quarry.get(trips.direction)[placed], "sectors": sectors[placed], "within": within}
    state.record(MisjumpPlaced, trackers.keep(placed), target=quarry.row[placed], **where)
