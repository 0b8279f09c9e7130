"""The jumps that a fleet would think of making, and their odds for one that is whole and undamaged."""

from functools import lru_cache
from typing import NamedTuple

from game.definitions.base import Hex
from game.definitions.classes import Box
from game.pursuit.ai.ways import way_home
from game.pursuit.rules.drives import aims, is_tunnel
from game.pursuit.rules.prospects import Prospect, jump_prospect
from game.pursuit.rules.setting import Setting
from game.pursuit.rules.state import Group, Order, Vessel
from game.pursuit.rules.terms import FLEET
from game.pursuit.rules.view import View

_MOST_SHORT_CUTS = 5


class Daring(NamedTuple):
    uncharted: bool
    tunnel: bool


@lru_cache(maxsize=4096)
def worth_a_look(setting: Setting, daring: Daring, start: Hex) -> list[Order]:
    """By every route, and by the uncharted legs that cut most off the way. Deep space has only those."""
    longest = setting.rules.jump.tunnel.longest * daring.tunnel
    legs = [
        leg for leg in setting.legs(start).values() if not is_tunnel(setting, leg) or leg.sectors <= longest
    ]
    orders = [
        Order("jump", leg.to.name, aim)
        for leg in legs
        if leg.number is not None
        for aim in aims(leg.to)
        if aim in ("star", "gas-giant")
    ]
    if orders and not daring.uncharted:
        return orders
    cuts = (
        leg for leg in legs if leg.number is None and way_home(setting, leg.to.hex) < way_home(setting, start)
    )
    best = sorted(cuts, key=lambda leg: (is_tunnel(setting, leg), way_home(setting, leg.to.hex)))
    return orders + [Order("jump", leg.to.name, "easy", spares=True) for leg in best[:_MOST_SHORT_CUTS]]


def whole_fleet(setting: Setting, wear: int) -> tuple[Vessel, ...]:
    ships = (name for name, one in setting.members.items() if one.side == FLEET and name in setting.ships)
    return tuple(
        Vessel(name, FLEET, "", (0,) * len(Box), untuned=wear, modules_used=setting.class_of[name].modules)
        for name in ships
    )


def usual_jumps(
    setting: Setting, daring: Daring, start: Hex, wear: int = 0, *, under_fire: bool = False
) -> list[tuple[Order, Prospect]]:
    """One for each leg, on an average day, aimed at the gas giant if a route leads to one."""
    windows: dict[int, tuple[int, ...]] = dict.fromkeys(range(len(setting.sector.routes)), (0,))
    group = Group("", FLEET, start, (0, 0), 0)
    view = View(FLEET, 0, (group,), whole_fleet(setting, wear), windows, under_fire=under_fire)
    orders = {order.to: order for order in worth_a_look(setting, daring, start)}.values()
    return [(order, one) for order in orders if (one := jump_prospect(setting, view, order))]
