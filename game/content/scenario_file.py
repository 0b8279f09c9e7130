"""The keys of a scenario file, and of a file of classes and weapons, as people write them."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from game.battle.starting.scenario_checks import KeyProblems
from game.core.problems import and_more, without_numbers
from game.definitions.base import MAX_BOARD, MAX_UNITS, Model, Name, OneOrMore
from game.definitions.board import Board
from game.definitions.classes import Weapon
from game.definitions.limits import AtMost
from game.definitions.scenario import Ship, Situation

_Step = Annotated[int, Field(strict=True, ge=-100, le=100)]
_Path = Annotated[str, Field(max_length=1000)]
_LONGEST_NUMBERED_NAME = 75


def named_base(rules: Any) -> Any:
    """`rules = "tactical"` is short for a table with only that base."""
    return {"base": rules} if isinstance(rules, str) else rules


class ShipEntry(Ship):
    count: Annotated[int, Field(strict=True, ge=1, le=MAX_UNITS)] | None = None
    """Makes this many identical units, called "NAME 1", "NAME 2" and so on."""
    step: tuple[_Step, _Step] = (0, 0)
    """Columns and rows from each of them to the next."""

    @model_validator(mode="after")
    def _all_fit(self) -> Self:
        if self.count is None:
            if any(self.step):
                raise ValueError("a step needs a count")
        elif len(self.name) > _LONGEST_NUMBERED_NAME:
            raise ValueError(f"with a count, a name has at most {_LONGEST_NUMBERED_NAME} characters")
        elif (last := self._hex(self.count - 1)) and not 0 <= min(last) <= max(last) < MAX_BOARD:
            raise ValueError(f"its step takes the last of them off the board, to {list(last)}")
        return self

    def ships(self) -> list[dict[str, Any]]:
        keys = self.model_dump(exclude={"count", "step"}, exclude_defaults=True)
        if self.count is None:
            return [keys]
        return [
            keys | {"name": f"{self.name} {number + 1}", "hex": self._hex(number)}
            for number in range(self.count)
        ]

    def _hex(self, number: int) -> tuple[int, int] | None:
        return self.hex and (self.hex[0] + number * self.step[0], self.hex[1] + number * self.step[1])


def by_entry(problems: Iterable[tuple[str, str]], entries: Iterable[ShipEntry]) -> KeyProblems:
    """One problem for an entry with a `count`, in place of the same one for each of its units."""
    counts = {entry.name: entry.count for entry in entries if entry.count}
    alike: dict[tuple[str, str], list[tuple[str, str]]] = {}
    sizes: dict[str, int] = {}
    for key, cause in problems:
        unit = re.fullmatch(r"ships\[(.+) (\d+)](.*)", key)
        if unit and int(unit[2]) <= (count := counts.get(unit[1], 0)):
            sizes[entry_key := f"ships[{unit[1]}]{unit[3]}"] = count
            alike.setdefault((entry_key, without_numbers(cause)), []).append((key, cause))
        else:
            alike[key, cause] = [(key, cause)]
    for (entry_key, _), ((key, cause), *others) in alike.items():
        whole = len(others) + 1 == sizes.get(entry_key)
        yield (entry_key, cause) if whole else (key, and_more(cause, len(others)))


class ClassesFile(Model):
    classes: Annotated[dict[Name, dict[str, Any]], AtMost(1000)] = Field({})
    """Each is a `ShipClass`, or a `base` and changes to it."""
    weapons: Annotated[dict[Name, Weapon], AtMost(100)] = Field({})


class ScenarioFile(Situation, ClassesFile):
    rules: Annotated[dict[str, Any], BeforeValidator(named_base)] = Field({})
    map: _Path | None = None
    board: Board | None = None
    """In place of a map."""
    include: Annotated[tuple[_Path, ...], AtMost(100), OneOrMore] = ()
    """Files of classes and weapons."""
    ships: Annotated[tuple[ShipEntry, ...], AtMost(MAX_UNITS)] = ()
