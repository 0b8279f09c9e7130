"""The exact odds and the cost in time of each choice, from one side's view."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from game.definitions.classes import Box
from game.definitions.destination import Destination
from game.jump import odds
from game.jump.course import Course, Traveller
from game.jump.crew.pilot import Maneuver
from game.jump.crew.skill import SkillResult
from game.jump.drive import retuning
from game.jump.drive.tunnel import TunnelProblem
from game.jump.route import durations
from game.jump.voyage import Fate
from game.pursuit.rules import drives
from game.pursuit.rules.config import SideName, System
from game.pursuit.rules.drives import TravellerRow, fuel_for, may_recalibrate, reach, traveller_row
from game.pursuit.rules.setup import CampaignSetup, Leg
from game.pursuit.rules.state import Aim, Group, GroupOrder, Vessel
from game.pursuit.rules.view import SideView

_ANYWHERE = Destination(window=0)
_ANYONE = TravellerRow(12, 12, 12, False, 0, 0, 1, 0, 1, False, 0)
"""Fixed values, like `_ANYWHERE`, for what a figure does not depend on, so that `_odds` hits its cache."""


class JumpEstimate(NamedTuple):
    """The odds and costs of a group's jump. Times and distances are means."""

    leg: Leg
    fuel: int
    left_behind: tuple[str, ...]
    to_recalibrate: tuple[str, ...]
    """The figures suppose that their engineers try, and count those that fail as lost."""
    calculation_minutes: float
    minutes_to_leave: float
    """With any recalibration, if the calculation takes its mean time."""
    travel_minutes: float
    navigator: float
    """The chance that the first plot succeeds."""
    scatter_au: float
    strays: float
    """The chance that the whole group is lost or off course, on an unsafe plot."""
    pulled_out: float
    risks: dict[str, float]
    """Each ship's own chance of not coming out with the rest."""
    stragglers: float
    """How many are expected to come out with dead drives."""
    harms_drive: float

    @property
    def lost(self) -> float:
        """How many ships are expected not to make it, unless all stray."""
        return len(self.left_behind) + sum(self.risks.values())

    @property
    def all_arrive(self) -> float:
        return (1 - self.strays) * prod(1 - risk for risk in self.risks.values())


@lru_cache(maxsize=32768)
def _odds(setup: CampaignSetup, bound: Destination, drive: TravellerRow) -> odds.ExactOdds:
    ship = Traveller(**{name: np.array(value) for name, value in drive._asdict().items()})
    return odds.jump_odds(setup.rules, Course.to(bound), ship)


@lru_cache(maxsize=4096)
def own_risks(
    setup: CampaignSetup, pilot: int, wear: int, tunnel: int, maneuver: int = 0
) -> tuple[float, float]:
    """The chances that a ship's own drive keeps it from arriving, and that it arrives with dead drives."""
    found = _odds(
        setup, _ANYWHERE, _ANYONE._replace(pilot=pilot, untuned=wear, tunnel=tunnel, maneuver=maneuver)
    )
    enters = 1 - found.pilot[SkillResult.DISASTER]
    return float(1 - found.fates[Fate.ARRIVES]), float(enters * found.problems[TunnelProblem.DRIVE_FAILURE])


@lru_cache(maxsize=64)
def recalibration(setup: CampaignSetup, engineering: int) -> float:
    return odds.recalibration_odds(setup.rules.jump, np.array(engineering))


@lru_cache(maxsize=64)
def jury_rig(setup: CampaignSetup, engineering: int) -> float:
    """The chance that one day's jury-rig works."""
    return odds.jury_rig_odds(setup.rules.jump, np.array(engineering))[0]


@lru_cache(maxsize=65536)
def _leader_figures(
    setup: CampaignSetup, leg: Leg, aim: Aim, window: int | None, leader: TravellerRow
) -> dict[str, float]:
    """The fields of a `JumpEstimate` that depend on the leader's rolls."""
    bound, rules = drives.destination(setup, leg, aim, window), setup.rules
    plain = {"name": "", "sectors": 2, "direction": "A", "mass_at": bound.mass_at and 1}
    plot = _odds(setup, bound.model_copy(update=plain), leader._replace(tunes=False, tunnel=0))
    line = _ANYWHERE.model_copy(update={"route": leg.route, "sectors": leg.sectors})
    pace = _ANYONE._replace(
        engineer=leader.engineer, tunes=leader.tunes, ftl_speed=leader.ftl_speed, craft=leader.craft
    )
    trip, calculation = _odds(setup, line, pace), plot.calculation
    strays = calculation.flown_unsafe * (1 - plot.survives_unsafe)
    return {
        "calculation_minutes": calculation.mean_minutes,
        "travel_minutes": trip.mean_hours * 60,
        "navigator": float(calculation.results[: SkillResult.FAILURE].sum()),
        "scatter_au": plot.mean_au or 0.0,
        "strays": strays,
        "pulled_out": (1 - strays) * bool(leg.mass) * rules.jump.uncharted.mass_percent / 100,
        "harms_drive": trip.engineer_harms_drive,
    }


def travel_minutes(setup: CampaignSetup, leg: Leg, vessel: Vessel) -> float:
    leader = traveller_row(setup, vessel, leg.sectors, GroupOrder("jump"))
    return _leader_figures(setup, leg, "star", 0, leader)["travel_minutes"]


