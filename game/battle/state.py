"""Many battles of one scenario, all at the same impulse."""

from collections.abc import Callable
from typing import Any, Protocol

import esper
import numpy as np

from game.battle.components import ForcedRoll, Lanes, RollName
from game.battle.events.event import Event
from game.battle.events.reasons import REASONS
from game.battle.rolls import ROLLS
from game.battle.setup import Setup
from game.core import dice
from game.core.lanes import Ints, Pairs
from game.core.world import World


class Log(Protocol):
    def record(self, state: "State", kind: type[Event], units: Pairs, details: dict[str, Any]) -> None:
        """Each detail is one value for all of `units`, or an array with an entry for each."""


class State(World):
    """An esper world with a clock. `game.battle.deploy` fills it."""

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.setup = setup
        self.rules = setup.scenario.rules
        self.roster = setup.roster
        self.specs = setup.roster.specs
        self.chart = setup.chart
        self.now = setup.first
        """The impulse being played, or about to be, counted from the start of turn 1."""
        self.part = 0
        """How much of the schedule has run in this impulse."""
        self.scripted_sides = frozenset(range(len(setup.sides)))
        self.refereed = True
        """Whether the scenario's referee events happen. A fork must not know of them."""
        self.log: Log | None = None

    @property
    def turn(self) -> int:
        return (self.now - 1) // self.rules.impulses + 1

    @property
    def impulse(self) -> int:
        return (self.now - 1) % self.rules.impulses + 1

    @property
    def lanes(self) -> int:
        return len(self[Lanes].key)

    def record(self, kind: type[Event], units: Pairs, **details: Any) -> None:
        if self.log is not None and len(units):
            self.log.record(self, kind, units, details)

    def explain(self, kind: type[Event], units: Pairs, codes: Ints, **details: Any) -> None:
        """Record an event for each unit whose reason's code is not 0."""
        if self.log is None:
            return
        for code in sorted(set(codes[codes > 0].tolist())):
            these = codes == code
            theirs = {key: value[these] if np.ndim(value) else value for key, value in details.items()}
            self.record(kind, units.keep(these), reason=REASONS[code - 1], **theirs)

    def throw(self, purpose: str, units: Pairs, keys: dice.Keys | None = None) -> dice.Keys:
        """Dice for these units now. `keys` stand in for the units' own, to tell one mount from the next."""
        throwers = units.get(self.specs.key) if keys is None else keys
        return dice.throw(throwers ^ self[Lanes].key.take(units.lane), purpose, self.now)

    def roll(self, name: str, units: Pairs, keys: dice.Keys | None = None) -> Ints:
        """The totals of one of the `ROLLS` whose dice are fixed."""
        roll = ROLLS[name]
        assert roll.dice
        assert roll.sides
        return self.total(name, units, roll.dice, roll.sides, keys)

    def total(
        self, name: str, units: Pairs, count: Ints | int, sides: int, keys: dice.Keys | None = None
    ) -> Ints:
        """Of `count` dice for each unit; or the nearest that they can come to what the referee has forced."""
        totals = dice.roll(self.throw(name, units, keys), count, sides)
        for named, forced in self.each_with(RollName, ForcedRoll):
            if named.name == name:
                given = units.get(forced.total) * (count > 0)
                totals = np.where(given > 0, np.clip(given, count, count * sides), totals)
                units.keep(given > 0).set(forced.total, 0)
        return totals

    def by_side(self, units: Pairs, look_up: Callable[[int], Ints]) -> Ints:
        """For each unit, its entry in what `look_up` gives for its own side."""
        side = units.get(self.specs.side)
        found = look_up(0)
        for other in range(1, len(self.setup.sides)):
            found = np.where(side == other, look_up(other), found)
        return found


class Rule(esper.Processor):
    """One step of an impulse."""

    def process(self, state: State) -> None:
        raise NotImplementedError
