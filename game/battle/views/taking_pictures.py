"""Takes the referee's `Picture` of one lane. Each component says what it puts on the sheets."""

from itertools import compress
from typing import Any

import numpy as np

from game.battle.components import STATUS_NAMES, Condition, Presence, Status
from game.battle.declaring.events import Known
from game.battle.mechanics.combat.missiles import Missiles
from game.battle.mechanics.combat.weapons import Readiness
from game.battle.setup.armoury import Mounts
from game.battle.sight import Knowledge, Sightings
from game.battle.state import State
from game.battle.views.picture import (
    Contact,
    Damage,
    Missile,
    Picture,
    Secrets,
    Sheet,
    SheetLine,
    WeaponState,
)
from game.core.lanes import Mask

_PARTS: tuple[Any, ...] = Contact, Damage, Secrets
_PLACES = {name for part in _PARTS for name in part._fields}
_FOR_CRAFT = {"boxes": (), "shields": (), "charging": False, "charge": 0, "spin_up": 0, "reinforcement": 0}
"""For the places that only ships fill. Any other is left as None."""


def take_picture(state: State, lane: int = 0, previous: Picture | None = None) -> Picture:
    """Sheets that have not changed since `previous` are shared with it, to keep a long film small."""
    roster, time = state.roster, state.now - (state.part == 0)
    knowledge = [Knowledge(state, side) for side in range(len(roster.sides))]
    values, lines = _values(state, lane, knowledge)
    parts = [map(part._make, zip(*(values[name] for name in part._fields), strict=True)) for part in _PARTS]
    scanners = _sides(state, [one.units(Known.IF_SCANNED)[:, lane] for one in knowledge])
    units = {}
    for unit, contact, damage, secrets, last_seen, sides, more in zip(
        roster.units, *parts, _last_seen(state, lane), scanners, lines, strict=True
    ):
        scanned_by = tuple(side for side in sides if side != unit.side)
        sheet = Sheet(unit.side, contact, damage, secrets, False, last_seen, scanned_by, more)
        before = previous.units[unit.name] if previous else None
        units[unit.name] = before if before == sheet else sheet
    opening = time < state.setup.first
    turn, impulse = (state.turn, state.impulse - 1) if opening else state.setup.scenario.clock(time)
    return Picture(time, turn, impulse, units, _missiles(state, lane))


def _values(
    state: State, lane: int, knowledge: list[Knowledge]
) -> tuple[dict[str, list[Any]], list[tuple[SheetLine, ...]]]:
    """By unit: what goes in each place on its sheet, and the lines that have no place."""
    count = len(state.roster)
    values = {name: [_FOR_CRAFT.get(name)] * count for name in _PLACES}
    values["weapons"] = _weapons(state, lane)
    lines: list[tuple[SheetLine, ...]] = [()] * count
    for rows, component in state.components():
        for name, shown in component.on_sheets(state.setup, lane).items():
            assert rows
            if name in _PLACES:
                values[name][rows.units] = shown
                continue
            knowers = _sides(state, [one.rows(rows, component)[:, lane] for one in knowledge])
            for row, value, sides in zip(np.arange(count)[rows.units].tolist(), shown, knowers, strict=True):
                lines[row] += (SheetLine(name, str(value), component.KNOWN, sides),)
    return values, lines


def _sides(state: State, by_side: list[Mask]) -> list[tuple[str, ...]]:
    """For each row, the sides whose mask has it."""
    return [tuple(compress(state.roster.sides, flags)) for flags in np.transpose(by_side).tolist()]


def _weapons(state: State, lane: int) -> list[Any]:
    by_unit: list[list[Any]] = [[None] * len(one.mounts) for one in state.roster.classes]
    working = state[Condition].weapons[:, lane].tolist()
    for mounts, readiness in state.each_with(Mounts, Readiness):
        ammunition = mounts.weapon.ammunition
        states = readiness.in_lane(lane, "armed", "reloaded_at", "shots").values()
        for unit, place, armed, reloaded_at, shots in zip(
            mounts.units.tolist(), mounts.place.ravel().tolist(), *states, strict=True
        ):
            left = None if ammunition is None else ammunition - shots
            by_unit[unit][place] = WeaponState(place < working[unit], armed, reloaded_at, left)
    return [tuple(weapons) for weapons in by_unit]


def _last_seen(state: State, lane: int) -> list[tuple[tuple[str, Contact], ...]]:
    by_unit: list[tuple[tuple[str, Contact], ...]] = [()] * len(state.roster)
    if last := state.find(Sightings):
        in_play = state[Presence].status[:, lane] <= Status.LANDED
        for side, row in np.argwhere(~last.seen[..., lane] & in_play).tolist():
            fields = last.status, last.q, last.r, last.facing, last.speed
            status, q, r, facing, speed = (int(field[side, row, lane]) for field in fields)
            contact = Contact(STATUS_NAMES[status], state.grid.board.to_hex(q, r), facing, speed, False, None)
            by_unit[row] += ((state.roster.sides[side], contact),)
    return by_unit


def _missiles(state: State, lane: int) -> tuple[Missile, ...]:
    if not (missiles := state.find(Missiles)):
        return ()
    roster, pool, found = state.roster, state.setup.armoury.pool, []
    seen = [missiles.seen_by(state, side)[:, lane] for side in range(len(roster.sides))]
    for row in np.flatnonzero(missiles.flying[:, lane]).tolist():
        fields = missiles.q, missiles.r, missiles.facing, missiles.target, missiles.expires_at
        q, r, facing, target, expires_at = (int(field[row, lane]) for field in fields)
        side, where = roster.units[pool.units[row]].side, state.grid.board.to_hex(q, r)
        hidden_from = tuple(name for name, by in zip(roster.sides, seen, strict=True) if not by[row])
        name = f"{row}/{expires_at}"
        found.append(Missile(name, side, pool.weapons[row], where, facing, roster.names[target], hidden_from))
    return tuple(found)
