"""A battle between impulses, packed to cross to the worker."""

import pickle
from functools import lru_cache
from typing import NamedTuple, Self

from game.battle.schedule import add_rules
from game.battle.setup.setup import Setup
from game.battle.state import State


class PackedState(NamedTuple):
    scenario: bytes
    entities: bytes
    now: int

    @classmethod
    def of(cls, state: State) -> Self:
        return cls(_packed(state.setup), pickle.dumps(list(state.entities())), state.now)

    def unpacked(self) -> State:
        """A new copy each time, with no log."""
        state = State(_set_up(self.scenario))
        add_rules(state)
        for components in pickle.loads(self.entities):
            state.add(*components)
        state.now = self.now
        return state


@lru_cache(2)
def _packed(setup: Setup) -> bytes:
    return pickle.dumps(setup.scenario)


@lru_cache(2)
def _set_up(scenario: bytes) -> Setup:
    return Setup(pickle.loads(scenario))
