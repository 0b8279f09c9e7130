"""Rules 3.2 to 3.5: filling the drive, holding it, and spinning it up."""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from game.battle.components import Condition, Presence
from game.battle.declaring.components import Component, Per, column
from game.battle.declaring.events import Event, Explained, Known
from game.battle.declaring.holds import COUNT, FLAG
from game.battle.declaring.reasons import Reason
from game.battle.mechanics.power import power_made
from game.battle.orders import ENERGY, OrderRequest, Orders, Refusal, order, refuse
from game.battle.setup.setup import Setup
from game.battle.state import State
from game.core.lanes import NEVER, Ints, Mask, Selection, assign, choose, divide_up, greater, lesser
from game.definitions.base import Count, Positive
from game.definitions.rules import RuleNumbers, number

NO_PAYMENT = Reason("no-payment", "too little was paid into the drive this turn", "3.3", "B")
HOLDING_UNPAID = Reason("holding-unpaid", "the holding cost was not paid", "3.4", "B")
LOW_PAYMENT = Reason("low-payment", "it paid less than the holding cost this turn", "3.5")


class ChargeRules(RuleNumbers):
    least_payment: Positive = number(1, "The least payment in a turn while filling (3.3).")
    spin_up_turns: Annotated[Count, Field(le=100)] = number(3, "Turns of spin-up, or 0 for none (3.5).")


class DriveOrders(Orders):
    hyperdrive: Ints = order(
        0,
        COUNT,
        "Pay up to this much a turn, and never more than filling or holding needs.",
        given_with=ENERGY,
        at_random=lambda dice: dice.below("hyperdrive", 16),
    )
    jump: Mask = order(
        False,
        FLAG,
        "Leave at the earliest legal impulse: pay, tunnel if the range needs it, time the plot and drift. "
        "It does not steer.",
        at_random=lambda dice: dice.seldom("jump", 3),
    )

    def refusals(self, asked: OrderRequest) -> Iterator[Refusal]:
        for key in (key for key in self.KEYS if key in asked):
            yield refuse(key, asked[key] > 0, asked.state[Condition].bar[asked.rows])


class Charge(Component, per=Per.SHIP, known=Known.TO_OWNER):
    points: Ints = column()
    spin_up: Ints = column()
    """Turns of it, counted to one more than the rules need."""

    def on_sheets(self, setup: Setup, lane: int) -> dict[str, list[Any]]:
        """Tactical intelligence shows whether a drive is charging, and no more (rule 3.12)."""
        points, turns = self.points[:, lane], setup.scenario.rules.of(ChargeRules).spin_up_turns
        spin_up = np.minimum(self.spin_up[:, lane], turns)
        return {"charge": points.tolist(), "charging": (points > 0).tolist(), "spin_up": spin_up.tolist()}


class DriveReady(Component, per=Per.UNIT, known=Known.TO_OWNER, shown=False):
    at: Ints = column()
    """When it can first jump, if it is paid all that it can be. A craft's is always ready."""


class ChargeBegun(Event, known=Known.IF_SCANNED):
    """It begins to charge."""

    TEXT = "{unit} begins to charge its drive"
    TONE, SOUND, TOGETHER = "drive", "charge", "begin to charge their drives"


class Charged(Event, known=Known.TO_OWNER):
    """Its charge is full."""

    TEXT = "{unit} has its full charge of {points}"
    TONE, SOUND, TOGETHER = "drive", "ready", "have their full charge"
    points: int


class ChargeLost(Explained, known=Known.TO_OWNER):
    """It loses its charge."""

    TEXT = "{unit} loses its charge of {points}"
    TONE, SOUND = "setback", "abort"
    points: int


class SpinUpLost(Explained, known=Known.TO_OWNER):
    """Its spin-up starts again."""

    TEXT = "{unit} must start its spin-up again"
    TONE = "setback"


def most_needed(state: State, ships: slice) -> Ints:
    """The most that each drive can take this turn: what would fill it, or what holds it."""
    missing = state.specs.charge_required[ships] - state[Charge].points[ships]
    need = choose(missing > 0, missing, state.specs.holding_cost[ships])
    return np.asarray(need * state[Condition].eligible[ships])


