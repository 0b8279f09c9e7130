"""`hyperspeed jump window`."""

from typing import Annotated, Any

from game.cli.jump.flags import AnySeed, RulesName, Thrown, rules_named, skill, switch, whole
from game.cli.shared.output import AsJson, Page, print_json
from game.core.words import amount, percent, signed

MOST_CYCLES = 1000
USUAL_CYCLES = 30
_CYCLES_IN_A_STRIP = 70


def window(
    cycles: Annotated[
        int | None, whole(1, MOST_CYCLES, f"Left out: as far as --dice goes, or else {USUAL_CYCLES}.")
    ] = None,
    dice: Thrown = None,
    seed: AnySeed = None,
    navigator: Annotated[int | None, skill("The skill of a navigator who makes this forecast.")] = None,
    no_data: Annotated[bool, switch("--no-data", "That navigator has no positional data.")] = False,
    rules: RulesName = "standard",
    as_json: AsJson = False,
) -> None:
    """Forecast a route's window, and the best time to leave."""
    import numpy as np

    from game.cli.jump.dice import CalculatorDice, OutOfDice
    from game.jump.odds import success_odds
    from game.jump.route.windows import forecast, forecast_days, worth_waiting_for

    jump, table = rules_named(rules).jump, CalculatorDice(dice, seed)
    days, modifiers = forecast(jump, table), list[int]()
    try:
        for _ in range(cycles or (MOST_CYCLES if table.seed is None else USUAL_CYCLES)):
            modifiers.append(int(next(days)))
    except OutOfDice as error:
        if cycles or not modifiers:
            raise OutOfDice(
                f"--dice: these last {amount(len(modifiers), 'cycle')}", *error.problems
            ) from None
    better = [
        {"cycle": wait + 1, "wait": wait, "modifier": modifiers[wait]}
        for wait in np.flatnonzero(worth_waiting_for(np.array(modifiers))).tolist()
    ]
    answer: dict[str, Any] = {"modifiers": modifiers, "best": better[-1], "worth_waiting_for": better}
    if navigator is not None:
        answer["forecast"] = {
            "succeeds": success_odds(jump, np.array(navigator)),
            "days": int(forecast_days(jump, np.array(not no_data))),
        }
    if as_json:
        print_json(answer | table.fields())
    else:
        _show(answer, table.notes())


def _show(answer: dict[str, Any], notes: list[str]) -> None:
    page, modifiers, best = Page(), answer["modifiers"], answer["best"]
    page.heading("The window, cycle by cycle (4.7, D)")
    for first in range(0, len(modifiers), 10):
        ten = modifiers[first : first + 10]
        cycles = f"{first + 1} to {first + len(ten)}"
        page.say(f"  {cycles:>11}:" + "".join(f"{signed(modifier):>4}" for modifier in ten))
    for first in range(0, len(modifiers), _CYCLES_IN_A_STRIP):
        strip = modifiers[first : first + _CYCLES_IN_A_STRIP]
        width = min(max(_CYCLES_IN_A_STRIP // len(modifiers), 1), 3)
        page.gap()
        for level in range(max(strip), min(strip) - 1, -1):
            marks = (page.block if modifier == level else " " if level else "." for modifier in strip)
            page.say(f"  {signed(level):>5} {''.join(mark * width for mark in marks)}".rstrip())
        labels = (f"{first + cycle + 1:<{5 * width}}" for cycle in range(0, len(strip), 5))
        page.say(f"  cycle {''.join(labels)}".rstrip())
    page.heading("Departures that beat all before them")
    rows = ((day["cycle"], day["wait"], signed(day["modifier"])) for day in answer["worth_waiting_for"])
    page.table("rrr", rows, ("cycle", "days to wait", "window"))
    page.heading(f"The best is cycle {best['cycle']}, at {signed(best['modifier'])}.")
    if made := answer.get("forecast"):
        time = f", in {amount(made['days'], 'day')} or more" if made["days"] else ""
        page.say(f"The navigator makes this forecast {percent(made['succeeds'])} of the time{time}.")
    page.say(*notes)
