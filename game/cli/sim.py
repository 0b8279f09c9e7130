"""`hyperspeed sim`: many battles, of one scenario or of its variants."""

import time
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.shared.lab_options import MAX_BATTLES, ChunkSize, ClusterAddress, Jobs, open_lab
from game.cli.shared.options import Captains, ScenarioOrSave, Seed, captains_by_side, count_option
from game.cli.shared.output import AsJson, Page, console, print_json
from game.cli.shared.saves import scenario_file
from game.core.problems import BadInput, Problems, printable

if TYPE_CHECKING:
    from game.lab.experiment import Experiment
    from game.lab.stats.scores import Score
    from game.lab.variants import Variant

INTERRUPTED = 130
_USUAL_BATTLES = 1000
_BATTLES_HELP = f"Battles of each variant; with --precision, the most. [default: {_USUAL_BATTLES}]"


def sim(
    scenario: ScenarioOrSave,
    battles: Annotated[int | None, count_option("--battles", MAX_BATTLES, _BATTLES_HELP)] = None,
    seed: Seed = 0,
    captain: Captains = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=A,B",
            help="Values, or LOW..HIGH:STEP, for a key such as rules.plot_phases. Repeat for a grid.",
        ),
    ] = None,
    precision: Annotated[
        float | None, typer.Option(help="Stop once every interval is this narrow: 0.01 for ±1 point.")
    ] = None,
    rows: Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Write a row per battle.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the battles in --rows.")] = False,
    report: Annotated[Path | None, typer.Option(metavar="FILE.html", help="Write a report.")] = None,
    battle: Annotated[
        int | None, typer.Option(min=0, max=MAX_BATTLES, help="Play only this battle of one variant.")
    ] = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Save --battle for replay.")] = None,
    jobs: Jobs = None,
    chunk: ChunkSize = None,
    cluster: ClusterAddress = None,
    as_json: AsJson = False,
) -> None:
    """Play many battles between AI captains, and give win rates with intervals."""
    began, unsaved = time.perf_counter(), Problems()
    if battle is not None or record:
        tried = _variants(scenario, captain, vary)
        if battle is None or not record or len(tried) > 1 or battles or precision or rows or report:
            raise BadInput("--battle and --record go together, to save one battle of one variant and no more")
        _record(tried[0], seed, battle, record, as_json)
        return
    with open_lab(jobs, chunk, cluster, 0 if precision else battles or 0) as lab, ExitStack() as locks:
        from game.content import writing
        from game.lab import resuming
        from game.lab.experiment import Experiment
        from game.lab.report import REPORT
        from game.lab.rows import ROWS, RowsFile

        tried = _variants(scenario, captain, vary)
        _check_flags(len(tried), precision, resume and not rows, report is not None)
        rows_kind = replace(ROWS, start=b"") if resume else ROWS  # Resuming checks every line itself.
        writing.check_all({"--rows": (rows, rows_kind), "--report": (report, REPORT)})
        battles = battles or (MAX_BATTLES if precision else _USUAL_BATTLES)
        experiment, finished = Experiment(lab, tried, seed, for_report=report is not None), False
        if rows:
            locks.enter_context(writing.locked(rows))
            experiment.rows = RowsFile(rows, tried, seed)
            if resume:
                resuming.resume(experiment, experiment.rows, battles)
        try:
            experiment.run(battles, precision)
            finished = True
        except KeyboardInterrupt:
            pass
        finally:
            with unsaved.gathered():
                resuming.keep_findings(experiment, finished)
    seconds = time.perf_counter() - began
    if as_json:
        print_json(_fields(experiment, bool(vary), {"seed": seed, "seconds": seconds, "finished": finished}))
    elif experiment.done:
        _show(experiment, seconds)
    if report and experiment.done >= max(experiment.reusable, 1):
        from game.lab.report.page import write_report

        with unsaved.gathered():
            write_report(report, experiment.scores, scenario, seed)
    if experiment.rows:
        unsaved.add(*experiment.rows.problems)
    _explain_stop(experiment, finished, precision)
    unsaved.report()
    if not finished:
        raise typer.Exit(INTERRUPTED)


