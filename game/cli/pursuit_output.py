"""What `hyperspeed pursuit sim` reports, as figures and as text."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from game.cli.shared.output import Page
from game.lab.stats.intervals import wilson
from game.pursuit.rules.config import SIDES
from game.pursuit.rules.state import Ending
from game.pursuit.sim import CampaignSummary


def figures_of(summaries: Iterable[CampaignSummary]) -> dict[str, Any]:
    endings, losses, choices = Counter[Ending](), Counter[tuple[str, str]](), Counter[str]()
    battles = minutes = 0
    for one in summaries:
        endings[one.ending] += 1
        losses.update(one.losses)
        choices.update(one.choices)
        battles, minutes = battles + one.battles, minutes + one.minutes
    count, sides = endings.total(), {}
    for side in SIDES:
        wins = sum(times for ending, times in endings.items() if ending.winner == side)
        lost = {cause: ships for (whose, cause), ships in losses.most_common() if whose == side}
        sides[side] = {"wins": wins, "interval": wilson(wins, count), "ships_lost": lost}
    return {
        "campaigns": count,
        "sides": sides,
        "endings": {str(ending): endings[ending] for ending in Ending},
        "mean_battles": battles / count,
        "mean_hours": minutes / 60 / count,
        "fleet_choices": dict(choices.most_common()),
    }


def show(title: str, figures: dict[str, Any]) -> None:
    page, count, sides = Page(), figures["campaigns"], figures["sides"]
    page.heading(title)
    wins = [
        (side, f"{one['wins']:,}", f"{one['wins'] / count:.1%}", "{:.1%} to {:.1%}".format(*one["interval"]))
        for side, one in sides.items()
    ]
    page.table("lrrr", wins, ["side", "wins", "share", "95% interval"])
    page.gap()
    page.say(
        f"A campaign averages {figures['mean_battles']:.2f} battles in {figures['mean_hours']:.0f} hours."
    )
    page.heading("How they ended")
    page.table("lr", [(ending, f"{times / count:.1%}") for ending, times in figures["endings"].items()])
    page.heading("Ships lost, in a campaign")
    causes = dict.fromkeys(cause for one in sides.values() for cause in one["ships_lost"])
    rows = [
        (cause, *(f"{one['ships_lost'].get(cause, 0) / count:.2f}" for one in sides.values()))
        for cause in causes
    ]
    page.table("lrr", rows, ["", *sides])
    page.heading("The fleet's jumps, in a campaign")
    jumps = {
        "jump": "in all",
        "uncharted": "uncharted",
        "tunnel": "by tunnel",
        "untuned": "on untuned drives",
    }
    page.table(
        "lr", [(label, f"{figures['fleet_choices'].get(key, 0) / count:.2f}") for key, label in jumps.items()]
    )
