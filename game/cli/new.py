"""`hyperspeed new`: start a scenario of your own."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.shared.saves import is_save, scenario_file
from game.core.problems import BadInput, printable, suggest


def new(
    scenario: Annotated[
        str, typer.Argument(help="The bundled scenario or study, or the save, to start from.")
    ] = "duel",
    file: Annotated[
        Path | None, typer.Argument(help="Where to write it. Left out: my-SCENARIO.toml.")
    ] = None,
) -> None:
    """Write a bundled scenario, or a save's moment, as a file to edit. It never overwrites one."""
    from game.content import writing
    from game.content.scenarios import bundled_scenarios
    from game.referee.new_scenario import commented, from_save

    known, name = bundled_scenarios(), scenario.strip().lower()
    if name in known:
        text = commented(known[name])
    elif is_save(scenario):
        name, text = Path(scenario).stem, from_save(scenario_file(scenario)[0])
    else:
        advice = f"; the file comes second, as in `hyperspeed new duel {scenario}`"
        raise BadInput(
            f"no bundled scenario is called '{scenario}'"
            + (advice if name.endswith(".toml") and not file else suggest(name, known))
        )
    file = file or Path(f"my-{name}.toml")
    if file.name and not file.suffix:  # Or else a bundled name could hide it.
        file = file.with_suffix(".toml")
    writing.write_new(file, text.encode())
    print(f"Wrote {printable(str(file))}. Edit it, then give it to `hyperspeed explain`, `run` or `play`.")
