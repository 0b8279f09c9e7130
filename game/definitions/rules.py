"""Every number in the rules. The values, and what each means, are in assets/rules/standard.toml."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from game.definitions.base import Amount, Count, Flag, Model, Modifier, Percent, Positive, Speed
from game.definitions.jump_rules import JumpRules
from game.definitions.limits import AtMost


class PlotModifiers(Model):
    outstanding_crew: Modifier
    poor_crew: Modifier
    no_bridge: Modifier
    crippled: Modifier


class Points(Model):
    damaged: Percent
    driven_off: Percent
    crippled: Percent
    destroyed: Percent


class Rules(Model):
    turn_minutes: Positive
    impulses: Annotated[int, Field(strict=True, ge=2, le=32)]
    top_speed: Speed
    acceleration: Speed
    turn_mode_speeds: Annotated[tuple[Positive, ...], Field(min_length=1), AtMost(10)]
    slip_hexes: Annotated[int, Field(strict=True, ge=0, le=100)]

    asteroid_safe_speed: Speed
    asteroid_speed_step: Positive
    nebula_sight: Count
    nebula_to_hit: Modifier

    drift_to_hit: Modifier
    craft_to_hit: Modifier
    blind_to_hit: Modifier
    reinforce_cost: Positive
    repair_cost: Positive
    repairs_per_turn: Annotated[int, Field(strict=True, ge=0, le=10)]
    launch_interval: Positive
    landing_range: Count
    rearm_impulses: Count
    crippled_warp_percent: Percent
    crippled_boxes_percent: Percent
    craft_crippled_divisor: Positive
    intelligence_range: Count
    advanced_intelligence_range: Count
    craft_intelligence_range: Count
    points: Points

    charge_percent: Annotated[int, Field(strict=True, ge=1, le=1000)]
    least_payment: Positive
    holding_percent: Percent
    spin_up_turns: Annotated[int, Field(strict=True, ge=0, le=100)]
    plot_phases: Count
    shortest_plot: Positive
    plot_modifiers: PlotModifiers
    drift_and_dice: Flag
    gravity_radii: Count
    star_safe_radii: Count
    planet_regulation_km: Amount

    jump: JumpRules

    @model_validator(mode="after")
    def _one_hex_an_impulse(self) -> Self:
        if self.top_speed > self.impulses:
            raise ValueError("top_speed cannot be above impulses, as a unit moves one hex an impulse at most")
        return self
