"""The exact odds and the cost in time of each choice, from one side's view."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from game.definitions.classes import Box
from game.definitions.destination import Destination
from game.jump import odds, retuning, routes
from game.jump.course import Course, Traveller
from game.jump.pilot import Maneuver
from game.jump.skill import Result
from game.jump.tunnel import Problem
from game.jump.voyage import Fate
from game.pursuit.rules.drives import Drive, destination, drive_of, fuel_for, going, may_recalibrate, reach
from game.pursuit.rules.setting import Leg, Setting
from game.pursuit.rules.state import Aim, Group, Order, Vessel
from game.pursuit.rules.terms import SideName, System
from game.pursuit.rules.view import View

_ANYWHERE = Destination(window=0)
_ANYONE = Drive(12, 12, 12, False, 0, 0, 1, 0, 1, False, 0)
"""With `_ANYWHERE`, stands for all that a figure does not depend on, so that few need working out."""


class Prospect(NamedTuple):
    """Of a jump. Times and distances are means."""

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
def _odds(setting: Setting, bound: Destination, drive: Drive) -> odds.Odds:
    ship = Traveller(**{name: np.array(value) for name, value in drive._asdict().items()})
    return odds.jump_odds(setting.rules, Course.to(bound), ship)


@lru_cache(maxsize=4096)
def own_risks(setting: Setting, pilot: int, wear: int, tunnel: int, maneuver: int = 0) -> tuple[float, float]:
    """The chances that a ship's own drive keeps it from arriving, and that it arrives with dead drives."""
    found = _odds(
        setting, _ANYWHERE, _ANYONE._replace(pilot=pilot, untuned=wear, tunnel=tunnel, maneuver=maneuver)
    )
    enters = 1 - found.pilot[Result.DISASTER]
    return float(1 - found.fates[Fate.ARRIVES]), float(enters * found.problems[Problem.DRIVE_FAILURE])


@lru_cache(maxsize=64)
def recalibration(setting: Setting, engineering: int) -> float:
    return odds.recalibration_odds(setting.rules.jump, np.array(engineering))


@lru_cache(maxsize=64)
def jury_rig(setting: Setting, engineering: int) -> float:
    """On one day."""
    return odds.jury_rig_odds(setting.rules.jump, np.array(engineering))[0]


@lru_cache(maxsize=65536)
def _shared(setting: Setting, leg: Leg, aim: Aim, window: int | None, leader: Drive) -> tuple[float, ...]:
    """What rests on the leader's rolls."""
    bound, rules = destination(setting, leg, aim, window), setting.rules
    plain = {"name": "", "sectors": 2, "direction": "A", "mass_at": bound.mass_at and 1}
    plot = _odds(setting, bound.model_copy(update=plain), leader._replace(tunes=False, tunnel=0))
    line = _ANYWHERE.model_copy(update={"route": leg.route, "sectors": leg.sectors})
    pace = _ANYONE._replace(
        engineer=leader.engineer, tunes=leader.tunes, ftl_speed=leader.ftl_speed, craft=leader.craft
    )
    trip, calculation = _odds(setting, line, pace), plot.calculation
    strays = calculation.flown_unsafe * (1 - plot.survives_unsafe)
    return (
        calculation.mean_minutes,
        trip.mean_hours * 60,
        float(calculation.results[: Result.FAILURE].sum()),
        plot.mean_au or 0.0,
        strays,
        (1 - strays) * bool(leg.mass) * rules.jump.uncharted.mass_percent / 100,
        trip.engineer_harms_drive,
    )


def travel_minutes(setting: Setting, leg: Leg, vessel: Vessel) -> float:
    return _shared(setting, leg, "star", 0, drive_of(setting, vessel, leg.sectors, Order("jump")))[1]


def jump_prospect(setting: Setting, view: View, order: Order, days_on: int = 0) -> Prospect | None:
    """For the group that is asked, if any of its ships could make the jump. Under fire they drift."""
    group = view.group
    leg, members = setting.legs(group.hex)[order.to], view.members(group)
    ships = [one for one in members if one.name in setting.ships]
    hopeful = {
        one.name: recalibration(setting, setting.members[one.name].engineering)
        for one in ships
        if leg.sectors > reach(setting, one.name) and may_recalibrate(setting, one)
    }
    supposed = [replace(one, recalibrated=True) if one.name in hopeful else one for one in ships]
    able = going(setting, supposed, leg.sectors)
    drives = [drive_of(setting, one, leg.sectors, order) for one in able]
    if not drives or max(one.tunnel for one in drives) > setting.rules.jump.tunnel.longest:
        return None
    maneuver = Maneuver.DRIFT.value * view.under_fire
    risks, stragglers = {}, 0.0
    for one, drive in zip(able, drives, strict=True):
        lost, dead = own_risks(setting, drive.pilot, drive.untuned + drive.damaged, drive.tunnel, maneuver)
        ready = hopeful.get(one.name, 1)
        risks[one.name], stragglers = 1 - ready * (1 - lost), stragglers + ready * dead
    leader = drives[0]._replace(untuned=drives[0].untuned + drives[0].damaged, damaged=0, maneuver=maneuver)
    minutes, travel, navigator, scatter, strays, pulled, harms = _shared(
        setting, leg, order.aim, view.window(leg, days_on), leader
    )
    return Prospect(
        leg=leg,
        fuel=max(fuel_for(setting, one.name, leg.sectors) for one in able),
        left_behind=tuple(one.name for one in ships if one.name not in risks),
        to_recalibrate=tuple(hopeful),
        calculation_minutes=minutes,
        minutes_to_leave=max(minutes, setting.terms.force(view.side).muster_minutes)
        + setting.numbers.recalibrate_minutes * bool(hopeful),
        travel_minutes=travel,
        navigator=navigator,
        scatter_au=scatter,
        strays=strays,
        pulled_out=pulled,
        risks=risks,
        stragglers=stragglers,
        harms_drive=harms,
    )


