"""Rule 5.4: pursuers read the trails of enemies that have jumped.

Ours: a fleet leaves one trail. Each pursuer has one try at it, on coming within the range of its tactical
intelligence. When the battle ends, those that have yet to try fly there at their top speed.
"""

import numpy as np

from game.battle.components import Condition, Position, Presence, Status, Verdict, side_count
from game.battle.declaring.components import Component, Per, column
from game.battle.declaring.events import Event, Explained, Known
from game.battle.declaring.reasons import Reason
from game.battle.mechanics.escape.jump_dice import dice_of
from game.battle.mechanics.escape.voyages import Trips
from game.battle.setup.setup import Setup
from game.battle.sight import SightRules
from game.battle.state import Rule, State
from game.core import dice, hexes
from game.core.hexes import FACINGS
from game.core.lanes import Mask, Selection, divide_up
from game.core.words import amount
from game.definitions.board import Terrain
from game.definitions.classes import Box
from game.jump.choices import modified
from game.jump.detection import tracking
from game.jump.voyage import Fate

TRAIL_COLD = Reason("trail-cold", "the trail has faded", "5.4", "L")
TRAIL_UNREAD = Reason("trail-unread", "it did not win both the sensors and the analysis roll", "5.4", "L")


def _trackers(setup: Setup) -> int:
    return len(setup.voyages.trackers) if setup.has_voyages else 0


class Trails(Component, per=Per.UNIT, known=Known.TO_REFEREE, when=_trackers, shown=False):
    untried: Mask = column(False, layers=_trackers)
    """For each of `VoyageSpecs.trackers`: the trails that it has yet to try."""
    direction_known: Mask = column(False, layers=side_count)
    misjump_placed: Mask = column(False, layers=side_count)


class TrailRead(Event, known=Known.TO_OWNER):
    """It learns which way an enemy jumped."""

    target: str
    direction: int

    def what(self) -> str:
        return f"{self.unit} reads the trail of {self.target}: direction {FACINGS[self.direction]}"


class TrailLost(Explained, known=Known.TO_OWNER):
    """It fails to read a trail."""

    TEXT = "{unit} cannot follow {target}"
    target: str


class MisjumpPlaced(Event, known=Known.TO_OWNER):
    """It learns where an enemy misjumped to."""

    target: str
    direction: int
    sectors: int
    within: int

    def what(self) -> str:
        place = f"{amount(self.sectors, 'sector')} away in direction {FACINGS[self.direction]}"
        return f"{self.unit} finds that {self.target} misjumped, and is {place}, give or take {self.within}"


def leave_trails(state: State, units: Selection) -> None:
    """Only ships leave one, as how long a trail lasts depends on warp boxes."""
    ships, side = units.keep(units.get(state.specs.is_ship)), state.specs.side
    if trails := state.find(Trails):
        ships.set(trails.untried, side[state.setup.voyages.trackers] != ships.get(side))


class Tracking(Rule):
    def process(self, state: State, trails: Trails) -> None:
        for place in np.flatnonzero(trails.untried.any(axis=(1, 2))).tolist():
            _pursue(state, trails, place)


def _pursue(state: State, trails: Trails, place: int) -> None:
    rules, position, presence = state.rules, state[Position], state[Presence]
    row = state.setup.voyages.trackers[place]
    able = (presence.status[row] == Status.ON_BOARD) & ~state[Condition].blind[row]
    tracked = Selection.where(trails.untried[place] & able)
    trackers = tracked.in_rows(np.full(len(tracked), row))
    away = hexes.distance(*position.offset(trackers, tracked))
    to_fly = np.maximum(away.astype(np.int64) - rules.of(SightRules).advanced_intelligence_range, 0)
    speed, over = int(state.specs.top_speed[row, 0]), state[Verdict].over
    tries = (to_fly == 0) | (over.take(tracked.lane) & (speed > 0))
    impulses = state.now - tracked.get(presence.left_at) + divide_up(to_fly * rules.impulses, max(speed, 1))
    minutes = impulses * rules.turn_minutes // rules.impulses
    warm = tracking.trail_lasts(rules.jump, tracked.get(state.specs.boxes[Box.WARP]), minutes)
    cold = tries & ~warm
    state.record(TrailLost, trackers.keep(cold), target=tracked.row[cold], reason=TRAIL_COLD)
    if (tries & warm).any():
        _read(state, trails, trackers.keep(tries & warm), tracked.keep(tries & warm))
    tracked.keep(tries).set(trails.untried[place], False)
    trails.untried[place] &= ~over


def _read(state: State, trails: Trails, trackers: Selection, tracked: Selection) -> None:
    rules, voyages, trips = state.rules.jump, state.setup.voyages, state[Trips]
    interference = tracked.get(state[Position].terrain) & int(Terrain.NEBULA | Terrain.BUSY) != 0
    modifiers = tracking.tracking_modifiers(rules, interference, trackers.get(voyages.dedicated))
    sensors, analysis = trackers.get(voyages.sensors), trackers.get(voyages.analysis)
    keys = trackers.get(state.specs.key) ^ dice.mix(tracked.get(state.specs.key))
    skills = {"sensors": modified(sensors, modifiers), "analysis": modified(analysis, modifiers)}
    throw = dice_of(state, trackers, keys, **skills)
    won, critical = tracking.read_trail(rules, sensors, analysis, modifiers, throw)
    placed = critical & (tracked.get(trips.fate) == Fate.MISJUMPS)
    side = int(trackers.get(state.specs.side)[0])
    tracked.keep(won).set(trails.direction_known[side], True)
    tracked.keep(placed).set(trails.misjump_placed[side], True)

    state.record(TrailLost, trackers.keep(~won), target=tracked.row[~won], reason=TRAIL_UNREAD)
    direction = tracked.get(trips.bearing)[won]
    state.record(TrailRead, trackers.keep(won), target=tracked.row[won], direction=direction)
    within = rules.tracking.placed_within_sectors
    error = dice.below(state.throw("placing", trackers, keys), 2 * within + 1) - within
    sectors = np.maximum(tracked.get(trips.sectors) + error, 1)
    where = {"direction": tracked.get(trips.direction)[placed], "sectors": sectors[placed], "within": within}
    state.record(MisjumpPlaced, trackers.keep(placed), target=tracked.row[placed], **where)
