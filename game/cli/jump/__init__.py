"""`hyperspeed jump`: the referee's calculator."""

import typer

app = typer.Typer(help="Work out how a jump goes.", no_args_is_help=True, rich_markup_mode=None)
