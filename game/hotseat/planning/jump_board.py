"""For each unit: when it will jump, what is stopping it, and an order that would fix that."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from game.battle.components import Condition, Position
from game.battle.declaring.events import Event
from game.battle.declaring.reasons import Reason, reason_of
from game.battle.mechanics.allocation import EnergyRules
from game.battle.mechanics.combat.condition import NO_HYPERDRIVE
from game.battle.mechanics.escape import plotting
from game.battle.mechanics.escape.charging import DriveReady
from game.battle.mechanics.escape.jumping import Jumped, LeftBehind
from game.battle.mechanics.escape.plotting import WRONG_FACING, PlotLost
from game.battle.mechanics.escape.voyages import as_piloted, maneuver
from game.battle.state import State
from game.core.hexes import FACINGS
from game.core.lanes import NEVER, Selection
from game.core.names import listed
from game.core.words import amount
from game.hotseat.breaks import DELIBERATE
from game.hotseat.planning import fleet_jump
from game.hotseat.planning.draft_orders import OrdersByUnit, merged
from game.hotseat.planning.preview import DraftPreview
from game.hotseat.planning.session import PlanningSession
from game.jump.crew.skill import SkillResult
from game.jump.every_total import EveryTotal
from game.jump.odds import success_odds
from game.jump.voyage import fly


class JumpFix(StrEnum):
    JUMP = "Align and jump"
    TURN = "Turn with the fleet"
    WAIT = "Wait for it"
    GO = "Go without them"
    DRIFT = "Drift"
    RECALL = "Recall the wing"
    REPAIR = "Repair"


class PilotOdds(NamedTuple):
    cuts_engines: float
    pilot: float
    disaster: float


class JumpForecast(NamedTuple):
    leaves_at: int | None
    """On the battle's clock, under the present draft."""
    ready_at: int | None
    """When its drive could first be ready, if it were paid all that it can be."""
    odds: PilotOdds | None
    blocker: str = ""
    fix: JumpFix | None = None


def units_on_board(planning: PlanningSession) -> list[str]:
    """The units that have a row. Craft in a bay share their carrier's."""
    return [name for name in planning.units if planning.picture.units[name].contact.status == "on-board"]


def forecasts(planning: PlanningSession) -> Iterator[tuple[str, JumpForecast]]:
    """Plays the preview to its end."""
    preview = planning.preview.finish()
    ends, leaves = _first_ends(preview), _departures(planning, preview)
    for name in units_on_board(planning):
        row, now = planning.setup.roster.row[name], preview.states[0]
        if bar := int(now[Condition].bar[row, 0]):
            yield name, JumpForecast(leaves.get(name), None, None, *_barred(planning, name, reason_of(bar)))
            continue
        odds = _odds(preview.states[leaves[name] - preview.start] if name in leaves else now, now, row)
        ready = int(now[DriveReady].at[row, 0])
        ready_at = max(ready, now.now) if ready < NEVER else None
        blocker = _blocker(planning, name, ends.get(name), odds)
        yield name, JumpForecast(leaves.get(name), ready_at, odds, *blocker)


def apply_fix(planning: PlanningSession, name: str, fix: JumpFix) -> str:
    """Previews remedies until one works, and writes it into the draft. Returns a message for the player."""
    if fix is JumpFix.REPAIR:
        planning.order([name], repair=planning.setup.scenario.rules.of(EnergyRules).repair_cost)
        return f"{name} will mend a box as each turn opens"
    if fix is JumpFix.RECALL:
        carrier, roster = planning.orders_of(name).carrier, planning.setup.roster
        wing = [one for one in units_on_board(planning) if planning.orders_of(one).carrier == carrier]
        stuck = [one for one in wing if not planning.drafted[Condition].eligible[roster.row[one], 0]]
        planning.order(stuck, launch=False)
        return f"{listed(stuck)} will return to {carrier}"
    for plan, paced in _remedies(planning, name, fix):
        preview = planning.preview_with(plan, paced=paced)
        if isinstance(end := _first_ends(preview).get(name), Jumped):
            state = preview.states[planning.setup.scenario.time(end.turn, end.impulse) - preview.start]
            if fix is not JumpFix.DRIFT or state[Position].drifting[planning.setup.roster.row[name], 0]:
                planning.change(plan, paced=paced)
                together = planning.orders_of(name).link or fix in (JumpFix.GO, JumpFix.DRIFT)
                alone = "" if together else ", on its own plot"
                return f"{name} now leaves on turn {end.turn}, impulse {end.impulse}{alone}"
    return f"No order to {name} gets it out in time, so nothing has changed"