def estimate_jump(
    setup: CampaignSetup, view: SideView, order: GroupOrder, days_on: int = 0
) -> JumpEstimate | None:
    """For the group that is asked, if any of its ships could make the jump. Under fire they drift."""
    group = view.group
    leg, members = setup.legs(group.hex)[order.to], view.members(group)
    ships = setup.ships_among(members)
    hopeful = {
        one.name: recalibration(setup, setup.members[one.name].engineering)
        for one in ships
        if leg.sectors > reach(setup, one.name) and may_recalibrate(setup, one)
    }
    supposed = [replace(one, recalibrated=True) if one.name in hopeful else one for one in ships]
    able = drives.able_to_jump(setup, supposed, leg.sectors)
    rows = [traveller_row(setup, one, leg.sectors, order) for one in able]
    if not rows or max(one.tunnel for one in rows) > setup.rules.jump.tunnel.longest:
        return None
    maneuver = Maneuver.DRIFT.value * view.under_fire
    risks, stragglers = {}, 0.0
    for one, drive in zip(able, rows, strict=True):
        lost, dead = own_risks(setup, drive.pilot, drive.untuned + drive.damaged, drive.tunnel, maneuver)
        ready = hopeful.get(one.name, 1)
        risks[one.name], stragglers = 1 - ready * (1 - lost), stragglers + ready * dead
    leader = rows[0]._replace(untuned=rows[0].untuned + rows[0].damaged, damaged=0, maneuver=maneuver)
    shared = _leader_figures(setup, leg, order.aim, view.window(leg, days_on), leader)
    ready_in = max(shared["calculation_minutes"], setup.config.force(view.side).muster_minutes)
    return JumpEstimate(
        leg=leg,
        fuel=max(fuel_for(setup, one.name, leg.sectors) for one in able),
        left_behind=tuple(one.name for one in ships if one.name not in risks),
        to_recalibrate=tuple(hopeful),
        minutes_to_leave=ready_in + setup.numbers.recalibrate_minutes * bool(hopeful),
        risks=risks,
        stragglers=stragglers,
        **shared,
    )


def crossing_minutes(setup: CampaignSetup, side: SideName, au: float) -> int:
    """Ours: a group crosses a system at a steady rate, so scatter costs time."""
    return round(au * setup.config.force(side).minutes_per_au)


def minutes_between(setup: CampaignSetup, group: Group, other: Group, now: int) -> int:
    return crossing_minutes(setup, group.side, abs(other.spot_at(now) - group.spot_at(now)))


def sublight_minutes(setup: CampaignSetup, leg: Leg) -> int:
    return int(durations.sublight_hours(setup.rules.jump, np.array(leg.sectors))) * 60


class Refuelling(NamedTuple):
    minutes: int
    """Crossing to the fuel and taking it on, together."""
    crossing: int
    site: complex
    source: str


def refuelling(
    setup: CampaignSetup, side: SideName, system: System | None, spot: complex
) -> Refuelling | None:
    """The quickest way to full tanks from a spot in a system."""

    def way(aim: Aim, minutes: int, source: str) -> Refuelling:
        crossing = crossing_minutes(setup, side, abs(setup.site(aim) - spot))
        return Refuelling(crossing + minutes, crossing, setup.site(aim), source)

    ways = [way("planet", setup.numbers.port_minutes, "the port")] if system and system.port else []
    if system and system.gas_giant != "none":
        ways.append(way("gas-giant", setup.numbers.skim_minutes, "the gas giant"))
    return min(ways, key=lambda way: way.minutes, default=None)


def refuelling_here(setup: CampaignSetup, group: Group, now: int) -> Refuelling | None:
    return refuelling(setup, group.side, setup.system_at.get(group.hex), group.spot_at(now))


def fuel_minutes(setup: CampaignSetup, side: SideName, system: System, aim: Aim, au: float) -> int | None:
    """The time to full tanks after coming out `au` from the aim, at right angles to the way to the fuel."""
    way = refuelling(setup, side, system, setup.site(aim))
    if way is None:
        return None
    crossing = crossing_minutes(setup, side, abs(abs(way.site - setup.site(aim)) + au * 1j))
    return way.minutes - way.crossing + crossing


def worn_modules(setup: CampaignSetup, members: Sequence[Vessel]) -> list[str]:
    """A ship's name for each module that needs re-tuning, the most worn first."""
    worn = (one for one in members if one.untuned and one.name in setup.ships and not one.next_try)
    ships = sorted(worn, key=lambda one: -one.untuned - one.harmed)
    return [one.name for one in ships for _ in range(max(one.modules_used, 1))]


def engineers(setup: CampaignSetup, members: Sequence[Vessel]) -> int:
    """How many modules a group can re-tune at once. Ours: there is always one engineer."""
    hands = max(sum(setup.members[one.name].engineers for one in members), 1)
    power = sum(
        setup.class_of[one.name].boxes[box] - one.destroyed[box]
        for one in members
        for box in (Box.WARP, Box.REACTOR)
    )
    return max(int(retuning.modules_at_once(setup.rules.jump, np.array(hands), np.array(power))), 1)


def retuning_minutes(
    setup: CampaignSetup, members: Sequence[Vessel], results: Sequence[int] | None = None
) -> dict[str, int]:
    """When each worn ship would be tuned. `results` are the engineers' optional rolls, one a module."""
    modules = worn_modules(setup, members)
    speeds = tuple(setup.class_of[name].ftl_speed for name in modules)
    ends = (
        _module_ends(setup, speeds, engineers(setup, members), results and tuple(results)) if modules else []
    )
    return {
        name: max(end for other, end in zip(modules, ends, strict=True) if other == name) for name in modules
    }


@lru_cache(maxsize=4096)
def _module_ends(
    setup: CampaignSetup, speeds: tuple[int, ...], hands: int, results: tuple[int, ...] | None
) -> list[int]:
    hours = retuning.module_hours(setup.rules.jump, np.array(speeds), np.array(results) if results else None)
    return list(((retuning.start_hours(hours, np.array(hands)) + hours) * 60).tolist())
