"""Lasting orders as arrays, which people, scripts and captains all write, and the helm and gunner read."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias, get_args

import numpy as np

from game.battle.components import Component
from game.battle.setup import Setup
from game.battle.values import (
    FACING,
    Axials,
    Between,
    Counts,
    Flags,
    Speeds,
    UnitName,
    UnitRows,
    Words,
    declared,
)
from game.core.hexes import FACINGS
from game.core.lanes import NOBODY, Ints
from game.core.problems import BadInput, suggest
from game.definitions import orders as written
from game.definitions.base import MAX_UNITS
from game.definitions.orders import MAX_WAYPOINTS, UNIT_KEYS, Order

Changes: TypeAlias = dict[str, Any]
"""New values for some fields of `Orders`: numbers, or arrays that broadcast."""

AUTO = -1
_PointsOrAuto: TypeAlias = Annotated[Ints, Between(AUTO, 1000)]


class Course:
    STRAIGHT, WAYPOINTS, INTERCEPT, ESCORT, KEEP_RANGE, JUMP_RUN = range(6)


class Steer:
    NONE, AHEAD, PORT, STARBOARD, SLIP_PORT, SLIP_STARBOARD = range(6)


class Fire:
    HOLD, DEFEND, FREE = range(3)


class Plotting:
    CARRY_ON, START, CANCEL = range(3)


@dataclass
class Orders(Component):
    """`game.definitions.orders.Order` says what each means."""

    speed: Speeds
    hyperdrive: Counts
    drift: Flags
    shields: Flags
    weapons: _PointsOrAuto
    reinforce: _PointsOrAuto
    repair: Counts
    plot: Annotated[Ints, Words(("carry-on", "start", "cancel"))]
    link: UnitRows
    jump: Flags
    wait_for: Annotated[Ints, Between(0, MAX_UNITS)]
    tunnel: Counts
    course: Annotated[Ints, Words(get_args(written.Course))]
    waypoint_q: Axials
    """By waypoint, last first, so that `waypoints` counts down to the next one."""
    waypoint_r: Axials
    waypoints: Annotated[Ints, Between(0, MAX_WAYPOINTS)]
    follow: UnitRows
    range: Counts
    face: Annotated[Ints, FACING.or_none()]
    steer: Annotated[Ints, Words(("", *get_args(written.Steer)))]
    fire: Annotated[Ints, Words(get_args(written.Fire))]
    fire_range: Counts
    missile_range: Counts
    target: UnitRows
    launch: Flags
    carrier: UnitRows
    autopilot: Flags
    plan: Counts


OPENING = Order(
    speed=0, hyperdrive=0, drift=False, shields=True, weapons="auto", reinforce="auto", repair=0,
    link="", jump=False, wait_for=0, tunnel=0,
    course="straight", waypoints=(), follow="", range=8, face="",
    fire="defend", fire_range=100, missile_range=100, target="",
    launch=True, carrier="", autopilot=True, plan=0,
)  # fmt: skip
"""What a unit does until it is told otherwise."""

_NO_ORDER = Order()
_FOR_CAPTAINS = Order.model_fields.keys() - {"waypoints"}
_WORDS: dict[str, tuple[Any, ...]] = {
    "course": get_args(written.Course),
    "steer": (None, *get_args(written.Steer)),
    "fire": get_args(written.Fire),
    "plot": (None, True, False),
}


def opening_orders(setup: Setup, lanes: int) -> Orders:
    def filled(value: Any) -> Any:
        shape = (*np.shape(value)[:-2], len(setup.roster), lanes)
        return np.full(shape, value, bool if isinstance(value, bool) else np.int16)

    values = encode(setup, OPENING) | {"plot": Plotting.CARRY_ON, "steer": Steer.NONE}
    return Orders(**{key: filled(value) for key, value in values.items()})


def encode(setup: Setup, order: Order) -> Changes:
    changes: Changes = {}
    for key, value in order.given().items():
        if key in _WORDS:
            changes[key] = _WORDS[key].index(value)
        elif key in UNIT_KEYS:
            changes[key] = row_of(setup, value) if value else NOBODY
        elif key == "face":
            changes[key] = FACINGS.index(value) if value else NOBODY
        elif key == "waypoints":
            changes = _route(setup, value) | changes
        else:
            changes[key] = AUTO if value == "auto" else value
    return changes


def row_of(setup: Setup, name: str) -> int:
    if name not in setup.roster.row:
        raise BadInput(f"no ship is called '{name}'{suggest(name, setup.roster.names)}")
    return setup.roster.row[name]


def _route(setup: Setup, waypoints: tuple[tuple[int, int], ...]) -> Changes:
    board = setup.scenario.board
    route = np.zeros((2, MAX_WAYPOINTS, 1, 1), np.int16)
    for place, (column, row) in enumerate(reversed(waypoints)):
        if not board.contains(column, row):
            raise BadInput(f"waypoint [{column}, {row}] is off the {board.columns} × {board.rows} board")
        route[:, place, 0, 0] = board.to_axial(column, row)
    course = {"course": Course.WAYPOINTS} if waypoints else {}
    return {"waypoint_q": route[0], "waypoint_r": route[1], "waypoints": len(waypoints), **course}


def decode(setup: Setup, orders: Orders, row: int, lane: int = 0, keys: Iterable[str] = ()) -> Order:
    """These keys of one unit's standing orders, or all of them."""
    values: dict[str, Any] = {}
    for key in keys or Order.model_fields:
        value = getattr(orders, key)[row, lane].item()
        if key in _WORDS:
            value = _WORDS[key][value]
        elif key in UNIT_KEYS:
            value = setup.roster.names[value] if value != NOBODY else ""
        elif key == "face":
            value = FACINGS[value] if value != NOBODY else ""
        elif key == "waypoints":
            route = (
                orders.waypoint_q[:value, row, lane].tolist(),
                orders.waypoint_r[:value, row, lane].tolist(),
            )
            value = tuple(map(setup.scenario.board.to_hex, *route))[::-1]
        elif value == AUTO:
            value = "auto"
        values[key] = value
    return _NO_ORDER.model_copy(update=values)  # Far quicker than making one.


def check_changes(setup: Setup, changes: Changes) -> None:
    """Refuse what no `Order` could say, so that a captain's mistake cannot spoil a battle or its record."""
    for key, value in changes.items():
        if key not in _FOR_CAPTAINS:
            raise BadInput(f"a captain gave the unknown order '{key}'{suggest(key, _FOR_CAPTAINS)}")
        holds = declared(Orders)[key]
        low, high = (
            (NOBODY, len(setup.roster) - 1) if isinstance(holds, UnitName) else (holds.low, holds.high)
        )
        values = np.asarray(value)
        if values.dtype.kind not in "biu" or (
            values.size and not low <= values.min() <= values.max() <= high
        ):
            raise BadInput(f"a captain's '{key}' order must be whole numbers from {low} to {high}")
