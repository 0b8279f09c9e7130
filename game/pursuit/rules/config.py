"""All that a campaign starts from, so that it stands alone in a record. assets/pursuit says what it means."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from game.definitions.base import (
    Amount,
    AnyCase,
    Count,
    Facing,
    Flag,
    Hex,
    Line,
    Model,
    Modifier,
    Name,
    Positive,
    Prose,
    Speed,
)
from game.definitions.board import Board
from game.definitions.classes import MAX_DESIGNS, ShipClass, Weapon
from game.definitions.jump_rules import ProblemWord
from game.definitions.limits import AtMost
from game.definitions.rules import Rules
from game.definitions.scenario import BoxCounts, Ship, Turn

SideName: TypeAlias = Literal["fleet", "hunter"]
FLEET: SideName = "fleet"
HUNTER: SideName = "hunter"
SIDES = FLEET, HUNTER
DAY = 24 * 60
"""The campaign's clock counts minutes."""

MAX_SYSTEMS = 200
MAX_ROUTES = 1000
MAX_SHIPS = 200
MAX_DAYS = 100

Weight: TypeAlias = Annotated[float, Field(ge=0, le=1000)]
Share: TypeAlias = Annotated[float, Field(ge=0, le=1)]
Policy: TypeAlias = Annotated[Literal["never", "weigh", "always"], AnyCase]


class System(Model):
    name: Name
    hex: Hex
    star: Annotated[Literal["yellow", "orange", "red", "white", "blue"], AnyCase] = "yellow"
    planet: Annotated[Literal["none", "tiny", "small", "standard", "large"], AnyCase] = "none"
    gas_giant: Annotated[Literal["none", "small", "medium", "large"], AnyCase] = "none"
    port: Flag = False
    battle_map: Line
    """A key of `CampaignConfig.arenas`."""

    @property
    def has_fuel(self) -> bool:
        return self.port or self.gas_giant != "none"


class ChartedRoute(Model):
    ends: tuple[Name, Name]
    kind: Literal["safe", "murky"]


class Sector(Model):
    title: Line
    briefing: Prose = ""
    board: Board
    """A hex is a sector of rules 5 and 6. Of its terrain, only nebulae count."""
    systems: Annotated[tuple[System, ...], AtMost(MAX_SYSTEMS)]
    routes: Annotated[tuple[ChartedRoute, ...], AtMost(MAX_ROUTES)]
    start: Name
    haven: Name
    lair: Name
    days: Annotated[int, Field(strict=True, ge=1, le=MAX_DAYS)]
    needed: Positive
    head_start_hours: Count


class Arena(Model):
    """A system's battle map, and where each side starts on it."""

    board: Board
    starts: dict[SideName, tuple[Hex, Facing]] = Field(min_length=2)


class Member(Ship):
    engineers: Count = 0
    """For re-tuning any ship of its group."""


class Force(Model):
    title: Line
    captain: Annotated[Name, AnyCase]
    tank: Positive
    fuel: Count
    minutes_per_au: Positive
    muster_minutes: Positive
    battle_speed: Speed
    size: Modifier
    stealth: Flag
    active_sensors: Flag


class CampaignNumbers(Model):
    planet_au: Amount
    gas_giant_au: Amount
    skim_minutes: Positive
    port_minutes: Positive
    recalibrate_minutes: Positive
    scan_minutes: Positive
    nebula_scan: Modifier
    forecast_days: Annotated[int, Field(strict=True, ge=1, le=14)]
    battle_turns: Turn
    regroup_minutes: Positive
    fuel_hit: Count
    hits: dict[ProblemWord, BoxCounts]


class FleetAiConfig(Model):
    uncharted: Policy
    tunnel: Policy
    untuned: Policy
    hours_to_battle: Amount
    pack: Annotated[int, Field(strict=True, ge=1, le=MAX_SHIPS)]
    running: Weight
    standing: Weight
    threat: Share
    threat_hours: Amount
    whim: Share


class HunterAiConfig(Model):
    stay_hours: Amount
    patience_hours: Amount
    detour_hours: Amount
    ship_hours: Weight
    bold: Share
    slow: Share
    searched: Share
    covered: Weight
    whim: Weight
    least_odds: Weight
    cold_hours: Amount
    split_share: Weight
    least_pack: Positive
    most_packs: Positive
    most_wear: Positive
    watch_minutes: Positive


class CommonConfig(Model):
    """The keys that a campaign has both in its files and once it is loaded."""

    campaign: CampaignNumbers
    fleet: Force
    hunter: Force
    fleet_ai: FleetAiConfig
    hunter_ai: HunterAiConfig


class CampaignConfig(CommonConfig):
    sector: Sector
    arenas: Annotated[dict[Line, Arena], AtMost(MAX_SYSTEMS + 1)]
    rules: Rules
    classes: Annotated[dict[Name, ShipClass], AtMost(MAX_DESIGNS)]
    weapons: Annotated[dict[Name, Weapon], AtMost(MAX_DESIGNS)]
    ships: Annotated[tuple[Member, ...], AtMost(MAX_SHIPS)]

    def force(self, side: SideName) -> Force:
        return self.fleet if side == FLEET else self.hunter


def enemy_of(side: SideName) -> SideName:
    return HUNTER if side == FLEET else FLEET
