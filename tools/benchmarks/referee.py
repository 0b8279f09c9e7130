"""`check` and `explain` on small and large scenarios, and what a destination costs a batch."""

import time
from collections.abc import Iterator

from game.battle.setup.setup import Setup
from game.content.captains import load_captains
from game.content.scenarios import load_scenario
from game.definitions.destination import Destination
from game.definitions.scenario import Scenario
from game.lab.batch import play_battles
from tools.timing import hyperspeed

_COMMANDS = {
    "check flag-bridge-lost": 1.5,
    "check studies": 6.0,
    "explain damaged-flagship": 4.0,
    "explain convoy": 10.0,
    "explain exodus": 30.0,
}


def _batch_seconds(scenario: Scenario) -> float:
    setup, captains, start = Setup(scenario), load_captains(scenario), time.process_time()
    play_battles(setup, captains, 0, range(1000))
    return time.process_time() - start


def measure() -> Iterator[tuple[str, float, str, float | None]]:
    for command, limit in _COMMANDS.items():
        yield command, hyperspeed(*command.split()).seconds, "s", limit
    convoy = load_scenario("convoy")
    bound = convoy.model_copy(update={"destination": Destination(route="murky")})
    yield "convoy, with a destination added", _batch_seconds(bound) / _batch_seconds(convoy), "times", 1.3
