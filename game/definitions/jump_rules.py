"""The numbers behind how a jump goes (rules 4 to 6): the `[jump]` tables of a rules file."""

from typing import Annotated, Generic, Literal, TypeAlias, TypeVar

from pydantic import Field

from game.definitions.base import Amount, AnyCase, Count, Model, Modifier, Percent, Positive, Skill
from game.definitions.destination import Orbits
from game.definitions.limits import AtMost

Dice: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=20)]
DisasterWord: TypeAlias = Literal["never-emerges", "fails-to-enter", "explodes-entering", "explodes-emerging"]
DisasterName: TypeAlias = Annotated[DisasterWord, AnyCase]
ProblemWord: TypeAlias = Literal[
    "power-plant",
    "maneuver-drive",
    "jump-drive",
    "computer",
    "drive-failure",
    "hull",
    "hold",
    "fuel",
    "misjump",
    "turret",
]
ProblemName: TypeAlias = Annotated[ProblemWord, AnyCase]
Kilometres: TypeAlias = Annotated[float, Field(strict=True, ge=0, le=1e10)]
T = TypeVar("T")


class ByTarget(Model, Generic[T]):
    star: T
    large_gas_giant: T
    medium_gas_giant: T
    small_gas_giant: T
    large_planet: T
    standard_planet: T
    small_planet: T
    tiny_planet: T
    object: T


class TargetModifiers(ByTarget[Modifier]):
    """Named, because only a class with a name can be pickled."""


class TargetDiameters(ByTarget[Kilometres]):
    pass


class ByRoute(Model):
    safe: Count
    murky: Count
    uncharted: Count


class SkillRules(Model):
    least: Skill
    critical_success: Skill
    best_critical_success: Skill
    critical_margin: Positive
    always_fails: Skill
    spared_critical_failure: Skill
    natural_critical_failure: Skill


class ManeuverModifiers(Model):
    none: Modifier
    drift: Modifier
    other: Modifier
    disabled: Modifier


class PilotRules(Model):
    maneuver: ManeuverModifiers
    unused_module: Modifier
    unused_spare: Modifier
    dice: tuple[Dice, Dice, Dice, Dice, Dice]
    dice_saved: Dice


class WearRules(Model):
    damaged_warp_percent: Percent
    disasters: Annotated[tuple[DisasterName, ...], Field(min_length=6), AtMost(6)]


class ArriveModifiers(Model):
    close: Modifier
    safe: Modifier
    far: Modifier


class NavigatorRules(Model):
    arrive: ArriveModifiers
    target: TargetModifiers
    needed_module: Modifier
    spare_module: Modifier
    no_data: Modifier
    easy: Modifier
    coefficient_au: tuple[Amount, Amount, Amount, Amount, Amount]
    easy_orbits_au: Orbits
    easy_step_percent: Annotated[int, Field(strict=True, ge=0, le=20)]


class ScatterRules(Model):
    nearest_diameters: Count
    au_km: Annotated[float, Field(strict=True, ge=1, le=1e10)]
    diameter_km: TargetDiameters


class EngineerRules(Model):
    saving_percent: Annotated[float, Field(strict=True, ge=0, le=100)]
    critical_factor: Positive
    most_saving_percent: Percent
    delay_percent: Percent
    estimate_percent: Percent
    estimate_step_percent: Positive
    estimate_early: Modifier
    estimate_late: Modifier


class WindowRules(Model):
    offset: Modifier
    step: Positive
    forecast_days: Count


class RetuningRules(Model):
    hours: Count
    hours_per_speed: Count
    success_hours: Count
    critical_success_hours: Count
    failure_hours: Count
    critical_failure_factor: Positive
    power: Positive


class EmergingRules(Model):
    seconds_per_au: Amount
    scan_seconds: Positive
    scan_light_seconds: Annotated[float, Field(strict=True, ge=1e-6, le=1e9)]
    range_doubled: Modifier
    most_for_nearness: Skill
    time_doubled: Modifier
    most_for_time: Skill
    active_sensors: Modifier
    stealth: Modifier
    low_power: Modifier
    drifting: Modifier
    body_behind: Modifier


class RouteRules(Model):
    minutes: ByRoute
    unaided_hours: Count
    hours_per_sector: Amount
    delay_percent: ByRoute
    craft_factor: Positive
    stored_hops: Count
    hop_sectors: Count
    sublight_hours: Positive


class UnchartedRules(Model):
    looks_safe_percent: Percent
    most_plots: Annotated[int, Field(strict=True, ge=1, le=100)]
    resistance: Skill
    skill_cap: Skill
    off_course_percent: Percent
    mass_percent: Percent


class TrackingRules(Model):
    minutes_per_box: Count
    resistance: Skill
    interference: Modifier
    tracker: Modifier
    placed_within_sectors: Count


class TunnelRules(Model):
    per_level: Modifier
    needed: Count
    top_level: Skill
    longest: Positive
    jury_rig: Count
    problems: Annotated[tuple[ProblemName, ...], Field(min_length=11), AtMost(11)]


class JumpRules(Model):
    skill: SkillRules
    navigator: NavigatorRules
    pilot: PilotRules
    scatter: ScatterRules
    wear: WearRules
    engineer: EngineerRules
    window: WindowRules
    retuning: RetuningRules
    emerging: EmergingRules
    routes: RouteRules
    uncharted: UnchartedRules
    tracking: TrackingRules
    tunnel: TunnelRules
