"""Each choice that a player has, in words, with its exact odds and its cost in time."""

from collections.abc import Callable, Iterator
from math import prod
from typing import Concatenate, NamedTuple, ParamSpec

import numpy as np

from game.battle.mechanics.escape.charging import ChargeRules
from game.core.words import amount, percent, signed
from game.jump import odds
from game.jump.drive import retuning
from game.pursuit.rules import estimates
from game.pursuit.rules.actions import detection, scouting
from game.pursuit.rules.config import DAY, HUNTER
from game.pursuit.rules.drives import force_reach, may_recalibrate
from game.pursuit.rules.estimates import JumpEstimate
from game.pursuit.rules.refusals import refusal
from game.pursuit.rules.setup import CampaignSetup, Leg
from game.pursuit.rules.state import GroupOrder, clock, span
from game.pursuit.rules.view import SideView

P = ParamSpec("P")


class Offer(NamedTuple):
    label: str
    order: GroupOrder
    minutes: float | None
    note: str
    refusal: str = ""


class Figure(NamedTuple):
    name: str
    value: str
    tip: str
    risk: float = 0
    """The chance of something bad that it stands for."""


def _with_refusals(
    offers: Callable[Concatenate[CampaignSetup, SideView, P], Iterator[Offer]],
) -> Callable[Concatenate[CampaignSetup, SideView, P], list[Offer]]:
    def checked(setup: CampaignSetup, view: SideView, /, *more: P.args, **keys: P.kwargs) -> list[Offer]:
        made = offers(setup, view, *more, **keys)
        return [one._replace(refusal=refusal(setup, view, one.order) or one.refusal) for one in made]

    return checked


def _wait(label: str, minutes: int, note: str = "") -> Offer:
    return Offer(label, GroupOrder("wait", minutes=minutes), minutes, note)


@_with_refusals
def urgent_offers(setup: CampaignSetup, view: SideView) -> Iterator[Offer]:
    """The choices that news of the enemy calls for: attack, run, carry on or stand."""
    group, task, carry_on = view.group, view.group.task, GroupOrder("carry-on")
    if view.side == HUNTER and group.contacts and task.doing != "closing":
        minutes = detection.closing_minutes(setup, group.spot_at(view.now), complex(*group.contacts[0].spot))
        note = "If the fleet has gone by then, its trail may still be read."
        yield Offer("Attack", GroupOrder("attack"), minutes, note)
    if view.under_fire and task.doing == "calculating" and task.order:
        left = max(task.reached_at - view.now, 0)
        yield Offer(
            f"Run for {task.order.to}", carry_on, left, "The time is what is left of the calculation."
        )
    elif task.doing != "idle" and not view.under_fire:
        yield Offer(
            f"Carry on {task.doing}", carry_on, task.until - view.now, "Any other order breaks it off."
        )
    if view.under_fire:
        turns = setup.numbers.battle_turns
        note = f"Nobody jumps, and after {turns} turns the hunter breaks off."
        yield Offer("Stand and fight", GroupOrder("stand"), turns * setup.rules.turn_minutes, note)


@_with_refusals
def offers_here(setup: CampaignSetup, view: SideView, chosen: tuple[str, ...]) -> Iterator[Offer]:
    """`chosen` are the ships that the player has ticked."""
    group, members = view.group, view.members(view.group)
    ships = setup.ships_among(members)
    way = estimates.refuelling_here(setup, group, view.now)
    note = (
        f"{span(way.crossing)} to reach {way.source}, and {span(way.minutes - way.crossing)} there."
        if way
        else ""
    )
    yield Offer("Refuel", GroupOrder("refuel"), way and way.minutes, note)
    yield from _retuning(setup, view)
    levels = [setup.members[one.name].engineering for one in ships if may_recalibrate(setup, one)]
    every = prod(estimates.recalibration(setup, level) for level in levels)
    note = (
        "For one jump past the drives' range. "
        f"All {len(levels)} succeed {percent(every)} of the time; one that fails never can."
    )
    yield Offer(
        "Recalibrate for a tunnel", GroupOrder("recalibrate"), setup.numbers.recalibrate_minutes, note
    )
    for one in (one for one in ships if one.next_try):
        chance = estimates.jury_rig(setup, setup.members[one.name].engineering)
        note = f"A jury-rig works {percent(chance)} of the time. "
        note += f"Its batteries last until {clock(one.batteries_until)}."
        yield _wait(f"Wait for {one.name}", max(one.next_try - view.now, 1), note)
    if due := [one.due_back - view.now for one in members if one.scouting]:
        minutes = max(min(due), setup.numbers.scan_minutes)
        yield _wait("Wait for the scout", minutes, "A scout that is away when its ship jumps is lost.")
    yield _wait("Wait an hour", 60)
    yield _wait("Wait until tomorrow", DAY - view.now % DAY)
    if view.side == HUNTER:
        yield Offer("Split off the ticked ships", GroupOrder("split", ships=chosen), None, "")
        for other in view.groups:
            if other.is_near(group):
                minutes = estimates.minutes_between(setup, group, other, view.now)
                yield Offer(f"Join {other.name}", GroupOrder("join", other.name), minutes, "")
    yield Offer("Abandon the ticked ships", GroupOrder("abandon", ships=chosen), None, "")


