"""What all events have, and who may know of them."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

from game.battle.events.reasons import Reason


class Known(Enum):
    """Who knows a fact about a unit, besides its own side (rule 2.6)."""

    TO_ALL = auto()
    IF_SEEN = auto()
    IF_SCANNED = auto()
    TO_OWNER = auto()
    TO_REFEREE = auto()
    """Not even its own side."""


@dataclass(frozen=True, kw_only=True)
class Event:
    KNOWN: ClassVar[Known] = Known.TO_OWNER

    turn: int
    impulse: int
    unit: str
    seen_by: tuple[str, ...]
    """The sides that know of it."""

    @classmethod
    def slug(cls) -> str:
        return re.sub(r"(?<!^)(?=[A-Z])", "-", cls.__name__).lower()

    def text(self) -> str:
        """A line for the log."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Explained(Event):
    reason: Reason

    def text(self) -> str:
        return f"{self.what()}: {self.reason.cited}"

    def what(self) -> str:
        raise NotImplementedError
