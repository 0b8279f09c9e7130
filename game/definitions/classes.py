"""Ship classes and the weapons that they carry."""

from enum import IntEnum
from itertools import pairwise
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from game.definitions.base import AnyCase, Count, Flag, Line, Model, Name, Positive, Speed
from game.definitions.limits import AtMost

MAX_DESIGNS = 4000
"""Classes, and weapons, in all of a scenario's files together."""


class Box(IntEnum):
    WARP = 0
    REACTOR = 1
    THRUSTERS = 2
    BRIDGE = 3
    AUXILIARY = 4
    FLAG_BRIDGE = 5
    SENSORS = 6
    WEAPONS = 7
    BAYS = 8
    HULL = 9

    @property
    def key(self) -> str:
        """As files spell it."""
        return self.name.lower()


SHIELD_NAMES = ("bow", "starboard bow", "starboard quarter", "stern", "port quarter", "port bow")

ARCS = {
    "ahead": (0,),
    "forward": (5, 0, 1),
    "starboard": (0, 1, 2),
    "port": (0, 5, 4),
    "aft": (2, 3, 4),
    "all": (0, 1, 2, 3, 4, 5),
}
"""The sectors that each arc covers, numbered like the shields."""

Arc: TypeAlias = Annotated[Literal["ahead", "forward", "starboard", "port", "aft", "all"], AnyCase]


class Band(Model):
    """A row of a range table: out to `range`, a d6 of `to_hit` or less does `damage`."""

    range: Annotated[int, Field(strict=True, ge=0, le=100)]
    to_hit: Annotated[int, Field(strict=True, ge=0, le=6)] = 6
    damage: Count


class Weapon(Model):
    kind: Annotated[Literal["gun", "missile", "point-defence"], AnyCase] = "gun"
    table: Annotated[tuple[Band, ...], Field(min_length=1), AtMost(20)]
    """Nearest first. A missile has one row: how far away it can be launched, and its warhead."""
    reload: Positive
    """Impulses from one shot to the next."""
    power: Annotated[int, Field(strict=True, ge=0, le=100)] = 0
    """Points a turn to arm it."""
    arming_turns: Annotated[int, Field(strict=True, ge=0, le=10)] = 0
    """Turns of power that each shot uses up. With 0, it fires as often as it reloads in a powered turn."""
    ammunition: Positive | None = None
    speed: Speed = 0
    """A missile's."""
    endurance: Count = 0
    """A missile's, in impulses."""

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if any(near.range >= far.range for near, far in pairwise(self.table)):
            raise ValueError("the ranges in its table must rise")
        if self.kind != "missile":
            if self.speed or self.endurance:
                raise ValueError('only kind = "missile" has a speed or an endurance')
        elif not (self.speed and self.endurance and len(self.table) == 1):
            raise ValueError("a missile needs a speed, an endurance and a table of one row")
        elif self.endurance > 8 * self.reload:
            raise ValueError("a missile's endurance may be at most 8 times its reload")
        return self

    @property
    def reach(self) -> int:
        return self.table[-1].range

    @property
    def most_in_flight(self) -> int:
        """Missiles from one mount."""
        return -(-self.endurance // self.reload)


class Mount(Model):
    weapon: Name
    arc: Arc = "forward"


_SHIP_KEYS = {box.key for box in Box} - {"weapons"} | {
    "shields", "shield_cost", "life_support", "hexes_per_point", "berths", "advanced_sensors",
}  # fmt: skip


class ShipClass(Model):
    kind: Annotated[Literal["ship", "craft"], AnyCase] = "ship"
    faction: Line = ""
    description: Line = ""
    silhouette: Line = ""
    """The bundled class whose picture it borrows."""
    value: Count = 10
    """In victory points."""

    hyperdrive: Flag = True
    drive_rating: Positive = 2
    """Sectors of range for each module."""
    modules: Annotated[int, Field(strict=True, ge=1, le=50)] = 1
    ftl_speed: Positive = 1
    navicomputer: Flag = True
    tracker: Flag = False
    """A dedicated tracker ship."""
    warp: Count = 0
    reactor: Count = 0
    thrusters: Count = 2
    bridge: Count = 1
    auxiliary: Count = 1
    flag_bridge: Count = 0
    sensors: Count = 0
    bays: Count = 0
    hull: Count = 10
    hit_points: Positive = 12

    mounts: Annotated[tuple[Mount, ...], AtMost(24)] = ()
    """Each is a weapons box. They are armed from the first and knocked out from the last."""
    shields: tuple[Count, Count, Count, Count, Count, Count] = (0, 0, 0, 0, 0, 0)
    """From the bow, clockwise."""
    shield_cost: Count = 0
    life_support: Count = 1
    hexes_per_point: Annotated[int, Field(strict=True, ge=1, le=32)] = 1
    top_speed: Speed = 32
    turn_mode: Annotated[int, Field(strict=True, ge=1, le=10)] = 2
    berths: Count = 0
    """How many craft it can carry."""
    advanced_sensors: Flag = False

    @model_validator(mode="after")
    def _keys_suit_kind(self) -> Self:
        foreign = _SHIP_KEYS if self.kind == "craft" else {"hit_points"}
        fields = type(self).model_fields
        if wrong := sorted(key for key in foreign if getattr(self, key) != fields[key].default):
            raise ValueError(f'kind = "{self.kind}" has no {", ".join(wrong)}')
        if self.tracker and not (self.advanced_sensors and self.hyperdrive and self.navicomputer):
            raise ValueError("a tracker needs advanced_sensors, a hyperdrive and a navicomputer (rule 5.4)")
        if self.kind == "ship" and not any(self.boxes):
            raise ValueError("a ship needs at least one box")
        return self

    @property
    def boxes(self) -> tuple[int, ...]:
        """How many of each `Box` a ship has when new."""
        return tuple(len(self.mounts) if box is Box.WEAPONS else getattr(self, box.key) for box in Box)