def _retuning(setup: CampaignSetup, view: SideView) -> Iterator[Offer]:
    members, rules = view.members(view.group), setup.rules.jump
    modules = estimates.worn_modules(setup, members)
    minutes = max(estimates.retuning_minutes(setup, members).values(), default=None)
    work = f"{amount(len(modules), 'module')} and {amount(estimates.engineers(setup, members), 'engineer')}"
    yield Offer("Re-tune", GroupOrder("retune"), minutes, f"{work}. The most worn ships go first.")
    if modules:
        chances = np.array([odds.skill_odds(rules, np.array(setup.members[one].engineer)) for one in modules])
        speeds = np.array([[setup.class_of[name].ftl_speed] for name in modules])
        hours = retuning.module_hours(rules, speeds, np.arange(odds.ROLLED_RESULTS))
        unrolled = retuning.module_hours(rules, speeds)
        mean, slower = ((chances * values).sum(axis=1).mean() for values in (hours, hours > unrolled))
        note = (
            f"Each module takes {mean:.1f} h on average, not {unrolled.mean():.1f} h; "
            f"but {percent(float(slower))} of them go slower."
        )
        yield Offer("Re-tune in a hurry", GroupOrder("retune", hurry=True), None, note)


@_with_refusals
def offers_toward(setup: CampaignSetup, view: SideView, order: GroupOrder) -> Iterator[Offer]:
    """The alternatives to this jump: wait for a better window, scout, or go at sublight."""
    if view.under_fire:
        return
    leg = setup.legs(view.group.hex)[order.to]
    days_left = setup.sector.days - view.now // DAY
    ahead = view.windows.get(-1 if leg.number is None else leg.number, (0,))[:days_left]
    if (best := int(np.argmax(ahead))) and (later := estimates.estimate_jump(setup, view, order, best)):
        note = f"The navigator would succeed {percent(later.navigator)} of the time, "
        note += f"and scatter {later.scatter_au:.2f} AU."
        yield _wait(f"Wait for the window of {signed(ahead[best])}", best * DAY - view.now % DAY, note)
    if leg.number is not None:
        craft = scouting.scout_for(setup, view.members(view.group), leg)
        minutes_away = scouting.errand_minutes(setup, craft, leg) if craft else None
        note = "It scans once and comes back. The group may work meanwhile."
        yield Offer("Send a scout", GroupOrder("scout", order.to), minutes_away, note)
    minutes, note = estimates.sublight_minutes(setup, leg), "It takes no fuel, and nobody can follow."
    late = view.now + minutes >= setup.deadline
    why_not = f"It takes {span(minutes)}, and the fleet's supplies do not last so long." if late else ""
    yield Offer("Go at sublight", GroupOrder("sublight", order.to), minutes, note, why_not)


def about_leg(setup: CampaignSetup, view: SideView, leg: Leg) -> str:
    window = view.window(leg)
    parts = [
        leg.route.capitalize(),
        amount(leg.sectors, "sector") + ", past range" * (leg.sectors > force_reach(setup, view.side)),
        "window unknown" if window is None else f"window {signed(window)}",
    ]
    return "  ·  ".join(
        parts + ["no precise data"] * (leg.number is not None and setup.in_nebula(leg.to.hex))
    )


def _risk(name: str, chance: float, tip: str) -> Figure:
    return Figure(name, percent(chance), tip, chance)


def figures(
    setup: CampaignSetup, view: SideView, order: GroupOrder, estimate: JumpEstimate
) -> Iterator[Figure]:
    """What a player is told about a jump. Times and distances are means."""
    one, calculation = estimate, span(estimate.calculation_minutes)
    if view.under_fire:
        turns = one.calculation_minutes / setup.rules.turn_minutes
        yield Figure(
            "Calculation",
            f"{calculation}, or {turns:.1f} turns",
            "On average. No plot can start before it is done (5.2).",
            turns > setup.rules.of(ChargeRules).spin_up_turns,
        )
    else:
        yield Figure(
            "Leaves in",
            span(one.minutes_to_leave),
            f"The longer of mustering and a calculation that averages {calculation} (5.1)."
            + " Recalibrating comes first." * bool(one.to_recalibrate),
        )
    harm = (
        f" The engineer harms the leader's drive {percent(one.harms_drive)} of the time (4.6)." * order.shave
    )
    yield Figure("In hyperspace", span(one.travel_minutes), f"On average (5.1).{harm}")
    yield Figure(
        "Fuel",
        f"{one.fuel} of {view.group.fuel}",
        "A tunnel takes only the fuel of the drive's own rating (6.1).",
        one.fuel > view.group.fuel,
    )
    if one.leg.number is None:
        tip = "On a plot that looks safe and is not, the whole group is lost or misjumps (5.3)."
        yield _risk("All go astray", one.strays, tip)
    if one.leg.mass:
        yield _risk(
            f"Pulled out at {one.leg.mass[1].name}", one.pulled_out, "Its star lies on the line (5.3)."
        )
    if one.stragglers:
        yield Figure(
            "Stragglers",
            f"{one.stragglers:.2f}",
            "Ships expected to come out with dead drives (6.3).",
            one.stragglers / len(one.risks),
        )
    each = [f"{name} {percent(risk)}" for name, risk in one.risks.items() if risk]
    each += [f"{name} cannot go" for name in one.left_behind]
    ships = ", ".join(each) or "No ship is at risk"
    tip = f"To worn drives (4.5), tunnels (6.1 to 6.3) or being left. {ships}."
    yield Figure("Ships lost on average", f"{one.lost:.2f}", tip, one.lost)
    whole = one.all_arrive * (not one.left_behind)
    yield Figure("Every ship comes out", percent(whole), "If each of them gets to make its jump.", 1 - whole)
