"""`sim` as users run it: small and large, on one core and two, and a sweep with its report."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from tools.timing import hyperspeed

_LARGE = 100_000


def measure() -> Iterator[tuple[str, float, str, float | None]]:
    yield "sim duel, 100 battles", hyperspeed("sim", "duel", "-n", 100).seconds, "s", None
    one, _ = hyperspeed("sim", "squadrons", "-n", _LARGE, "--jobs", 1)
    two, memory = hyperspeed("sim", "squadrons", "-n", _LARGE, "--jobs", 2)
    yield f"sim squadrons, {_LARGE:,} battles, one core", one, "s", None
    yield "the same on two cores, as a share of that", two / one, "", 1 / 1.8
    yield "its largest process", memory, "MB", 500
    with tempfile.TemporaryDirectory() as folder:
        report = "--report", Path(folder, "report.html"), "--jobs", 2
        sweep = hyperspeed("sim", "convoy", "-n", 2000, "--vary", "rules.plot_phases=4..32:4", *report)
        yield "sim convoy, 8 variants of 2,000 battles and a report, two cores", sweep.seconds, "s", 60
        yield (
            "sim exodus with a report, largest process",
            hyperspeed("sim", "exodus", "-n", 600, *report).megabytes,
            "MB",
            500,
        )
    yield "tournament duel", hyperspeed("tournament", "duel", "--jobs", 2).seconds, "s", None
