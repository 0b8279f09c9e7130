"""A captain that gives any order at all: the floor for ratings, and a test of the rules."""

from collections.abc import Callable

from game.battle.orders import AUTO, Changes, Plotting
from game.battle.view import Squad, View
from game.core.lanes import NOBODY, Ints, choose


class RandomCaptain:
    interval = 4

    def command(self, view: View) -> None:
        for squad in (view.ships, view.craft):
            if squad:
                _order_anything(view, squad)


def _order_anything(view: View, squad: Squad) -> None:
    def any_unit(order: str) -> Ints:
        return squad.roll(order, len(view.unit_called) + 1) + NOBODY

    def seldom(order: str, one_in: int) -> Ints:
        return choose(squad.roll(order, one_in) == 0, 1, 0)

    def points(order: str) -> Ints:
        return choose(seldom(f"{order} by hand", 2) > 0, squad.roll(order, 6), AUTO)

    orders: dict[str, Callable[[], Changes]] = {
        "energy": lambda: {
            "speed": squad.roll("speed", view.rules.top_speed + 1),
            "hyperdrive": squad.roll("hyperdrive", 16),
            "drift": seldom("drift", 6),
            "shields": 1 - seldom("shields", 6),
            "weapons": points("weapons"),
            "reinforce": points("reinforce"),
            "repair": squad.roll("repair", 7) * seldom("repairs", 3),
        },
        "plot": lambda: {"plot": choose(seldom("cancel", 4) > 0, Plotting.CANCEL, Plotting.START)},
        "link": lambda: {"link": any_unit("link")},
        "jump": lambda: {"jump": seldom("jump", 3), "wait_for": squad.roll("wait", 3) * seldom("waits", 3)},
        "course": lambda: {
            "course": squad.roll("course", 6),
            "follow": any_unit("follow"),
            "range": squad.roll("range", 20),
            "face": squad.roll("face", 7) + NOBODY,
        },
        "steer": lambda: {"steer": squad.roll("steer", 5) + 1},
        "fire": lambda: {"fire": squad.roll("fire", 3), "fire_range": squad.roll("fire range", 20)},
        "target": lambda: {"target": any_unit("target"), "missile_range": squad.roll("missile range", 25)},
        "hangar": lambda: {"launch": 1 - seldom("launch", 3), "carrier": any_unit("carrier")},
    }
    for name, order in orders.items():
        squad.give(seldom(f"whether to {name}", 4) > 0, **order())
