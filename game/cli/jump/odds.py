"""`hyperspeed jump odds`."""

from bisect import bisect_left
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

from game.cli.jump.formatting import SOURCES, itemised, show_skill
from game.cli.jump.plan import Plan, takes_plan
from game.cli.shared.output import AsJson, Page, print_json
from game.core.words import amount, percent, spoken

if TYPE_CHECKING:
    from collections.abc import Iterable

    from game.jump.choices import Floats, WordEnum

_CHART_AU = (0.25, 0.5, 0.75, 1, 1.5, 2.5, 5, 10, 25)


@takes_plan
def odds(plan: Plan, as_json: AsJson = False) -> None:
    """The exact odds of a jump."""
    answer = _work_out(plan)
    if as_json:
        print_json(answer)
        return
    page = Page()
    if answer["drift_and_dice"]:
        _show_rolls(page, plan, answer)
        _show_scatter(page, plan, answer)
    else:
        page.heading("These rules skip 4.2 to 4.5, so a ready jump is certain.")
    _show_hazards(page, plan, answer)
    page.heading("In the end" + (", once recalibrated" if plan.tunnel else ""))
    page.chart({spoken(fate): chance for fate, chance in answer["fates"].items() if chance})
    page.gap()
    page.say(f"Sources: {SOURCES}")


def _work_out(plan: Plan) -> dict[str, Any]:
    import numpy as np

    from game.jump.crew.navigator import navigator_modifiers
    from game.jump.crew.pilot import pilot_modifiers
    from game.jump.crew.skill import SkillResult
    from game.jump.drive.tunnel import TunnelProblem
    from game.jump.odds import jump_odds, jury_rig_odds, recalibration_odds
    from game.jump.route.scatter import nearest_au
    from game.jump.voyage import Fate

    rules, course, ship = plan.read()
    found = jump_odds(rules, course, ship, recalculate=not plan.one_plot)
    flying = pilot_modifiers(rules.jump, ship.maneuver, ship.unused_modules, ship.unused_spares)
    answer: dict[str, Any] = {
        "drift_and_dice": rules.drift_and_dice,
        "modifiers": {
            "navigator": itemised(navigator_modifiers(rules.jump, course, ship, course.window)),
            "pilot": itemised(flying),
        },
        "navigator": _by_name(SkillResult, found.calculation.results),
        "pilot": _by_name(SkillResult, found.pilot),
        "mean_au": found.mean_au,
        "nearest_au": float(nearest_au(rules.jump, course)),
        "scatter": [{"au": au, "chance": chance} for au, chance in found.scatter.items()],
        "mean_calculation_minutes": found.calculation.mean_minutes,
        "mean_hours": found.mean_hours,
        "engineer_harms_drive": found.engineer_harms_drive,
        "uncharted": None,
        "tunnel": None,
        "fates": _by_name(Fate, found.fates),
    }
    if course.uncharted:
        answer["uncharted"] = {
            "looks_safe_but_is_not": found.calculation.looks_safe_but_is_not,
            "noticed": found.calculation.noticed,
            "flown_unsafe": found.calculation.flown_unsafe,
            "survives_unsafe": found.survives_unsafe,
        }
    if plan.tunnel:
        level, problems = np.array(plan.engineering), _by_name(TunnelProblem, found.problems)
        a_day, in_time = jury_rig_odds(rules.jump, level)
        answer["tunnel"] = {
            "recalibrates": recalibration_odds(rules.jump, level),
            "problem": 1 - problems.pop("none"),
            "drive_failure": problems["drive_failure"],
            "misjump": problems["misjump"],
            "problems": problems,
            "jury_rig_a_day": a_day,
            "jury_rig_in_time": in_time,
        }
    return answer


def _by_name(choices: "Iterable[WordEnum]", chances: "Floats") -> dict[str, float]:
    return {
        choice.name.lower(): min(float(chance), 1) for choice, chance in zip(choices, chances, strict=False)
    }


