"""Arguments and options that several verbs share."""

from typing import Annotated, TypeAlias

import typer

from game import __version__
from game.core.problems import BadInput

ScenarioName: TypeAlias = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A bundled scenario's name, or the path of a .toml file.")
]
ScenarioOrSave: TypeAlias = Annotated[
    str,
    typer.Argument(
        metavar="SCENARIO", help="A bundled scenario's name, a .toml file, or a save to start from."
    ),
]
Captains: TypeAlias = Annotated[
    list[str] | None,
    typer.Option(
        "--captain",
        metavar="SIDE=NAME",
        help="Give a side another captain than the scenario's. Repeat it for each side.",
    ),
]


def captains_by_side(given: list[str] | None) -> dict[str, str]:
    """What `--captain` says. `load_captains` checks the names."""
    from game.definitions.base import tidy

    captains: dict[str, str] = {}
    problems = []
    for pair in given or ():
        side, _, name = map(tidy, pair.partition("="))
        if not (side and name):
            problems.append(f"--captain: '{pair}' must be SIDE=NAME, as in red=random")
        elif captains.setdefault(side, name) != name:
            problems.append(f"--captain: '{side}' is given both '{captains[side]}' and '{name}'")
    if problems:
        raise BadInput(*problems)
    return captains


def _print_version(asked: bool) -> None:
    if asked:
        print(f"hyperspeed {__version__}")
        raise typer.Exit


Version: TypeAlias = Annotated[
    bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
]
