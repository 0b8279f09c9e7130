"""The numbers that AI captains decide by. What each means is in assets/doctrines/standard.toml."""

from typing import Annotated, Any, TypeAlias

from pydantic import Field

from game.definitions.base import Count, Line, Model, Name, Percent, Positive, Speed

_Interval: TypeAlias = Annotated[int, Field(strict=True, ge=1, le=32)]
_Range: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=100)]


class Doctrine(Model):
    description: Line
    interval: _Interval
    closing_range: _Range
    closing_speed: Speed
    combat_speed: Speed
    least_speed: Speed
    stand_off: _Range
    brawl_range: _Range
    fire_range: _Range
    hold_fire_until: Speed
    missile_range: _Range
    retreat_health: Percent
    rout_odds: Percent
    finish_wounded: _Range
    prefer_weak: Annotated[int, Field(strict=True, ge=-100, le=100)]
    hunt_weak: _Range
    hunt_fire_range: _Range
    hunt_missile_range: _Range
    hunt_whim: _Range
    hunt_controllers: _Range
    hunt_charging: _Range
    launch_range: Count
    screen_range: _Range
    spare_followers: Count
    extra_pace: Speed


class LookAhead(Model):
    """What each means is in assets/admiral.toml."""

    interval: _Interval
    rollouts: Positive
    unit_rollouts: Positive
    turns: Positive
    escape_turns: Positive
    expects: tuple[Name, ...]
    plans: tuple[dict[str, Any], ...]
