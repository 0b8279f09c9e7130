"""`hyperspeed jump roll`."""

from game.cli.jump.flags import AnySeed, Thrown
from game.cli.jump.formatting import SOURCES
from game.cli.jump.plan import Plan, takes_plan
from game.cli.shared.output import AsJson, Page, print_json


@takes_plan
def roll(plan: Plan, dice: Thrown = None, seed: AnySeed = None, as_json: AsJson = False) -> None:
    """Tell one jump, roll by roll."""
    from game.cli.jump.dice import CalculatorDice
    from game.cli.jump.roll_output import tell

    table = CalculatorDice(dice, seed)
    story = tell(plan, table)
    if as_json:
        print_json(table.fields() | story)
        return
    page = Page()
    page.heading("The jump")
    rows = (
        (step["name"], step["dice"], step["total"], step["meaning"], f"{step['rule']} {step['source']}")
        for step in story["rolls"]
    )
    page.table("lrrwl", rows, ("roll", "dice", "total", "so", "rule"))
    page.heading(story["ending"])
    page.gap()
    page.say(*table.notes(), f"Sources: {SOURCES}")
