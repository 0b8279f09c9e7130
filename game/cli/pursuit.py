"""`hyperspeed pursuit`: the campaign, played or simulated."""

import os
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import typer

from game.cli.lab import Jobs
from game.cli.output import AsJson, Page, Seed, console, print_json
from game.core.problems import BadInput, printable, suggest

if TYPE_CHECKING:
    from collections.abc import Iterable

    from game.pursuit.sim import Summary

app = typer.Typer(rich_markup_mode=None)

MOST_CAMPAIGNS = 10_000_000
_RISKS = ("uncharted", "tunnel", "untuned")
_POLICIES = ("never", "weigh", "always")

SectorName: TypeAlias = Annotated[
    str,
    typer.Option("--sector", metavar="SECTOR", help="A bundled sector's name, or the path of a .tmx file."),
]
TermsFile: TypeAlias = Annotated[
    Path | None,
    typer.Option("--terms", metavar="FILE", help="A .toml file of changes to the numbers or the fleets."),
]


@app.callback(invoke_without_command=True)
def pursuit(
    context: typer.Context,
    sector: Annotated[
        str | None, typer.Option(metavar="SECTOR", help="A bundled name, or a .tmx file.")
    ] = None,
    terms: TermsFile = None,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=2**63 - 1, help="The same seed gives the same dice. Default: a new one."),
    ] = None,
) -> None:
    """The campaign: a fleet crosses a sector with a hunter on its trail. With no command, opens it."""
    if context.invoked_subcommand:
        if sector or terms or seed is not None:
            raise BadInput(f"give --sector, --terms and --seed after `{context.invoked_subcommand}`")
        return
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from game.pursuit.files.loading import FIRST_SECTOR, load_setting
    from game.ui.menus.title import open_window
    from game.ui.pursuit.picker import SectorPicker

    load_setting(sector or FIRST_SECTOR, terms)
    window = open_window()
    window.open(SectorPicker(window, sector or FIRST_SECTOR, terms, seed))
    window.run()


@app.command()
def sim(
    campaigns: Annotated[
        int, typer.Option("-n", "--campaigns", min=1, max=MOST_CAMPAIGNS, help="How many.")
    ] = 100,
    sector: SectorName = "long-reach",
    terms: TermsFile = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    risk: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RISK=POLICY",
            help="uncharted, tunnel, untuned or all = never, weigh or always. Repeat it.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play campaigns, AI against AI, and report who wins and how ships are lost."""
    began, policies = time.perf_counter(), _policies(risk or [])
    from rich.progress import track

    from game.lab.workers import Processes
    from game.pursuit.files.loading import load_setting
    from game.pursuit.sim import simulate

    setting, terminal = load_setting(sector, terms, {"fleet_ai": policies}), console(stderr=True)
    with closing(Processes(jobs)) as workers:
        played = simulate(setting.terms, seed, campaigns, workers)
        figures = _figures(
            track(played, "", campaigns, console=terminal, transient=True, disable=not terminal.is_terminal)
        )
    if as_json:
        print_json(
            {"sector": setting.sector.title, "seed": seed}
            | figures
            | {"seconds": time.perf_counter() - began}
        )
    else:
        _show(f"{setting.sector.title}: {campaigns:,} campaigns, seed {seed}", figures)


@app.command()
def run(
    sector: SectorName = "long-reach",
    terms: TermsFile = None,
    seed: Seed = 0,
    campaign: Annotated[
        int, typer.Option(min=0, max=MOST_CAMPAIGNS, help="Which of the seed's campaigns, as in `sim`.")
    ] = 0,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save it, for `hyperspeed replay`.")
    ] = None,
) -> None:
    """Play one campaign, AI against AI, and print both journals."""
    from game.pursuit.files.chronicle import Chronicle
    from game.pursuit.files.loading import load_setting
    from game.pursuit.rules.campaign import Campaign
    from game.pursuit.rules.state import clock
    from game.pursuit.rules.terms import SIDES
    from game.records.recorder import Recorder

    game = Campaign(load_setting(sector, terms), seed, campaign)
    chronicle = Chronicle(game, dict.fromkeys(SIDES, "ai"))
    chronicle.play_ai()
    while game.engagement:
        chronicle.resolve(Recorder(chronicle.new_battle()))
        chronicle.play_ai()
    entries = ((entry, side) for side in SIDES for entry in game.view(side).journal)
    for entry, side in sorted(entries, key=lambda told: told[0].time):
        print(printable(f"{clock(entry.time):14} {side:6}  {entry.text}"))
    if record:
        chronicle.save(record)


def open_campaign(path: Path) -> None:
    """For `hyperspeed play`."""
    from game.pursuit.files.chronicle import resume_campaign
    from game.pursuit.files.records import load_campaign
    from game.ui.menus.title import open_window
    from game.ui.pursuit.opening import carry_on

    record = load_campaign(path)
    resume_campaign(record)  # So that a fault is told with no window.
    window = open_window()
    carry_on(window, record)
    window.run()


def replay_campaign(path: Path, verify: bool, as_json: bool, side: str | None) -> None:
    """For `hyperspeed replay`."""
    from game.pursuit.files.chronicle import verify_campaign
    from game.pursuit.files.records import load_campaign
    from game.pursuit.rules.terms import SIDES

    record, eyes = load_campaign(path), next((one for one in SIDES if one == str(side).strip().lower()), None)
    if side and not eyes:
        raise BadInput(f"--side: no side is called '{side}'{suggest(side, SIDES)}")
    if not verify:
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        from game.ui.menus.title import open_window
        from game.ui.pursuit.opening import watch_campaign

        window = open_window()
        watch_campaign(window, record, eyes)
        window.run()
        return
    difference, steps = verify_campaign(record), len(record.steps)
    if as_json:
        where = {"what": difference} if difference else None
        print_json(
            {"verified": not difference, "steps": steps, "ended": bool(record.ending), "difference": where}
        )
    else:
        print(printable(f"{path}: {difference or f'verified; all {steps} steps play again as recorded.'}"))
    if difference:
        raise typer.Exit(1)


def _policies(given: list[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in given:
        name, _, policy = (part.strip().lower() for part in pair.partition("="))
        for word, known in (name, (*_RISKS, "all")), (policy, _POLICIES):
            if word not in known:
                raise BadInput(f"--risk: '{word}' in '{pair}' is not allowed{suggest(word, known)}")
        found |= dict.fromkeys(_RISKS if name == "all" else [name], policy)
    return found


def _figures(summaries: "Iterable[Summary]") -> dict[str, Any]:
    from game.lab.intervals import wilson
    from game.pursuit.rules.state import Ending
    from game.pursuit.rules.terms import SIDES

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


def _show(title: str, figures: dict[str, Any]) -> None:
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
