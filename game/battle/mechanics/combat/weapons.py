"""Rule 2.3: power for weapons, and which mounts can fire."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from game.battle.components import Condition, Position, Presence
from game.battle.declaring.components import Component, Per, column
from game.battle.declaring.events import Known
from game.battle.setup.armoury import Mounts
from game.battle.sight import NEBULA
from game.battle.state import State
from game.core.lanes import Ints, Mask, Selection, assign
from game.core.names import in_runs, joined


class Readiness(Component, per=Per.MOUNT, known=Known.TO_OWNER):
    armed: Ints = column()
    reloaded_at: Ints = column()
    shots: Ints = column()
    """Fired since it was last rearmed."""


class SeenShots(Component, per=Per.MOUNT, known=Known.IF_SEEN):
    """The shots that a mount fired in plain sight."""

    last_at: Ints = column()
    shots: Ints = column()


def arm(state: State, budget: Ints) -> Ints:
    """Spend each ship's budget on its mounts in their class's order. Returns what was spent."""
    left = np.zeros((len(state.roster), state.lanes), np.int16)
    left[state.roster.ships] = budget
    groups = []
    for mounts, readiness in state.each_with(Mounts, Readiness):
        groups.append((mounts, readiness, _wants_power(state, mounts, readiness)))
        if not mounts.weapon.arming_turns:  # Last turn's power does not carry over.
            readiness.armed *= ~state[Presence].active[mounts.units]
    for place in sorted({place for mounts, _, _ in groups for place in mounts.by_place}):
        for mounts, readiness, wanting in groups:
            if (rows := mounts.by_place.get(place)) is not None:
                units = mounts.units[rows]
                cost = state.specs.is_ship[units] * np.int16(mounts.weapon.power)
                powered = wanting[rows] & (left[units] >= cost)
                left[units] -= cost * powered
                readiness.armed[rows] += powered
    return np.asarray(budget - left[state.roster.ships])


def demand(state: State) -> Ints:
    """By unit: the power that would arm all of its weapons this turn."""
    total = np.zeros((len(state.roster), state.lanes), np.int16)
    for mounts, readiness in state.each_with(Mounts, Readiness):
        if mounts.weapon.power:
            add_by_unit(total, mounts, _wants_power(state, mounts, readiness) * np.int16(mounts.weapon.power))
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


def discharge(state: State, mounts: Mounts, readiness: Readiness, fired: Selection) -> None:
    fired.set(readiness.reloaded_at, state.now + mounts.weapon.reload)
    fired.set(readiness.shots, fired.get(readiness.shots) + 1)
    if mounts.weapon.arming_turns:
        fired.set(readiness.armed, 0)
    seen_shots = next(one for group, one in state.each_with(Mounts, SeenShots) if group is mounts)
    seen = fired.keep(fired.owners(mounts.units).get(state[Position].terrain) & NEBULA == 0)
    seen.update(seen_shots, last_at=state.now, shots=seen.get(seen_shots.shots) + 1)


def rearm(state: State, units: Mask) -> None:
    """Fill these units' racks and arm all their weapons."""
    for mounts, readiness, seen_shots in state.each_with_all(Mounts, Readiness, SeenShots):
        these = units[mounts.units]
        readiness.shots *= ~these
        seen_shots.shots *= ~these
        assign(readiness.armed, max(mounts.weapon.arming_turns, 1), where=these)


def _wants_power(state: State, mounts: Mounts, readiness: Readiness) -> Mask:
    """An armed heavy gun needs no more power to stay armed."""
    wants = usable(state, mounts, readiness) & state[Presence].active[mounts.units]
    return wants & (readiness.armed < mounts.weapon.arming_turns) if mounts.weapon.arming_turns else wants


def weapons_used(events: Sequence[Any]) -> str:
    """For the log, as in "battery ×3 and lance"."""
    counts = Counter(event.weapon for event in events)
    return joined([weapon if count == 1 else f"{weapon} ×{count}" for weapon, count in counts.items()])


def using(events: Sequence[Any], one_does: str, many_do: str) -> str:
    units = {event.unit for event in events}
    return f"{in_runs(units)} {many_do if len(units) > 1 else one_does} {weapons_used(events)}"
