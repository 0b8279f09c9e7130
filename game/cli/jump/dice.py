"""The calculator's dice: those that the referee threw, and a seed's for the rest."""

import secrets
from collections import deque
from typing import Any, NamedTuple

import numpy as np

from game.cli.jump.flags import items
from game.core.dice import battle_keys
from game.core.lanes import Ints
from game.core.problems import BadInput, suggest
from game.jump.rolls import ROLLS, hashed, plain_name


class ThrownRoll(NamedTuple):
    name: str
    dice: str
    total: int
    given: bool
    """Whether the referee threw it, and not the seed."""


class OutOfDice(BadInput):
    pass


class CalculatorDice:
    """A `Throw` for one ship, which remembers what it threw."""

    def __init__(self, given: str | None, seed: int | None) -> None:
        self.seed = secrets.randbelow(1_000_000) if given is None and seed is None else seed
        self.thrown: list[ThrownRoll] = []
        self._in_order: deque[int] = deque()
        self._by_name: dict[str, int] = {}
        if problems := [problem for item in items(given or "") if (problem := self._take(item))]:
            raise BadInput(*(f"--dice: {problem}" for problem in problems[:20]))

    def _take(self, item: str) -> str | None:
        name, named, total = item.lower().rpartition("=")
        if not (total.isdecimal() and len(total) <= 3):
            return f"'{item:.40}' is not a total of dice"
        if not named:
            self._in_order.append(int(total))
        elif plain_name(name) not in ROLLS:
            return f"there is no roll called '{name:.40}'{suggest(name, ROLLS)}"
        elif name in self._by_name:
            return f"{name} is given twice; a second attempt is called {plain_name(name)}-2"
        else:
            self._by_name[name] = int(total)
        return None

    def __call__(self, name: str, count: Ints, sides: int) -> Ints:
        dice, given = f"{count}d{sides}", True
        if name in self._by_name:
            total = self._by_name.pop(name)
        elif self._in_order:
            total = self._in_order.popleft()
        elif self.seed is not None:
            total, given = hashed(battle_keys(self.seed, 0))(name, count, sides).item(), False
        else:
            raise OutOfDice(f"--dice: next, throw {dice} for {name} and add it, or let --seed throw the rest")
        if not count <= total <= count * sides:
            raise BadInput(f"--dice: {name} is {dice}, from {count} to {count * sides}, not {total}")
        self.thrown.append(ThrownRoll(name, dice, total, given))
        return np.array(total)

    @property
    def unused(self) -> list[str]:
        return [*map(str, self._in_order), *(f"{name}={total}" for name, total in self._by_name.items())]

    @property
    def seed_used(self) -> int | None:
        return None if all(roll.given for roll in self.thrown) else self.seed

    def fields(self) -> dict[str, Any]:
        """The seed and the rolls, for JSON."""
        return {
            "seed": self.seed_used,
            "rolls": [roll._asdict() for roll in self.thrown],
            "unused": self.unused,
        }

    def notes(self) -> list[str]:
        notes = [f"Not needed: {', '.join(self.unused)}."] if self.unused else []
        if self.seed_used is not None:
            notes.append(f"Thrown with --seed {self.seed}.")
        return notes
