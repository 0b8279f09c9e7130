"""Puts one jump's dice into words."""

from typing import Any

import numpy as np

from game.cli.jump.dice import CalculatorDice, ThrownRoll
from game.cli.jump.formatting import itemised
from game.cli.jump.plan import Plan
from game.core.hexes import FACINGS
from game.core.words import amount, signed, spoken
from game.jump.arrival import Arrival
from game.jump.choices import Modifiers
from game.jump.crew.navigator import calculate, calculate_with_retries, navigator_modifiers
from game.jump.crew.pilot import pilot_modifiers
from game.jump.crew.skill import SkillResult, result
from game.jump.drive.tunnel import TunnelProblem, recalibrates
from game.jump.rolls import ROLLS, plain_name, rolled
from game.jump.route import uncharted
from game.jump.route.durations import calculation_minutes
from game.jump.voyage import Fate, voyage

_NO_TUNNEL = "The drive is not recalibrated, so there is no jump. This engineer needs another level to retry."


def tell(plan: Plan, dice: CalculatorDice) -> dict[str, Any]:
    """The outcome, with each roll's meaning and an ending in words."""
    rules, course, ship = plan.read()
    if plan.tunnel and not recalibrates(
        rules.jump, np.array(plan.engineering), rolled(dice, "recalibration")
    ):
        return {"fate": None, "rolls": [_step(dice.thrown[0], "fails")], "ending": _NO_TUNNEL}
    calculation = (calculate if plan.one_plot else calculate_with_retries)(rules, course, ship, dice)
    trip = voyage(rules, course, ship, dice, calculation)
    fate, problem = Fate(int(trip.fate)), TunnelProblem(int(trip.problem))
    strays = "unsafe-fate" in (roll.name for roll in dice.thrown)

    def skill_roll(skill: int, modifiers: Modifiers, total: int) -> str:
        terms = itemised(modifiers)
        against = skill + sum(terms.values())
        outcome = SkillResult(int(result(rules.jump, np.array(against), np.array(total))))
        sum_of = ", ".join(f"{spoken(key)} {signed(value)}" for key, value in terms.items())
        return f"{spoken(outcome.name)} against {against}" + (f" (skill {skill}, {sum_of})" if terms else "")

    def meaning(name: str, total: int) -> str:
        match name:
            case "calculation":
                minutes = calculation_minutes(rules.jump, course.route, ship.aided, np.array(total))
                return f"takes {amount(minutes, 'minute')}"
            case "navigator":
                modifiers = navigator_modifiers(rules.jump, course, ship, calculation.window)
                return skill_roll(plan.navigator, modifiers, total)
            case "looks-safe":
                hidden = uncharted.looks_safe(rules.jump, np.array(total))
                return "the plot looks safe, but is not" if hidden else "the failure is noticed"
            case "pilot":
                modifiers = pilot_modifiers(
                    rules.jump, ship.maneuver, ship.unused_modules, ship.unused_spares
                )
                wear = f"; a worn drive makes it a {spoken(SkillResult(int(trip.pilot)).name)}"
                return skill_roll(plan.pilot, modifiers, total) + (
                    wear if plan.untuned + plan.damaged else ""
                )
            case "engineer":
                saving = f"; saves {-trip.engineer_percent:g}%" if trip.engineer_percent < 0 else ""
                return skill_roll(int(ship.engineer), {}, total) + saving
            case "unsafe":
                skill = uncharted.unsafe_skill(rules.jump, ship.navigator)
                return f"against {skill}: margin {signed(skill - total)}"
            case "unsafe-resistance":
                against, who = rules.jump.uncharted.resistance, "loses" if strays else "wins"
                return f"against {against}: margin {signed(against - total)}, so the navigator {who}"
            case "misjump-dice":
                return f"throw {total}d6 for the distance"
        return {
            "recalibration": f"the drive is ready for tunnel {plan.tunnel}",
            "window": f"the window is {signed(calculation.window)}",
            "disaster": spoken(fate.name),
            "unsafe-fate": "off course" if fate is Fate.MISJUMPS else "gone for good",
            "route-delay": f"the route takes {trip.route_percent}% longer",
            "engineer-delay": f"the trip takes {trip.engineer_percent:g}% longer",
            "tunnel": "a problem" if problem else "no problem",
            "tunnel-problem": spoken(problem.name),
            "batteries": f"they last {amount(trip.battery_days, 'day')}",
            "misjump-direction": f"direction {FACINGS[int(trip.direction)]}",
            "misjump-sectors": amount(trip.sectors, "sector"),
            "mass": "the mass pulls the ship out" if fate is Fate.PULLED_OUT else "the ship passes the mass",
            "scatter": f"{trip.scatter_au:g} AU, at {trip.scatter_au / total:g} a point",
            "easy-orbit": f"by orbit {total}",
            "easy-distance": f"{trip.scatter_au:g} AU",
        }[name]

    return {field: values.item() for field, values in vars(trip).items()} | {
        "fate": fate.name.lower(),
        "navigator": SkillResult(int(trip.navigator)).name.lower(),
        "pilot": SkillResult(int(trip.pilot)).name.lower(),
        "problem": problem.name.lower(),
        "direction": FACINGS[int(trip.direction)] if fate is Fate.MISJUMPS else None,
        "calculation_minutes": int(calculation.minutes),
        "rolls": [_step(roll, meaning(plain_name(roll.name), roll.total)) for roll in dice.thrown],
        "ending": Arrival.of(trip, "its target").told("the ship"),
    }


def _step(roll: ThrownRoll, meaning: str) -> dict[str, Any]:
    kind = ROLLS[plain_name(roll.name)]
    return roll._asdict() | {"meaning": meaning, "rule": kind.rule, "source": kind.source}
