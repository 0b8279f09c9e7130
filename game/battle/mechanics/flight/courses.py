"""Where each lasting course steers for, by what the unit's own side can see."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

import numpy as np
from pydantic import BeforeValidator

from game.battle.components import Position
from game.battle.declaring.components import column
from game.battle.declaring.holds import AXIAL, COUNT, FACING, UNIT, Between, Words
from game.battle.mechanics.combat.aiming import NearestEnemy
from game.battle.mechanics.escape.links import LinkOrders
from game.battle.mechanics.flight.hangars import HangarOrders
from game.battle.orders import Changes, Course, Orders, false_is_empty, order
from game.battle.setup.setup import Setup
from game.battle.sight import last_known
from game.battle.state import State
from game.core import hexes
from game.core.lanes import NEVER, NOBODY, Ints, Mask, Selection, choose
from game.core.problems import BadInput
from game.definitions.base import Facing, Hex
from game.definitions.limits import AtMost

ESCORT_RANGE = 2
MAX_WAYPOINTS = 8
COURSE_NAMES = ("straight", "waypoints", "intercept", "escort", "keep-range", "jump-run")
_OPPOSITE = np.array([*((hour + 6) % 12 for hour in range(12)), 0], np.int8)
_TOWARDS_FACING = np.array([2 * (turns % 6) for turns in range(-5, 6)], np.int8)


_FacingOrNone: TypeAlias = Annotated[
    Literal["", "A", "B", "C", "D", "E", "F"],
    BeforeValidator(
        lambda value: value.strip().upper() if isinstance(value, str) else false_is_empty(value),
        json_schema_input_type=Facing | Literal[False],
    ),
]


class CourseOrders(Orders):
    course: Ints = order(
        Course.STRAIGHT,
        Words(COURSE_NAMES),
        'How the helm steers. "jump-run" makes for the nearest place to jump from.',
    )
    waypoints: Ints = order(
        0,
        Between(0, MAX_WAYPOINTS),
        'Hexes to fly through. Giving any sets the course to "waypoints".',
        written=Annotated[tuple[Hex, ...], AtMost(MAX_WAYPOINTS)],
        by_captains=False,
    )
    """How many are left."""
    waypoint_q: Ints = column(0, AXIAL, layers=MAX_WAYPOINTS)
    """The last first, so that `waypoints` counts down to the next one."""
    waypoint_r: Ints = column(0, AXIAL, layers=MAX_WAYPOINTS)
    follow: Ints = order(
        NOBODY,
        UNIT,
        "Whom to intercept, escort or keep range from. With false, the nearest enemy.",
        given_with="course",
    )
    range: Ints = order(
        8, COUNT, "The range to keep.", given_with="course", at_random=lambda dice: dice.below("range", 20)
    )
    face: Ints = order(
        NOBODY,
        FACING.or_none(),
        "The facing to take on a straight course, after the last waypoint, or on a jump run.",
        written=_FacingOrNone,
        given_with="course",
    )

    @classmethod
    def encode(cls, setup: Setup, key: str, value: Any) -> Changes:
        if key != "waypoints":
            return super().encode(setup, key, value)
        board, route = setup.scenario.board, np.zeros((2, MAX_WAYPOINTS, 1, 1), np.int16)
        for place, where in enumerate(reversed(value)):
            if not board.contains(*where):
                raise BadInput(f"waypoint {list(where)} is off the {board.columns} × {board.rows} board")
            route[:, place, 0, 0] = board.to_axial(*where)
        course = {"course": Course.WAYPOINTS} if value else {}
        return {"waypoint_q": route[0], "waypoint_r": route[1], "waypoints": len(value), **course}

    def decode(self, setup: Setup, key: str, row: int) -> Any:
        value = super().decode(setup, key, row)
        if key != "waypoints":
            return value
        route = self.waypoint_q[:value, row, 0].tolist(), self.waypoint_r[:value, row, 0].tolist()
        return tuple(map(setup.scenario.board.to_hex, *route))[::-1]


class Movers(NamedTuple):
    units: Selection
    q: Ints
    r: Ints
    facing: Ints

    @classmethod
    def of(cls, state: State, units: Selection) -> "Movers":
        position = state[Position]
        return cls(units, units.get(position.q), units.get(position.r), units.get(position.facing))

    def only(self, which: Ints) -> "Movers":
        return Movers(self.units.take(which), self.q.take(which), self.r.take(which), self.facing.take(which))


Steering: TypeAlias = tuple[Ints, Ints | int]
"""The hour to steer for, and how far off the goal is: obstacles beyond it do not matter."""


def _towards_facing(movers: Movers, facing: Ints) -> Ints:
    return np.asarray(_TOWARDS_FACING.take(facing - movers.facing + 5) * (facing != NOBODY))


def straight(state: State, movers: Movers) -> Steering:
    return _towards_facing(movers, movers.units.get(state[CourseOrders].face)), 0


def waypoints(state: State, movers: Movers) -> Steering:
    """A waypoint is done on reaching it, or on passing it too closely to turn in."""
    orders, units = state[CourseOrders], movers.units

    def next_waypoint() -> tuple[Ints, Ints, Ints]:
        left = units.get(orders.waypoints)
        where = np.maximum(left - 1, 0), units.row, units.lane
        dq, dr = orders.waypoint_q[where] - movers.q, orders.waypoint_r[where] - movers.r
        return left, hexes.bearing(dq, dr, movers.facing), hexes.distance(dq, dr)

    left, hour, distance = next_waypoint()
    passed = (hour > 2) & (hour < 10) & (distance <= units.get(state[Position].turn_mode))
    units.set(orders.waypoints, left - ((left > 0) & (passed | (distance == 0))))
    left, hour, distance = next_waypoint()
    units.keep(left == 0).set(orders.course, Course.STRAIGHT)
    return choose(left > 0, hour, straight(state, movers)[0]), distance * (left > 0)


def _offset(state: State, movers: Movers, others: Ints) -> tuple[Ints, Ints, Mask]:
    units = movers.units
    q, r, on_board = last_known(state, units.get(state.specs.side), units.in_rows(others))
    return q - movers.q, r - movers.r, on_board & (others != NOBODY)


def _hour_and_range(movers: Movers, dq: Ints, dr: Ints, found: Mask) -> tuple[Ints, Ints]:
    distance = choose(found, hexes.distance(dq, dr), np.int16(NEVER))
    return hexes.bearing(dq, dr, movers.facing) * found, distance


def _pursued(state: State, movers: Movers) -> tuple[Ints, Ints]:
    """The hour and range of the unit to follow, or of the nearest enemy if that one has gone."""
    units = movers.units
    follow, nearest = units.get(state[CourseOrders].follow), units.get(state[NearestEnemy].unit)
    dq, dr, found = _offset(state, movers, choose(follow != NOBODY, follow, nearest))
    if len(lost := np.flatnonzero(~found)):
        dq[lost], dr[lost], found[lost] = _offset(state, movers.only(lost), nearest[lost])
    return _hour_and_range(movers, dq, dr, found)


def intercept(state: State, movers: Movers) -> Steering:
    return _pursued(state, movers)[0], NEVER


def keep_range(state: State, movers: Movers) -> Steering:
    hour, distance = _pursued(state, movers)
    wanted = movers.units.get(state[CourseOrders].range)
    return choose(distance < wanted, _OPPOSITE.take(hour), hour * (distance > wanted)), NEVER


def escort(state: State, movers: Movers) -> Steering:
    """Close with the escorted unit, then fly as it does."""
    follow = movers.units.get(state[CourseOrders].follow)
    dq, dr, found = _offset(state, movers, follow)
    friend = state.specs.side.take(follow) == movers.units.get(state.specs.side)
    alongside = friend & (hexes.distance(dq, dr) <= ESCORT_RANGE)
    matching = _towards_facing(movers, movers.units.in_rows(follow).get(state[Position].facing))
    return choose(alongside, matching, hexes.bearing(dq, dr, movers.facing)) * found, NEVER


def jump_run(state: State, movers: Movers) -> Steering:
    """Head for where a jump is legal, taking the fleet's facing as soon as that facing leads there."""
    units, orders, zones = movers.units, state[CourseOrders], state.setup.zones
    link, face = units.get(state[LinkOrders].link), units.get(orders.face)
    fleet_facing = choose(link != NOBODY, units.in_rows(link).get(state[Position].facing), movers.facing)
    facing = choose(face != NOBODY, face, fleet_facing)
    cell = state.grid.cell(movers.q, movers.r)
    approach = state.by_side(units, lambda side: zones[side].approach[facing, cell])
    dq, dr = state.by_side(units, lambda side: zones[side].way_in.take(cell, axis=1))
    lined_up = approach < NEVER
    hour = choose(lined_up, _towards_facing(movers, facing), hexes.bearing(dq, dr, movers.facing))
    return hour, approach


def homing(state: State, movers: Movers) -> Steering:
    return _hour_and_range(movers, *_offset(state, movers, movers.units.get(state[HangarOrders].carrier)))


HOMING = Course.JUMP_RUN + 1
COURSES: dict[int, Callable[[State, Movers], Steering]] = {
    Course.STRAIGHT: straight,
    Course.WAYPOINTS: waypoints,
    Course.INTERCEPT: intercept,
    Course.ESCORT: escort,
    Course.KEEP_RANGE: keep_range,
    Course.JUMP_RUN: jump_run,
    HOMING: homing,
}
