"""How a mechanic declares what it reports. The log, the sounds and the report's tallies follow from that."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from string import Formatter
from typing import Any, ClassVar, Literal, TypeAlias, dataclass_transform

from pydantic.alias_generators import to_snake

from game.battle.declaring.reasons import Reason
from game.core.names import in_runs

Tone: TypeAlias = Literal["routine", "drive", "hitch", "fire", "harm", "setback", "jump", "loss"]
"""How grave a line of the log is, from the least."""


class Known(StrEnum):
    """Who knows a fact about a unit, besides its own side (rule 2.6)."""

    TO_ALL = auto()
    IF_SEEN = auto()
    IF_SCANNED = auto()
    TO_OWNER = auto()
    TO_REFEREE = auto()
    """Not even its own side."""


EVENTS: dict[str, type["Event"]] = {}
"""Every kind, by the name that files use for it."""


@dataclass_transform(frozen_default=True, kw_only_default=True)
class _Declared:
    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


class Event(_Declared):
    """Something that happened to a unit. A subclass's docstring is its line in the manual."""

    KNOWN: ClassVar[Known]
    TEXT: ClassVar[str]
    """Its line in the log, as in "{unit} lands on {carrier}". For more than that, write a `what` method."""
    TONE: ClassVar[Tone] = "routine"
    SOUND: ClassVar[str] = ""
    """The name of a file in assets/sounds."""
    DAMAGE_FROM: ClassVar[str] = ""
    """What a report credits with its `damage`: a word, or "weapon" for the one that the event names."""
    TOGETHER: ClassVar[str] = ""
    """Ends a line about several units, as in "land on {carrier}"."""
    ALIKE_IN: ClassVar[tuple[str, ...] | None] = None
    """Events share a line if these fields are the same. A "flight" is a unit's name less its number."""
    STEP: ClassVar[str] = ""
    """No line gathers events from both sides of such a step, so that no effect comes before its cause."""

    turn: int
    impulse: int
    unit: str
    seen_by: tuple[str, ...]
    """The sides that know of it."""

    def __init_subclass__(cls, *, known: Known | None = None) -> None:
        """One with no `known` is only a base for others, and cannot be recorded."""
        super().__init_subclass__()
        if known:
            cls.KNOWN, EVENTS[cls.slug()] = known, cls
        if cls.TOGETHER:
            named = (name for _, name, _, _ in Formatter().parse(cls.TOGETHER) if name)
            cls.ALIKE_IN = *named, *["reason"] * issubclass(cls, Explained)

    @classmethod
    def slug(cls) -> str:
        return to_snake(cls.__name__).replace("_", "-")

    def what(self) -> str:
        return self.TEXT.format(**vars(self))

    def text(self) -> str:
        """Its line in the log, when it has one to itself."""
        return self.what()

    @staticmethod
    def line(events: Sequence[Any]) -> str:
        """For events that share a line."""
        first = events[0]
        if len({event.unit for event in events}) == 1:
            return f"{first.text()}{f' (×{len(events)})' * (len(events) > 1)}"
        text = f"{in_runs(event.unit for event in events)} {first.TOGETHER.format(**vars(first))}"
        return f"{text}: {first.reason.cited}" if isinstance(first, Explained) else text


class Explained(Event):
    reason: Reason

    def text(self) -> str:
        return f"{self.what()}: {self.reason.cited}"
