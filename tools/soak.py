"""Plays a great many battles, of every bundled scenario and captain, under the tests' invariants.

python -m tools.soak [BATTLES] [JOBS]
"""

import itertools
import multiprocessing
import sys
from collections import Counter

import numpy as np

from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy
from game.content.captains import captain_names, lanes_per_battle, load_captains
from game.content.scenarios import bundled_scenarios, load_scenario
from game.lab.batch import chunk_lanes, play_out
from tests.invariants import Watch

UNITS_A_CHUNK = 12_000
"""So that each scenario takes about as long as the next."""


def play(job: tuple[int, str, tuple[str, str]]) -> tuple[str, int]:
    seed, name, pair = job
    scenario = load_scenario(name)
    setup = Setup(scenario)
    captains = load_captains(scenario, dict(zip(scenario.sides, itertools.cycle(pair))))
    forks = lanes_per_battle(captains)
    battles = max(1, min(chunk_lanes(setup), UNITS_A_CHUNK // len(setup.roster)) // forks)
    state = deploy(setup, seed, np.arange(battles))
    try:
        play_out(state, captains, Watch(state))
    except Exception as error:
        error.add_note(f"in {name}, seed {seed}, captains {pair}, impulse {state.now - 1}")
        raise
    return name, battles


def main(battles: int = 1_000_000, jobs: int = 2) -> None:
    names = captain_names()
    pairs = [*zip(names, names[1:] + names[:1], strict=True), *zip(names, names, strict=True)]
    rounds = ((name, pair) for pair in itertools.cycle(pairs) for name in bundled_scenarios())
    work = ((seed, *job) for seed, job in enumerate(rounds))
    played: Counter[str] = Counter()
    with multiprocessing.get_context("spawn").Pool(jobs) as pool:
        while played.total() < battles:
            for name, count in pool.imap_unordered(play, itertools.islice(work, len(bundled_scenarios()))):
                played[name] += count
            print(f"{played.total():,} battles", flush=True)
    print("No invariant was broken:", ", ".join(f"{name} {count:,}" for name, count in played.items()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
