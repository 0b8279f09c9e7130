"""`hyperspeed pursuit`: the campaign, played or simulated."""

import time
from contextlib import closing
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from game.cli.shared.lab_options import Jobs
from game.cli.shared.options import Seed, count_option, seed_option
from game.cli.shared.output import AsJson, console, print_json
from game.core.problems import BadInput, printable, suggest

app = typer.Typer(rich_markup_mode=None)

_MOST_AT_A_TIME = 10_000_000
_RISKS = ("uncharted", "tunnel", "untuned")
_POLICIES = ("never", "weigh", "always")

SectorName: TypeAlias = Annotated[
    str | None,
    typer.Option("--sector", metavar="SECTOR", help="A bundled name, or a .tmx file. Default: long-reach."),
]
TermsFile: TypeAlias = Annotated[
    Path | None,
    typer.Option("--terms", metavar="FILE", help="A .toml file of changes to the numbers or the fleets."),
]


@app.callback(invoke_without_command=True)
def pursuit(
    context: typer.Context,
    sector: SectorName = None,
    terms: TermsFile = None,
    seed: Annotated[int | None, seed_option("Default: a new one.")] = None,
) -> None:
    """The campaign: a fleet crosses a sector with a hunter on its trail. With no command, opens it."""
    if context.invoked_subcommand:
        if sector or terms or seed is not None:
            raise BadInput(f"give --sector, --terms and --seed after `{context.invoked_subcommand}`")
        return
    from game.pursuit.files.config_files import FIRST_SECTOR, load_setup
    from game.ui.menus.sector_picker import SectorPicker
    from game.ui.menus.title import open_window

    load_setup(sector, terms)
    window = open_window()
    window.open(SectorPicker(window, sector or FIRST_SECTOR, terms, seed))
    window.run()


@app.command()
def sim(
    campaigns: Annotated[int, count_option("--campaigns", _MOST_AT_A_TIME, "How many.")] = 100,
    sector: SectorName = None,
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

    from game.cli.pursuit_output import figures_of, show
    from game.lab.workers import Processes
    from game.pursuit.files.config_files import load_setup
    from game.pursuit.sim import simulate

    setup, terminal = load_setup(sector, terms, {"fleet_ai": policies}), console(stderr=True)
    with closing(Processes(jobs)) as workers:
        played = simulate(setup.config, seed, campaigns, workers)
        figures = figures_of(
            track(played, "", campaigns, console=terminal, transient=True, disable=not terminal.is_terminal)
        )
    if as_json:
        print_json(
            {"sector": setup.sector.title, "seed": seed} | figures | {"seconds": time.perf_counter() - began}
        )
    else:
        show(f"{setup.sector.title}: {campaigns:,} campaigns, seed {seed}", figures)


@app.command()
def run(
    save: Annotated[
        Path | None, typer.Argument(metavar="[SAVE]", help="A saved campaign, to play on from its moment.")
    ] = None,
    sector: SectorName = None,
    terms: TermsFile = None,
    seed: Annotated[int | None, seed_option("Default: 0.")] = None,
    campaign: Annotated[
        int | None,
        typer.Option(min=0, max=_MOST_AT_A_TIME, help="Which of the seed's campaigns, as in `sim`."),
    ] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save it, for `hyperspeed replay`.")
    ] = None,
) -> None:
    """Play one campaign, AI against AI, and print both journals."""
    from game.cli.shared.saves import tell_notices
    from game.content import writing
    from game.pursuit.files.config_files import load_setup
    from game.pursuit.files.record import CAMPAIGN, load_campaign
    from game.pursuit.files.recorder import CampaignRecorder, resume_campaign
    from game.pursuit.rules.campaign import Campaign
    from game.pursuit.rules.config import SIDES
    from game.pursuit.rules.state import clock
    from game.records.recorder import Recorder
    from game.records.resuming import hand_to_captains, resume

    battle: Recorder | None = None
    if not save:
        recorder = CampaignRecorder(Campaign(load_setup(sector, terms), seed or 0, campaign or 0), {})
    elif any(flag is not None for flag in (sector, terms, seed, campaign)):
        raise BadInput(
            "--sector, --terms, --seed and --campaign set up a new campaign, and a save has its own"
        )
    else:
        recorder = resume_campaign(saved := load_campaign(save))
        tell_notices(save, saved.notices)
        if saved.battle:
            hand_to_captains(battle := resume(saved.battle))
    if record:
        writing.check(record, CAMPAIGN.kind)
    game, recorder.players = recorder.campaign, dict.fromkeys(SIDES, "ai")
    recorder.play_ai()
    while game.engagement:
        recorder.resolve(battle or Recorder(recorder.new_battle()))
        battle = None
        recorder.play_ai()
    try:
        if record:
            recorder.save(record)
    finally:
        entries = ((entry, side) for side in SIDES for entry in game.view(side).journal)
        for entry, side in sorted(entries, key=lambda told: told[0].time):
            print(printable(f"{clock(entry.time):14} {side:6}  {entry.text}"))


def _policies(given: list[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in given:
        name, _, policy = (part.strip().lower() for part in pair.partition("="))
        for word, known in (name, (*_RISKS, "all")), (policy, _POLICIES):
            if word not in known:
                raise BadInput(f"--risk: '{word}' in '{pair}' is not allowed{suggest(word, known)}")
        found |= dict.fromkeys(_RISKS if name == "all" else [name], policy)
    return found
