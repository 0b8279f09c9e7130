"""Prices each fighting class by how many of it are a match for a mixed fleet. A line cruiser is 100.

python -m tools.price_classes
"""

from pathlib import Path

import numpy as np

from game.battle.components import Condition, Verdict
from game.battle.schedule import play_impulse
from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy
from game.battle.views.view import consult
from game.content.captains import load_captains
from game.content.catalogue import Catalogue
from game.content.scenarios import resolve_scenario

YARDSTICK = ["line-cruiser", "escort", "marauder", "line-cruiser", "corsair"] * 2
BATTLES = 100
MOST = 128


def fleet(side: str, classes: list[str], column: int, facing: str) -> list[dict[str, object]]:
    keys = {"side": side, "facing": facing, "speed": 10}
    return [
        keys | {"name": f"{side} {at}", "class": name, "hex": [column, 22 + at % 6]}
        for at, name in enumerate(classes)
    ]


def lead(name: str, count: int) -> float:
    """After ten turns: the share of its boxes that this fleet has left, less the yardstick's."""
    ships = fleet("ours", [name] * count, 22, "C") + fleet("theirs", YARDSTICK, 57, "F")
    scenario = resolve_scenario({"turns": 10, "ships": ships}, Path("pricing.toml"))
    captains = load_captains(scenario, dict.fromkeys(scenario.sides, "standard"))
    state = deploy(Setup(scenario), 0, np.arange(BATTLES))
    while not state[Verdict].over.all():
        consult(state, captains)
        play_impulse(state)
    ours, theirs = (
        (state[Condition].health / state.specs.health)[rows].mean() for rows in state.roster.rows_of_side
    )
    return float(ours - theirs)


def match(name: str) -> float:
    leads = {1: lead(name, 1)}
    low, high = 1, 2
    while high < MOST and leads.setdefault(high, lead(name, high)) < 0:
        low, high = high, high * 2
    while high - low > 1:
        middle = (low + high) // 2
        leads[middle] = lead(name, middle)
        low, high = (middle, high) if leads[middle] < 0 else (low, middle)
    return low + leads[low] / (leads[low] - leads.get(high, 1.0))


if __name__ == "__main__":
    classes, cruisers = Catalogue(), match("line-cruiser")
    for name, ship_class in classes.classes.items():
        if any(classes.weapons[mount.weapon].kind != "point-defence" for mount in ship_class.mounts):
            print(
                f"{name:15} {100 * cruisers / match(name):6.1f}  (its file says {ship_class.value})",
                flush=True,
            )