def _variants(scenario: str, captains: list[str] | None, vary: list[str] | None) -> list["Variant"]:
    from game.lab import variants
    from game.lab.vary import sweeps

    base = variants.Variant.of(*scenario_file(scenario)).with_captains(captains_by_side(captains))
    return variants.vary(base, sweeps.grid([sweeps.read_sweep(text) for text in vary or ()]))


def _check_flags(variants: int, precision: float | None, nothing_to_resume: bool, reported: bool) -> None:
    from game.lab.report import MAX_VARIANTS

    problems = Problems()
    if precision is not None and not 0.0001 <= precision < 0.5:
        problems.add(f"--precision {precision:g}: give a share from 0.0001 to under 0.5; ±1 point is 0.01")
    if nothing_to_resume:
        problems.add("--resume needs --rows, naming the file that the stopped run wrote")
    if reported and variants > MAX_VARIANTS:
        problems.add(f"--report: {variants} variants are more than the limit of {MAX_VARIANTS}")
    problems.report()


def _record(variant: "Variant", seed: int, number: int, path: Path, as_json: bool) -> None:
    from game.api import new_battle
    from game.content import writing
    from game.records.record import BATTLE
    from game.records.recorder import Recorder

    battle = new_battle(variant.scenario, seed, number, variant.overrides)
    writing.check(path, BATTLE.kind)
    outcome = battle.play()
    try:
        Recorder(battle, variant.overrides).save(path)
    finally:
        if as_json:
            print_json(asdict(outcome))
        else:
            print(outcome.text())


def _fields(experiment: "Experiment", varied: bool, run: dict[str, Any]) -> dict[str, Any]:
    from game.lab.report.figures import funnel_fields

    each = [
        ({"values": dict(score.variant.values)} if varied else {})
        | score.fields(compared=place > 0)
        | ({"funnel": funnel_fields(score)} if experiment.for_report else {})
        | run
        for place, score in enumerate(experiment.scores)
    ]
    return {"variants": each, **run} if varied else each[0]


def _show(experiment: "Experiment", seconds: float) -> None:
    page, scores = Page(wide=True), experiment.scores
    first = scores[0].variant
    each = f" of each of {len(scores)} variants, on shared dice" if len(scores) > 1 else ""
    page.heading(f"{first.scenario.title}: {experiment.done:,} battles{each}, seed {experiment.seed}")
    if len(scores) == 1:
        if first.label:
            page.say(printable(first.label))
        header = "side", "captain", "wins", "win rate (95% interval)", "at the turn limit"
        page.table("wwrrr", _sides(scores[0]), header)
        page.gap()
        page.say(f"A battle lasts {scores[0].mean_impulses:.1f} impulses on average. Took {seconds:.1f} s.")
        return
    from game.lab.vary.sweeps import written

    for side, name in enumerate(first.sides):
        page.heading(f"Wins for {name}")
        lines = [[*map(written, one.variant.values.values()), one.rate(side).as_rate()] for one in scores]
        for line, score in zip(lines[1:], scores[1:], strict=True):
            line += score.difference(side).as_difference(), score.difference(side).verdict
        header_row = [*map(printable, first.values), "win rate (95%)", "less the first", ""]
        page.table("w" * len(first.values) + "rrl", lines, header_row)
    page.gap()
    page.say(f"Differences are in percentage points, with paired intervals. Took {seconds:.1f} s.")


def _sides(score: "Score") -> list[list[str]]:
    from game.core.lanes import NOBODY

    names = [*enumerate(score.variant.captains.items()), (NOBODY, ("(draws)", ""))]
    return [
        [*labels, f"{score.wins(side):,}", score.rate(side).as_rate(), f"{score.wins_at_limit(side):,}"]
        for side, labels in names
    ]


def _explain_stop(experiment: "Experiment", finished: bool, precision: float | None) -> None:
    say = console(stderr=True).print
    if not (finished or experiment.done or experiment.in_file):
        say("Stopped before any battle ended.")
    elif not finished:
        how = "Repeat the command with --resume." if experiment.rows else "With --rows, a run can be resumed."
        say(f"Stopped after {experiment.done:,} battles. {how}")
    elif precision and experiment.half_width > precision:
        say(f"-n ran out with the widest interval at ±{experiment.half_width:.4f}, short of --precision.")
