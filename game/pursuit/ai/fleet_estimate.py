"""Where the hunter thinks the fleet is: many crossings that it might be making, weighed by the evidence."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, product
from math import exp, inf
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.core import dice
from game.definitions.base import Hex
from game.pursuit.ai.candidates import AllowedRisks, usual_jumps
from game.pursuit.rules.estimates import JumpEstimate
from game.pursuit.rules.setup import CampaignSetup
from game.pursuit.rules.state import Clue
from game.pursuit.rules.view import SideView

_CROSSINGS = 256
_MOST_JUMPS = 30
_HURRIED_ONE_IN = 3
"""At one stop in this many, the fleet stays only long enough to plot its next jump."""
_NEVER = 1e9
_OVERDUE = 1e-3
"""What is left of the weight of a crossing that would have reached the haven by now."""


_Doing: TypeAlias = Literal["setting out", "there", "gone"]


class _LastKnown(NamedTuple):
    hex: Hex
    doing: _Doing
    trail: int | None


class FleetEstimate(NamedTuple):
    comes: NDArray[np.float64]
    """When the fleet arrives, by system and crossing; `_NEVER` for a system where it does not stop."""
    goes: NDArray[np.float64]
    weights: NDArray[np.float64]


def latest_clue(view: SideView) -> Clue:
    return max(
        (clue for clue in view.clues if clue.kind != "empty"),
        key=lambda one: (one.time, one.kind == "placed", one.kind == "trail"),
    )


def estimate_fleet(setup: CampaignSetup, view: SideView) -> FleetEstimate:
    clue, ai, row = latest_clue(view), setup.config.hunter_ai, _rows(setup)
    gone = clue.kind in ("left", "trail")
    doing: _Doing = "gone" if gone else "there" if clue.time else "setting out"
    last_known = _LastKnown(clue.hex, doing, clue.direction if clue.kind == "trail" else None)
    comes, goes = _crossings(setup, last_known) + clue.time
    weights = np.where(comes[row[setup.haven.hex]] < view.now, _OVERDUE, 1.0)
    watches = [(one.hex, one.since, one.time) for one in view.clues if one.kind == "empty"]
    watches += [(one.hex, one.arrived_at, view.now) for one in view.groups if one.present]
    for where, since, until in watches:
        if where in row and until > clue.time:
            together = np.minimum(goes[row[where]], until) - np.maximum(comes[row[where]], since)
            weights[together >= setup.numbers.scan_minutes] *= ai.searched
    return FleetEstimate(comes, goes, weights)


def precompute_routes(setup: CampaignSetup) -> None:
    """Does the slow part of `estimate_fleet` ahead of time."""
    for allowed in product((False, True), repeat=2):
        _hours_to_haven(setup, AllowedRisks(*allowed))


@lru_cache(maxsize=4)
def _rows(setup: CampaignSetup) -> dict[Hex, int]:
    return {where: row for row, where in enumerate(setup.system_at)}


@cache
def _random_pairs() -> list[list[list[float]]]:
    """Pairs of random numbers for each crossing. Across the crossings, each is spread evenly from 0 to 1."""
    keys = dice.battle_keys(0, np.arange(_CROSSINGS * _MOST_JUMPS * 2)).reshape(_CROSSINGS, -1, 2)
    lots: list[list[list[float]]] = ((keys.argsort(axis=0) + 0.5) / _CROSSINGS).tolist()
    return lots


@lru_cache(maxsize=256)
def _crossings(setup: CampaignSetup, last_known: _LastKnown) -> NDArray[np.float64]:
    """When each crossing reaches and leaves each system, in minutes after the clue."""
    row, times = _rows(setup), np.full((2, len(setup.system_at), _CROSSINGS), _NEVER)
    for crossing, (risks, (_, pace), *lots) in enumerate(_random_pairs()):
        allowed = AllowedRisks(*(lot < setup.config.hunter_ai.bold for lot in risks))
        if pace < setup.config.hunter_ai.slow:
            lots = [[way, 1.0] for way, _ in lots]
        for where, comes, goes in _stops(setup, last_known, allowed, lots):
            if where in row:
                times[:, row[where], crossing] = comes, goes
    return times


def _stops(
    setup: CampaignSetup, last_known: _LastKnown, allowed: AllowedRisks, lots: list[list[float]]
) -> Iterator[tuple[Hex, float, float]]:
    """The fleet is thought to favour the quicker ways, and never to go back."""
    ai, left, now, been = setup.config.hunter_ai, _hours_to_haven(setup, allowed), 0.0, {last_known.hex}
    where, doing, trail = last_known
    for way, stay in lots:
        onward = [
            (_hours(setup, one) + left[one.leg.to.hex], one)
            for one in _onward(setup, allowed, where)
            if one.leg.to.hex not in been and one.leg.to.hex in left and trail in (None, one.leg.direction)
        ]
        if where == setup.haven.hex or not onward:
            if doing != "gone":
                yield where, now, _NEVER
            return
        best = min(hours for hours, _ in onward)
        totals = list(accumulate(exp((best - hours) / ai.detour_hours) for hours, _ in onward))
        jump = onward[bisect_left(totals, way * totals[-1])][1]
        lingers = max(_HURRIED_ONE_IN * stay - 1, 0) * ai.stay_hours * 60 * (doing == "there")
        if doing != "gone":
            yield where, now, (now := now + jump.minutes_to_leave + lingers)
        now, where, doing, trail = now + jump.travel_minutes, jump.leg.to.hex, "there", None
        been.add(where)


@lru_cache(maxsize=4096)
def _onward(setup: CampaignSetup, allowed: AllowedRisks, where: Hex) -> list[JumpEstimate]:
    return [one for _, one in usual_jumps(setup, allowed, where)]


def _hours(setup: CampaignSetup, jump: JumpEstimate) -> float:
    """What a jump and the stop after it are thought to cost the fleet."""
    ai = setup.config.hunter_ai
    return (jump.minutes_to_leave + jump.travel_minutes) / 60 + ai.stay_hours + jump.lost * ai.ship_hours


@lru_cache(maxsize=16)
def _hours_to_haven(setup: CampaignSetup, allowed: AllowedRisks) -> dict[Hex, float]:
    left, settled = {setup.haven.hex: 0.0}, False
    while not settled:
        settled = True
        for where in setup.system_at:
            for one in _onward(setup, allowed, where):
                hours = _hours(setup, one) + left.get(one.leg.to.hex, inf)
                if hours < left.get(where, inf):
                    left[where], settled = hours, False
    return left
