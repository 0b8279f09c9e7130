"""The helm, which turns a unit's orders into a legal turn or sideslip (rules 1.4, 2.5 and 3.9).

A turn or a slip is 1 to starboard, −1 to port, or 0.
"""

import numpy as np

from game.battle.components import Condition, Position, Ranks
from game.battle.declaring.holds import Words
from game.battle.declaring.reasons import Reason
from game.battle.giving_orders import OrderRefused
from game.battle.mechanics.escape.charging import DriveOrders
from game.battle.mechanics.escape.links import Following
from game.battle.mechanics.escape.plotting import Plot
from game.battle.mechanics.flight.courses import COURSES, HOMING, CourseOrders, Movers
from game.battle.mechanics.flight.hangars import HangarOrders
from game.battle.orders import Course, Orders, order
from game.battle.state import State
from game.core.lanes import NEVER, NOBODY, Ints, Mask, choose

TOO_SOON_TO_TURN = Reason("turn-mode", "it has not flown straight for long enough", "1.4")
NO_THRUSTERS = Reason("no-thrusters", "it has no thrusters", "2.5")
IS_DRIFTING = Reason("drifting", "it is drifting", "3.9")

_TURN_AT_HOUR = np.array([0, 0, 1, 1, 1, 1, 0, -1, -1, -1, -1, 0, 0], np.int16)
_SLIP_AT_HOUR = np.array([0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0], np.int16)
_TURN_BY_HAND = np.array([0, 0, -1, 1, 0, 0], np.int16)
_SLIP_BY_HAND = np.array([0, 0, 0, 0, -1, 1], np.int16)
_ASTERN = 6
_WALL_WEIGHT = np.int32(NEVER)
_FACING_AFTER_TURN = np.array([5, 0, 1, 2, 3, 4, 5, 0], np.int16)


class Steer:
    NONE, AHEAD, PORT, STARBOARD, SLIP_PORT, SLIP_STARBOARD = range(6)


class SteerOrders(Orders):
    steer: Ints = order(
        Steer.NONE,
        Words(("", "ahead", "port", "starboard", "slip-port", "slip-starboard")),
        "Overrides the course for the next move.",
        spelled={Steer.NONE: None},
        at_random=lambda dice: dice.below("steer", 5) + 1,
    )


def turned(facing: Ints, turn: Ints | int) -> Ints:
    return np.asarray(_FACING_AFTER_TURN.take(facing + turn + 1))


def steer(state: State, movers: Movers, may_turn: Mask, may_slip: Mask) -> tuple[Ints, Ints]:
    units, hangars = movers.units, state[HangarOrders]
    course = units.get(state[CourseOrders].course)
    if state.roster.craft.stop > state.roster.craft.start:
        course = choose(~units.get(hangars.launch) & (units.get(hangars.carrier) != NOBODY), HOMING, course)
    hour, goal = np.zeros(len(units), np.int16), np.zeros(len(units), np.int16)
    for kind, steering in COURSES.items():
        if len(which := (course == kind).nonzero()[0]):
            hour[which], goal[which] = steering(state, movers.only(which))
    turn, slip = _TURN_AT_HOUR.take(hour), _SLIP_AT_HOUR.take(hour)
    if len(astern := (hour == _ASTERN).nonzero()[0]):
        turn[astern] = _side_by_lot(state, movers.only(astern))
    _avoid_obstacles(state, movers, course, goal, turn, slip)

    free = ~_holding_course(state, movers)
    able = units.get(state[Condition].steerable) & ~units.get(state[Position].drifting)
    turn, slip = turn * free, slip * free
    if state[SteerOrders].steer.any():
        turn, slip = _steer_by_hand(state, movers, (turn, slip), (may_turn, may_slip))
    return turn * (able & may_turn), slip * (able & may_slip)


def _side_by_lot(state: State, movers: Movers) -> Ints:
    """Port or starboard by lot, so that neither is favoured."""
    return np.asarray((movers.units.get(state[Ranks].rank) & 1) * 2 - 1)


def _holding_course(state: State, movers: Movers) -> Mask:
    """A plot that `jump` began was timed for a straight run."""
    units, plot = movers.units, state[Plot]
    holding = units.get(state[DriveOrders].jump)
    if len(which := holding.nonzero()[0]):
        jumping, facing = units.take(which), state[Position].facing
        controllers = jumping.named_by(state[Following].controller)
        aligned = (controllers.row != NOBODY) & (controllers.get(facing) == jumping.get(facing))
        holding[which] = (jumping.get(plot.length) > 0) | aligned
    return holding


def _avoid_obstacles(state: State, movers: Movers, course: Ints, goal: Ints, turn: Ints, slip: Ints) -> None:
    """Where there is little room to turn in, take the wanted way if it is open, or else the roomiest."""
    grid = state.grid
    cell = grid.cell(movers.q, movers.r)
    needed = np.minimum(movers.units.get(state[Position].turn_mode) + 2, goal)
    which = (grid.least_room.take(cell) < needed).nonzero()[0]
    if not len(which):
        return
    near, cell, needed, wanted = movers.only(which), cell[which], needed[which], turn[which]
    avoids_asteroids = (course[which] >= Course.INTERCEPT) & (course[which] <= Course.KEEP_RANGE)

    def room(way: Ints | int) -> Ints:
        """Room before a wall counts for more than any amount of room before asteroids."""
        index = turned(near.facing, way).astype(np.intp) * grid.size + cell
        to_wall = grid.room.take(index)
        to_asteroids = choose(avoids_asteroids, grid.safe_room.take(index), to_wall)
        return np.asarray(np.minimum(to_wall, needed) * _WALL_WEIGHT + to_asteroids)

    enough = needed * (_WALL_WEIGHT + 1)
    first = choose(wanted != 0, wanted, _side_by_lot(state, near))
    ahead, one_way, other_way = room(0), room(first), room(-first)
    roomiest = choose(one_way >= other_way, first, -first) * (np.maximum(one_way, other_way) >= ahead)
    wanted_is_open = choose(wanted != 0, one_way, ahead) >= enough
    turn[which] = choose(wanted_is_open, wanted, roomiest * (ahead < enough))
    slip[which] *= (turn[which] == 0) & (room(slip[which]) >= enough)


def _steer_by_hand(
    state: State, movers: Movers, by_course: tuple[Ints, Ints], allowed: tuple[Mask, Mask]
) -> tuple[Ints, Ints]:
    units = movers.units
    order = units.get(state[SteerOrders].steer)
    units.set(state[SteerOrders].steer, Steer.NONE)
    turn, slip = _TURN_BY_HAND.take(order), _SLIP_BY_HAND.take(order)
    too_soon = (turn != 0) & ~allowed[0] | (slip != 0) & ~allowed[1]
    reasons = np.select(
        [units.get(state[Position].drifting), ~units.get(state[Condition].steerable), too_soon],
        [IS_DRIFTING.code, NO_THRUSTERS.code, TOO_SOON_TO_TURN.code],
    )
    state.explain(OrderRefused, units, reasons * (order > Steer.AHEAD), order="steer")
    return choose(order != Steer.NONE, turn, by_course[0]), choose(order != Steer.NONE, slip, by_course[1])
