"""`hyperspeed jump track`."""

from typing import Annotated, Any

from game.cli.jump.flags import AnySeed, RulesName, Thrown, rules_named, skill, switch, whole
from game.cli.jump.formatting import itemised, show_skill
from game.cli.shared.output import AsJson, Page, print_json
from game.core.words import amount, percent


def track(
    sensors: Annotated[int, skill("The sensor operator's skill.")] = 12,
    analysis: Annotated[int, skill("The analyst's skill.")] = 12,
    tracker: Annotated[bool, switch("--tracker", "The pursuer is a dedicated tracker ship.")] = False,
    interference: Annotated[bool, switch("--interference", "In a nebula or busy space.")] = False,
    warp: Annotated[int, whole(1, 1000, "The quarry's warp boxes when new.")] = 30,
    minutes: Annotated[int, whole(0, 1_000_000, "Since the quarry jumped.")] = 0,
    dice: Thrown = None,
    seed: AnySeed = None,
    rules: RulesName = "standard",
    as_json: AsJson = False,
) -> None:
    """The odds of reading a trail. With dice or a seed, try it."""
    import numpy as np

    from game.cli.jump.dice import CalculatorDice
    from game.jump.detection.tracking import read_trail, tracking_modifiers, trail_lasts, trail_minutes
    from game.jump.every_total import EveryTotal

    jump, every = rules_named(rules).jump, EveryTotal()
    modifiers = tracking_modifiers(jump, np.array(interference), np.array(tracker))
    skills = np.array(sensors), np.array(analysis)
    lasts = trail_lasts(jump, np.array(warp), np.array(minutes))
    reading = read_trail(jump, *skills, modifiers, every, lasts)
    answer: dict[str, Any] = {
        "trail_minutes": int(trail_minutes(jump, np.array(warp))),
        "faded": not lasts,
        "modifiers": itemised(modifiers),
        "direction": every.mean(reading.direction),
        "places_misjump": every.mean(reading.places_misjump),
    }
    table = CalculatorDice(dice, seed)
    if tries := dice is not None or seed is not None:
        reading = read_trail(jump, *skills, modifiers, table, lasts)
        answer["attempt"] = {key: bool(value) for key, value in reading._asdict().items()} | table.fields()
    if as_json:
        print_json(answer)
        return
    page = Page()
    for name, level in ("Sensors", sensors), ("Analysis", analysis):
        page.heading(f"{name}, resisted by {jump.tracking.resistance} (5.4, L; the modifiers are ours)")
        show_skill(page, level, answer["modifiers"])
    page.heading(
        f"The trail lasts {amount(answer['trail_minutes'], 'minute')}{'' if lasts else ': it is gone'}"
    )
    placed = f"also places a misjump to within {amount(jump.tracking.placed_within_sectors, 'sector')}"
    findings = {"direction": "learns the direction", "places_misjump": placed}
    page.table("lr", ((f"the pursuer {label}", percent(answer[key])) for key, label in findings.items()))
    if tries:
        found = " and ".join(label for key, label in findings.items() if answer["attempt"][key])
        page.heading(f"This time the pursuer {found or 'learns nothing'}")
        page.table("lrr", (roll[:3] for roll in table.thrown))
        page.say(*table.notes())
