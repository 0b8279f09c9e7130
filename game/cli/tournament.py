"""`hyperspeed tournament`: which captain is the best."""

from typing import Annotated

import typer

from game.cli.shared.lab_options import MAX_BATTLES, ChunkSize, ClusterAddress, Jobs, open_lab
from game.cli.shared.options import ScenarioName, Seed, count_option
from game.cli.shared.output import AsJson, Page, print_json


def tournament(
    scenario: ScenarioName = "duel",
    captains: Annotated[
        str | None, typer.Option(metavar="A,B,C", help="Who plays. [default: every doctrine, and random]")
    ] = None,
    pairs: Annotated[
        int, count_option("--pairs", MAX_BATTLES, "Pairs of battles for every two captains.")
    ] = 500,
    seed: Seed = 0,
    jobs: Jobs = None,
    chunk: ChunkSize = None,
    cluster: ClusterAddress = None,
    as_json: AsJson = False,
) -> None:
    """Play every captain against every other, from both seats, and rate them."""
    from game.content.captains import doctrines
    from game.lab.tournament import round_robin, standings
    from game.lab.variants import Variant

    base = Variant.load(scenario)
    given = [*doctrines(), "random"] if captains is None else map(str.strip, captains.split(","))
    names = [name if ":" in name else name.lower() for name in given]
    with open_lab(jobs, chunk, cluster) as lab:
        pairings = round_robin(lab, base, names, seed, pairs)
    rated = standings(pairings)
    if as_json:
        matches = [
            vars(one)
            | {"pairs": one.pairs.tolist(), "score": one.score.value, "interval": one.score.interval}
            for one in pairings
        ]
        ratings = {name: {"rating": one.value, "interval": one.interval} for name, one in rated.items()}
        print_json({"pairs": pairs, "seed": seed, "ratings": ratings, "pairings": matches})
        return
    page = Page(wide=True)
    page.heading(f"{base.scenario.title}: {pairs:,} pairs of battles for every two captains, seed {seed}")
    table = [
        (name, f"{one.value:+.0f}", "{:+.0f} to {:+.0f}".format(*one.interval)) for name, one in rated.items()
    ]
    page.table("wrr", table, ["captain", "rating", "95% interval"])
    page.heading("Head to head")
    results = [
        (*one.captains, f"{one.wins:,}", f"{one.draws:,}", f"{one.losses:,}", one.score.as_rate())
        for one in pairings
    ]
    page.table("wwrrrr", results, ["captain", "against", "won", "drew", "lost", "score (95%)"])
    page.gap()
    page.say("A draw scores half. A lead of 100 in rating means a score of 64%.")
