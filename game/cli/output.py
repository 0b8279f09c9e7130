"""How verbs print: tables for people, one JSON object for scripts."""

import json
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import typer

if TYPE_CHECKING:
    from rich.console import Console

AsJson: TypeAlias = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Seed: TypeAlias = Annotated[
    int, typer.Option(min=0, max=2**63 - 1, help="The same seed gives the same dice.")
]


def print_json(fields: dict[str, Any]) -> None:
    print(json.dumps(fields, allow_nan=False))


def console(*, stderr: bool = False) -> "Console":
    """A console that prints users' names as they are, never as markup."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)
