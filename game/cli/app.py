"""The list of verbs."""

import typer

from game.cli import balance, check, explain, jump, new, play, pursuit, replay, run, sim, tournament
from game.cli.shared.options import Version

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(play.play)
app.command()(run.run)
app.command()(run.scenarios)
app.command()(replay.replay)
app.command()(check.check)
app.command()(sim.sim)
app.command()(balance.balance)
app.command()(tournament.tournament)
app.command()(explain.explain)
app.command()(new.new)
app.add_typer(jump.app, name="jump")
app.add_typer(pursuit.app, name="pursuit")


@app.callback(invoke_without_command=True)
def hyperspeed(context: typer.Context, version: Version = False) -> None:
    """Turn-based space combat about getting away. With no command, opens the game."""
    if context.invoked_subcommand is None:
        play.play()
