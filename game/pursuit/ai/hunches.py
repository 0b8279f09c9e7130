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
from game.pursuit.ai.jumps import Daring, usual_jumps
from game.pursuit.rules.prospects import Prospect
from game.pursuit.rules.setting import Setting
from game.pursuit.rules.state import Clue
from game.pursuit.rules.view import View

_CROSSINGS = 256
_MOST_JUMPS = 30
_HURRIED_ONE_IN = 3
"""Of its stops, which are only to make ready for the next jump."""
_NEVER = 1e9
_OVERDUE = 1e-3
"""What is left of the weight of a crossing that would have reached the haven by now."""


_Doing: TypeAlias = Literal["setting out", "there", "gone"]


class _Lead(NamedTuple):
    hex: Hex
    doing: _Doing
    trail: int | None


class Hunch(NamedTuple):
    comes: NDArray[np.float64]
    """By system and crossing, on the campaign's clock. Where it does not call, that is never."""
    goes: NDArray[np.float64]
    weights: NDArray[np.float64]


def latest_clue(view: View) -> Clue:
    return max(
        (clue for clue in view.clues if clue.kind != "empty"),
        key=lambda one: (one.time, one.kind == "placed", one.kind == "trail"),
    )


def hunch(setting: Setting, view: View) -> Hunch:
    clue, mind, row = latest_clue(view), setting.terms.hunter_ai, _rows(setting)
    gone = clue.kind in ("left", "trail")
    doing: _Doing = "gone" if gone else "there" if clue.time else "setting out"
    lead = _Lead(clue.hex, doing, clue.direction if clue.kind == "trail" else None)
    comes, goes = _crossings(setting, lead) + clue.time
    weights = np.where(comes[row[setting.haven.hex]] < view.now, _OVERDUE, 1.0)
    watches = [(one.hex, one.since, one.time) for one in view.clues if one.kind == "empty"]
    watches += [(one.hex, one.arrived_at, view.now) for one in view.groups if one.present]
    for where, since, until in watches:
        if where in row and until > clue.time:
            together = np.minimum(goes[row[where]], until) - np.maximum(comes[row[where]], since)
            weights[together >= setting.numbers.scan_minutes] *= mind.searched
    return Hunch(comes, goes, weights)


def study_the_sector(setting: Setting) -> None:
    """Does ahead of time the slow part of any hunch."""
    for daring in product((False, True), repeat=2):
        _hours_home(setting, Daring(*daring))


@lru_cache(maxsize=4)
def _rows(setting: Setting) -> dict[Hex, int]:
    return {where: row for row, where in enumerate(setting.system_at)}


@cache
def _lots() -> list[list[list[float]]]:
    """Pairs for each crossing. Over all the crossings, each lot is spread evenly from 0 to 1."""
    keys = dice.battle_keys(0, np.arange(_CROSSINGS * _MOST_JUMPS * 2)).reshape(_CROSSINGS, -1, 2)
    lots: list[list[list[float]]] = ((keys.argsort(axis=0) + 0.5) / _CROSSINGS).tolist()
    return lots


@lru_cache(maxsize=256)
def _crossings(setting: Setting, lead: _Lead) -> NDArray[np.float64]:
    """When each would come to each system, and go, counting from the clue."""
    row, times = _rows(setting), np.full((2, len(setting.system_at), _CROSSINGS), _NEVER)
    for crossing, (risks, (_, pace), *lots) in enumerate(_lots()):
        daring = Daring(*(lot < setting.terms.hunter_ai.bold for lot in risks))
        if pace < setting.terms.hunter_ai.slow:
            lots = [[way, 1.0] for way, _ in lots]
        for where, comes, goes in _calls(setting, lead, daring, lots):
            if where in row:
                times[:, row[where], crossing] = comes, goes
    return times


def _calls(
    setting: Setting, lead: _Lead, daring: Daring, lots: list[list[float]]
) -> Iterator[tuple[Hex, float, float]]:
    """The fleet is thought to favour the quicker ways, and never to go back."""
    mind, left, now, been = setting.terms.hunter_ai, _hours_home(setting, daring), 0.0, {lead.hex}
    where, doing, trail = lead
    for way, stay in lots:
        onward = [
            (_hours(setting, one) + left[one.leg.to.hex], one)
            for one in _onward(setting, daring, where)
            if one.leg.to.hex not in been and one.leg.to.hex in left and trail in (None, one.leg.direction)
        ]
        if where == setting.haven.hex or not onward:
            if doing != "gone":
                yield where, now, _NEVER
            return
        best = min(hours for hours, _ in onward)
        totals = list(accumulate(exp((best - hours) / mind.detour_hours) for hours, _ in onward))
        jump = onward[bisect_left(totals, way * totals[-1])][1]
        lingers = max(_HURRIED_ONE_IN * stay - 1, 0) * mind.stay_hours * 60 * (doing == "there")
        if doing != "gone":
            yield where, now, (now := now + jump.minutes_to_leave + lingers)
        now, where, doing, trail = now + jump.travel_minutes, jump.leg.to.hex, "there", None
        been.add(where)


@lru_cache(maxsize=4096)
def _onward(setting: Setting, daring: Daring, where: Hex) -> list[Prospect]:
    return [one for _, one in usual_jumps(setting, daring, where)]


def _hours(setting: Setting, jump: Prospect) -> float:
    """What a jump and the stop after it are thought to cost the fleet."""
    mind = setting.terms.hunter_ai
    return (jump.minutes_to_leave + jump.travel_minutes) / 60 + mind.stay_hours + jump.lost * mind.ship_hours


@lru_cache(maxsize=16)
def _hours_home(setting: Setting, daring: Daring) -> dict[Hex, float]:
    left, settled = {setting.haven.hex: 0.0}, False
    while not settled:
        settled = True
        for where in setting.system_at:
            for one in _onward(setting, daring, where):
                hours = _hours(setting, one) + left.get(one.leg.to.hex, inf)
                if hours < left.get(where, inf):
                    left[where], settled = hours, False
    return left
