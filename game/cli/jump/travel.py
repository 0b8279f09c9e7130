"""`hyperspeed jump travel` and `hyperspeed jump estimate`."""

from typing import Annotated, Any

from game.cli.jump.flags import Craft, FtlSpeed, NoNavicomputer, RulesName, Sectors, rules_named, skill, whole
from game.cli.jump.plan import Plan
from game.cli.shared.output import AsJson, Page, print_json
from game.core.words import amount, percent, signed


def travel(
    sectors: Sectors = 1,
    ftl_speed: FtlSpeed = 1,
    craft: Craft = False,
    no_navicomputer: NoNavicomputer = False,
    rating: Annotated[int | None, whole(1, 1000, "The drive's rating, to check its range.")] = None,
    modules: Annotated[int, whole(1, 50, "Drive modules used.")] = 1,
    rules: RulesName = "standard",
    as_json: AsJson = False,
) -> None:
    """How long a trip takes by each kind of route, or sublight."""
    import numpy as np

    from game.jump.course import RouteKind
    from game.jump.drive.tunnel import fuel_sectors, reach
    from game.jump.every_total import EveryTotal
    from game.jump.rolls import rolled
    from game.jump.route import durations

    plan = Plan(
        sectors=sectors, ftl_speed=ftl_speed, craft=craft, no_navicomputer=no_navicomputer, rules=rules
    )
    loaded, course, ship = plan.read()
    jump, answer, notes = loaded.jump, dict[str, Any](), []
    for route in RouteKind:
        every, kind = EveryTotal(), np.array(route)
        minutes = durations.calculation_minutes(jump, kind, ship.aided, rolled(every, "calculation"))
        hours = durations.travel_hours(
            jump, course, ship, durations.delay_percent(jump, kind, every), np.zeros(())
        )
        answer[route.word] = {
            key: {"least": float(values.min()), "mean": every.mean(values), "most": float(values.max())}
            for key, values in (("calculation_minutes", minutes), ("hours", hours))
        }
    rows = [(route, *map(_span, figures.values())) for route, figures in answer.items()]
    answer["sublight_hours"] = int(durations.sublight_hours(jump, course.sectors))
    if craft and no_navicomputer:
        answer["stored_hop"] = hops = bool(durations.can_hop(jump, course.sectors, np.array(0)))
        notes.append(f"This is {'short enough' if hops else 'too far'} for a stored hop (5.1).")
    if rating is not None:
        answer["range"] = farthest = int(reach(np.array(rating), np.array(modules)))
        answer["tunnel"] = tunnel = sectors if farthest < sectors <= jump.tunnel.longest else None
        notes.append(f"The drive's range is {amount(farthest, 'sector')} (6.1, ours).")
        if tunnel:
            fuel = fuel_sectors(np.array(rating), course.sectors, np.array(tunnel))
            notes.append(f"This trip needs tunnel {tunnel}, which takes fuel for {amount(fuel, 'sector')}.")
        elif farthest < sectors:
            notes.append("No tunnel is long enough for this trip.")
    if as_json:
        print_json(answer)
        return
    page = Page()
    page.heading(f"A trip of {amount(sectors, 'sector')} (5.1 and 5.5, L)")
    rows.append(("sublight", "", f"{answer['sublight_hours']:,}"))
    page.table("lll", rows, ("route", "minutes to calculate", "hours to travel"))
    page.say(*notes)


def _span(figures: dict[str, float]) -> str:
    least, mean, most = (f"{round(figure, 3):,g}" for figure in figures.values())
    return least if least == most else f"{least} to {most}, mean {mean}"


def estimate(
    level: Annotated[int, skill("The engineer's or the navigator's skill.", "--skill")] = 12,
    at: Annotated[int | None, whole(0, 100, "The percentage of the standard time that has passed.")] = None,
    rules: RulesName = "standard",
    as_json: AsJson = False,
) -> None:
    """The odds of working out the engineer's effect on a trip."""
    import numpy as np

    from game.jump.crew.engineer import estimate_modifier
    from game.jump.odds import success_odds

    jump, estimates = rules_named(rules).jump, []
    for passed in range(0, 55, 5) if at is None else [at]:
        modifier = estimate_modifier(jump, np.array(passed))
        chance = success_odds(jump, level + modifier)
        estimates.append({"percent": passed, "modifier": int(modifier), "succeeds": chance})
    if as_json:
        print_json({"estimates": estimates})
        return
    page = Page()
    page.heading(f"Working out the engineer's effect, with skill {level} (4.6, D)")
    rows = ((f"{row['percent']}%", signed(row["modifier"]), percent(row["succeeds"])) for row in estimates)
    page.table("rrr", rows, ("time passed", "modifier", "succeeds"))