def crossing_minutes(setting: Setting, side: SideName, au: float) -> int:
    """Ours: scatter is time, at a steady rate."""
    return round(au * setting.terms.force(side).minutes_per_au)


def sublight_minutes(setting: Setting, leg: Leg) -> int:
    return int(routes.sublight_hours(setting.rules.jump, np.array(leg.sectors))) * 60


class Refuelling(NamedTuple):
    minutes: int
    """In all."""
    crossing: int
    site: complex
    source: str


def refuelling(setting: Setting, side: SideName, system: System | None, spot: complex) -> Refuelling | None:
    """The quickest way to full tanks from a spot in a system."""
    numbers, ways = setting.numbers, []
    sources: list[tuple[bool, Aim, int, str]] = [
        (bool(system and system.port), "planet", numbers.port_minutes, "the port"),
        (bool(system and system.gas_giant != "none"), "gas-giant", numbers.skim_minutes, "the gas giant"),
    ]
    for there, aim, minutes, source in sources:
        if there:
            crossing = crossing_minutes(setting, side, abs(setting.site(aim) - spot))
            ways.append(Refuelling(crossing + minutes, crossing, setting.site(aim), source))
    return min(ways, key=lambda way: way.minutes, default=None)


def refuelling_here(setting: Setting, group: Group, now: int) -> Refuelling | None:
    return refuelling(setting, group.side, setting.system_at.get(group.hex), group.spot_at(now))


def fuel_minutes(setting: Setting, side: SideName, system: System, aim: Aim, au: float) -> int | None:
    """From coming out this far from the aim, on a side that is neither toward the fuel nor away, to full."""
    way = refuelling(setting, side, system, setting.site(aim))
    if way is None:
        return None
    crossing = crossing_minutes(setting, side, abs(abs(way.site - setting.site(aim)) + au * 1j))
    return way.minutes - way.crossing + crossing


def worn_modules(setting: Setting, members: Sequence[Vessel]) -> list[str]:
    """A ship's name for each module that needs re-tuning, the most worn first."""
    worn = (one for one in members if one.untuned and one.name in setting.ships and not one.next_try)
    ships = sorted(worn, key=lambda one: -one.untuned - one.harmed)
    return [one.name for one in ships for _ in range(max(one.modules_used, 1))]


def engineers(setting: Setting, members: Sequence[Vessel]) -> int:
    """How many modules a group can re-tune at once. Ours: there is always one engineer."""
    hands = max(sum(setting.members[one.name].engineers for one in members), 1)
    power = sum(
        setting.class_of[one.name].boxes[box] - one.destroyed[box]
        for one in members
        for box in (Box.WARP, Box.REACTOR)
    )
    return max(int(retuning.modules_at_once(setting.rules.jump, np.array(hands), np.array(power))), 1)


def retuning_minutes(
    setting: Setting, members: Sequence[Vessel], results: Sequence[int] | None = None
) -> dict[str, int]:
    """When each worn ship would be tuned. `results` are the engineers' optional rolls, one a module."""
    modules = worn_modules(setting, members)
    speeds = tuple(setting.class_of[name].ftl_speed for name in modules)
    ends = (
        _shifts(setting, speeds, engineers(setting, members), results and tuple(results)) if modules else []
    )
    return {
        name: max(end for other, end in zip(modules, ends, strict=True) if other == name) for name in modules
    }


@lru_cache(maxsize=4096)
def _shifts(
    setting: Setting, speeds: tuple[int, ...], hands: int, results: tuple[int, ...] | None
) -> list[int]:
    hours = retuning.module_hours(
        setting.rules.jump, np.array(speeds), np.array(results) if results else None
    )
    return list(((retuning.start_hours(hours, np.array(hands)) + hours) * 60).tolist())
