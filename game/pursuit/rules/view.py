"""What one side knows. Screens, odds, refusals and the AIs read this and the setup, and nothing else."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from game.definitions.base import Line, Modifier
from game.pursuit.rules.config import SideName
from game.pursuit.rules.setup import Leg
from game.pursuit.rules.state import Clue, Group, JournalLine, Minutes, Vessel


@dataclass(frozen=True)
class SideView:
    side: SideName
    now: Minutes
    groups: tuple[Group, ...]
    vessels: tuple[Vessel, ...]
    """The side's own units, including those that it has lost."""
    windows: dict[int, Annotated[tuple[Modifier, ...], Field(min_length=1, max_length=15)]]
    """By route: today's window, and then those that are forecast."""
    asked: Line = ""
    """The group that needs an order."""
    under_fire: bool = False
    clues: tuple[Clue, ...] = ()
    journal: tuple[JournalLine, ...] = ()

    @property
    def group(self) -> Group:
        return next(group for group in self.groups if group.name == self.asked)

    def members(self, group: Group) -> list[Vessel]:
        return [one for one in self.vessels if one.group == group.name and not one.loss]

    def window(self, leg: Leg, days_on: int = 0) -> int | None:
        known = () if leg.number is None else self.windows.get(leg.number, ())
        return known[days_on] if days_on < len(known) else None
