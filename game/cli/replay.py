"""`hyperspeed replay`."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.output import AsJson, print_json
from game.core.problems import BadInput, printable

DIFFERS = 1


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A record or a save.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Play its orders again with no window, and compare.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Watch a recorded battle, or verify it."""
    from game.records import resuming
    from game.records.record import load_record

    if not verify:
        raise BadInput("--json: goes with --verify")
    record = load_record(file)
    difference, impulses = resuming.verify(record), record.film.last - record.film.first
    if as_json:
        where = difference and {
            "turn": difference.turn,
            "impulse": difference.impulse,
            "what": difference.what,
        }
        ended = record.outcome is not None
        print_json({"verified": not difference, "impulses": impulses, "ended": ended, "difference": where})
    elif difference:
        print(printable(f"{file}: {difference.text()}"))
    else:
        print(printable(f"{file}: verified; all {impulses} impulses play again as recorded."))
        print(record.outcome.text() if record.outcome else "The battle has not ended.")
    if difference:
        raise typer.Exit(DIFFERS)
