"""An order to one unit, as a person or a script gives it. Keys that are left out stay as they were."""

from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import BeforeValidator, Field, model_validator

from game.definitions.base import AnyCase, Count, Facing, Flag, Hex, Line, Model, Speed
from game.definitions.limits import AtMost

MAX_WAYPOINTS = 8
ENERGY_KEYS = ("speed", "hyperdrive", "drift", "shields", "weapons", "reinforce", "repair")
UNIT_KEYS = ("link", "follow", "target", "carrier")
"""The keys that name another unit."""


def _false_is_empty(value: Any) -> Any:
    return "" if value is False else value


def _points_or_auto(value: Any) -> Any:
    if isinstance(value, str) and value.strip().lower() == "auto":
        return "auto"
    if type(value) is not int or not 0 <= value <= 1000:
        raise ValueError('must be a whole number from 0 to 1000, or "auto"')
    return value


Points: TypeAlias = Annotated[int | Literal["auto"], BeforeValidator(_points_or_auto)]
UnitOrNone: TypeAlias = Annotated[
    Line,
    BeforeValidator(_false_is_empty, json_schema_input_type=str | Literal[False]),
]
Course: TypeAlias = Literal["straight", "waypoints", "intercept", "escort", "keep-range", "jump-run"]
Steer: TypeAlias = Literal["ahead", "port", "starboard", "slip-port", "slip-starboard"]
Fire: TypeAlias = Literal["hold", "defend", "free"]
FacingOrNone: TypeAlias = Annotated[
    Literal["", "A", "B", "C", "D", "E", "F"],
    BeforeValidator(
        lambda value: value.strip().upper() if isinstance(value, str) else _false_is_empty(value),
        json_schema_input_type=Facing | Literal[False],
    ),
]


class Order(Model):
    """Every order lasts until it is changed, except `plot`, `tunnel` and `steer`.

    `false` clears a name or a facing.
    """

    speed: Speed | None = None
    hyperdrive: Count | None = None
    """Pay up to this much a turn, never more than filling or holding needs."""
    drift: Flag | None = None
    shields: Flag | None = None
    weapons: Points | None = None
    """Power for weapons. "auto" arms all that it can with what is left."""
    reinforce: Points | None = None
    """Power to stop damage that gets past the shields. "auto" takes what is left."""
    repair: Count | None = None

    plot: Flag | None = None
    """Start one plot on this impulse, or with `false` cancel it."""
    link: UnitOrNone | None = None
    """Follow this controller's jump."""
    jump: Flag | None = None
    """Leave at the earliest legal impulse: pay, time the plot, and drift where the rules call for it."""
    wait_for: Annotated[int, Field(strict=True, ge=0, le=4000)] | None = None
    """Under `jump`, a controller holds on until this many following ships can go without a roll."""
    tunnel: Count | None = None
    """Recalibrate the drive, now, for a tunnel of this many sectors."""

    course: Annotated[Course, AnyCase] | None = None
    waypoints: Annotated[tuple[Hex, ...], AtMost(MAX_WAYPOINTS)] | None = None
    """Giving any sets the course to "waypoints"."""
    follow: UnitOrNone | None = None
    """Whom to intercept, escort or keep range from. With none, the nearest enemy."""
    range: Count | None = None
    """The range to keep."""
    face: FacingOrNone | None = None
    """The facing to take on a straight course, after the last waypoint, or on a jump run."""
    steer: Annotated[Steer, AnyCase] | None = None
    """Overrides the course for the unit's next move."""

    fire: Annotated[Fire, AnyCase] | None = None
    """"defend" uses point defence alone."""
    fire_range: Count | None = None
    missile_range: Count | None = None
    target: UnitOrNone | None = None
    """Fired on whenever a weapon bears on it; otherwise the nearest enemy is."""

    launch: Flag | None = None
    """A craft launches, or with `false` returns to its carrier and lands."""
    carrier: UnitOrNone | None = None
    autopilot: Flag | None = None
    """Whether the side's AI captain commands this unit."""
    plan: Count | None = None
    """A captain's note to itself, such as which of its plans the unit follows. No rule reads it."""

    @model_validator(mode="after")
    def _one_way_out(self) -> Self:
        if self.plot and self.link:
            raise ValueError("a ship follows a link or its own plot, so give only one of them")
        return self

    def given(self) -> dict[str, Any]:
        """The order's keys that are not left out."""
        return {key: value for key in Order.model_fields if (value := getattr(self, key)) is not None}