def _show_rolls(page: Page, plan: Plan, answer: dict[str, Any]) -> None:
    labels = {
        "arrive": f"arrive {plan.arrive.strip().lower()}",
        "target": f"target {spoken(plan.target.strip())}",
        "maneuver": f"maneuver {plan.maneuver.strip().lower()}",
        "modules": "modules past the first",
        "no_data": "no precise data",
        "easy": "easy plot",
    }
    for who, rule in ("navigator", "4.2"), ("pilot", "4.3"):
        page.heading(f"{who.capitalize()} ({rule}, D)")
        modifiers = {labels.get(key, key): value for key, value in answer["modifiers"][who].items()}
        show_skill(page, getattr(plan, who), modifiers)
        if who == "navigator" and plan.window is None:
            page.say("  plus the window: these odds average over all of them")
    if levels := plan.untuned + plan.damaged:
        page.say(f"  then {amount(levels, 'level')} worse, for a worn drive (4.5, D)")
    page.gap()
    rows = (
        (spoken(name), percent(answer["navigator"][name]) if name != "disaster" else "", percent(chance))
        for name, chance in answer["pilot"].items()
    )
    page.table("lrr", rows, ("result", "navigator", "pilot"))


def _show_scatter(page: Page, plan: Plan, answer: dict[str, Any]) -> None:
    if answer["mean_au"] is None:
        return
    rule = "4.2, D; the distances are ours" if plan.easy else "4.4, D"
    page.heading(f"Scatter, given no disaster ({rule})")
    bands = [f"up to {_CHART_AU[0]}", *(f"{low} to {high}" for low, high in pairwise(_CHART_AU))]
    bands.append(f"over {_CHART_AU[-1]}")
    chances = dict.fromkeys(bands, 0.0)
    for point in answer["scatter"]:
        chances[bands[bisect_left(_CHART_AU, point["au"])]] += point["chance"]
    page.chart({f"{band} AU": chance for band, chance in chances.items() if chance})
    so_far = list(accumulate(point["chance"] for point in answer["scatter"]))
    half, most = (answer["scatter"][bisect_left(so_far, share - 1e-12)]["au"] for share in (0.5, 0.9))
    page.say(
        f"  Mean {answer['mean_au']:.2f} AU. Half are within {half:g} AU, and nine in ten within {most:g}."
    )
    if answer["nearest_au"] > answer["scatter"][0]["au"]:
        page.say(f"  No ship comes out nearer to this target than {answer['nearest_au']:.2g} AU.")


def _show_hazards(page: Page, plan: Plan, answer: dict[str, Any]) -> None:
    page.heading("Time (5.1, L" + (")" if plan.engineer is None else "; 4.6, D)"))
    rows = [
        ("mean calculation", amount(answer["mean_calculation_minutes"], "minute")),
        ("mean travel", amount(answer["mean_hours"], "hour")),
    ]
    if plan.engineer is not None:
        rows.append(("the engineer harms the drive", percent(answer["engineer_harms_drive"])))
    page.table("ll", rows)
    if uncharted := answer["uncharted"]:
        page.heading("Uncharted space (5.3, L)")
        labels = {
            "looks_safe_but_is_not": "the first plot looks safe but is not",
            "noticed": "the first plot is seen to fail" + ("" if plan.one_plot else ", and is redone"),
            "flown_unsafe": "the plot that is flown is unsafe",
            "survives_unsafe": "the ship survives an unsafe plot",
        }
        page.table("lr", ((label, percent(uncharted[key])) for key, label in labels.items()))
    if tunnel := answer["tunnel"]:
        page.heading(f"Tunnel {plan.tunnel} (6.1 to 6.3, T)")
        page.table(
            "lr",
            [
                (f"Engineering {plan.engineering} recalibrates", percent(tunnel["recalibrates"])),
                ("once recalibrated, a problem", percent(tunnel["problem"])),
                *((f"  {spoken(name)}", percent(chance)) for name, chance in tunnel["problems"].items()),
                ("dead drives are jury-rigged on any one day", percent(tunnel["jury_rig_a_day"])),
                ("  before the batteries run out", percent(tunnel["jury_rig_in_time"])),
            ],
        )
