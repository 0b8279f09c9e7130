"""`hyperspeed balance`: the value that gives a win rate, and what a little more is worth."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.shared.lab_options import MAX_BATTLES, ChunkSize, ClusterAddress, Jobs, open_lab
from game.cli.shared.options import Captains, ScenarioName, Seed, captains_by_side, count_option
from game.cli.shared.output import AsJson, Page, print_json
from game.core.problems import Problems, printable, suggest

if TYPE_CHECKING:
    from game.lab.balance.advice import BalanceAdvice, BalanceResult


def balance(
    scenario: ScenarioName,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=LOW..HIGH", help="The key to tune, and its range or list of values."),
    ] = None,
    side: Annotated[str | None, typer.Option(help="Whose win rate. [default: the first by name]")] = None,
    target: Annotated[float, typer.Option(help="The win rate wanted, as a share of all battles.")] = 0.5,
    tolerance: Annotated[float, typer.Option(help="How far from the target is near enough.")] = 0.05,
    battles: Annotated[int, count_option("--battles", MAX_BATTLES, "Battles for each thing tried.")] = 1000,
    seed: Seed = 0,
    captain: Captains = None,
    worth: Annotated[bool, typer.Option(help="Try one more ship, and one more box.")] = True,
    ship: Annotated[
        str | None, typer.Option(help="The ship that gets the boxes. [default: the most valuable]")
    ] = None,
    doctrines: Annotated[bool, typer.Option(help="Ask again with every side under each doctrine.")] = True,
    jobs: Jobs = None,
    chunk: ChunkSize = None,
    cluster: ClusterAddress = None,
    as_json: AsJson = False,
) -> None:
    """Find the value of a key that gives a win rate, and what one more ship or box is worth."""
    from game.content.catalogue import spelled
    from game.definitions.base import tidy
    from game.lab.balance.advice import advise
    from game.lab.balance.search import BalanceGoal
    from game.lab.variants import Variant
    from game.lab.vary.sweeps import read_sweep

    base = Variant.load(scenario).with_captains(captains_by_side(captain))
    side, problems = spelled(tidy(side or base.sides[0]), base.sides), Problems()
    if side not in base.sides:
        problems.add(f"--side: no side is called '{side}'{suggest(side, base.sides)}")
    for flag, share in (("--target", target), ("--tolerance", tolerance)):
        if not 0 < share < 1:
            problems.add(f"{flag} {share:g}: give a share between 0 and 1, such as 0.4 for 40%")
    if vary and len(vary) > 1:
        problems.add("--vary: balance tunes one key at a time; sim plays a grid")
    if not (vary or worth):
        problems.add("--no-worth leaves nothing to do without --vary")
    problems.report()
    question = BalanceGoal(base.sides.index(side), seed, battles, target, tolerance)
    sweep = read_sweep(vary[0]) if vary else None
    with open_lab(jobs, chunk, cluster) as lab:
        advice = advise(lab, base, question, sweep, worth=worth, ship=ship, each_doctrine=doctrines)
    if as_json:
        print_json({"side": side, "target": target, "battles": battles, "seed": seed} | _fields(advice))
    else:
        _show(advice, f"{base.scenario.title}: wins for {side}", side)
    if sweep and not advice.confirmed:
        raise typer.Exit(1)


def _fields(advice: "BalanceAdvice") -> dict[str, Any]:
    def of(answer: "BalanceResult") -> dict[str, Any]:
        fields: dict[str, Any] = {"rate": answer.rate.value, "interval": answer.rate.interval}
        if found := answer.search:
            tried = [
                {"value": value, "rate": one.value, "interval": one.interval} for value, one in found.tried
            ]
            fields |= {"value": found.value, "verdict": advice.question.judge(answer.rate), "tried": tried}
            fields |= {"crossed": found.crossed, "trend": found.trend.difference_fields()}
        return fields | {"worth": {label: gain.difference_fields() for label, gain in answer.worth.items()}}

    tuned = {"key": advice.key, "confirmed": advice.confirmed} if advice.key else {}
    return (
        tuned
        | of(advice.own)
        | {"fresh_seed": advice.question.fresh_seed, "flips": advice.flips}
        | {"doctrines": {name: of(answer) for name, answer in advice.doctrines.items()}}
    )


def _show(advice: "BalanceAdvice", title: str, side: str) -> None:
    page = Page(wide=True)
    page.heading(f"{title}, {advice.question.battles:,} battles a try, seed {advice.question.seed}")
    if advice.key:
        _show_search(page, advice, printable(advice.key))
    else:
        page.say(f"As it stands, {side} wins {advice.own.rate.as_rate()}.")
    if advice.own.worth:
        page.heading("What more is worth, in points of win rate" + ", at that value" * bool(advice.key))
        rows = [
            [label, gain.as_difference(), gain.verdict]
            + [
                f"{100 * other.value:+.1f}{'?' if other.verdict == 'cannot tell' else ' '}"
                for other in (answer.worth[label] for answer in advice.doctrines.values())
            ]
            for label, gain in advice.own.worth.items()
        ]
        page.table("wrl" + "r" * len(advice.doctrines), rows, ["", "change (95%)", "", *advice.doctrines])
        if advice.doctrines:
            page.say("  Under a doctrine, ? means cannot tell.")
    if advice.doctrines:
        _show_doctrines(page, advice)


def _show_search(page: Page, advice: "BalanceAdvice", key: str) -> None:
    from game.lab.vary.sweeps import written

    found, question = advice.own.search, advice.question
    assert found
    page.table(
        "wr", [(written(value), rate.as_rate()) for value, rate in found.tried], [key, "win rate (95%)"]
    )
    page.heading(f"Nearest to {question.target:.1%}: {key}={written(found.value)}")
    verdict = {
        "on target": "Confirmed: the interval is within {} of the target.",
        "off target": "Not confirmed: the interval is more than {} from the target.",
        "cannot tell": "Cannot tell whether that is within {} of the target; a higher -n may.",
    }[question.judge(advice.own.rate)]
    page.say(
        f"On {question.fresh_battles:,} fresh battles, seed {question.fresh_seed}: "
        f"{advice.own.rate.as_rate()}.",
        verdict.format(f"{100 * question.tolerance:g} points"),
    )
    if not found.crossed:
        page.say("No two values tried lie either side of the target. Try a wider range or another key.")


def _show_doctrines(page: Page, advice: "BalanceAdvice") -> None:
    from game.lab.vary.sweeps import written

    page.heading("With every side under one doctrine")
    rows = []
    for name, answer in advice.doctrines.items():
        rows.append([name, answer.rate.as_rate()])
        if found := answer.search:
            rows[-1] += (
                advice.question.judge(answer.rate),
                written(found.value) + " (no crossing)" * (not found.crossed),
            )
    header = (
        ["doctrine", "win rate at that value", "", "its own nearest value"]
        if advice.key
        else ["doctrine", "win rate"]
    )
    page.table("wrlw"[: len(header)], rows, header)
    page.gap()
    page.say(
        *(f"Flips: {flip}." for flip in advice.flips)
        if advice.flips
        else ["Nothing is seen to flip between doctrines."]
    )
