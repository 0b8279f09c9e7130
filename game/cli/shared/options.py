"""Arguments and options that several verbs share."""

from typing import Annotated, Any, TypeAlias

import typer

from game import __version__
from game.core.problems import Problems

MAX_SEED = 2**63 - 1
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


def seed_option(default: str = "") -> Any:
    return typer.Option(min=0, max=MAX_SEED, help=f"The same seed gives the same dice. {default}".strip())


def count_option(long_name: str, most: int, meaning: str) -> Any:
    return typer.Option("-n", long_name, min=1, max=most, help=meaning)


Seed: TypeAlias = Annotated[int, seed_option()]


def captains_by_side(given: list[str] | None) -> dict[str, str]:
    """What `--captain` says. `load_captains` checks the names."""
    from game.definitions.base import tidy

    captains: dict[str, str] = {}
    problems = Problems()
    for pair in given or ():
        side, _, name = map(tidy, pair.partition("="))
        if not (side and name):
            problems.add(f"--captain: '{pair}' must be SIDE=NAME, as in red=random")
        elif captains.setdefault(side, name) != name:
            problems.add(f"--captain: '{side}' is given both '{captains[side]}' and '{name}'")
    problems.report()
    return captains


def _print_version(asked: bool) -> None:
    if asked:
        print(f"hyperspeed {__version__}")
        raise typer.Exit


Version: TypeAlias = Annotated[
    bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
]
