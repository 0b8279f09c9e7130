"""The list of verbs."""

import typer

from game.cli import check, jump

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(check.check)
app.add_typer(jump.app, name="jump")
