"""Damages each kind of file that the game reads. It must then get a message, or load and be usable.

Each case is seeded by its number, and runs in a process of its own with a cap on time and memory.
`--swell` instead blows up each list and table in turn, and reports the worst time and memory. Needs Linux.

python -m tools.fuzz [KIND ...] [-n CASES] [--first NUMBER] [--swell]
"""

import argparse
import multiprocessing
import resource
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

from tools.fuzzing.damage import swellings
from tools.fuzzing.samples import KINDS, Sample, sample

SECONDS = 20
MEGABYTES = 1000
"""On top of what the game takes with the sample loaded."""


def capped(job: Callable[[], str]) -> tuple[str, float, float]:
    """What the job said, or how it failed; its seconds; and the megabytes that it added."""
    ours, theirs = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=_measure, args=(job, theirs))
    child.start()
    theirs.close()
    try:
        return ours.recv()
    except EOFError:
        return "Stopped at the cap on time or memory", SECONDS, 0
    finally:
        child.join()


def _measure(job: Callable[[], str], report: Connection) -> None:
    def peak() -> float:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000

    mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (mapped + MEGABYTES * 10**6,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    before = peak()
    try:
        said = job()
    except Exception:
        said = traceback.format_exc(limit=-4)
    report.send((said, time.process_time(), peak() - before))


def damage(one: Sample, numbers: range) -> int:
    counts, slowest = Counter[str](), 0.0
    for number in numbers:
        said, seconds, _ = capped(partial(one.case, number))
        if said not in ("refused", "used"):
            print(f"Case {number}, {one.damaged(number)[1]}:\n{said}", flush=True)
            said = "failed"
        counts[said] += 1
        slowest = max(slowest, seconds)
    print(f"  {dict(counts)}; the slowest took {slowest:.1f} s", flush=True)
    return counts["failed"]


def swell(one: Sample) -> int:
    found, failed = [], 0
    for how, change in swellings(one.files):
        # Written by one process and read by another, so that only the reading is measured.
        capped(lambda change=change: str(one.write(change())))
        said, seconds, megabytes = capped(partial(one.attempt, use=False))
        found.append((megabytes, seconds, how))
        if said not in ("refused", "used"):
            print(f"{how}:\n{said}", flush=True)
            failed += 1
    print(f"  {len(found)} files, each 1 MB larger than the sample. The worst in memory and in time:")
    for megabytes, seconds, how in *sorted(found)[-5:], max(found, key=lambda one: one[1]):
        print(f"  {megabytes:4.0f} MB {seconds:4.1f} s  {how}", flush=True)
    return failed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND", default=KINDS, help=", ".join(KINDS))
    parser.add_argument("-n", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--swell", action="store_true")
    given, failed = parser.parse_args(), 0
    for kind in given.kinds:
        print(kind, flush=True)
        with tempfile.TemporaryDirectory() as folder:
            one = sample(kind, Path(folder))
            failed += swell(one) if given.swell else damage(one, range(given.first, given.first + given.n))
    sys.exit(f"{failed} failed" if failed else 0)


if __name__ == "__main__":
    main()
