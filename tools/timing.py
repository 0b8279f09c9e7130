"""Times a command as users run it, start-up included."""

import os
import subprocess
import sys
import time
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """At its peak, of the largest of its processes."""


def python(*arguments: object) -> Cost:
    command, began = [sys.executable, *map(str, arguments)], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return Cost(time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def hyperspeed(*arguments: object) -> Cost:
    return python("-m", "game", *arguments)
