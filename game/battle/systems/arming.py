"""Rule 2.3: power for weapons, and which mounts can fire."""

import numpy as np

from game.battle.armoury import Mounts
from game.battle.components import Condition, Flashes, Position, Presence, Readiness
from game.battle.sight import NEBULA
from game.battle.state import State
from game.core.lanes import Ints, Mask, Pairs, choose


def arm(state: State, budget: Ints) -> Ints:
    """Spend each ship's budget on its mounts in their class's order. Returns what was spent."""
    left = np.zeros((len(state.roster), state.lanes), np.int16)
    left[state.roster.ships] = budget
    groups = [
        (mounts, readiness, _hungry(state, mounts, readiness))
        for mounts, readiness in state.each_with(Mounts, Readiness)
    ]
    for mounts, readiness, _ in groups:
        if not mounts.weapon.arming_turns:
            readiness.armed *= ~state[Presence].active[mounts.units]
    for place in sorted({place for mounts, _, _ in groups for place in mounts.by_place}):
        for mounts, readiness, hungry in groups:
            if (rows := mounts.by_place.get(place)) is not None:
                units = mounts.units[rows]
                cost = state.specs.is_ship[units] * np.int16(mounts.weapon.power)
                fed = hungry[rows] & (left[units] >= cost)
                left[units] -= cost * fed
                readiness.armed[rows] += fed
    return np.asarray(budget - left[state.roster.ships])


def demand(state: State) -> Ints:
    """By unit: the power that would arm all of its weapons this turn."""
    total = np.zeros((len(state.roster), state.lanes), np.int16)
    for mounts, readiness in state.each_with(Mounts, Readiness):
        if mounts.weapon.power:
            add_by_unit(total, mounts, _hungry(state, mounts, readiness) * np.int16(mounts.weapon.power))
    return total


def add_by_unit(total: Ints, mounts: Mounts, values: Ints | Mask) -> None:
    for rows in mounts.by_place.values():
        total[mounts.units[rows]] += values[rows]


def usable(state: State, mounts: Mounts, readiness: Readiness) -> Mask:
    """Not knocked out, and not out of ammunition."""
    working = state[Condition].weapons.take(mounts.units, axis=0) > mounts.place
    if mounts.weapon.ammunition is None:
        return np.asarray(working)
    return np.asarray(working & (readiness.shots < mounts.weapon.ammunition))


def can_fire(state: State, mounts: Mounts, readiness: Readiness) -> Mask:
    armed = readiness.armed >= max(mounts.weapon.arming_turns, 1)
    return usable(state, mounts, readiness) & armed & (readiness.reloaded_at <= state.now)


def discharge(state: State, mounts: Mounts, readiness: Readiness, fired: Pairs) -> None:
    fired.set(readiness.reloaded_at, state.now + mounts.weapon.reload)
    fired.set(readiness.shots, fired.get(readiness.shots) + 1)
    if mounts.weapon.arming_turns:
        fired.set(readiness.armed, 0)
    flashes = next(one for group, one in state.each_with(Mounts, Flashes) if group is mounts)
    seen = fired.keep(fired.in_rows(mounts.units.take(fired.row)).get(state[Position].terrain) & NEBULA == 0)
    seen.set(flashes.last_at, state.now)
    seen.set(flashes.shots, seen.get(flashes.shots) + 1)


def rearm(state: State, units: Mask) -> None:
    """Fill these units' racks and arm all their weapons."""
    for mounts, readiness, flashes in state.each_with_all(Mounts, Readiness, Flashes):
        these = units[mounts.units]
        readiness.shots *= ~these
        flashes.shots *= ~these
        readiness.armed[:] = choose(these, max(mounts.weapon.arming_turns, 1), readiness.armed)


def _hungry(state: State, mounts: Mounts, readiness: Readiness) -> Mask:
    """An armed heavy gun stays armed for nothing."""
    wants = usable(state, mounts, readiness) & state[Presence].active[mounts.units]
    return wants & (readiness.armed < mounts.weapon.arming_turns) if mounts.weapon.arming_turns else wants
