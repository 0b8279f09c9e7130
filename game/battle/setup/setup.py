"""A scenario, worked out once into the tables that all of its battles share."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from game.battle.setup.armoury import Armoury
from game.battle.setup.grid import BoardGrid, JumpZone
from game.battle.setup.roster import Roster
from game.battle.setup.voyage_specs import VoyageSpecs
from game.definitions.scenario import Scenario, ScriptedEdit, ScriptedOrder

Scripted = TypeVar("Scripted", ScriptedOrder, ScriptedEdit)


class Setup:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.roster = Roster(scenario)
        self.armoury = Armoury(scenario, self.roster)
        self.has_voyages = scenario.has_voyages
        self.grid = BoardGrid(scenario.board, scenario.rules)
        self.sides = [scenario.sides[name] for name in self.roster.sides]
        zones = {need: JumpZone(self.grid, needs_jump_point=need) for need in (False, True)}
        self.zones = [zones[side.jump_point] for side in self.sides]
        self.first = scenario.time(scenario.start.turn, scenario.start.impulse)
        self.last = scenario.time(scenario.turns, scenario.rules.impulses)
        self.orders = self._by_time(scenario.orders)
        self.edits = self._by_time(scenario.referee)

    @cached_property
    def voyages(self) -> VoyageSpecs:
        return VoyageSpecs(self.scenario, self.roster)

    def _by_time(self, entries: Iterable[Scripted]) -> dict[int, list[Scripted]]:
        by_time = defaultdict(list)
        for entry in entries:
            by_time[self.scenario.time(entry.turn, entry.impulse)].append(entry)
        return dict(by_time)
