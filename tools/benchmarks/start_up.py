"""Short commands, start-up included."""

import statistics
from collections.abc import Iterator

from tools.timing import hyperspeed

_COMMANDS = {
    "--help": 0.3,
    "run duel": 1.0,
    "run exodus": None,
    "jump odds --navigator 14 --pilot 14": 1.0,
    "jump odds --navigator 9 --pilot 9 --engineer 12 --route uncharted --tunnel 3 --engineering 3": 1.0,
    "jump roll --navigator 14 --pilot 14": 1.0,
    "jump window --cycles 365": 1.0,
}


def measure() -> Iterator[tuple[str, float, str, float | None]]:
    for command, limit in _COMMANDS.items():
        yield (
            command[:70],
            statistics.median(hyperspeed(*command.split()).seconds for _ in range(5)),
            "s",
            limit,
        )
