"""Many battles of one scenario, all at the same impulse."""

from collections.abc import Callable
from functools import cache
from typing import Any, Protocol, get_args, get_origin, get_type_hints

import esper
import numpy as np

from game.battle.components import ForcedRoll, Lanes, Position
from game.battle.declaring.components import Component, Rows
from game.battle.declaring.events import Event
from game.battle.declaring.reasons import reason_of
from game.battle.declaring.rolls import ROLLS
from game.battle.setup.setup import Setup
from game.core import dice
from game.core.lanes import Ints, Selection
from game.core.world import World
from game.definitions.rules import RuleNumbers


class Log(Protocol):
    def record(self, state: "State", kind: type[Event], units: Selection, details: dict[str, Any]) -> None:
        """Each detail is one value for all of `units`, or an array with an entry for each."""


class State(World):
    """An esper world with a clock. `starting.deploy` fills it."""

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.setup = setup
        self.rules = setup.scenario.rules
        self.roster = setup.roster
        self.specs = setup.roster.specs
        self.grid = setup.grid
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
    def turns_paid(self) -> int:
        """Between impulses: the turns whose energy has been allocated."""
        return self.turn - (self.impulse == 1)

    @property
    def lanes(self) -> int:
        return len(self[Lanes].key)

    def components(self) -> list[tuple[Rows | None, Component]]:
        """All of them, each with its entity's rows. Only the battle's own entity has none."""
        return self.cached(_components)

    def cells_of(self, units: Selection) -> Ints:
        """Where they are in the grid's tables."""
        return self.grid.cell(units.get(self[Position].q), units.get(self[Position].r))

    def record(self, kind: type[Event], units: Selection, **details: Any) -> None:
        if self.log is not None and len(units):
            self.log.record(self, kind, units, details)

    def explain(self, kind: type[Event], units: Selection, codes: Ints, **details: Any) -> None:
        """Record an event for each unit whose reason's code is not 0."""
        if self.log is None:
            return
        for reason in sorted(map(reason_of, set(codes[codes > 0].tolist())), key=lambda one: one.place):
            these = codes == reason.code
            theirs = {key: value[these] if np.ndim(value) else value for key, value in details.items()}
            self.record(kind, units.keep(these), reason=reason, **theirs)

    def throw(self, purpose: str, units: Selection, keys: dice.Keys | None = None) -> dice.Keys:
        """Dice for these units now. `keys` stand in for the units' own, to tell one mount from the next."""
        throwers = units.get(self.specs.key) if keys is None else keys
        return dice.throw(throwers ^ self[Lanes].key.take(units.lane), purpose, self.now)

    def roll(self, name: str, units: Selection, keys: dice.Keys | None = None) -> Ints:
        """The totals of one of the `ROLLS` whose dice are fixed."""
        roll = ROLLS[name]
        assert roll.dice
        assert roll.sides
        return self.total(name, units, roll.dice, roll.sides, keys)

    def total(
        self, name: str, units: Selection, count: Ints | int, sides: int, keys: dice.Keys | None = None
    ) -> Ints:
        """The total of `count` dice for each unit, or the nearest possible to one that is forced."""
        totals = dice.roll(self.throw(name, units, keys), count, sides)
        if forced := self.forced_rolls().get(name):
            given = units.get(forced.total) * (count > 0)
            totals = np.where(given > 0, np.clip(given, count, count * sides), totals)
            units.keep(given > 0).set(forced.total, 0)
        return totals

    def forced_rolls(self) -> dict[str, ForcedRoll]:
        return {rows.name: forced for rows, forced in self.each_with(Rows, ForcedRoll)}

    def force(self, name: str) -> ForcedRoll:
        """Where to put the totals that units' next rolls of this name must come to."""
        if name not in self.forced_rolls():
            units = len(self.roster)
            self.add(Rows(slice(0, units), name), ForcedRoll.new(self.setup, (units,), self.lanes))
        return self.forced_rolls()[name]

    def by_side(self, units: Selection, look_up: Callable[[int], Ints]) -> Ints:
        """For each unit, its entry in what `look_up` gives for its own side."""
        side = units.get(self.specs.side)
        found = look_up(0)
        for other in range(1, len(self.setup.sides)):
            found = np.where(side == other, look_up(other), found)
        return found


def _components(state: State) -> list[tuple[Rows | None, Component]]:
    by_rows = [
        (next((one for one in parts if isinstance(one, Rows)), None), parts) for parts in state.entities()
    ]
    return [(rows, part) for rows, parts in by_rows for part in parts if isinstance(part, Component)]


class Rule(esper.Processor):
    """One step of an impulse. Its `process` takes the state, and then whatever it works on:

    - a component that one entity has, such as `plot: Plot`;
    - `list[tuple[A, B]]`, for every entity that has all of those;
    - a mechanic's `RuleNumbers`.

    esper's queries find them. In a battle that has no such entity, the rule is left out.
    """

    _arguments: list[Any] | None = None

    def run(self, state: State) -> None:
        if self._arguments is None:
            self._arguments = [_argument(state, hint) for hint in _parameter_types(type(self).process)]
        if all(self._arguments):
            self.process(state, *self._arguments)


@cache
def _parameter_types(process: Callable[..., None]) -> list[Any]:
    return [hint for name, hint in get_type_hints(process).items() if name not in ("state", "return")]


def _argument(state: State, hint: Any) -> Any:
    if get_origin(hint) is list:
        return state.query(*get_args(get_args(hint)[0]))
    return state.rules if issubclass(hint, RuleNumbers) else state.find(hint)
