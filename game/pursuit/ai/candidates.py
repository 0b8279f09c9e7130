"""The jumps that a fleet would think of making, and their odds for one that is whole and undamaged."""

from functools import lru_cache
from typing import NamedTuple

from game.definitions.base import Hex
from game.definitions.classes import Box
from game.pursuit.ai.paths import length_to_haven
from game.pursuit.rules.config import FLEET
from game.pursuit.rules.drives import aims, is_tunnel
from game.pursuit.rules.estimates import JumpEstimate, estimate_jump
from game.pursuit.rules.setup import CampaignSetup
from game.pursuit.rules.state import Group, GroupOrder, Vessel
from game.pursuit.rules.view import SideView

_MOST_SHORT_CUTS = 5


class AllowedRisks(NamedTuple):
    uncharted: bool
    tunnel: bool


@lru_cache(maxsize=4096)
def candidate_jumps(setup: CampaignSetup, allowed: AllowedRisks, start: Hex) -> list[GroupOrder]:
    """Jumps by every charted route, and by the best uncharted short cuts if allowed or there is no route."""
    longest = setup.rules.jump.tunnel.longest * allowed.tunnel
    legs = [leg for leg in setup.legs(start).values() if not is_tunnel(setup, leg) or leg.sectors <= longest]
    orders = [
        GroupOrder("jump", leg.to.name, aim)
        for leg in legs
        if leg.number is not None
        for aim in aims(leg.to)
        if aim in ("star", "gas-giant")
    ]
    if orders and not allowed.uncharted:
        return orders
    cuts = (
        leg
        for leg in legs
        if leg.number is None and length_to_haven(setup, leg.to.hex) < length_to_haven(setup, start)
    )
    best = sorted(cuts, key=lambda leg: (is_tunnel(setup, leg), length_to_haven(setup, leg.to.hex)))
    return orders + [GroupOrder("jump", leg.to.name, "easy", spares=True) for leg in best[:_MOST_SHORT_CUTS]]


def whole_fleet(setup: CampaignSetup, wear: int) -> tuple[Vessel, ...]:
    ships = (name for name, one in setup.members.items() if one.side == FLEET and name in setup.ships)
    return tuple(
        Vessel(name, FLEET, "", (0,) * len(Box), untuned=wear, modules_used=setup.class_of[name].modules)
        for name in ships
    )


def usual_jumps(
    setup: CampaignSetup, allowed: AllowedRisks, start: Hex, wear: int = 0, *, under_fire: bool = False
) -> list[tuple[GroupOrder, JumpEstimate]]:
    """One for each leg, on an average day, aimed at the gas giant if a route leads to one."""
    windows: dict[int, tuple[int, ...]] = dict.fromkeys(range(len(setup.sector.routes)), (0,))
    group = Group("", FLEET, start, (0, 0), 0)
    view = SideView(FLEET, 0, (group,), whole_fleet(setup, wear), windows, under_fire=under_fire)
    orders = {order.to: order for order in candidate_jumps(setup, allowed, start)}.values()
    return [(order, one) for order in orders if (one := estimate_jump(setup, view, order))]
