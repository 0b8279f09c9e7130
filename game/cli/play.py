"""`hyperspeed play`, which is also what `hyperspeed` alone does."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.shared.options import Captains, captains_by_side, seed_option


def play(
    what: Annotated[
        str | None,
        typer.Argument(metavar="[SCENARIO or SAVE]", help="A bundled name, a .toml or a .json file."),
    ] = None,
    captain: Captains = None,
    seed: Annotated[int | None, seed_option("Default: a new one.")] = None,
    open_information: Annotated[
        bool, typer.Option("--open", help="Everyone sees everything, so there is no curtain.")
    ] = False,
    refereed: Annotated[
        bool, typer.Option("--referee", help="Step, edit and rewind the battle. The seed then defaults to 0.")
    ] = False,
) -> None:
    """Open the game in a window."""
    from game.api import new_battle
    from game.content.captains import load_captains
    from game.content.scenarios import load_scenario
    from game.core.problems import BadInput
    from game.records.recorder import Recorder
    from game.ui.menus.loading import load, resume_save
    from game.ui.menus.scenario_picker import ScenarioPicker
    from game.ui.menus.title import is_save, open_window
    from game.ui.navigation import referee

    captains = captains_by_side(captain)
    saved = Path(what) if what and is_save(Path(what)) else None
    if (saved or not what) and (captains or seed is not None or open_information):
        raise BadInput("--captain, --seed and --open set up a new battle, so they need a scenario")
    if refereed and not what:
        raise BadInput("--referee needs a scenario or a save")
    # What can fail is done first, so that its fault is told with no window.
    if saved:
        loaded = load(saved, refereed=refereed)
        resume_save(window := open_window(), loaded)
    elif what and refereed:
        recorder = Recorder(new_battle(what, seed or 0, 0, captains), captains)
        referee(window := open_window(), recorder)
    elif what:
        load_captains(load_scenario(what), captains)
        players = {side: name if ":" in name else name.lower() for side, name in captains.items()}
        window = open_window()
        window.open(ScenarioPicker(window, what, players, seed, open_information))
    else:
        window = open_window()
    window.run()
