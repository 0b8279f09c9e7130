"""One impulse's events, looked up by their kind."""

from typing import TypeVar

import numpy as np

from game.battle.declaring.events import Event
from game.battle.mechanics.escape.jump_dice import DiceRolled, SkillRolled
from game.battle.state import State
from game.core.lanes import Mask

E = TypeVar("E", bound=Event)


class ImpulseEvents:
    def __init__(self, state: State, events: list[Event]) -> None:
        self.events, self._row = events, state.roster.row

    def of(self, *kinds: type[E]) -> list[tuple[int, E]]:
        """Each with its unit's row."""
        return [(self._row[event.unit], event) for event in self.events if isinstance(event, kinds)]

    def rows(self, *kinds: type[Event]) -> list[int]:
        return [row for row, _ in self.of(*kinds)]

    def mask(self, *kinds: type[Event]) -> Mask:
        mask = np.zeros((len(self._row), 1), bool)
        mask[self.rows(*kinds)] = True
        return mask

    def rolls(self) -> dict[tuple[int, str], int]:
        """The totals of the rolls of a jump, by row and name."""
        return {
            (self._row[event.unit], event.purpose): event.roll
            for event in self.events
            if isinstance(event, DiceRolled | SkillRolled)
        }
