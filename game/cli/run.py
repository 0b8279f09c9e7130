"""`hyperspeed run` and `hyperspeed scenarios`."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.shared.options import MAX_SEED, Captains, ScenarioOrSave, captains_by_side, seed_option
from game.cli.shared.output import AsJson, print_json
from game.cli.shared.saves import is_save, resumed_battle, scenario_file


def run(
    scenario: ScenarioOrSave,
    seed: Annotated[int | None, seed_option("Default: 0, or a save's own dice.")] = None,
    number: Annotated[
        int | None,
        typer.Option(
            "--battle", min=0, max=MAX_SEED, help="Which of the seed's battles, as sim numbers them."
        ),
    ] = None,
    captain: Captains = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a record, for replay to show or verify.")
    ] = None,
    side: Annotated[str | None, typer.Option(help="Tell only what this side knows.")] = None,
    dice: Annotated[bool, typer.Option("--dice", help="Show the rolls under each line.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play one battle with no window, as a readable log."""
    from game.api import new_battle
    from game.cli import run_output
    from game.content.scenarios import resolve_scenario
    from game.definitions.base import tidy

    captains = captains_by_side(captain)
    if seed is None and number is None and is_save(scenario):
        resumed = resumed_battle(Path(scenario), captains)
        battle, captains = resumed.battle, resumed.captains
    else:
        battle = new_battle(resolve_scenario(*scenario_file(scenario)), seed or 0, number or 0, captains)
    told = 0 if battle.over else len(battle.events)
    if side is not None:
        battle.side_number(side := tidy(side))
    if record:
        from game.content import writing
        from game.records.record import BATTLE
        from game.records.recorder import Recorder

        writing.check(record, BATTLE.kind)
    battle.play()
    try:
        if record:
            Recorder(battle, captains).save(record)
    finally:
        if as_json:
            print_json(run_output.summary(battle, side))
        else:
            run_output.tell(battle, captains, side, told, dice=dice)


def scenarios(as_json: AsJson = False) -> None:
    """List the bundled scenarios."""
    from game.cli.shared.output import Page
    from game.content.files import read_toml
    from game.content.scenarios import bundled_scenarios

    found = {}
    for name, path in bundled_scenarios().items():
        table = read_toml(path)
        found[name] = {
            "kind": "study" if path.parent.name == "studies" else "battle",
            "title": table["title"],
            "sides": sorted({ship["side"] for ship in table["ships"]}),
            "units": sum(ship.get("count", 1) for ship in table["ships"]),
        }
    if as_json:
        print_json({"scenarios": found})
        return
    page = Page()
    for kind, heading in ("battle", "Battles"), ("study", "Studies"):
        rows = [
            (name, one["units"], ", ".join(one["sides"]), one["title"])
            for name, one in found.items()
            if one["kind"] == kind
        ]
        if rows:
            page.heading(heading)
            page.table("lrlw", rows, ("name", "units", "sides", "title"))
