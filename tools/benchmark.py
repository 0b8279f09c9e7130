"""Times each interface, and exits with 1 if a figure is past its limit. See docs/performance.md.

python -m tools.benchmark [AREA...] [--peer COMMAND]
"""

import argparse
import importlib
import json
import os
import pkgutil
import shlex
import statistics
import subprocess
import sys
import time

from tools import benchmarks

PEER_ROUNDS = 3
PEER_BATTLES = 60_000
GOAL = 2


def against_peer(command: str) -> bool:
    """Alternate `sim squadrons`, start-up included, with a command that prints JSON with `battles_per_s`."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    ours, theirs = [], []
    sim = [sys.executable, "-m", "game", "sim", "squadrons", "-n", str(PEER_BATTLES), "--jobs", "1", "--json"]
    for seed in range(PEER_ROUNDS):
        printed = subprocess.run(shlex.split(command), check=True, capture_output=True, text=True).stdout
        theirs.append(json.loads(printed.splitlines()[-1])["battles_per_s"])
        began = time.perf_counter()
        result = json.loads(
            subprocess.run([*sim, "--seed", str(seed)], check=True, capture_output=True).stdout
        )
        ours.append(result["battles"] / (time.perf_counter() - began))
        length = result["mean_impulses"]
        print(f"peer {theirs[-1]:,.0f}, squadrons {ours[-1]:,.0f} battles a second, of {length:.0f} impulses")
    os.sched_setaffinity(0, cores)
    ratio = statistics.median(ours) / statistics.median(theirs)
    print(f"{ratio:.2f} times the peer, on one core; the goal is {GOAL}")
    return ratio >= GOAL


def within_limits(area: str) -> bool:
    print(f"\n{area}")
    passed = True
    for name, figure, unit, limit in importlib.import_module(f"{benchmarks.__name__}.{area}").measure():
        over = limit is not None and figure > limit
        note = "" if limit is None else f"  {'OVER' if over else 'within'} {limit:.3g}"
        print(f"  {name:70} {figure:9.2f} {unit}{note}", flush=True)
        passed &= not over
    return passed


def main() -> None:
    known = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=", ".join(known))
    parser.add_argument("--peer", metavar="COMMAND", help="another simulator to time side by side (Linux)")
    given = parser.parse_args()
    if unknown := set(given.areas) - set(known):
        parser.error(f"no such area: {', '.join(unknown)}")
    passed = [against_peer(given.peer)] if given.peer else []
    passed += [within_limits(area) for area in given.areas or ([] if given.peer else known)]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
