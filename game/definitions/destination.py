"""Where a jump is bound, and by what kind of route."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from game.definitions.base import Amount, AnyCase, Facing, Flag, Model, Name, Positive, Skill
from game.definitions.limits import AtMost

Orbits: TypeAlias = Annotated[tuple[Amount, ...], Field(min_length=1), AtMost(20)]


class Destination(Model):
    name: Name = "the next system"
    route: Annotated[Literal["safe", "murky", "uncharted"], AnyCase] = "safe"
    sectors: Positive = 1
    direction: Facing = "A"
    target: Annotated[
        Literal[
            "star",
            "large-gas-giant",
            "medium-gas-giant",
            "small-gas-giant",
            "large-planet",
            "standard-planet",
            "small-planet",
            "tiny-planet",
            "object",
        ],
        AnyCase,
    ] = "star"
    arrive: Annotated[Literal["close", "safe", "far"], AnyCase] = "safe"
    """Inside the star's safe radius, at it, or well beyond it."""
    harder: Skill = 0
    """A further penalty for the navigator: the "or worse" of rule 4.2."""
    window: Annotated[int, Field(strict=True, ge=-7, le=8)] | None = None
    """Rolled, if left out."""
    easy: Flag = False
    precise_data: Flag = True
    """An uncharted route never has any."""
    calculated: Flag = True
    """If not, the minutes of calculation pass before a plot can start (5.2)."""
    minutes_left: Annotated[int, Field(strict=True, ge=0, le=100_000)] = 0
    """Of a calculation that is under way as the battle starts."""
    diameter_km: Amount | None = None
    """The target's. If left out, the rules give one for its kind."""
    orbits_au: Orbits | None = None
    """How far from the target an easy plot may come out: at the sun, and at each gas giant."""
    mass_at: Positive | None = None
    """How many sectors along the line a large mass lies (5.3)."""

    @model_validator(mode="after")
    def _mass_is_on_the_way(self) -> Self:
        if self.mass_at is not None and self.mass_at >= self.sectors:
            raise ValueError("mass_at must be less than sectors, as the mass lies on the way")
        return self
