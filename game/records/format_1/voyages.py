"""What the events of rules 4 to 6 show of drives, calculations, trips and trails."""

import numpy as np

from game.battle import components as has
from game.battle.events import jumps
from game.battle.orders import Orders
from game.battle.picture import Picture
from game.battle.state import State
from game.battle.systems.tracking import leave_trails
from game.battle.travellers import course_of, damage_levels, traveller
from game.battle.voyages import Drive, Heading, Reckoning, Trails, Trips, calculated_at, charter_of
from game.core.lanes import NOBODY, Ints, Mask, Pairs
from game.jump.arrival import FIGURES
from game.jump.crew.navigator import calculate_with_retries
from game.jump.voyage import Fate
from game.records.format_1.events import Happened


def follow_navigation(state: State, happened: Happened) -> None:
    for row, begun in happened.of(jumps.CalculationBegun):
        state[Heading].calculated_at[row] = calculated_at(state, np.array(begun.minutes))
        _reckon(state, row, happened)
    for row, done in happened.of(jumps.Recalibrated):
        state[Drive].tunnel[row] = done.tunnel
    for row in happened.rows(jumps.RecalibrationFailed):
        state[Drive].failed_at_level[row] = charter_of(state).engineering[row]
    state[Orders].tunnel[happened.mask(jumps.Recalibrated, jumps.RecalibrationFailed)] = 0


def _reckon(state: State, row: int, happened: Happened) -> None:
    """The navigator's secret result, from the dice that the log has."""
    unit, rolls, reckoning = Pairs(np.array([row]), 1), happened.rolls(), state[Reckoning]
    course = course_of(state, unit)

    def logged(name: str, count: Ints, sides: int) -> Ints:
        return np.clip([rolls.get((row, name), 0)], count, count * sides)

    made = calculate_with_retries(state.rules, course, traveller(state, unit, course), logged)
    reckoning.made[row], reckoning.result[row], reckoning.unsafe[row] = True, made.result, made.unsafe


def stalled(happened: Happened) -> Mask:
    return happened.mask(jumps.DisasterStruck) & ~happened.mask(jumps.Jumped)


def follow_jumps(state: State, happened: Happened, after: Picture) -> None:
    wear, tried = state[has.Wear], Pairs.where(happened.mask(jumps.Jumped, jumps.DisasterStruck))
    if not len(tried):
        return
    for row in tried.keep(tried.get(state.specs.is_ship)).row.tolist():
        if (damage := after.units[state.roster.names[row]].damage) and damage.hit_points:
            state[has.Boxes].left[:, row, 0] = damage.boxes
    whole = ~happened.mask(jumps.DisasterStruck, jumps.GoneForGood)
    wear.damaged_jumps[tried.row, 0] += (damage_levels(state, tried) > 0) & tried.get(whole)
    wear.untuned[tried.row] += 1
    if state.setup.charter:
        _follow_trips(state, happened, tried.row.tolist())


def _follow_trips(state: State, happened: Happened, rows: list[int]) -> None:
    trips, drive, heading, link = state[Trips], state[Drive], state[Heading], state[Orders].link
    for row in rows:
        leader = row if link[row, 0] == NOBODY else int(link[row, 0])
        trips.controller[row], trips.bearing[row] = leader, heading.direction[leader]
        if leader == row and not state[Reckoning].made[row, 0]:
            _reckon(state, row, happened)
    for row, struck in happened.of(jumps.DisasterStruck):
        trips.fate[row] = struck.disaster
    trips.fate[happened.mask(jumps.GoneForGood)] = Fate.GONE_FOR_GOOD
    for row, emerged in happened.of(jumps.Emerged):
        for figure in FIGURES:
            getattr(trips, figure)[row] = getattr(emerged, figure)
        state[has.Wear].harmed[row] |= emerged.drive_harmed
    first_of_fleet: dict[int, int] = {}
    for row in happened.rows(jumps.Jumped):
        first_of_fleet.setdefault(leader := int(trips.controller[row, 0]), row)
        drive.tunnel[row] *= heading.sectors[leader] <= charter_of(state).range[row]
        drive.hops_used[row] += charter_of(state).hops[row] & (leader == row)
    leave_trails(state, Pairs(np.array(list(first_of_fleet.values()), np.intp), 1))


def follow_tracking(state: State, happened: Happened) -> None:
    for trails in state.each(Trails):
        trackers, side, rows = charter_of(state).trackers.tolist(), state.specs.side[:, 0], state.roster.row
        for row, lost in happened.of(jumps.TrailLost):
            trails.untried[trackers.index(row), rows[lost.target]] = False
        for row, read in happened.of(jumps.TrailRead):
            trails.untried[trackers.index(row), rows[read.target]] = False
            trails.direction_known[side[row], rows[read.target]] = True
        for row, placed in happened.of(jumps.MisjumpPlaced):
            trails.misjump_placed[side[row], rows[placed.target]] = True
