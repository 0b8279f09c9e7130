"""`hyperspeed jump`: the referee's calculator."""

import typer

from game.cli.jump import odds, retune, roll, scans, track, travel, window

app = typer.Typer(help="Work out how a jump goes.", no_args_is_help=True, rich_markup_mode=None)
for verb in (
    odds.odds,
    roll.roll,
    window.window,
    retune.retune,
    track.track,
    scans.lag,
    scans.scan,
    travel.travel,
    travel.estimate,
):
    app.command()(verb)
