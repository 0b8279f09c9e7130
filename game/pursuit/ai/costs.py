"""What the fleet's AI thinks things cost. A cost of c is a chance of exp(−c) of still winning."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from math import exp, inf, log

from game.definitions.base import Hex
from game.pursuit.ai.common import force_reach
from game.pursuit.rules import prospects
from game.pursuit.rules.drives import aims
from game.pursuit.rules.prospects import Prospect
from game.pursuit.rules.setting import Leg, Setting
from game.pursuit.rules.state import Aim, Group, Order, Vessel
from game.pursuit.rules.terms import FLEET
from game.pursuit.rules.view import View

MOST_WEAR = 3
HOPELESS = 50.0
_ABANDONED_STRAGGLERS = 0.7
"""The share that it expects not to wait for."""


def ships_cost(setting: Setting, ships: int, risks: Iterable[float], *, home: bool = False) -> float:
    """Of running these risks with this many ships. Each spare one is worth less than the last."""

    def worth(count: int) -> float:
        spare = count - setting.sector.needed
        return 0 if spare < 0 else 1 if home else exp(-setting.terms.fleet_ai.ship / (spare + 1))

    chances = [1.0]
    for risk in risks:
        if risk > 1e-4:
            chances = [
                kept * (1 - risk) + gone * risk
                for kept, gone in zip([*chances, 0], [0, *chances], strict=True)
            ]
    after = sum(chance * worth(ships - lost) for lost, chance in enumerate(chances))
    return min(log(worth(ships) / after), HOPELESS) if after else HOPELESS


def jump_cost(setting: Setting, ships: int, prospect: Prospect) -> float:
    """All but the hunter and what comes after."""
    mind, home = setting.terms.fleet_ai, prospect.leg.to is setting.haven
    dead = prospect.stragglers / len(prospect.risks) * _ABANDONED_STRAGGLERS * (not home)
    risks = [*(min(risk + dead, 1) for risk in prospect.risks.values()), *(1.0 for _ in prospect.left_behind)]
    astray = prospect.strays * mind.stray + prospect.pulled_out * mind.stop
    hours = prospect.ready_minutes / 60
    return ships_cost(setting, ships, risks, home=home) + astray + hours * mind.hour + mind.stop * (not home)


@lru_cache(maxsize=4096)
def dry_cost(setting: Setting, where: Hex, fuel: int, wear: int) -> float:
    """Of coming to a system with too little fuel, or drives too worn, to run from a battle there."""
    can_run = any(
        leg.sectors <= fuel and leg.route == "safe" and not is_tunnel(setting, leg)
        for leg in setting.routes(where)
    )
    return 0 if (can_run and wear < MOST_WEAR) or where == setting.haven.hex else setting.terms.fleet_ai.dry


def is_tunnel(setting: Setting, leg: Leg) -> bool:
    return leg.sectors > force_reach(setting, FLEET)


@lru_cache(maxsize=4096)
def worth_a_look(setting: Setting, start: Hex) -> list[Leg]:
    """Every route, and the uncharted legs that get nearer the haven; less what its policies forbid."""
    mind, haven, found = setting.terms.fleet_ai, setting.haven.hex, []
    for leg in setting.legs(start).values():
        nearer = setting.distance(leg.to.hex, haven) < setting.distance(start, haven)
        if leg.number is None and (mind.uncharted == "never" or not nearer):
            continue
        if is_tunnel(setting, leg) and (
            mind.tunnel == "never" or leg.sectors > setting.rules.jump.tunnel.longest
        ):
            continue
        found.append(leg)
    return found


def sensible_aims(leg: Leg) -> list[Aim]:
    """A charted route is never unsafe, so it needs no easy plot."""
    return [aim for aim in aims(leg.to) if aim != "planet" and (aim != "easy" or leg.number is None)]


def _model_fleet(setting: Setting, where: Hex, ships: int, wear: int) -> View:
    """Its first so many ships, undamaged, on an average day."""
    names = [one.name for one in setting.terms.ships if one.side == FLEET and one.name in setting.ships]
    vessels = tuple(
        Vessel(name, FLEET, "", (0,) * 10, untuned=wear, modules_used=2) for name in names[:ships]
    )
    windows: dict[int, tuple[int, ...]] = dict.fromkeys(range(len(setting.sector.routes)), (0,))
    return View(FLEET, 0, (Group("", FLEET, where, (0, 0), 0),), vessels, windows)


def _jumps(setting: Setting, where: Hex, ships: int, wear: int) -> Iterator[tuple[Hex, int, float]]:
    view = _model_fleet(setting, where, ships, wear)
    for leg in worth_a_look(setting, where):
        order = Order("jump", leg.to.name, "easy" if leg.number is None else "star")
        if prospect := prospects.jump_prospect(setting, view, order):
            yield leg.to.hex, prospect.fuel, jump_cost(setting, ships, prospect)


@lru_cache(maxsize=64)
def costs_to_go(setting: Setting, ships: int) -> dict[tuple[Hex, int, int], float]:
    """From each system, with so much fuel and wear, to the haven by the best way."""
    mind, tank, wears = setting.terms.fleet_ai, setting.terms.fleet.tank, range(MOST_WEAR + 1)
    systems = sorted(setting.sector.systems, key=lambda one: setting.distance(one.hex, setting.haven.hex))
    jumps = {
        (one.hex, wear): []
        if wear and mind.untuned == "never"
        else list(_jumps(setting, one.hex, ships, wear))
        for one, wear in product(systems[1:], wears)
    }
    tuning = max(
        prospects.retuning_minutes(setting, _model_fleet(setting, (0, 0), ships, 1).vessels).values()
    )
    retune = inf if mind.untuned == "always" else tuning / 60 * mind.hour
    skims = {one.hex: prospects.fuel_minutes(setting, FLEET, one, "star", 1) for one in systems}
    states = list(product((one.hex for one in systems), range(tank, -1, -1), wears))
    costs = {state: HOPELESS * (state[0] != setting.haven.hex) for state in states}
    settled = False
    while not settled:
        settled = True
        for where, fuel, wear in (state for state in states if costs[state]):
            worn, skim = min(wear + 1, MOST_WEAR), skims[where]
            ways = [
                cost + dry_cost(setting, to, fuel - used, worn) + costs[to, fuel - used, worn]
                for to, used, cost in jumps[where, wear]
                if used <= fuel
            ]
            ways += [
                retune + costs[where, fuel, 0],
                skim / 60 * mind.hour + costs[where, tank, wear] if skim else inf,
            ]
            if min(ways) < costs[where, fuel, wear] - 1e-9:
                costs[where, fuel, wear], settled = min(ways), False
    return costs
