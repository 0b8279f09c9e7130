"""The hunter's AI: it makes for where it has the best chance of meeting the fleet, and lies in wait."""

from math import inf

import numpy as np

from game.core import dice
from game.definitions.base import Hex
from game.pursuit.ai.common import retuning, whims
from game.pursuit.ai.fleet_estimate import estimate_fleet, latest_clue
from game.pursuit.ai.paths import length, open_legs, shortest_paths
from game.pursuit.rules import estimates
from game.pursuit.rules.actions.scouting import errand_minutes, scout_for
from game.pursuit.rules.config import HUNTER
from game.pursuit.rules.drives import aims, damage_levels
from game.pursuit.rules.refusals import refusal
from game.pursuit.rules.setup import CampaignSetup, Leg
from game.pursuit.rules.state import Aim, Group, GroupOrder
from game.pursuit.rules.view import SideView

_MINUTES_A_LENGTH = 22
_MINUTES_TO_TUNE = 360
_MINUTES_TO_CLOSE = 60
"""Rough times for a pack's own journeys."""


def _meeting_scores(setup: CampaignSetup, view: SideView, worn: int) -> dict[Hex, float]:
    """How good each system is to make for: the chance of meeting the fleet there, and soon."""
    ai, (comes, goes, weights) = setup.config.hunter_ai, estimate_fleet(setup, view)
    ways, patience = shortest_paths(setup, HUNTER, view.group.hex), ai.patience_hours * 60

    def minutes_to(where: Hex) -> float:
        if (way := ways.get(where)) is None:
            return inf
        tunings = max(way.jumps - 1 + worn, 0) // ai.most_wear
        return way.length * _MINUTES_A_LENGTH + tunings * _MINUTES_TO_TUNE

    meets = np.maximum(comes, [[view.now + minutes_to(where)] for where in setup.system_at])
    in_time, soon = goes >= meets + _MINUTES_TO_CLOSE, (patience / (patience + meets - view.now)) ** 2
    scores = (weights * in_time * soon).sum(axis=1).tolist()
    return {where: round(score, 9) for where, score in zip(setup.system_at, scores, strict=True) if score}


def _ranked(setup: CampaignSetup, view: SideView, worn: int, whim: dice.Keys) -> list[tuple[float, Hex]]:
    """Systems to make for, best first. When clues are old, those nearer to another pack count for less."""
    ai = setup.config.hunter_ai
    scores, ways = _meeting_scores(setup, view, worn), shortest_paths(setup, HUNTER, view.group.hex)
    others = [one for one in view.groups if one is not view.group and _is_cold(setup, view)]
    for theirs in (shortest_paths(setup, HUNTER, _bound_for(setup, one)) for one in others):
        for where in scores:
            if where in theirs and theirs[where] < ways[where]:
                scores[where] *= ai.covered
    lots = whims(setup, whim, latest_clue(view).time)
    biased = ((score * (1 + ai.whim * lots[where]), where) for where, score in scores.items())
    return sorted(biased, reverse=True)


def _is_cold(setup: CampaignSetup, view: SideView) -> bool:
    return view.now - latest_clue(view).time >= setup.config.hunter_ai.cold_hours * 60


def _bound_for(setup: CampaignSetup, group: Group) -> Hex:
    return setup.systems[group.task.order.to].hex if group.task.order else group.hex


def hunter_order(setup: CampaignSetup, view: SideView, whim: dice.Keys) -> GroupOrder:
    ai, group, task = setup.config.hunter_ai, view.group, view.group.task
    members = view.members(group)
    ships = setup.ships_among(members)
    if any(len(ships) >= one.ships * ai.least_odds for one in group.contacts):
        return GroupOrder("carry-on" if task.doing == "closing" else "attack")
    if task.doing in ("closing", "joining", "re-tuning", "refuelling", "regrouping"):
        return GroupOrder("carry-on")
    for other in view.groups:
        if other.is_near(group) and other.arrived_at < group.arrived_at and not other.task.order:
            return GroupOrder("join", other.name)
    mendable = (one for one in ships if one.untuned and not one.next_try)
    worn = max((one.untuned + damage_levels(setup, one) for one in mendable), default=0)
    if worn >= ai.most_wear:
        return retuning(setup, ships)
    ranked = _ranked(setup, view, worn, whim)
    leg = _first_leg(setup, group, ranked[0][1]) if ranked else None
    if not leg or not (order := _jump(setup, view, leg)):
        return _lie_in_wait(setup, view, [where for _, where in ranked[1:2]], worn)
    if task.order == order:
        return GroupOrder("carry-on")
    torn = any(
        score >= ranked[0][0] * ai.split_share and _first_leg(setup, group, where) != leg
        for score, where in ranked[1:2]
    )
    may_split = len(view.groups) < ai.most_packs and len(ships) >= 2 * ai.least_pack
    if torn and may_split and _is_cold(setup, view):
        return GroupOrder("split", ships=tuple(one.name for one in ships[1::2]))
    return order


def _first_leg(setup: CampaignSetup, group: Group, goal: Hex) -> Leg | None:
    to_goal = shortest_paths(setup, HUNTER, goal)
    legs = [leg for leg in open_legs(setup, HUNTER, group.hex) if leg.to.hex in to_goal and goal != group.hex]
    return min(legs, key=lambda leg: length(leg) + to_goal[leg.to.hex].length, default=None)


def _jump(setup: CampaignSetup, view: SideView, leg: Leg) -> GroupOrder | None:
    """The order to jump along this leg, unless it is refused or the pack should refuel first."""
    aim: Aim = "easy" if leg.number is None else "gas-giant" if "gas-giant" in aims(leg.to) else "star"
    order = GroupOrder("jump", leg.to.name, aim, shave=True)
    onward = (one.sectors for one in open_legs(setup, HUNTER, leg.to.hex) if one.to.has_fuel)
    reserve = 0 if leg.to.has_fuel else min(onward, default=inf)
    here = setup.system_at.get(view.group.hex)
    can_fill = here and here.has_fuel and view.group.fuel < setup.config.hunter.tank
    must_fill = can_fill and view.group.fuel < leg.sectors + reserve
    return None if must_fill or refusal(setup, view, order) else order


def _lie_in_wait(setup: CampaignSetup, view: SideView, to_scout: list[Hex], worn: int) -> GroupOrder:
    group, ai = view.group, setup.config.hunter_ai
    members = view.members(group)
    if estimates.refuelling_here(setup, group, view.now):
        if group.fuel < setup.config.hunter.tank:
            return GroupOrder("refuel")
    elif all(leg.sectors > group.fuel or not leg.to.has_fuel for leg in setup.routes(group.hex)):
        return GroupOrder("wait", minutes=setup.deadline)
    if away := [one.due_back for one in members if one.scouting]:
        return GroupOrder("wait", minutes=max(min(away) - view.now, ai.watch_minutes // 4, 1))
    for leg in open_legs(setup, HUNTER, group.hex):
        craft = scout_for(setup, members, leg) if leg.to.hex in to_scout else None
        if craft and errand_minutes(setup, craft, leg) <= ai.stay_hours * 60:
            return GroupOrder("scout", leg.to.name)
    return retuning(setup, members) if worn else GroupOrder("wait", minutes=ai.watch_minutes)
