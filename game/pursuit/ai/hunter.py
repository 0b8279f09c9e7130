"""The hunter's AI: it follows the fleet's likely ways from the last clue, and lies in wait along them."""

from collections import defaultdict
from math import exp, inf, sqrt
from typing import NamedTuple

from game.core import dice
from game.definitions.base import Hex
from game.pursuit.ai.common import distances, length, retuning, ways, wear, whims
from game.pursuit.rules import prospects
from game.pursuit.rules.drives import aims
from game.pursuit.rules.refusals import refusal
from game.pursuit.rules.scouting import errand_minutes, scout_for
from game.pursuit.rules.setting import Leg, Setting
from game.pursuit.rules.state import Clue, Group, Order
from game.pursuit.rules.terms import FLEET, HUNTER
from game.pursuit.rules.view import View

_HOURS_A_LENGTH = 0.5
_WHIM = 0.3


class Guess(NamedTuple):
    chance: float
    """That the fleet comes by a system,"""
    hours: float
    """and when, on the campaign's clock."""


def latest_clue(view: View) -> Clue:
    return max(
        (clue for clue in view.clues if clue.kind != "empty"),
        key=lambda one: (one.time, one.kind == "placed", one.kind == "trail"),
    )


def guesses(setting: Setting, view: View) -> dict[Hex, Guess]:
    """The fleet is thought to make for the haven, and to prefer the shorter ways."""
    mind, clue = setting.terms.hunter_ai, latest_clue(view)
    left = distances(setting, FLEET, setting.haven.hex)
    chances, hours = defaultdict[Hex, float](float), defaultdict[Hex, float](float)

    def spread(legs: list[Leg], chance: float, leaves: float) -> None:
        options = [(leg, length(leg) + left[leg.to.hex]) for leg in legs if leg.to.hex in left]
        shortest = min((far for _, far in options), default=0)
        weights = [exp((shortest - far) / mind.detour_sectors) for leg, far in options]
        for (leg, _), weight in zip(options, weights, strict=True):
            chances[leg.to.hex] += (share := chance * weight / sum(weights))
            hours[leg.to.hex] += share * (leaves + leg.sectors)

    near = [
        leg for leg in setting.legs(clue.hex).values() if leg.sectors <= setting.rules.jump.tunnel.longest
    ]
    if clue.kind == "trail":
        spread([leg for leg in near if leg.direction == clue.direction], 1, clue.time / 60)
    elif clue.kind == "left" or clue.hex not in left:
        spread(ways(setting, FLEET, clue.hex) or near, 1, clue.time / 60)
    else:
        chances[clue.hex], hours[clue.hex] = 1, clue.time / 60
    found = {}
    for where in reversed(left):
        if chance := chances.get(where):
            comes = hours[where] / chance
            looked = sum(
                one.kind == "empty" and one.hex == where and 0 < one.time / 60 - comes < mind.stay_hours
                for one in view.clues
            )
            found[where] = Guess(chance * mind.searched**looked, comes)
            onward = [leg for leg in ways(setting, FLEET, where) if left[leg.to.hex] < left[where]]
            spread(onward, found[where].chance, comes + mind.stay_hours)
    return found


def _prospects(setting: Setting, view: View) -> list[tuple[float, Hex]]:
    """How good each system is to make for, best first."""
    mind, group, since = setting.terms.hunter_ai, view.group, latest_clue(view).time / 60
    away, scores = distances(setting, HUNTER, group.hex), []
    covered = {_bound_for(setting, other) for other in view.groups if other is not group}
    for where, (chance, comes) in guesses(setting, view).items():
        if where in away:
            there = view.now / 60 + away[where] * _HOURS_A_LENGTH
            doubt = mind.doubt_hours * sqrt(1 + max(comes - since, 0) / mind.stay_hours)
            in_time = 1 / (1 + exp(min((there - comes - mind.stay_hours) / doubt, 500)))
            soon = exp(-max(comes - view.now / 60, 0) / mind.patience_hours)
            lingers = mind.fuel_stop if setting.system_at[where].has_fuel else 1
            scores.append(
                (chance * in_time * soon * lingers * (mind.covered if where in covered else 1), where)
            )
    return sorted(scores, reverse=True)


