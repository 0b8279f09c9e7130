"""The keys of a battle's record, as they stand in its file."""

from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import ConfigDict, FailFast, Field

from game.battle.saving.past import BLOCK
from game.battle.views.outcome import Outcome
from game.definitions.base import MAX_SIDES, MAX_TURNS, MAX_UNITS, Flag, Line, Model, Name
from game.definitions.limits import values_at_most

T = TypeVar("T")

MAX_TIME = MAX_TURNS * 32
MAX_COLUMNS = 200

_Small = values_at_most(25 * MAX_UNITS)
Many: TypeAlias = Annotated[list[T], FailFast()]
"""Stops at its first problem, as a damaged file can have millions."""
Time: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=MAX_TIME + 1)]
Key: TypeAlias = Annotated[int, Field(strict=True, ge=0, lt=2**64)]
Columns: TypeAlias = Annotated[Many[str], Field(max_length=MAX_COLUMNS)]
Rows: TypeAlias = Many[Annotated[list[Any], Field(min_length=1, max_length=2 * MAX_COLUMNS + 1)]]


class Stored(Model):
    """Keys that a later version adds are passed over."""

    model_config = ConfigDict(extra="ignore")


class Legend(Stored):
    units: Annotated[Many[str], Field(max_length=MAX_UNITS)]
    sheet: Columns
    missile: Columns
    events: dict[str, Columns] = Field(max_length=1000)


class Frame(Stored):
    checksum: str
    units: Rows = Field([], max_length=MAX_UNITS)
    missiles: Rows = Field([])
    events: Rows = Field([])


class When(Stored):
    time: Time
    """The impulse, counted from the start of turn 1."""
    before: str | None = None
    """The next of the impulse's parts, unless that is its first."""


class StoredEntry(When):
    """An `order` to `ship`, or the referee's `edit`."""

    ship: Name | None = None
    order: dict[str, Any] | None = None
    edit: dict[str, Any] | None = None
    captain: Flag = False
    why: Line = ""


class RecordFile(Stored):
    seed: Key
    number: Key
    captains: dict[Name, str] = Field(max_length=MAX_SIDES)
    people: Annotated[Many[Name], Field(max_length=MAX_SIDES)]
    stopped: When
    outcome: Annotated[Outcome | None, _Small] = None
    window: Annotated[dict[str, Any], values_at_most(100 * MAX_UNITS)] = Field({})
    state: dict[str, Any] | None
    """At the stop. A file of format 1 has none, and no `past`."""
    scenario: dict[str, Any]
    journal: Many[Any]
    """Each is a `StoredEntry`, which takes too much memory to hold them all."""
    legend: Legend
    film: Annotated[Many[Frame], Field(min_length=1, max_length=MAX_TIME + 1)]
    pending: Rows = Field([])
    """The events of the impulse that has not ended."""
    past: Annotated[Many[str], Field(max_length=MAX_TIME // BLOCK + 1)]
