"""Orders to several units that differ from one to the next. Each is one step to undo."""

from collections.abc import Sequence

import numpy as np

from game.definitions.orders import MAX_WAYPOINTS
from game.table import pacing
from game.table.drafting import Keys
from game.table.sitting import Sitting


def add_waypoint(sitting: Sitting, names: Sequence[str], place: tuple[int, int]) -> list[str]:
    """The unit nearest the middle goes to that hex, and the others keep their places round it."""
    board = sitting.setup.scenario.board
    names = [name for name in names if sitting.picture.units[name].contact.status == "on-board"] or names
    where = np.array([board.to_axial(*sitting.picture.units[name].contact.hex) for name in names])
    guide = where[abs(where - where.mean(axis=0)).sum(axis=1).argmin()]
    plan = {}
    for name, (q, r) in zip(names, (where - guide + board.to_axial(*place)).tolist(), strict=True):
        column, row = board.to_hex(q, r)
        goal = min(max(column, 0), board.columns - 1), min(max(row, 0), board.rows - 1)
        if len(route := waypoints_of(sitting, name)) >= MAX_WAYPOINTS:
            return [f"{name} has {MAX_WAYPOINTS} waypoints, which is the most that a course can have"]
        plan[name] = {"course": "waypoints", "waypoints": (*route, goal)}
    return sitting.change(plan)


def waypoints_of(sitting: Sitting, name: str) -> tuple[tuple[int, int], ...]:
    orders = sitting.orders_of(name)
    return orders.waypoints or () if orders.course == "waypoints" else ()


def set_course(sitting: Sitting, names: Sequence[str], course: str, follow: str = "") -> list[str]:
    """A new course calls off a run for the jump."""
    plan = {}
    for name in names:
        if name != follow:
            called_off: Keys = {"jump": False} if sitting.orders_of(name).course == "jump-run" else {}
            plan[name] = {"course": course, "follow": follow, "waypoints": (), "face": ""} | called_off
    return sitting.change(plan)


def align_and_jump(sitting: Sitting, names: Sequence[str]) -> list[str]:
    plan = pacing.align_and_jump(sitting.drafted, sitting.side, names)
    if not plan:
        return ["None of these can jump"]
    return sitting.change(plan, paced=True)


def launch(sitting: Sitting, names: Sequence[str]) -> list[str]:
    """At top speed. Craft with no course yet go for the nearest enemy."""
    roster, plan = sitting.setup.roster, {}
    for name in names:
        keys: Keys = {"launch": True, "speed": int(roster.specs.top_speed[roster.row[name], 0])}
        plan[name] = keys | ({"course": "intercept"} if sitting.orders_of(name).course == "straight" else {})
    return sitting.change(plan)
