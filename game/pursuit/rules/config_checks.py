"""Checks that a campaign's parts agree with each other, and that it can be won."""

from collections import Counter

from game.battle.starting.scenario_checks import KeyProblems, scenario_problems
from game.core.problems import suggest
from game.pursuit.rules.battles import whole_scenario
from game.pursuit.rules.config import FLEET, SIDES, CampaignConfig
from game.pursuit.rules.drives import force_reach, fuel_for
from game.pursuit.rules.setup import DEEP_SPACE, CampaignSetup

_OF_A_BATTLE = ("hex", "speed", "destination", "tunes", "spare_modules", "tunnel", "hops_used", "shields")
_OF_A_JUMP_UNDER_WAY = ("charge", "spin_up", "plot", "link", "drifting", "gifted")


def force_faults(config: CampaignConfig) -> KeyProblems:
    for side in SIDES:
        if config.force(side).fuel > config.force(side).tank:
            yield f"{side}.fuel", "is more than its tank holds"
    for ship in config.ships:
        key, made = f"ships[{ship.name}]", config.classes.get(ship.ship_class)
        if ship.side not in SIDES:
            yield f"{key}.side", f"must be {' or '.join(SIDES)}"
        if made is None:
            yield (
                f"{key}.class",
                f"no class is called '{ship.ship_class}'{suggest(ship.ship_class, config.classes)}",
            )
        elif made.kind == "ship" and not (made.hyperdrive and made.warp and made.navicomputer):
            yield f"{key}.class", "a ship in a campaign needs a hyperdrive, warp boxes and a navicomputer"
        for name in (*_OF_A_BATTLE, *_OF_A_JUMP_UNDER_WAY):
            if getattr(ship, name):
                yield f"{key}.{name}", "is not for a campaign, which sets out its own battles"
    ships = Counter(one.side for one in config.ships if not one.carrier)
    yield from (("ships", f"the {side} has no ship") for side in SIDES if not ships[side])


def sector_faults(config: CampaignConfig) -> KeyProblems:
    sector, names = config.sector, {system.name for system in config.sector.systems}
    named = {sector.start, sector.haven, sector.lair, *(end for route in sector.routes for end in route.ends)}
    places = {system.hex for system in sector.systems if sector.board.contains(*system.hex)}
    if not (named <= names and len(places) == len(names) == len(sector.systems)):
        yield "systems", "each needs a name and a hex of its own, and no other may be named"
    if not {DEEP_SPACE, *(system.battle_map for system in sector.systems)} <= set(config.arenas):
        yield "systems", "a battle map is missing"
    ships = sum(one.side == FLEET and not one.carrier for one in config.ships)
    if sector.needed > ships:
        yield "needed", f"is more than the fleet's {ships} ships"


def setup_faults(setup: CampaignSetup) -> KeyProblems:
    """Call it only once `force_faults` and `sector_faults` find nothing."""
    for arena in setup.config.arenas:
        if problems := list(scenario_problems(whole_scenario(setup, arena))):
            yield from ((f"{key} (on the battle map {arena})", cause) for key, cause in problems)
            return
    ships = [name for name in setup.ships if setup.members[name].side == FLEET]
    farthest, force = force_reach(setup, FLEET), setup.config.fleet
    fuel, edge = dict[str, int](), [(setup.systems[setup.sector.start], force.fuel)]
    while edge:
        system, left = edge.pop()
        if (left := force.tank if system.has_fuel else left) > fuel.get(system.name, -1):
            fuel[system.name] = left
            legs = (leg for leg in setup.routes(system.hex) if leg.sectors <= farthest)
            edge += [
                (leg.to, left - max(fuel_for(setup, name, leg.sectors) for name in ships)) for leg in legs
            ]
            edge = [way for way in edge if way[1] >= 0]
    if setup.haven.name not in fuel:
        yield (
            f"system '{setup.haven.name}'",
            f"the haven cannot be reached from {setup.sector.start} by routes of at most {farthest} "
            f"sectors, on tanks that hold {force.tank}; the fleet gets only to {', '.join(sorted(fuel))}",
        )
