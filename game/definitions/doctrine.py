"""The numbers that an AI captain decides by. What each means is in assets/doctrines/standard.toml."""

from typing import Annotated

from pydantic import Field

from game.definitions.base import Count, Line, Model, Percent, Speed


class Doctrine(Model):
    description: Line
    interval: Annotated[int, Field(strict=True, ge=1, le=32)]
    combat_speed: Speed
    least_speed: Speed
    closing_range: Count
    fire_range: Count
    missile_range: Count
    retreat_health: Percent
    finish_wounded: Count
    hunt_controllers: Count
    hunt_charging: Count
    launch_range: Count
    screen_range: Count
    spare_followers: Count
