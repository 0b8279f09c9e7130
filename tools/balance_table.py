"""Prints the tables of docs/balance.md and docs/pursuit.md. It takes about 45 minutes on two cores.

python -m tools.balance_table [scenarios] [admiral] [plans] [pursuit]
"""

import sys
from collections.abc import Iterator
from itertools import product

from game.content.captains import doctrines
from game.content.files import read_toml
from game.content.scenarios import find_scenario, load_scenario
from game.lab.experiment import Lab
from game.lab.stats.intervals import wilson
from game.lab.variants import Variant
from game.lab.workers import Processes
from game.pursuit.files.config_files import load_setup
from game.pursuit.files.sectors import bundled_sectors
from game.pursuit.rules.config import FLEET
from game.pursuit.sim import simulate

WORKERS = Processes()
LAB = Lab(WORKERS)
SEED = 2027
RISKS = ("uncharted", "tunnel", "untuned")


def rate(variant: Variant, battles: int, *captains: str, decided_only: bool = False) -> str:
    """The first side's wins, with a 95% interval."""
    (score,) = LAB.scores(
        [variant.with_captains(dict(zip(variant.sides, captains, strict=True)))], SEED, battles
    )
    wins, out_of = score.wins(0), score.wins(0) + score.wins(1) if decided_only else battles
    low, high = wilson(wins, out_of)
    draws = f", draws {1 - out_of / battles:.0%}" if decided_only and out_of < battles * 0.995 else ""
    return f"{wins / out_of:.1%} ({low:.0%}–{high:.0%}){draws}; {battles:,} battles"


def scenarios() -> Iterator[str]:
    yield "| scenario | side | both `standard` | both `admiral` |\n|---|---|---|---|"
    sizes = {"duel": (10_000, 400), "squadrons": (10_000, 150), "convoy": (10_000, 150), "exodus": (1000, 30)}
    for name, counts in sizes.items():
        variant = Variant.load(name)
        cells = [
            rate(variant, battles, captain, captain, decided_only=True)
            for captain, battles in zip(("standard", "admiral"), counts, strict=True)
        ]
        yield f"| `{name}` | {variant.sides[0]} | {' | '.join(cells)} |"


def admiral() -> Iterator[str]:
    yield "| against | `duel` | `squadrons` |\n|---|---|---|"
    for doctrine in doctrines():
        cells = [
            rate(Variant.load(name), battles, "admiral", doctrine, decided_only=True)
            for name, battles in (("duel", 400), ("squadrons", 150))
        ]
        yield f"| `{doctrine}` | {' | '.join(cells)} |"


def plans() -> Iterator[str]:
    yield "| plan | `squadrons`, as blue | `convoy`, as the convoy |\n|---|---|---|"
    squadrons, convoy = Variant.load("squadrons"), Variant.load("convoy")
    for name, captain in (
        ("sit and jump at once", "SitAndJump"),
        ("hide in a corner", "Hide"),
        ("never drift", "NeverDrift"),
    ):
        cells = [
            rate(variant, 2000, f"tools.one_note:{captain}", "standard") for variant in (squadrons, convoy)
        ]
        yield f"| {name} | {' | '.join(cells)} |"
    table, classes = read_toml(find_scenario("squadrons")), load_scenario("convoy").classes
    blue, red = ([ship for ship in table["ships"] if ship["side"] == side] for side in squadrons.sides)
    count = sum(classes[ship["class"]].value for ship in blue) // classes["stinger"].value
    fighters = squadrons.of_table(table | {"ships": [blue[0] | {"class": "stinger", "count": count}, *red]})
    cell = rate(fighters, 2000, "standard", "standard")
    yield f"| all fighters: {count} stingers, of the same value | {cell} | |"


def crossing(sector: str, policies: dict[str, str], campaigns: int) -> str:
    terms = load_setup(sector, None, {"fleet_ai": policies}).config
    played = list(simulate(terms, SEED, campaigns, WORKERS))
    wins, battles = sum(one.ending.winner == FLEET for one in played), sum(one.battles for one in played)
    low, high = wilson(wins, campaigns)
    return f"{wins / campaigns:.0%} ({low:.0%}–{high:.0%}); {battles / campaigns:.1f} battles"


def pursuit() -> Iterator[str]:
    yield f"| the fleet's policy | campaigns | `{'` | `'.join(bundled_sectors())}` |\n|---|---|---|---|"
    rows: list[tuple[str, dict[str, str], int]] = [("weighs every risk", {}, 1000)]
    for policy, risk in product(("never", "always"), (*RISKS, "all")):
        policies = dict.fromkeys(RISKS if risk == "all" else [risk], policy)
        rows.append((f"`{risk}={policy}`", policies, 1000 if policy == "never" and risk != "all" else 200))
    for name, policies, campaigns in rows:
        cells = [crossing(sector, policies, campaigns) for sector in bundled_sectors()]
        yield f"| {name} | {campaigns:,} | {' | '.join(cells)} |"


if __name__ == "__main__":
    for section in (scenarios, admiral, plans, pursuit):
        if section.__name__ in sys.argv[1:] or not sys.argv[1:]:
            for line in section():
                print(line, flush=True)
            print()