def _bound_for(setting: Setting, group: Group) -> Hex:
    return setting.systems[group.task.order.to].hex if group.task.order else group.hex


def hunter_order(setting: Setting, view: View, whim: dice.Keys) -> Order:
    mind, group, task = setting.terms.hunter_ai, view.group, view.group.task
    members = view.members(group)
    ships = [one for one in members if one.name in setting.ships]
    if group.contacts:
        return Order("carry-on" if task.doing == "closing" else "attack")
    if task.doing in ("closing", "joining", "re-tuning", "refuelling", "regrouping"):
        return Order("carry-on")
    for other in view.groups:
        if (
            other.present
            and other.hex == group.hex
            and other.arrived_at < group.arrived_at
            and not other.task.order
        ):
            return Order("join", other.name)
    worn = wear(setting, [one for one in ships if not one.next_try])
    if worn >= mind.most_wear:
        return retuning(setting, ships)
    lots = whims(setting, whim, latest_clue(view).time)
    ranked = sorted(
        ((score * (1 + _WHIM * lots[where]), where) for score, where in _prospects(setting, view)[:4]),
        reverse=True,
    )
    leg = _first_leg(setting, group, ranked[0][1]) if ranked else None
    if leg and (order := _jump(setting, view, leg)):
        if task.order == order:
            return Order("carry-on")
        torn = len(ranked) > 1 and ranked[1][0] >= ranked[0][0] * mind.split_share
        if torn and len(view.groups) < mind.most_packs and len(ships) >= 2 * mind.least_pack:
            return Order("split", ships=tuple(one.name for one in ships[1::2]))
        return order
    return _lie_in_wait(setting, view, [where for _, where in ranked[1:]], worn)


def _first_leg(setting: Setting, group: Group, goal: Hex) -> Leg | None:
    to_goal = distances(setting, HUNTER, goal)
    legs = [leg for leg in ways(setting, HUNTER, group.hex) if leg.to.hex in to_goal and goal != group.hex]
    return min(legs, key=lambda leg: length(leg) + to_goal[leg.to.hex], default=None)


def _jump(setting: Setting, view: View, leg: Leg) -> Order | None:
    """Unless it would leave the pack with no way to fuel."""
    order = Order("jump", leg.to.name, "gas-giant" if "gas-giant" in aims(leg.to) else "star", shave=True)
    onward = (one.sectors for one in ways(setting, HUNTER, leg.to.hex) if one.to.has_fuel)
    reserve = 0 if leg.to.has_fuel else min(onward, default=inf)
    here = setting.system_at.get(view.group.hex)
    can_fill = here and here.has_fuel and view.group.fuel < setting.terms.hunter.tank
    return (
        None
        if (can_fill and view.group.fuel < leg.sectors + reserve) or refusal(setting, view, order)
        else order
    )


def _lie_in_wait(setting: Setting, view: View, others: list[Hex], worn: int) -> Order:
    group, mind = view.group, setting.terms.hunter_ai
    members = view.members(group)
    if prospects.refuelling_here(setting, group, view.now):
        if group.fuel < setting.terms.hunter.tank:
            return Order("refuel")
    elif all(leg.sectors > group.fuel or not leg.to.has_fuel for leg in setting.routes(group.hex)):
        return Order("wait", minutes=setting.deadline)
    if away := [one.due_back for one in members if one.scouting]:
        return Order("wait", minutes=max(min(away) - view.now, mind.watch_minutes // 4, 1))
    for leg in ways(setting, HUNTER, group.hex):
        craft = scout_for(setting, members, leg) if leg.to.hex in others[:1] else None
        if craft and errand_minutes(setting, craft, leg) <= mind.stay_hours * 60:
            return Order("scout", leg.to.name)
    return retuning(setting, members) if worn else Order("wait", minutes=mind.watch_minutes)
