"""The list of verbs."""

import typer

from game.cli import check, jump, replay, run
from game.cli.options import Version

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(run.run)
app.command()(run.scenarios)
app.command()(replay.replay)
app.command()(check.check)
app.add_typer(jump.app, name="jump")


@app.callback()
def hyperspeed(version: Version = False) -> None:
    """Turn-based space combat about getting away."""
