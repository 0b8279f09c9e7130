"""`hyperspeed replay`."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.shared.output import AsJson, print_json
from game.core.problems import BadInput, printable, suggest

if TYPE_CHECKING:
    from game.records.record import Record

DIFFERS = 1
_USUAL_LENGTH = 16


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A record or a save.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Play its orders again with no window, and compare.")
    ] = False,
    as_json: AsJson = False,
    side: Annotated[str | None, typer.Option(help="Show only what this side knew.")] = None,
    turn: Annotated[int | None, typer.Option(min=1, help="Go to the end of this turn.")] = None,
    impulse: Annotated[int | None, typer.Option(min=1, help="Or to this impulse of it.")] = None,
    export: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="With no window, write that moment (or the end) as a .png or .gif."
        ),
    ] = None,
    length: Annotated[
        int | None, typer.Option(min=1, help=f"How many impulses a GIF shows. Default: {_USUAL_LENGTH}.")
    ] = None,
) -> None:
    """Watch a recorded battle or campaign, or verify it."""
    from game.definitions.base import tidy
    from game.pursuit.files.record import CAMPAIGN
    from game.records.record import load_record

    suffix = export and export.suffix.lower()
    faults = {
        "--json: goes with --verify": as_json and not verify,
        "--verify: checks the whole record, so it takes only --json": verify and (side or turn or export),
        "--impulse: needs a --turn": impulse and not turn,
        "--export: the file's name must end in .png or .gif": suffix not in (None, ".png", ".gif"),
        "--length: goes with --export FILE.gif": length and suffix != ".gif",
    }
    if any(faults.values()):
        raise BadInput(*(fault for fault, found in faults.items() if found))
    if CAMPAIGN.holds(file):
        if turn or export:
            raise BadInput(f"{file}: holds a campaign, and --turn and --export are for a battle")
        _replay_campaign(file, verify, as_json, side and side.strip().lower())
        return
    record = load_record(file)
    if side is not None:
        _check_side(side := tidy(side), record.scenario.sides)
    time = _time(record, turn, impulse) if turn else None
    if verify:
        _verify(record, as_json)
    elif export:
        _export(record, time or record.film.last, length or _USUAL_LENGTH, side, export)
    else:
        from game.ui.menus.title import open_window
        from game.ui.navigation import watch

        watch(window := open_window(), record, time, side)
        window.run()


def _check_side(side: str, sides: Collection[str]) -> None:
    if side not in sides:
        raise BadInput(f"--side: no side is called '{side}'{suggest(side, sides)}")


def _replay_campaign(path: Path, verify: bool, as_json: bool, side: Any) -> None:
    from game.pursuit.files.record import load_campaign
    from game.pursuit.files.recorder import verify_campaign
    from game.pursuit.rules.config import SIDES

    record = load_campaign(path)
    if verify:
        text = verify_campaign(record)
        difference = {"what": text} if text else None
        _report(path, ("steps", len(record.steps)), bool(record.ending), difference, text, as_json)
        return
    if side:
        _check_side(side, SIDES)
    from game.ui.menus.title import open_window
    from game.ui.pursuit.replay_screen import watch_campaign

    watch_campaign(window := open_window(), record, side or None)
    window.run()


def _time(record: "Record", turn: int, impulse: int | None) -> int:
    film, scenario = record.film, record.scenario
    if impulse and impulse > scenario.rules.impulses:
        raise BadInput(f"--impulse: a turn has {scenario.rules.impulses} impulses")
    if scenario.time(turn, impulse or 1) > film.last:
        raise BadInput(f"--turn: the record ends at {film.moment(film.last)}")
    if (time := scenario.time(turn, impulse or scenario.rules.impulses)) <= film.first:
        raise BadInput(f"--turn: the record starts with {film.moment(film.first + 1)}")
    return min(time, film.last)


def _export(record: "Record", time: int, length: int, side: str | None, path: Path) -> None:
    from game.ui.replay.image_export import MOST_IMPULSES, ExportRequest, ImageExport

    if length > MOST_IMPULSES:
        raise BadInput(f"--length: a GIF shows at most {MOST_IMPULSES} impulses")
    for _ in ImageExport(record.film, ExportRequest(time, length, side), path).work():
        pass
    print(printable(f"Wrote {path}"))


def _verify(record: "Record", as_json: bool) -> None:
    from game.records.resuming import verify

    found, length = verify(record), ("impulses", record.film.last - record.film.first)
    difference = found and {"turn": found.turn, "impulse": found.impulse, "what": found.what}
    _report(record.source, length, bool(record.outcome), difference, found.text() if found else "", as_json)
    if not as_json:
        print(record.outcome.text() if record.outcome else "The battle has not ended.")


def _report(
    file: object, length: tuple[str, int], ended: bool, fields: object, text: str, as_json: bool
) -> None:
    """`fields` and `text` give the first difference, if there is one, and it then exits."""
    unit, count = length
    if as_json:
        print_json({"verified": not text, unit: count, "ended": ended, "difference": fields})
    else:
        print(printable(f"{file}: {text or f'verified; all {count} {unit} play again as recorded.'}"))
    if text:
        raise typer.Exit(DIFFERS)
