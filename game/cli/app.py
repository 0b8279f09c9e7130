"""The list of verbs."""

import typer

from game.cli import jump

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.add_typer(jump.app, name="jump")
