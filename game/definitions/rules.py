"""Every number in the rules. Each mechanic declares its own, and these are the ones that several share."""

from typing import Annotated, Any, ClassVar, Self, TypeVar, cast

from pydantic import Field, model_validator

from game.definitions.base import Amount, Count, Flag, Model, Modifier, Percent, Positive, Speed
from game.definitions.extensible import Extensible
from game.definitions.jump_rules import JumpRules
from game.definitions.limits import AtMost

N = TypeVar("N", bound="RuleNumbers")


def number(standard: Any, description: str) -> Any:
    """A key of a rules file, with its value under the `standard` preset."""
    return Field(standard, description=description)


class PlotModifiers(Model):
    outstanding_crew: Modifier
    poor_crew: Modifier
    no_bridge: Modifier
    crippled: Modifier


class Rules(Extensible):
    turn_minutes: Positive = number(3, "Minutes in a turn (1.1).")
    impulses: Annotated[int, Field(strict=True, ge=2, le=32)] = number(32, "Impulses in a turn (1.1).")
    top_speed: Speed = number(31, "At most `impulses` (1.3).")
    turn_mode_speeds: Annotated[tuple[Positive, ...], Field(min_length=1), AtMost(10)] = number(
        (9, 7, 5, 4), "For each turn mode, how much speed needs one straight hex (1.4)."
    )
    charge_percent: Positive = number(50, "The charge, as a share of the warp boxes when new (3.2).")
    holding_percent: Percent = number(10, "The holding cost, as a share of the warp boxes when new (3.4).")
    plot_modifiers: PlotModifiers = number(
        PlotModifiers.model_construct(outstanding_crew=-4, poor_crew=4, no_bridge=4, crippled=4),
        "Phases added to a plot (3.6).",
    )
    drift_and_dice: Flag = number(True, "False skips 3.10 and 4.2 to 4.5, so that a ready jump is certain.")
    gravity_radii: Count = number(200, "No jump is possible this near a planet or moon (3.11).")
    star_safe_radii: Count = number(200, "A jump this near a star breaks regulations (3.11).")
    planet_regulation_km: Amount = number(7479894.0, "A jump this near a planet breaks regulations (3.11).")
    jump: JumpRules

    def of(self, kind: type[N]) -> N:
        """One mechanic's numbers. They are also attributes of the rules themselves."""
        return cast(N, self)

    @model_validator(mode="after")
    def _one_hex_an_impulse(self) -> Self:
        if self.top_speed > self.impulses:
            raise ValueError("top_speed cannot be above impulses, as a unit moves one hex an impulse at most")
        return self


class RuleNumbers(Model):
    """A mechanic's keys in a rules file. Give each a `number`."""

    IN_OLDER_SAVES: ClassVar[dict[str, Any]] = {}
    """For each key that a released save lacks, the value that leaves its game as it was."""

    @classmethod
    def __pydantic_init_subclass__(cls, **_: Any) -> None:
        if not issubclass(cls, Rules):
            Rules.extend(cls)
