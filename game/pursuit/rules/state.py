"""All that changes in a campaign, as plain values that a view can share and a record can hold."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from game.definitions.base import Count, Hex, Line, Name
from game.definitions.classes import Box
from game.pursuit.rules.config import DAY, FLEET, HUNTER, SideName

Minutes: TypeAlias = Annotated[int, Field(ge=0, le=100_000_000)]
_Au: TypeAlias = Annotated[float, Field(ge=-1e12, le=1e12)]
Spot: TypeAlias = tuple[_Au, _Au]
"""A place within a system, in AU from its star."""
Aim: TypeAlias = Literal["star", "gas-giant", "planet", "easy"]
OrderKind: TypeAlias = Literal[
    "jump", "sublight", "refuel", "retune", "recalibrate", "wait", "abandon", "scout",
    "attack", "split", "join", "stand", "carry-on",
]  # fmt: skip
Doing: TypeAlias = Literal[
    "idle", "calculating", "in hyperspace", "at sublight", "refuelling", "re-tuning", "recalibrating",
    "waiting", "closing", "joining", "regrouping",
]  # fmt: skip
Tone: TypeAlias = Literal["plain", "drive", "enemy", "bad", "good"]
Lost: TypeAlias = Annotated[tuple[Count, ...], Field(min_length=len(Box), max_length=len(Box))]
"""How many boxes of each `Box` have been destroyed."""


class LossCause(StrEnum):
    DESTROYED = "destroyed in battle"
    LEFT_BEHIND = "left behind"
    ABANDONED = "abandoned"
    NEVER_EMERGED = "never emerged"
    EXPLODED = "drive exploded"
    UNSAFE_PLOT = "lost to an unsafe plot"
    MISJUMPED = "misjumped"
    PARTED = "parted from the rest"
    BATTERIES = "batteries ran out"
    WITH_CARRIER = "lost with its carrier"


class Ending(StrEnum):
    HAVEN = "the fleet reached the haven"
    HUNTER_DESTROYED = "the hunter had no ship left"
    FLEET_BROKEN = "too few of the fleet were left"
    STRANDED = "the fleet was stranded with no fuel"
    SUPPLIES = "the fleet's supplies ran out"

    @property
    def winner(self) -> SideName:
        return FLEET if self in (Ending.HAVEN, Ending.HUNTER_DESTROYED) else HUNTER


@dataclass(frozen=True, slots=True)
class GroupOrder:
    """An order to the group that needs one. Each kind reads only the keys that it needs."""

    kind: OrderKind
    to: Line = ""
    """A system; or for "join", a group."""
    aim: Aim = "star"
    spares: bool = False
    shave: bool = False
    hurry: bool = False
    """Whether the engineers make the optional roll of rule 4.8."""
    minutes: Minutes = 0
    ships: tuple[Name, ...] = ()


@dataclass(frozen=True, slots=True)
class Vessel:
    name: Name
    side: SideName
    group: Name
    destroyed: Lost
    damage: Count = 0
    """Hit points lost. Only craft have them."""
    untuned: Count = 0
    modules_used: Count = 0
    """The most that a jump has used since it was tuned."""
    harmed: bool = False
    damaged_jumps: Count = 0
    recalibrated: bool = False
    failed_at_level: int = -1
    hops_used: Count = 0
    next_try: Minutes = 0
    """When a straggler, whose drives are dead, next tries a jury-rig. 0 for any other ship."""
    batteries_until: Minutes = 0
    scouting: Line = ""
    """The system that a craft has gone to look at."""
    due_back: Minutes = 0
    loss: LossCause | None = None


@dataclass(frozen=True, slots=True)
class Task:
    doing: Doing = "idle"
    since: Minutes = 0
    until: Minutes = 0
    """For a jump under way, this is only when it is expected to end."""
    order: GroupOrder | None = None
    goal: Spot | None = None
    reached_at: Minutes = 0
    """When it comes to `goal`, or finishes its calculation."""


@dataclass(frozen=True, slots=True)
class SeenGroup:
    """An enemy group that is in sight."""

    group: Name
    spot: Spot
    ships: Count
    closing: bool
    ready_at: Minutes
    """When it will have rearmed after a battle."""


@dataclass(frozen=True, slots=True)
class Group:
    name: Name
    side: SideName
    hex: Hex
    """Where it is; or while it travels, where it left from."""
    spot: Spot
    """Where it was in the system when its task began."""
    fuel: Count
    task: Task = Task()
    arrived_at: Minutes = 0
    forecast_from: Minutes | None = None
    """When its navigator has a forecast of this system's routes, if ever."""
    contacts: tuple[SeenGroup, ...] = ()
    alert: bool = False
    """Whether it has news that is worth a fresh order."""

    @property
    def present(self) -> bool:
        """Whether it is in its hex, and not on the way to another."""
        return self.task.doing not in ("in hyperspace", "at sublight")

    def is_near(self, other: "Group") -> bool:
        """Whether it is another group, and is now in the hex of `other`."""
        return self.name != other.name and self.present and self.hex == other.hex

    def spot_at(self, now: int) -> complex:
        task, start = self.task, complex(*self.spot)
        if task.goal is None:
            return start
        share = min((now - task.since) / max(task.reached_at - task.since, 1), 1)
        return start + (complex(*task.goal) - start) * share


@dataclass(frozen=True, slots=True)
class Clue:
    """What a side has learnt of its enemy. "placed" is to within a sector, and "empty" may be wrong."""

    kind: Literal["seen", "left", "trail", "placed", "empty"]
    hex: Hex
    time: Minutes
    """When it was so, which may be before it was learnt."""
    direction: Annotated[int, Field(ge=0, le=5)] = 0
    """The way that a trail leads."""
    since: Minutes = 0
    """When the watch began that found a system empty."""


@dataclass(frozen=True, slots=True)
class JournalLine:
    """A line of one side's journal."""

    time: Minutes
    text: Annotated[str, Field(max_length=20_000)]
    tone: Tone = "plain"


def spot_of(point: complex) -> Spot:
    return round(point.real, 3), round(point.imag, 3)


def clock(minutes: int) -> str:
    return f"day {minutes // DAY + 1}, {minutes % DAY // 60:02}:{minutes % 60:02}"


def span(minutes: float) -> str:
    return f"{minutes:.0f} min" if minutes < 59.5 else f"{minutes / 60:.1f} h"