def even_share(rules: ChargeRules, needed: Ints, spin_up: Ints, least: Ints) -> Ints:
    """This turn's payment, if what is still needed is spread over the rest of the spin-up."""
    return greater(divide_up(needed, greater(rules.spin_up_turns - spin_up, 1)), least)


def payment_wanted(state: State) -> Ints:
    """What each ship's orders put into its drive. `jump` spreads the charge over the spin-up."""
    ships, orders, rules = state.roster.ships, state[DriveOrders], state.rules.of(ChargeRules)
    need, enough = most_needed(state, ships), greater(state.specs.holding_cost[ships], rules.least_payment)
    for_jump = even_share(rules, need, state[Charge].spin_up, enough) * orders.jump[ships]
    return lesser(need, greater(orders.hyperdrive[ships], for_jump))


def pay(state: State, paid: Ints) -> None:
    ships, charge, rules = state.roster.ships, state[Charge], state.rules.of(ChargeRules)
    required, holding_cost = state.specs.charge_required[ships], state.specs.holding_cost[ships]
    able = state[Presence].active[ships] & state[Condition].eligible[ships]
    full = charge.points >= required
    kept = paid >= choose(full, holding_cost, lesser(required - charge.points, rules.least_payment))
    points = (charge.points + paid * ~full) * kept
    filled = able & ~full & (points >= required)
    sufficient = kept & (filled | (paid >= holding_cost))
    if state.log:
        _report(state, able, full, kept, filled, sufficient)
    assign(charge.points, points, where=able)
    assign(charge.spin_up, lesser(charge.spin_up + 1, rules.spin_up_turns + 1) * sufficient, where=able)
    forecast(state, state.turn, filled)


def forecast(state: State, turn: int, just_filled: Mask | bool = False) -> None:
    """Work out when each drive can first jump, now that it has been paid for `turn`.

    A time in that turn is a fact; a later one supposes that the drive is paid all that the ship can spare.
    """
    ships, charge, rules = state.roster.ships, state[Charge], state.rules
    spin_up_turns = rules.of(ChargeRules).spin_up_turns
    missing = (state.specs.charge_required[ships] - charge.points).astype(np.int32)
    spare = power_made(state, ships) - state.specs.life_support[ships]
    turn_start = (turn - 1) * rules.impulses
    # Full by the phase before the last (rule 3.7), so never on the impulse of the payment that fills it.
    turns_to_fill = divide_up(missing, greater(spare, 1))
    full_at = (turn_start + turns_to_fill * rules.impulses + 2) * ((missing > 0) | just_filled)
    turns_to_spin = (spin_up_turns + 1 - charge.spin_up).astype(np.int32)
    spun_up_at = (turn_start + turns_to_spin * rules.impulses) * (spin_up_turns > 0)
    possible = state[Condition].eligible[ships] & ((missing <= 0) | (spare > 0))
    state[DriveReady].at[ships] = choose(possible, lesser(greater(full_at, spun_up_at), NEVER), NEVER)


def lose_charge(state: State, units: Selection, reasons: Ints) -> None:
    """The spin-up is lost with it."""
    is_ship, charge = units.get(state.specs.is_ship), state[Charge]
    ships = units.keep(is_ship)
    points = ships.get(charge.points)
    state.explain(ChargeLost, ships, reasons[is_ship] * (points > 0), points=points)
    ships.update(charge, points=0, spin_up=0)
    ships.set(state[DriveReady].at, NEVER)


def _report(state: State, able: Mask, full: Mask, kept: Mask, filled: Mask, sufficient: Mask) -> None:
    charge = state[Charge]
    emptied = able & (charge.points > 0) & ~kept
    for lost, reason in ((emptied & full, HOLDING_UNPAID), (emptied & ~full, NO_PAYMENT)):
        state.record(ChargeLost, Selection.where(lost), points=charge.points[lost], reason=reason)
    if state.rules.of(ChargeRules).spin_up_turns:
        stalled = able & kept & ~sufficient & (charge.spin_up > 0)
        state.record(SpinUpLost, Selection.where(stalled), reason=LOW_PAYMENT)
    state.record(ChargeBegun, Selection.where(able & kept & (charge.points == 0)))
    done = Selection.where(filled)
    state.record(Charged, done, points=done.get(state.specs.charge_required))
