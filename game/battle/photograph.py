"""Takes the referee's `Picture` of one lane."""

from typing import Any

import numpy as np

from game.battle import components as has
from game.battle import sight
from game.battle.armoury import MissilePool, Mounts
from game.battle.components import STATUS_NAMES
from game.battle.orders import Orders
from game.battle.picture import Allocation, Contact, Damage, Missile, Picture, Secrets, Sheet, WeaponState
from game.battle.state import State
from game.core.lanes import NOBODY, Pairs


def photograph(state: State, lane: int = 0, previous: Picture | None = None) -> Picture:
    """Sheets that have not changed since `previous` are shared with it, to keep a long film small."""
    roster, time = state.roster, state.now - (state.part == 0)
    everyone = Pairs.at(np.arange(len(roster)), np.full(len(roster), lane), state.lanes)
    scanners = [sight.scanned(state, side, everyone).tolist() for side in range(len(roster.sides))]
    parts = zip(
        _contacts(state, lane),
        _damage(state, lane),
        _secrets(state, lane),
        _last_seen(state, lane),
        strict=True,
    )
    units = {}
    for row, (unit, (contact, damage, secrets, last_seen)) in enumerate(
        zip(roster.units, parts, strict=True)
    ):
        scanned_by = tuple(
            side for side, by in zip(roster.sides, scanners, strict=True) if by[row] and side != unit.side
        )
        sheet = Sheet(unit.side, contact, damage, secrets, False, last_seen, scanned_by)
        units[unit.name] = (
            previous.units[unit.name] if previous and previous.units[unit.name] == sheet else sheet
        )
    opening = time < state.setup.first
    turn, impulse = (state.turn, state.impulse - 1) if opening else state.setup.scenario.clock(time)
    return Picture(time, turn, impulse, units, _missiles(state, lane))


def _lists(lane: int, *fields: Any) -> Any:
    """For each row, a tuple of its values in these fields."""
    return zip(*(field[..., lane].T.tolist() for field in fields), strict=True)


def _contacts(state: State, lane: int) -> list[Contact]:
    position, names = state[has.Position], state.roster.names
    aboard = [NOBODY] * state.roster.ships.stop
    for berth in state.each(has.Berth):
        aboard += berth.aboard[:, lane].tolist()
    columns, rows = state.chart.board.to_hex(position.q, position.r)
    fields = state[has.Presence].status, columns, rows, position.facing, position.speed, position.drifting
    return [
        Contact(
            STATUS_NAMES[status],
            (column, row),
            facing,
            speed,
            drifting,
            names[carrier] if carrier != NOBODY else None,
        )
        for (status, column, row, facing, speed, drifting), carrier in zip(
            _lists(lane, *fields), aboard, strict=True
        )
    ]


def _damage(state: State, lane: int) -> list[Damage]:
    boxes, condition = state[has.Boxes], state[has.Condition]
    ships = list(_lists(lane, boxes.left, boxes.shields, state[has.Charge].points > 0))
    ships += [((), (), False)] * (len(state.roster) - len(ships))
    return [
        Damage(tuple(left), tuple(shields), health, crippled, charging)
        for (left, shields, charging), (health, crippled) in zip(
            ships, _lists(lane, condition.health, condition.crippled), strict=True
        )
    ]


def _secrets(state: State, lane: int) -> list[Secrets]:
    charge, plot, power, names = state[has.Charge], state[has.Plot], state[has.Power], state.roster.names
    ships = list(_lists(lane, charge.points, charge.spin_up, power.paid, power.reinforcement))
    ships += [(0, 0, None, 0)] * (len(names) - len(ships))
    units = _lists(lane, state[has.Condition].eligible, plot.done, plot.length, state[Orders].link)
    return [
        Secrets(
            eligible, points, min(spin_up, state.rules.spin_up_turns), done, length,
            names[link] if link != NOBODY else None, paid and Allocation(*paid), reinforcement, weapons,
        )
        for (points, spin_up, paid, reinforcement), (eligible, done, length, link), weapons
        in zip(ships, units, _weapons(state, lane), strict=True)
    ]  # fmt: skip


def _weapons(state: State, lane: int) -> list[tuple[WeaponState, ...]]:
    by_unit: list[list[Any]] = [[None] * len(one.mounts) for one in state.roster.classes]
    working = state[has.Condition].weapons[:, lane].tolist()
    for mounts, readiness in state.each_with(Mounts, has.Readiness):
        ammunition = mounts.weapon.ammunition
        places = zip(mounts.units.tolist(), mounts.place.ravel().tolist(), strict=True)
        states = _lists(lane, readiness.armed, readiness.reloaded_at, readiness.shots)
        for (unit, place), (armed, reloaded_at, shots) in zip(places, states, strict=True):
            left = None if ammunition is None else ammunition - shots
            by_unit[unit][place] = WeaponState(place < working[unit], armed, reloaded_at, left)
    return [tuple(weapons) for weapons in by_unit]


def _last_seen(state: State, lane: int) -> list[tuple[tuple[str, Contact], ...]]:
    by_unit: list[tuple[tuple[str, Contact], ...]] = [()] * len(state.roster)
    in_play = state[has.Presence].status[:, lane] <= has.Status.LANDED
    for last in state.each(has.Sightings):
        for side, row in np.argwhere(~last.seen[..., lane] & in_play).tolist():
            fields = last.status, last.q, last.r, last.facing, last.speed
            status, q, r, facing, speed = (int(field[side, row, lane]) for field in fields)
            contact = Contact(
                STATUS_NAMES[status], state.chart.board.to_hex(q, r), facing, speed, False, None
            )
            by_unit[row] += ((state.roster.sides[side], contact),)
    return by_unit


def _missiles(state: State, lane: int) -> tuple[Missile, ...]:
    roster, found = state.roster, []
    for pool, missiles in state.each_with(MissilePool, has.Missiles):
        seen = [sight.missiles_seen(state, side)[:, lane] for side in range(len(roster.sides))]
        for row in np.flatnonzero(missiles.flying[:, lane]).tolist():
            fields = missiles.q, missiles.r, missiles.facing, missiles.target, missiles.expires_at
            q, r, facing, target, expires_at = (int(field[row, lane]) for field in fields)
            side, where = roster.units[pool.units[row]].side, state.chart.board.to_hex(q, r)
            hidden_from = tuple(name for name, by in zip(roster.sides, seen, strict=True) if not by[row])
            name = f"{row}/{expires_at}"
            found.append(
                Missile(name, side, pool.weapons[row], where, facing, roster.names[target], hidden_from)
            )
    return tuple(found)
