"""Flags that several verbs take, and how their values are read."""

import math
import re
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import typer

from game.cli.shared.options import MAX_SEED
from game.core.problems import BadInput, prefixed

if TYPE_CHECKING:
    from game.definitions.rules import Rules


def whole(least: int, most: int | None, meaning: str, *names: str) -> Any:
    return typer.Option(*names, min=least, max=most, metavar="N", help=meaning)


def skill(meaning: str, *names: str) -> Any:
    return whole(0, 30, meaning, *names)


def switch(name: str, meaning: str) -> Any:
    return typer.Option(name, help=meaning)


RulesName: TypeAlias = Annotated[
    str, typer.Option("--rules", metavar="NAME", help="A preset or a rules file.")
]
Sectors: TypeAlias = Annotated[int, whole(1, 1000, "The length of the trip.")]
FtlSpeed: TypeAlias = Annotated[int, whole(1, 100, "The drive's FTL speed.")]
Craft: TypeAlias = Annotated[bool, switch("--craft", "A small craft, which travels slower.")]
NoNavicomputer: TypeAlias = Annotated[
    bool, switch("--no-navicomputer", "Calculate with no navicomputer and no gift for it.")
]
Thrown: TypeAlias = Annotated[
    str | None,
    typer.Option(
        "--dice", metavar="T1,T2,...", help="Totals that you threw, in order or by name, such as pilot=9."
    ),
]
AnySeed: TypeAlias = Annotated[
    int | None,
    typer.Option(min=0, max=MAX_SEED, metavar="S", help="Throws any dice that --dice does not give."),
]


def rules_named(name: str) -> "Rules":
    from game.content.rules import load_rules

    with prefixed("--rules: "):
        return load_rules(name)


def items(text: str) -> list[str]:
    """A list as people type one: with commas, spaces or both."""
    return re.sub(r"\s*=\s*", "=", text).replace(",", " ").split()


def numbers(flag: str, text: str, least: float, most: float) -> list[float]:
    values = {item: _number(item) for item in items(text)}
    if not values:
        raise BadInput(f"{flag}: give at least one number")
    if wrong := [item for item, value in values.items() if not least <= value <= most]:
        raise BadInput(
            *(f"{flag}: '{item:.40}' is not a number from {least:,} to {most:,}" for item in wrong)
        )
    return [values[item] for item in items(text)]


def _number(item: str) -> float:
    try:
        return float(item)
    except ValueError:
        return math.nan
