"""Where a Python program starts."""

from collections.abc import Mapping
from pathlib import Path

from game.battle.battle import Battle
from game.content.captains import load_captains
from game.content.scenarios import load_scenario
from game.definitions.scenario import Scenario


def new_battle(
    scenario: str | Path | Scenario, seed: int = 0, number: int = 0, captains: Mapping[str, str] | None = None
) -> Battle:
    """Battle `number` of `seed`, before its first impulse. `captains` replaces the scenario's, by side."""
    if not isinstance(scenario, Scenario):
        scenario = load_scenario(scenario)
    return Battle(scenario, seed, number, load_captains(scenario, captains))
