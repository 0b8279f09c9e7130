"""Orders to several units that differ from one to the next. Each is one step to undo."""

from collections.abc import Sequence

import numpy as np

from game.battle.mechanics.flight.courses import MAX_WAYPOINTS
from game.hotseat.planning import fleet_jump
from game.hotseat.planning.draft_orders import OrderKeys
from game.hotseat.planning.session import PlanningSession


def add_waypoint(planning: PlanningSession, names: Sequence[str], place: tuple[int, int]) -> list[str]:
    """The unit nearest the middle goes to that hex, and the others keep their places round it."""
    board = planning.setup.scenario.board
    names = [name for name in names if planning.picture.units[name].contact.status == "on-board"] or names
    where = np.array([board.to_axial(*planning.picture.units[name].contact.hex) for name in names])
    guide = where[abs(where - where.mean(axis=0)).sum(axis=1).argmin()]
    plan = {}
    for name, (q, r) in zip(names, (where - guide + board.to_axial(*place)).tolist(), strict=True):
        column, row = board.to_hex(q, r)
        goal = min(max(column, 0), board.columns - 1), min(max(row, 0), board.rows - 1)
        if len(route := waypoints_of(planning, name)) >= MAX_WAYPOINTS:
            return [f"{name} has {MAX_WAYPOINTS} waypoints, which is the most that a course can have"]
        plan[name] = {"course": "waypoints", "waypoints": (*route, goal)}
    return planning.change(plan)


def waypoints_of(planning: PlanningSession, name: str) -> tuple[tuple[int, int], ...]:
    orders = planning.orders_of(name)
    return orders.waypoints or () if orders.course == "waypoints" else ()


def set_course(planning: PlanningSession, names: Sequence[str], course: str, follow: str = "") -> list[str]:
    """A new course calls off a run for the jump."""
    plan = {}
    for name in names:
        if name != follow:
            called_off: OrderKeys = {"jump": False} if planning.orders_of(name).course == "jump-run" else {}
            plan[name] = {"course": course, "follow": follow, "waypoints": (), "face": ""} | called_off
    return planning.change(plan)


def align_and_jump(planning: PlanningSession, names: Sequence[str]) -> list[str]:
    plan = fleet_jump.align_and_jump(planning.drafted, planning.side, names)
    if not plan:
        return ["None of these can jump"]
    return planning.change(plan, paced=True)


def launch(planning: PlanningSession, names: Sequence[str]) -> list[str]:
    """At top speed. Craft with no course yet go for the nearest enemy."""
    roster, plan = planning.setup.roster, {}
    for name in names:
        keys: OrderKeys = {"launch": True, "speed": int(roster.specs.top_speed[roster.row[name], 0])}
        plan[name] = keys | ({"course": "intercept"} if planning.orders_of(name).course == "straight" else {})
    return planning.change(plan)
