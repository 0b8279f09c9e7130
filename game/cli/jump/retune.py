"""`hyperspeed jump retune`."""

from typing import Annotated, Any

from game.cli.jump.flags import AnySeed, FtlSpeed, RulesName, Thrown, rules_named, skill, whole
from game.cli.shared.output import AsJson, Page, print_json
from game.core.problems import BadInput
from game.core.words import amount, percent, spoken


def retune(
    modules: Annotated[int, whole(1, 100, "Drive modules that the jump used.")] = 1,
    engineers: Annotated[int, whole(1, 1000, "Engineers free to work.")] = 1,
    power: Annotated[int | None, whole(1, 1000, "Points of power to spare. Left out: enough.")] = None,
    ftl_speed: FtlSpeed = 1,
    engineer: Annotated[int | None, skill("Roll against this skill for each module.")] = None,
    interrupted_at: Annotated[int, whole(0, 100_000, "Work under way at this hour starts over.")] = 0,
    dice: Thrown = None,
    seed: AnySeed = None,
    rules: RulesName = "standard",
    as_json: AsJson = False,
) -> None:
    """Schedule the re-tuning of a drive."""
    import numpy as np

    from game.cli.jump.dice import CalculatorDice
    from game.jump.crew.skill import SkillResult, result
    from game.jump.drive.retuning import module_hours, modules_at_once, start_hours
    from game.jump.odds import skill_odds
    from game.jump.rolls import again, rolled

    jump, table, speed = rules_named(rules).jump, CalculatorDice(dice, seed), np.array(ftl_speed)
    at_once = modules_at_once(jump, np.array(engineers), np.array(power or engineers * jump.retuning.power))
    if not at_once:
        raise BadInput(f"--power: a module needs {jump.retuning.power}, not {power}")
    unrolled = module_hours(jump, speed)
    answer: dict[str, Any] = {"at_once": min(int(at_once), modules), "unrolled_hours": int(unrolled)}
    hours, names = np.full(modules, unrolled), [""] * modules
    if engineer is not None:
        chances = skill_odds(jump, np.array(engineer))
        by_result = module_hours(jump, speed, np.arange(len(chances)))
        answer["mean_module_hours"] = float(chances @ by_result)
        answer["results"] = {
            SkillResult(index).name.lower(): {"chance": chance, "hours": int(by_result[index])}
            for index, chance in enumerate(chances.tolist())
        }
        totals = np.array([rolled(again(table, module + 1), "retuning") for module in range(modules)])
        results = result(jump, np.array(engineer), totals)
        hours, names = by_result[results], [SkillResult(index).name.lower() for index in results]
    starts = start_hours(hours, at_once, interrupted_at)
    answer["hours"] = int((starts + hours).max())
    answer["modules"] = [
        {"start": int(start), "end": int(start + needed), "result": name or None}
        for start, needed, name in zip(starts, hours, names, strict=True)
    ]
    if as_json:
        print_json(answer | table.fields())
    else:
        _show(answer, table.notes())


def _show(answer: dict[str, Any], notes: list[str]) -> None:
    page = Page()
    if results := answer.get("results"):
        page.heading("The engineer's roll for a module (4.8, D)")
        odds = ((spoken(name), percent(row["chance"]), row["hours"]) for name, row in results.items())
        page.table("lrr", odds, ("result", "chance", "hours"))
        page.say(
            f"  Mean {amount(answer['mean_module_hours'], 'hour')}; {answer['unrolled_hours']} unrolled."
        )
    page.heading(f"Re-tuning {amount(answer['at_once'], 'module')} at a time (4.8, D)")
    scale, rows = 30 / max(answer["hours"], 1), []
    for number, module in enumerate(answer["modules"], 1):
        left, right = int(module["start"] * scale), int(module["end"] * scale)
        bar = " " * left + page.block * max(right - left, 1)
        rows.append((number, module["start"], module["end"], bar, spoken(module["result"] or "")))
    page.table("rrrll", rows, ("module", "from", "to", "hours", "roll" if results else ""))
    page.heading(f"The drive is tuned after {amount(answer['hours'], 'hour')}.")
    page.say(*notes)
