"""What the events of rules 4 to 6 show of drives, calculations, trips and trails."""

import numpy as np

from game.battle.components import Boxes
from game.battle.mechanics.escape.jumping import DisasterStruck, Jumped
from game.battle.mechanics.escape.links import LinkOrders
from game.battle.mechanics.escape.navigation import (
    CalculationBegun,
    NavigatorRoll,
    Recalibrated,
    RecalibrationFailed,
    TunnelOrders,
)
from game.battle.mechanics.escape.tracking import MisjumpPlaced, TrailLost, TrailRead, Trails, leave_trails
from game.battle.mechanics.escape.travelling import Emerged, GoneForGood
from game.battle.mechanics.escape.voyages import (
    DriveSettings,
    Heading,
    Trips,
    Wear,
    calculated_at,
    course_of,
    damage_levels,
    traveller,
)
from game.battle.state import State
from game.battle.views.picture import Picture
from game.core.lanes import NOBODY, Ints, Mask, Selection
from game.jump.arrival import FIGURES
from game.jump.crew.navigator import calculate_with_retries
from game.jump.voyage import Fate
from game.records.format_1.events import ImpulseEvents


def follow_navigation(state: State, happened: ImpulseEvents) -> None:
    for row, begun in happened.of(CalculationBegun):
        state[Heading].calculated_at[row] = calculated_at(state.setup, np.array(begun.minutes))
        _recover_navigator_roll(state, row, happened)
    for row, done in happened.of(Recalibrated):
        state[DriveSettings].tunnel[row] = done.tunnel
    for row in happened.rows(RecalibrationFailed):
        state[DriveSettings].failed_at_level[row] = state.setup.voyages.engineering[row]
    state[TunnelOrders].tunnel[happened.mask(Recalibrated, RecalibrationFailed)] = 0


def _recover_navigator_roll(state: State, row: int, happened: ImpulseEvents) -> None:
    """The navigator's secret result, from the dice that the log has."""
    unit, rolls, navigator = Selection(np.array([row]), 1), happened.rolls(), state[NavigatorRoll]
    course = course_of(state, unit)

    def logged(name: str, count: Ints, sides: int) -> Ints:
        return np.clip([rolls.get((row, name), 0)], count, count * sides)

    made = calculate_with_retries(state.rules, course, traveller(state, unit, course), logged)
    unit.update(navigator, made=True, result=made.result, unsafe=made.unsafe)


def stalled(happened: ImpulseEvents) -> Mask:
    return happened.mask(DisasterStruck) & ~happened.mask(Jumped)


def follow_jumps(state: State, happened: ImpulseEvents, after: Picture) -> None:
    wear, tried = state[Wear], Selection.where(happened.mask(Jumped, DisasterStruck))
    if not len(tried):
        return
    for row in tried.keep(tried.get(state.specs.is_ship)).row.tolist():
        if (damage := after.units[state.roster.names[row]].damage) and damage.hit_points:
            state[Boxes].left[:, row, 0] = damage.boxes
    whole = ~happened.mask(DisasterStruck, GoneForGood)
    wear.damaged_jumps[tried.row, 0] += (damage_levels(state, tried) > 0) & tried.get(whole)
    wear.untuned[tried.row] += 1
    if state.setup.has_voyages:
        _follow_trips(state, happened, tried.row.tolist())


def _follow_trips(state: State, happened: ImpulseEvents, rows: list[int]) -> None:
    trips, drive, heading, link = state[Trips], state[DriveSettings], state[Heading], state[LinkOrders].link
    for row in rows:
        leader = row if link[row, 0] == NOBODY else int(link[row, 0])
        trips.controller[row], trips.bearing[row] = leader, heading.direction[leader]
        if leader == row and not state[NavigatorRoll].made[row, 0]:
            _recover_navigator_roll(state, row, happened)
    for row, struck in happened.of(DisasterStruck):
        trips.fate[row] = struck.disaster
    trips.fate[happened.mask(GoneForGood)] = Fate.GONE_FOR_GOOD
    for row, emerged in happened.of(Emerged):
        for figure in FIGURES:
            getattr(trips, figure)[row] = getattr(emerged, figure)
        state[Wear].harmed[row] |= emerged.drive_harmed
    first_of_fleet: dict[int, int] = {}
    for row in happened.rows(Jumped):
        first_of_fleet.setdefault(leader := int(trips.controller[row, 0]), row)
        drive.tunnel[row] *= heading.sectors[leader] <= state.setup.voyages.range[row]
        drive.hops_used[row] += state.setup.voyages.hops[row] & (leader == row)
    leave_trails(state, Selection(np.array(list(first_of_fleet.values()), np.intp), 1))


def follow_tracking(state: State, happened: ImpulseEvents) -> None:
    if trails := state.find(Trails):
        trackers, side, rows = state.setup.voyages.trackers.tolist(), state.specs.side[:, 0], state.roster.row
        for row, lost in happened.of(TrailLost):
            trails.untried[trackers.index(row), rows[lost.target]] = False
        for row, read in happened.of(TrailRead):
            trails.untried[trackers.index(row), rows[read.target]] = False
            trails.direction_known[side[row], rows[read.target]] = True
        for row, placed in happened.of(MisjumpPlaced):
            trails.misjump_placed[side[row], rows[placed.target]] = True
