"""A group's ships and its order to jump, in the form that the rules of `game.jump` take."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.core.hexes import FACINGS
from game.definitions.classes import Box
from game.definitions.destination import Destination
from game.jump.course import Traveller
from game.jump.drive import tunnel, wear
from game.pursuit.rules.config import FLEET, SideName, System
from game.pursuit.rules.setup import CampaignSetup, Leg
from game.pursuit.rules.state import Aim, GroupOrder, Vessel


class TravellerRow(NamedTuple):
    """One ship on one jump. These are fields of `Traveller`, as plain values."""

    navigator: int
    pilot: int
    engineer: int
    tunes: bool
    untuned: int
    damaged: int
    modules: int
    spare_modules: int
    ftl_speed: int
    craft: bool
    tunnel: int
    maneuver: int = 0


def traveller(drives: Sequence[TravellerRow]) -> Traveller:
    columns = zip(TravellerRow._fields, zip(*drives, strict=True), strict=True)
    return Traveller(**{name: np.array(column) for name, column in columns})


def traveller_row(setup: CampaignSetup, vessel: Vessel, sectors: int, order: GroupOrder) -> TravellerRow:
    """A ship uses as few modules as the range needs, and a tunnel only if they are not enough."""
    crew, made = setup.members[vessel.name], setup.class_of[vessel.name]
    needed = min(-(-sectors // made.drive_rating), made.modules)
    return TravellerRow(
        navigator=crew.navigator,
        pilot=crew.pilot,
        engineer=crew.engineer,
        tunes=order.shave,
        untuned=vessel.untuned,
        damaged=damage_levels(setup, vessel),
        modules=needed,
        spare_modules=(made.modules - needed) * order.spares,
        ftl_speed=made.ftl_speed,
        craft=made.kind == "craft",
        tunnel=sectors * (sectors > reach(setup, vessel.name)),
    )


@lru_cache(maxsize=1024)
def reach(setup: CampaignSetup, name: str) -> int:
    made = setup.class_of[name]
    return int(tunnel.reach(np.array(made.drive_rating), np.array(made.modules)))


@lru_cache(maxsize=16)
def force_reach(setup: CampaignSetup, side: SideName) -> int:
    return min(reach(setup, name) for name in setup.ships if setup.members[name].side == side)


def is_tunnel(setup: CampaignSetup, leg: Leg) -> bool:
    """Whether the leg is past the fleet's range, so that it needs a tunnel."""
    return leg.sectors > force_reach(setup, FLEET)


@lru_cache(maxsize=4096)
def fuel_for(setup: CampaignSetup, name: str, sectors: int) -> int:
    rating, tunnels = setup.class_of[name].drive_rating, sectors > reach(setup, name)
    return int(tunnel.fuel_sectors(np.array(rating), np.array(sectors), np.array(sectors * tunnels)))


def damage_levels(setup: CampaignSetup, vessel: Vessel) -> int:
    damaged = vessel.harmed or _warp_gone(setup, vessel.name, vessel.destroyed[Box.WARP])
    return damaged * (1 + vessel.damaged_jumps)


@lru_cache(maxsize=4096)
def _warp_gone(setup: CampaignSetup, name: str, lost: int) -> bool:
    new = setup.class_of[name].warp
    return bool(wear.drive_damaged(setup.rules.jump, np.array(new - lost), np.array(new)))


def may_recalibrate(setup: CampaignSetup, vessel: Vessel) -> bool:
    level = setup.members[vessel.name].engineering
    able = tunnel.may_recalibrate(np.array(level), np.array(vessel.failed_at_level))
    return bool(able) and not (vessel.recalibrated or vessel.next_try)


def able_to_jump(setup: CampaignSetup, vessels: Sequence[Vessel], sectors: int) -> list[Vessel]:
    """The ships that can make a jump. The first has the best navigator, and leads it."""
    working = (one for one in setup.ships_among(vessels) if not one.next_try)
    able = (one for one in working if one.recalibrated or sectors <= reach(setup, one.name))
    return sorted(able, key=lambda one: -setup.members[one.name].navigator)


def aims(system: System) -> list[Aim]:
    bodies: dict[Aim, str] = {"gas-giant": system.gas_giant, "planet": system.planet}
    return ["star", *(aim for aim, size in bodies.items() if size != "none"), "easy"]


@lru_cache(maxsize=16384)
def destination(setup: CampaignSetup, leg: Leg, aim: Aim, window: int | None) -> Destination:
    """Ours: nobody has precise data for a system in a nebula."""
    sizes = {"gas-giant": leg.to.gas_giant, "planet": leg.to.planet}
    keys = {
        "name": leg.to.name,
        "route": leg.route,
        "sectors": leg.sectors,
        "direction": FACINGS[leg.direction],
        "target": f"{sizes[aim]}-{aim}" if aim in sizes else "star",
        "window": window,
        "easy": aim == "easy",
        "precise_data": not setup.in_nebula(leg.to.hex),
        "mass_at": leg.mass and leg.mass[0],
    }
    return Destination().model_copy(update=keys)
