"""`hyperspeed new`: start a scenario of your own."""

from pathlib import Path
from typing import Annotated

import typer

from game.core.problems import BadInput, printable, suggest


def new(
    scenario: Annotated[str, typer.Argument(help="The bundled scenario or study to start from.")] = "duel",
    file: Annotated[
        Path | None, typer.Argument(help="Where to write it. Left out: my-SCENARIO.toml.")
    ] = None,
) -> None:
    """Write a commented copy of a bundled scenario. It never overwrites a file."""
    from game.content import writing
    from game.content.scenarios import bundled_scenarios
    from game.referee.template import commented

    known, name = bundled_scenarios(), scenario.strip().lower()
    if name not in known:
        advice = f"; the file comes second, as in `hyperspeed new duel {scenario}`"
        raise BadInput(
            f"no bundled scenario is called '{scenario}'"
            + (advice if name.endswith(".toml") and not file else suggest(name, known))
        )
    file, text = file or Path(f"my-{name}.toml"), commented(known[name])
    if file.name and not file.suffix:  # Or else a bundled name could hide it.
        file = file.with_suffix(".toml")
    writing.write_new(file, text.encode())
    print(f"Wrote {printable(str(file))}. Edit it, then give it to `hyperspeed explain`, `run` or `play`.")
