"""`sim` as users run it: small and large, on one core and two, and a sweep with its report."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

_LARGE = 100_000


def _run(*arguments: object) -> tuple[float, float]:
    """Seconds on the clock, and the peak megabytes of the largest of its processes."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "game", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measure() -> Iterator[tuple[str, float, str, float | None]]:
    yield "sim duel, 100 battles", _run("sim", "duel", "-n", 100)[0], "s", None
    one, _ = _run("sim", "squadrons", "-n", _LARGE, "--jobs", 1)
    two, memory = _run("sim", "squadrons", "-n", _LARGE, "--jobs", 2)
    yield f"sim squadrons, {_LARGE:,} battles, one core", one, "s", None
    yield "the same on two cores, as a share of that", two / one, "", 1 / 1.8
    yield "its largest process", memory, "MB", 500
    with tempfile.TemporaryDirectory() as folder:
        report = "--report", Path(folder, "report.html"), "--jobs", 2
        sweep = _run("sim", "convoy", "-n", 2000, "--vary", "rules.plot_phases=4..32:4", *report)
        yield "sim convoy, 8 variants of 2,000 battles and a report, two cores", sweep[0], "s", 60
        yield (
            "sim exodus with a report, largest process",
            _run("sim", "exodus", "-n", 600, *report)[1],
            "MB",
            500,
        )
    yield "tournament duel", _run("tournament", "duel", "--jobs", 2)[0], "s", None
