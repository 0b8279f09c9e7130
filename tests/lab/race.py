"""Scenarios whose odds follow from the rules alone, whatever the AI and the bundled classes become."""

import csv
from contextlib import closing

from game.lab.experiment import Experiment, Lab
from game.lab.rows import RowsFile
from game.lab.variants import Variant

RACE = """
title = "Race"
turns = 1
start = { turn = 1, impulse = 30 }

[sides.hare]
captain = "none"
objective = { jumped = 1 }

[sides.hound]
captain = "none"

[classes.boat]
warp = 10

[[ships]]
name = "Hare"
side = "hare"
class = "boat"
hex = [10, 10]
pilot = 10
charge = 5
spin_up = 4
plot = 14

[[ships]]
name = "Hound"
side = "hound"
class = "boat"
hex = [30, 30]
"""
"""Hare jumps and wins on impulse 31 if its pilot cuts the engines: half the time. Otherwise it is a draw."""

BRAWL = """
title = "Brawl"
turns = 1
rules = { base = "tactical", plot_phases = 4 }

[weapons.gun]
reload = 4
table = [{ range = 30, to_hit = 3, damage = 3 }]

[classes.boat]
warp = 10
mounts = [{ weapon = "gun", arc = "all" }]

[[ships]]
name = "Blue"
side = "blue"
class = "boat"
hex = [10, 10]
count = 2

[[ships]]
name = "Red"
side = "red"
class = "boat"
hex = [12, 14]
count = 2
"""


def saved(folder, text=RACE):
    path = folder / "scenario.toml"
    path.write_text(text, encoding="utf-8")
    return path


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def timeless(fields):
    if isinstance(fields, dict):
        return {key: timeless(value) for key, value in fields.items() if key != "seconds"}
    return [timeless(value) for value in fields] if isinstance(fields, list) else fields


def rows_played(folder, workers, mishap=None):
    """`mishap` happens once, as the fourth of 40 chunks comes back."""
    variants, done = [Variant.load(saved(folder))], []

    def advance(battles):
        done.append(battles)
        if mishap and len(done) == 4:
            mishap()

    with closing(workers):
        experiment = Experiment(Lab(workers, 50, advance=advance), variants, seed=3)
        experiment.rows = RowsFile(folder / "rows.csv", variants, 3)
        experiment.run(2000)
    return (folder / "rows.csv").read_bytes()
