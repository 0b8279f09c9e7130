"""What would go wrong this turn under a draft, read from its preview."""

from typing import NamedTuple

from game.battle.components import Presence, Status
from game.battle.declaring.events import Event
from game.battle.giving_orders import OrderRefused
from game.battle.mechanics.escape.charging import (
    HOLDING_UNPAID,
    NO_PAYMENT,
    ChargeLost,
    ChargeRules,
    SpinUpLost,
)
from game.battle.mechanics.escape.jumping import LeftBehind
from game.battle.mechanics.escape.plotting import PlotLost
from game.battle.mechanics.flight.hangars import HangarOrders
from game.battle.mechanics.flight.movement import AsteroidsHit, Stopped
from game.battle.mechanics.power import PowerShort
from game.hotseat.breaks import DELIBERATE
from game.hotseat.planning.session import PlanningSession


class DraftWarning(NamedTuple):
    unit: str
    text: str
    of_power: bool
    """Whether the energy table can put it right."""
    needs_an_answer: bool = True
    """Whether Commit asks first. It does not if damage, and not the player, caused the shortage."""


def draft_warnings(planning: PlanningSession) -> list[DraftWarning]:
    """As far as the preview has got. Units that the AI commands get none."""
    found: dict[tuple[str, type], DraftWarning] = {}
    for event in planning.preview.events:
        if event.turn == planning.turn and not planning.orders_of(event.unit).autopilot:
            if text := _of_power(planning, event):
                chosen = not isinstance(event, PowerShort) or planning.reallocated(event.unit)
                found.setdefault((event.unit, type(event)), DraftWarning(event.unit, text, True, chosen))
            elif text := _of_flight(event):
                found.setdefault((event.unit, type(event)), DraftWarning(event.unit, text, False))
    return [*found.values(), *_stranded(planning)]


def _of_power(planning: PlanningSession, event: Event) -> str:
    roster, rules = planning.setup.roster, planning.setup.scenario.rules
    holding = int(roster.specs.holding_cost[roster.row[event.unit], 0])
    match event:
        case ChargeLost() if event.reason in (HOLDING_UNPAID, NO_PAYMENT):
            due = holding if event.reason is HOLDING_UNPAID else rules.of(ChargeRules).least_payment
            return f"{event.unit} loses its {event.points} points unless you pay {due}"
        case SpinUpLost():
            return f"{event.unit} starts its spin-up again unless you pay {holding}"
        case PowerShort():
            return f"{event.unit} can pay only {event.paid} of {event.wanted} for {event.use}"
    return ""


def _of_flight(event: Event) -> str:
    when = f"on impulse {event.impulse}"
    match event:
        case PlotLost() if event.reason not in DELIBERATE:
            return f"{event.unit} will lose its plot {when}: {event.reason.text}"
        case LeftBehind():
            return f"{event.unit} will be left behind {when}: {event.reason.text}"
        case Stopped():
            return f"{event.unit} will be stopped {when}: {event.reason.text}"
        case OrderRefused():
            return f"{event.unit} will refuse its {event.order} order {when}: {event.reason.text}"
        case AsteroidsHit():
            return f"{event.unit} will fly into asteroids {when}, taking {event.damage} in each hex"
    return ""


def _stranded(planning: PlanningSession) -> list[DraftWarning]:
    """Craft that are still out when their carrier jumps."""
    roster, preview = planning.setup.roster, planning.preview
    this_turn = planning.setup.scenario.time(planning.turn + 1, 0) - preview.start
    state = preview.states[min(this_turn, len(preview.states) - 1)]
    status, carriers = state[Presence].status[:, 0], state[HangarOrders].carrier[:, 0]
    return [
        DraftWarning(name, f"{name} will still be out when {roster.names[carrier]} jumps", False)
        for name in planning.units
        if (carrier := carriers[row := roster.row[name]]) >= 0
        and (status[row], status[carrier]) == (Status.ON_BOARD, Status.JUMPED)
        and planning.picture.units[roster.names[carrier]].contact.status == "on-board"
        and not planning.orders_of(name).autopilot
    ]
