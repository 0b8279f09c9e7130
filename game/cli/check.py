"""`hyperspeed check`: scenarios as tests."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.shared.options import Seed
from game.cli.shared.output import AsJson, print_json
from game.core.problems import printable

if TYPE_CHECKING:
    from game.referee.check.expectations import CheckResult

_LAST_EVENTS = 20


def check(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="Scenario files, folders, bundled names, or 'studies'."),
    ],
    seed: Seed = 0,
    events: Annotated[
        bool, typer.Option("--events", help="Show all the events behind every expectation.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Run scenarios against their [[expect]] entries."""
    from game.referee.check import expectations
    from game.referee.check.scenario_files import load_tests

    reports: list[dict[str, Any]] = []
    passes: list[bool] = []
    for path, scenario in load_tests(paths).items():
        findings = expectations.check(scenario, seed, all_events=events)
        passes += [finding.passed for finding in findings]
        passed = all(finding.passed for finding in findings)
        fields = [_fields(finding) for finding in findings]
        reports.append({"path": str(path), "title": scenario.title, "passed": passed, "expect": fields})
        if not as_json:
            print(f"{printable(str(path))}: {scenario.title}")
            for finding in findings:
                print(*_lines(finding, all_events=events), sep="\n")
            print(flush=True)
    failed = passes.count(False)
    if as_json:
        print_json({"passed": not failed, "checked": len(passes), "failed": failed, "scenarios": reports})
    else:
        print(f"{len(passes) - failed} passed, {failed} failed.")
    if failed:
        raise typer.Exit(1)


def _fields(finding: "CheckResult") -> dict[str, Any]:
    return {
        "number": finding.number,
        "passed": finding.passed,
        "expected": finding.expectation.model_dump(exclude_none=True),
        "actual": finding.sample.actual,
        "battle": finding.sample.battle,
        "battles": finding.battles,
        "share": finding.share,
        "events": [
            {"turn": one.turn, "impulse": one.impulse, "event": one.slug(), "text": one.text()}
            for one in finding.events
        ],
    }


def _lines(finding: "CheckResult", *, all_events: bool) -> Iterator[str]:
    from game.referee.check.facts import asked

    wanted, sample = finding.expectation, finding.sample
    when = f"after turn {wanted.turn}" if wanted.turn else "at the end"
    when += f", impulse {wanted.impulse}" if wanted.impulse else ""
    claim = f"{wanted.ship or 'The battle'} {when}: {_listed(asked(wanted))}"
    if wanted.chance:
        low, high = (f"{share * 100:g}%" for share in wanted.chance)
        claim += f" in {low} to {high} of battles (actual {finding.share:.2%} of {finding.battles:,})"
    yield f"  {'ok  ' if finding.passed else 'FAIL'}  expect[{finding.number}]  {claim}"
    if not finding.passed:
        actual = dict(sample.actual)
        if "event" in actual:
            actual["event"] = "happened" if actual["event"] else "did not happen"
        yield f"        expected  {_listed(asked(wanted))}"
        yield f"        actual    {_listed(actual)} (battle {sample.battle})"
    shown = finding.events if all_events else finding.events[-_LAST_EVENTS:]
    if earlier := len(finding.events) - len(shown):
        yield f"          ({earlier} earlier; --events shows them)"
    for event in shown:
        yield f"          turn {event.turn}, impulse {event.impulse:2}  {event.text()}"


def _listed(facts: dict[str, Any]) -> str:
    return ", ".join(
        f"{key} {value if isinstance(value, str) else json.dumps(value)}" for key, value in facts.items()
    )