def _remedies(planning: PlanningSession, name: str, fix: JumpFix) -> Iterator[tuple[OrdersByUnit, bool]]:
    """The least drastic first, each with whether its units go under "align and jump"."""
    orders, state = planning.orders_of(name), planning.drafted
    if fix is JumpFix.GO:
        for count in sorted({max((orders.wait_for or 0) - fewer, 0) for fewer in (1, 2, 4, 8, 4000)})[::-1]:
            yield {name: {"wait_for": count}}, False
    if fix is JumpFix.DRIFT:
        yield {name: {"jump": True}}, False
        if planning.allocating:
            yield {name: {"drift": True}}, False
    own = fleet_jump.align_and_jump(state, planning.side, [name])
    if leader := orders.link:
        turn = {name: {"course": "jump-run", "face": "", "waypoints": (), "drift": False, "jump": True}}
        yield turn, False
        yield own, True
        # The controller starts again, and waits for one more than can go now.
        fleet = [one for one in units_on_board(planning) if planning.orders_of(one).link == leader]
        leaves = _departures(planning, planning.preview.finish())
        ships = [one for one in fleet if state.specs.is_ship[state.roster.row[one], 0] and one != name]
        going = sum(leaves.get(one, 0) == leaves.get(leader) for one in ships)
        wait = {leader: {"wait_for": going + 1, "jump": True, "plot": False}}
        yield merged(turn, wait), False
        yield merged(fleet_jump.align_and_jump(state, planning.side, [leader, *fleet]), wait), False
    else:
        yield own, True
    yield merged(own, {name: {"link": "", "wait_for": 0}}), False


def _first_ends(preview: DraftPreview) -> dict[str, Event]:
    """How each unit's first attempt to jump ends."""
    ends: dict[str, Event] = {}
    for event in preview.events:
        if isinstance(event, Jumped) or (
            isinstance(event, LeftBehind | PlotLost) and event.reason not in DELIBERATE
        ):
            ends.setdefault(event.unit, event)
    return ends


def _departures(planning: PlanningSession, preview: DraftPreview) -> dict[str, int]:
    time = planning.setup.scenario.time
    return {one.unit: time(one.turn, one.impulse) for one in preview.events if isinstance(one, Jumped)}


def _barred(planning: PlanningSession, name: str, reason: Reason) -> tuple[str, JumpFix | None]:
    orders, roster = planning.orders_of(name), planning.setup.roster
    if orders.carrier and orders.carrier in planning.units:
        if orders.launch:
            return f"must land on {orders.carrier}: {reason.text}", JumpFix.RECALL
        return f"is returning to {orders.carrier}", None
    mendable = reason is not NO_HYPERDRIVE and roster.row[name] < roster.ships.stop
    return (
        f"cannot jump: {reason.text}",
        JumpFix.REPAIR if mendable and planning.allocating and not orders.repair else None,
    )


def _blocker(
    planning: PlanningSession, name: str, end: Event | None, odds: PilotOdds | None
) -> tuple[str, JumpFix | None]:
    orders, preview = planning.orders_of(name), planning.preview
    if isinstance(end, Jumped):
        if odds and odds.cuts_engines < 1:
            return f"is not drifting: {odds.cuts_engines:.0%} to cut its engines in time", JumpFix.DRIFT
        return "", None
    if isinstance(end, LeftBehind):
        played = planning.setup.scenario.time(end.turn, end.impulse) - preview.start - 1
        own, fleet = (preview.place(one, played) for one in (name, orders.link or name))
        if end.reason is WRONG_FACING and own and fleet:
            facings = f"faces {FACINGS[own.facing]}, fleet faces {FACINGS[fleet.facing]}"
            return f"will be left behind: {facings}", JumpFix.TURN
        return f"will be left behind: {end.reason.text}", JumpFix.WAIT
    if isinstance(end, PlotLost):
        return f"will lose its plot: {end.reason.text}", JumpFix.JUMP
    if orders.autopilot:
        return "is in the AI's hands", None
    if not (orders.jump or orders.link):
        return "has no order to jump", JumpFix.JUMP
    last = preview.states[-1]
    unit = Selection(np.array([planning.setup.roster.row[name]]), 1)
    if code := int(plotting.blockers(last, unit)[0]):
        return (
            f"is still here after turn {last.turn - (last.impulse == 1)}: {reason_of(code).text}",
            JumpFix.JUMP,
        )
    if orders.link:
        return f"waits for {orders.link}, which is not leaving", None
    if orders.wait_for:
        return f"waits for {amount(orders.wait_for, 'follower')}, and fewer can come", JumpFix.GO
    return "is still here when the battle ends", None


def _odds(state: State, now: State, row: int) -> PilotOdds | None:
    """Its manoeuvre is taken from `state`, and its drive's wear from `now`. None under rules with no dice."""
    if not state.rules.drift_and_dice:
        return None
    unit, throw = Selection(np.array([row]), 1), EveryTotal()
    ship = as_piloted(now, unit)._replace(maneuver=maneuver(state, unit))
    result = fly(state.rules, ship, throw)
    return PilotOdds(
        1.0 if unit.get(state[Position].drifting)[0] else success_odds(state.rules.jump, ship.pilot[0]),
        throw.mean(result.ravel() <= SkillResult.SUCCESS),
        throw.mean(result.ravel() == SkillResult.DISASTER),
    )
