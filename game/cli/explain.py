"""`hyperspeed explain`: can each ship get away, and if not, why not."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.jump.formatting import SOURCES
from game.cli.shared.options import Captains, ScenarioOrSave, Seed, captains_by_side, count_option
from game.cli.shared.output import AsJson, Page, print_json
from game.cli.shared.saves import scenario_file
from game.core.problems import BadInput, suggest
from game.core.words import amount, percent, spoken

if TYPE_CHECKING:
    from game.definitions.scenario import Scenario
    from game.referee.explain.explanation import Explanation, Frequency, UnitExplanation

_MOST_DETAILED = 12
_MOST_CELLS = 20_000_000


def explain(
    scenario: ScenarioOrSave,
    battles: Annotated[
        int | None, count_option("--battles", 100_000, "Left out: 100 to 10,000, by its size.")
    ] = None,
    ships: Annotated[
        list[str] | None, typer.Option("--ship", metavar="NAME", help="Go into detail for this unit.")
    ] = None,
    seed: Seed = 0,
    captains: Captains = None,
    as_json: AsJson = False,
) -> None:
    """Each ship's earliest jump, its chance of escape and the causes of failure."""
    from game.content.captains import load_captains
    from game.content.scenarios import resolve_scenario
    from game.definitions.base import tidy
    from game.referee.explain import explanation

    loaded = resolve_scenario(*scenario_file(scenario))
    names, wanted = [ship.name for ship in loaded.ships], [tidy(name) for name in ships or ()]
    if unknown := [name for name in wanted if name not in names]:
        raise BadInput(*(f"--ship: no ship is called '{name}'{suggest(name, names)}" for name in unknown))
    if battles and battles * len(names) > _MOST_CELLS:
        raise BadInput(f"-n: at most {_MOST_CELLS // len(names):,} battles of {len(names)} units")
    instead = captains_by_side(captains)
    found = explanation.explain(
        loaded, load_captains(loaded, instead), battles or explanation.usual_battles(loaded), seed
    )
    if as_json:
        print_json({"title": loaded.title, "seed": seed} | asdict(found))
        return
    page = Page()
    page.heading(loaded.title)
    commanders = (f"{name}: {instead.get(name, side.captain)}" for name, side in loaded.sides.items())
    page.say(f"{amount(found.battles, 'battle')} of seed {seed}. Captains: {', '.join(commanders)}.")
    _summary(page, loaded, found, wanted)


def _summary(page: Page, scenario: "Scenario", found: "Explanation", wanted: list[str]) -> None:
    page.gap()
    rows = (
        (side, percent(fleet.wins.share), _interval(fleet.wins), *_ships_out(fleet.ships_out))
        for side, fleet in found.sides.items()
    )
    page.table("wrrrr", rows, ("side", "wins", "95% interval", "ships out, mean", "all out"))
    is_ship = {one.name: scenario.classes[one.ship_class].kind == "ship" for one in scenario.ships}
    listed = [name for name in found.ships if is_ship[name] or name in wanted] or list(found.ships)
    page.gap()
    page.table(
        "wllrr",
        (
            (name, one.side, _earliest(scenario, one), percent(one.escapes.share), _interval(one.escapes))
            for name in listed
            if (one := found.ships[name])
        ),
        ("ship", "side", "earliest jump", "escapes", "95% interval"),
    )
    fleeing = [name for name in listed if scenario.sides[found.ships[name].side].objective.jumped]
    detailed = wanted or (fleeing or listed)[:_MOST_DETAILED]
    for name in detailed:
        _detail(page, name, found.ships[name])
    page.gap()
    if len(detailed) < len(found.ships):
        page.say("--ship NAME goes into detail for any other ship or craft.")
    page.say(
        "The earliest jump is the soonest seen, here or flat out with no enemy.",
        "`hyperspeed run SCENARIO --seed S --battle K` tells any one battle.",
        f"Sources: B the Star Fleet conversion, {SOURCES}",
    )


def _detail(page: Page, name: str, one: "UnitExplanation") -> None:
    page.heading(name)
    if one.obstacles:
        rows = ((obstacle.text, obstacle.rule, obstacle.source) for obstacle in one.obstacles)
        page.table("wll", rows, ("in its way", "rule", "source"))
        page.gap()
    if one.causes:
        causes = ((percent(it.share), it.text, it.rule, it.source, it.battle) for it in one.causes)
        page.table("rwllr", causes, ("share", "cause of failure", "rule", "source", "battle"))
    else:
        page.say("  It got away in every battle.")
    if one.fates:
        page.gap()
        page.table(
            "rl", ((percent(share), spoken(fate)) for fate, share in one.fates.items()), ("share", "its jump")
        )
    if one.hours:
        median, most = (amount(hours, "hour") for hours in (one.hours.median, one.hours.nine_in_ten))
        page.say(f"  Half come out within {median}, and nine in ten within {most}.")
    if au := one.distance_au:
        page.say(f"  Half arrive within {au.median:.3g} AU, and nine in ten within {au.nine_in_ten:.3g} AU.")


def _earliest(scenario: "Scenario", one: "UnitExplanation") -> str:
    if not one.earliest:
        return "none in sight"
    turn, impulse = one.earliest
    return f"turn {turn}, impulse {impulse}" + " (late)" * (turn > scenario.turns)


def _ships_out(shares: list[float]) -> tuple[str, str]:
    mean, ships = sum(count * share for count, share in enumerate(shares)), len(shares) - 1
    return (f"{mean:.1f} of {ships}", percent(shares[-1])) if ships else ("", "")


def _interval(chance: "Frequency") -> str:
    return " to ".join(map(percent, chance.interval))
