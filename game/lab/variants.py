"""A scenario with some of its values changed, and who commands in it."""

import json
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from game.battle.setup.setup import Setup
from game.content.captains import load_captains
from game.content.files import Table, read_toml
from game.content.scenarios import find_scenario, resolve_scenario
from game.core.problems import BadInput, Problems
from game.definitions.scenario import Scenario
from game.lab.chunks import code_fingerprint
from game.lab.vary.dotted_keys import edit, named
from game.lab.vary.sweeps import written


@dataclass(frozen=True)
class Variant:
    path: Path
    table: Table
    scenario: Scenario
    overrides: Mapping[str, str] = field(default_factory=dict)
    """Captains' names by side, in place of the scenario's."""
    values: Mapping[str, Any] = field(default_factory=dict)
    """What was changed, by key."""

    @classmethod
    def load(cls, name: str | Path) -> Self:
        """A bundled scenario or a file, as it stands."""
        path = find_scenario(name)
        return cls.of(read_toml(path), path)

    @classmethod
    def of(cls, table: Table, path: Path) -> Self:
        return cls(path, table, resolve_scenario(table, path))

    def with_captains(self, captains: Mapping[str, str]) -> Self:
        load_captains(self.scenario, captains)
        return replace(self, overrides={**self.overrides, **captains})

    def of_table(self, table: Table) -> Self:
        scenario = resolve_scenario(table, self.path)
        if scenario.sides.keys() != self.scenario.sides.keys():
            raise BadInput("every variant must have the same sides")
        return replace(self, table=table, scenario=scenario)

    def changed(self, values: Mapping[str, Any]) -> Self:
        table, captains, problems = deepcopy(self.table), {}, Problems()
        for key, value in values.items():
            with problems.gathered(f"{key}: "):
                if side := self.side_of_captain_key(key):
                    captains[side] = str(value)
                else:
                    edit(table, self.scenario, key, deepcopy(value))
        problems.report()
        return replace(self.of_table(table).with_captains(captains), values={**self.values, **values})

    def side_of_captain_key(self, key: str) -> str | None:
        """The side whose captain this key names. As a flag, it may name captains that a file may not."""
        section, _, rest = key.partition(".")
        if section.strip().lower() != "sides":
            return None
        side, steps = named(rest, self.scenario.sides, "side")
        return side if steps == ["captain"] else None

    @cached_property
    def setup(self) -> Setup:
        return Setup(self.scenario)

    @property
    def sides(self) -> tuple[str, ...]:
        return self.setup.roster.sides

    @property
    def captains(self) -> dict[str, str]:
        return {side: self.overrides.get(side, self.scenario.sides[side].captain) for side in self.sides}

    @property
    def label(self) -> str:
        return ", ".join(f"{key}={written(value)}" for key, value in self.values.items())

    @cached_property
    def fingerprint(self) -> frozenset[tuple[str, str]]:
        """The code and data that each worker loads for itself, and must find to be the same."""
        return code_fingerprint(self.captains.values())

    @cached_property
    def rules_hash(self) -> str:
        """A hash of the engine's code, and the rules, classes, weapons, ships, map and captains."""
        scenario = self.scenario.model_dump(mode="json", exclude={"board": {"name"}})
        text = json.dumps([scenario, self.captains, sorted(self.fingerprint)], sort_keys=True)
        return "h" + sha256(text.encode()).hexdigest()[:11]  # The letter keeps it text in a spreadsheet.


def vary(base: Variant, changes: Sequence[Mapping[str, Any]]) -> list[Variant]:
    """A variant for each set of changes, or everything that is wrong with any of them."""
    variants, problems = [], Problems()
    for values in changes:
        try:
            variants.append(base.changed(values) if values else base)
        except BadInput as error:
            problems.add(*(f"--vary: {line.removeprefix(f'{base.path}: ')}" for line in error.problems))
    problems.report()
    return variants
