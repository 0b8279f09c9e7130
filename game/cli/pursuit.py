"""`hyperspeed pursuit`: the campaign, played or simulated."""

import os
import time
from contextlib import closing
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from game.cli.shared.lab_options import Jobs
from game.cli.shared.output import AsJson, Seed, console, print_json
from game.core.problems import BadInput, printable, suggest

app = typer.Typer(rich_markup_mode=None)

_MOST_AT_A_TIME = 10_000_000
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
    from game.pursuit.files.config_files import FIRST_SECTOR, load_setup
    from game.ui.menus.sector_picker import SectorPicker
    from game.ui.menus.title import open_window

    load_setup(sector or FIRST_SECTOR, terms)
    window = open_window()
    window.open(SectorPicker(window, sector or FIRST_SECTOR, terms, seed))
    window.run()


@app.command()
def sim(
    campaigns: Annotated[
        int, typer.Option("-n", "--campaigns", min=1, max=_MOST_AT_A_TIME, help="How many.")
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
    sector: Annotated[
        str | None,
        typer.Option(metavar="SECTOR", help="A bundled name, or a .tmx file. Default: long-reach."),
    ] = None,
    terms: TermsFile = None,
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**63 - 1, help="The same seed gives the same dice. Default: 0.")
    ] = None,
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
    from game.pursuit.files.config_files import FIRST_SECTOR, load_setup
    from game.pursuit.files.record import CAMPAIGN, load_campaign
    from game.pursuit.files.recorder import CampaignRecorder, resume_campaign
    from game.pursuit.rules.campaign import Campaign
    from game.pursuit.rules.config import SIDES
    from game.pursuit.rules.state import clock
    from game.records.recorder import Recorder
    from game.records.resuming import hand_to_captains, resume

    battle = None
    if not save:
        chronicle = CampaignRecorder(
            Campaign(load_setup(sector or FIRST_SECTOR, terms), seed or 0, campaign or 0), {}
        )
    elif any(flag is not None for flag in (sector, terms, seed, campaign)):
        raise BadInput(
            "--sector, --terms, --seed and --campaign set up a new campaign, and a save has its own"
        )
    else:
        chronicle = resume_campaign(saved := load_campaign(save))
        tell_notices(save, saved.notices)
        if saved.battle:
            hand_to_captains((battle := resume(saved.battle)).battle, saved.battle.people)
            battle.people = ()
    if record:
        writing.check(record, CAMPAIGN.kind)
    game, chronicle.players = chronicle.campaign, dict.fromkeys(SIDES, "ai")
    chronicle.play_ai()
    while game.engagement:
        chronicle.resolve(battle or Recorder(chronicle.new_battle()))
        battle = None
        chronicle.play_ai()
    try:
        if record:
            chronicle.save(record)
    finally:
        entries = ((entry, side) for side in SIDES for entry in game.view(side).journal)
        for entry, side in sorted(entries, key=lambda told: told[0].time):
            print(printable(f"{clock(entry.time):14} {side:6}  {entry.text}"))


def replay_campaign(path: Path, verify: bool, as_json: bool, side: str | None) -> None:
    """For `hyperspeed replay`."""
    from game.pursuit.files.record import load_campaign
    from game.pursuit.files.recorder import verify_campaign
    from game.pursuit.rules.config import SIDES

    record, eyes = load_campaign(path), next((one for one in SIDES if one == str(side).strip().lower()), None)
    if side and not eyes:
        raise BadInput(f"--side: no side is called '{side}'{suggest(side, SIDES)}")
    if not verify:
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        from game.ui.menus.title import open_window
        from game.ui.pursuit.replay_screen import watch_campaign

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
