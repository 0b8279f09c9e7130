"""What a draft would cost its player this turn, read from its rehearsal."""

from typing import NamedTuple

from game.battle.components import Presence, Status
from game.battle.events import combat, jumps, ships
from game.battle.events.event import Event
from game.battle.events.reasons import Reason
from game.battle.orders import Orders
from game.table.breaks import DELIBERATE
from game.table.sitting import Sitting


class Loss(NamedTuple):
    unit: str
    text: str
    of_power: bool
    """Whether the energy table can put it right."""
    needs_an_answer: bool = True
    """False where damage has left last turn's allocation short, which is no choice of the player's."""


def losses(sitting: Sitting) -> list[Loss]:
    """As far as the rehearsal has got. The captain answers for the units that it has been handed."""
    found: dict[tuple[str, type], Loss] = {}
    for event in sitting.rehearsal.events:
        if event.turn == sitting.turn and not sitting.orders_of(event.unit).autopilot:
            if text := _of_power(sitting, event):
                chosen = not isinstance(event, ships.PowerShort) or sitting.reallocated(event.unit)
                found.setdefault((event.unit, type(event)), Loss(event.unit, text, True, chosen))
            elif text := _of_flight(event):
                found.setdefault((event.unit, type(event)), Loss(event.unit, text, False))
    return [*found.values(), *_stranded(sitting)]


def _of_power(sitting: Sitting, event: Event) -> str:
    roster, rules = sitting.setup.roster, sitting.setup.scenario.rules
    holding = int(roster.specs.holding_cost[roster.row[event.unit], 0])
    match event:
        case jumps.ChargeLost(reason=Reason.HOLDING_UNPAID | Reason.NO_PAYMENT):
            due = holding if event.reason is Reason.HOLDING_UNPAID else rules.least_payment
            return f"{event.unit} loses its {event.points} points unless you pay {due}"
        case jumps.SpinUpLost():
            return f"{event.unit} starts its spin-up again unless you pay {holding}"
        case ships.PowerShort():
            return f"{event.unit} can pay only {event.paid} of {event.wanted} for {event.use}"
    return ""


def _of_flight(event: Event) -> str:
    when = f"on impulse {event.impulse}"
    match event:
        case jumps.PlotLost() if event.reason not in DELIBERATE:
            return f"{event.unit} will lose its plot {when}: {event.reason.text}"
        case jumps.LeftBehind():
            return f"{event.unit} will be left behind {when}: {event.reason.text}"
        case ships.Stopped():
            return f"{event.unit} will be stopped {when}: {event.reason.text}"
        case ships.OrderRefused():
            return f"{event.unit} will refuse its {event.order} order {when}: {event.reason.text}"
        case combat.AsteroidsHit():
            return f"{event.unit} will fly into asteroids {when}, taking {event.damage} in each hex"
    return ""


def _stranded(sitting: Sitting) -> list[Loss]:
    """Craft that are still out when their carrier jumps."""
    roster, rehearsal = sitting.setup.roster, sitting.rehearsal
    this_turn = sitting.setup.scenario.time(sitting.turn + 1, 0) - rehearsal.start
    state = rehearsal.states[min(this_turn, len(rehearsal.states) - 1)]
    status, carriers = state[Presence].status[:, 0], state[Orders].carrier[:, 0]
    return [
        Loss(name, f"{name} will still be out when {roster.names[carrier]} jumps", False)
        for name in sitting.units
        if (carrier := carriers[row := roster.row[name]]) >= 0
        and (status[row], status[carrier]) == (Status.ON_BOARD, Status.JUMPED)
        and sitting.picture.units[roster.names[carrier]].contact.status == "on-board"
        and not sitting.orders_of(name).autopilot
    ]
