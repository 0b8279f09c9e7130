"""The hunter's AI: it makes for where it has the best chance of meeting the fleet, and lies in wait."""

from math import inf

import numpy as np

from game.core import dice
from game.definitions.base import Hex
from game.pursuit.ai.common import retuning, whims
from game.pursuit.ai.hunches import hunch, latest_clue
from game.pursuit.ai.ways import length, open_legs, ways_from
from game.pursuit.rules import prospects
from game.pursuit.rules.drives import aims, damage_levels
from game.pursuit.rules.refusals import refusal
from game.pursuit.rules.scouting import errand_minutes, scout_for
from game.pursuit.rules.setting import Leg, Setting
from game.pursuit.rules.state import Aim, Group, Order
from game.pursuit.rules.terms import HUNTER
from game.pursuit.rules.view import View

_MINUTES_A_LENGTH = 22
_MINUTES_TO_TUNE = 360
_MINUTES_TO_CLOSE = 60
"""Rough times for a pack's own journeys."""


def _meetings(setting: Setting, view: View, worn: int) -> dict[Hex, float]:
    """How good each system is to make for: the chance of meeting the fleet there, and soon."""
    mind, (comes, goes, weights) = setting.terms.hunter_ai, hunch(setting, view)
    ways, patience = ways_from(setting, HUNTER, view.group.hex), mind.patience_hours * 60

    def minutes_to(where: Hex) -> float:
        if (way := ways.get(where)) is None:
            return inf
        tunings = max(way.jumps - 1 + worn, 0) // mind.most_wear
        return way.length * _MINUTES_A_LENGTH + tunings * _MINUTES_TO_TUNE

    meets = np.maximum(comes, [[view.now + minutes_to(where)] for where in setting.system_at])
    in_time, soon = goes >= meets + _MINUTES_TO_CLOSE, (patience / (patience + meets - view.now)) ** 2
    scores = (weights * in_time * soon).sum(axis=1).tolist()
    return {where: round(score, 9) for where, score in zip(setting.system_at, scores, strict=True) if score}


def _ranked(setting: Setting, view: View, worn: int, whim: dice.Keys) -> list[tuple[float, Hex]]:
    """Best first. On a cold scent it leaves to other packs the systems that they are nearer to."""
    scores, ways = _meetings(setting, view, worn), ways_from(setting, HUNTER, view.group.hex)
    others = [one for one in view.groups if one is not view.group and _is_cold(setting, view)]
    for theirs in (ways_from(setting, HUNTER, _bound_for(setting, one)) for one in others):
        for where in scores:
            if where in theirs and theirs[where] < ways[where]:
                scores[where] *= setting.terms.hunter_ai.covered
    lots = whims(setting, whim, latest_clue(view).time)
    return sorted(
        (
            (score * (1 + setting.terms.hunter_ai.whim * lots[where]), where)
            for where, score in scores.items()
        ),
        reverse=True,
    )


def _is_cold(setting: Setting, view: View) -> bool:
    return view.now - latest_clue(view).time >= setting.terms.hunter_ai.cold_hours * 60


def _bound_for(setting: Setting, group: Group) -> Hex:
    return setting.systems[group.task.order.to].hex if group.task.order else group.hex


def hunter_order(setting: Setting, view: View, whim: dice.Keys) -> Order:
    mind, group, task = setting.terms.hunter_ai, view.group, view.group.task
    members = view.members(group)
    ships = [one for one in members if one.name in setting.ships]
    if any(len(ships) >= one.ships * mind.least_odds for one in group.contacts):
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
    mendable = (one for one in ships if one.untuned and not one.next_try)
    worn = max((one.untuned + damage_levels(setting, one) for one in mendable), default=0)
    if worn >= mind.most_wear:
        return retuning(setting, ships)
    ranked = _ranked(setting, view, worn, whim)
    leg = _first_leg(setting, group, ranked[0][1]) if ranked else None
    if not leg or not (order := _jump(setting, view, leg)):
        return _lie_in_wait(setting, view, [where for _, where in ranked[1:2]], worn)
    if task.order == order:
        return Order("carry-on")
    torn = any(
        score >= ranked[0][0] * mind.split_share and _first_leg(setting, group, where) != leg
        for score, where in ranked[1:2]
    )
    may_split = len(view.groups) < mind.most_packs and len(ships) >= 2 * mind.least_pack
    if torn and may_split and _is_cold(setting, view):
        return Order("split", ships=tuple(one.name for one in ships[1::2]))
    return order


def _first_leg(setting: Setting, group: Group, goal: Hex) -> Leg | None:
    to_goal = ways_from(setting, HUNTER, goal)
    legs = [
        leg for leg in open_legs(setting, HUNTER, group.hex) if leg.to.hex in to_goal and goal != group.hex
    ]
    return min(legs, key=lambda leg: length(leg) + to_goal[leg.to.hex].length, default=None)


def _jump(setting: Setting, view: View, leg: Leg) -> Order | None:
    """Unless it would leave the pack with no way to fuel."""
    aim: Aim = "easy" if leg.number is None else "gas-giant" if "gas-giant" in aims(leg.to) else "star"
    order = Order("jump", leg.to.name, aim, shave=True)
    onward = (one.sectors for one in open_legs(setting, HUNTER, leg.to.hex) if one.to.has_fuel)
    reserve = 0 if leg.to.has_fuel else min(onward, default=inf)
    here = setting.system_at.get(view.group.hex)
    can_fill = here and here.has_fuel and view.group.fuel < setting.terms.hunter.tank
    return (
        None
        if (can_fill and view.group.fuel < leg.sectors + reserve) or refusal(setting, view, order)
        else order
    )


def _lie_in_wait(setting: Setting, view: View, to_scout: list[Hex], worn: int) -> Order:
    group, mind = view.group, setting.terms.hunter_ai
    members = view.members(group)
    if prospects.refuelling_here(setting, group, view.now):
        if group.fuel < setting.terms.hunter.tank:
            return Order("refuel")
    elif all(leg.sectors > group.fuel or not leg.to.has_fuel for leg in setting.routes(group.hex)):
        return Order("wait", minutes=setting.deadline)
    if away := [one.due_back for one in members if one.scouting]:
        return Order("wait", minutes=max(min(away) - view.now, mind.watch_minutes // 4, 1))
    for leg in open_legs(setting, HUNTER, group.hex):
        craft = scout_for(setting, members, leg) if leg.to.hex in to_scout else None
        if craft and errand_minutes(setting, craft, leg) <= mind.stay_hours * 60:
            return Order("scout", leg.to.name)
    return retuning(setting, members) if worn else Order("wait", minutes=mind.watch_minutes)
