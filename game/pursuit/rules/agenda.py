"""What is due to happen in a campaign, as plain values that a save can hold. Neither side sees these."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from game.definitions.base import Count, Hex, Name
from game.jump.arrival import Arrival
from game.jump.crew.skill import SkillResult
from game.pursuit.rules.config import SideName
from game.pursuit.rules.state import Clue, GroupOrder, Minutes


@dataclass(frozen=True)
class OfTask:
    """Part of a group's task. It is called off if the group is given another."""

    time: Minutes
    group: Name


@dataclass(frozen=True)
class TaskEnds(OfTask):
    kind: Literal["task-ends"] = "task-ends"


@dataclass(frozen=True)
class ShipTuned(OfTask):
    ship: Name
    kind: Literal["ship-tuned"] = "ship-tuned"


@dataclass(frozen=True)
class Joins(OfTask):
    other: Name
    kind: Literal["joins"] = "joins"


@dataclass(frozen=True)
class GroupJumps(OfTask):
    navigator: SkillResult
    unsafe: bool
    kind: Literal["jumps"] = "jumps"


@dataclass(frozen=True)
class Emerges(OfTask):
    hex: Hex
    party: Annotated[dict[Name, Arrival], Field(min_length=1)]
    kind: Literal["emerges"] = "emerges"


@dataclass(frozen=True)
class OfShip:
    time: Minutes
    ship: Name


@dataclass(frozen=True)
class JuryRig(OfShip):
    kind: Literal["jury-rig"] = "jury-rig"


@dataclass(frozen=True)
class ScoutLooks(OfShip):
    home: Hex
    order: GroupOrder
    au: Annotated[float, Field(ge=0, le=1e12)]
    """How far from the star it came out."""
    kind: Literal["scout-looks"] = "scout-looks"


@dataclass(frozen=True)
class ScoutReturns(OfShip):
    clue: Clue
    seen: Count
    kind: Literal["scout-returns"] = "scout-returns"


@dataclass(frozen=True)
class ScoutLost(OfShip):
    kind: Literal["scout-lost"] = "scout-lost"


@dataclass(frozen=True)
class SeenLeaving:
    """The light of a group's jump reaches an enemy that had it in sight."""

    time: Minutes
    watcher: Name
    leaver: Name
    side: SideName
    clue: Clue
    kind: Literal["seen-leaving"] = "seen-leaving"


Due: TypeAlias = Annotated[
    TaskEnds
    | ShipTuned
    | Joins
    | GroupJumps
    | Emerges
    | JuryRig
    | ScoutLooks
    | ScoutReturns
    | ScoutLost
    | SeenLeaving,
    Field(discriminator="kind"),
]
