"""Rules 3.2 to 3.5: filling the drive, holding it, and spinning it up."""

import numpy as np

from game.battle import energy
from game.battle.components import Charge, Condition, Plot, Presence
from game.battle.events.jumps import ChargeBegun, Charged, ChargeLost, SpinUpLost
from game.battle.events.reasons import Reason
from game.battle.orders import Orders
from game.battle.state import State
from game.core.lanes import NEVER, Ints, Mask, Pairs, choose, divide_up, greater, lesser


def payment_wanted(state: State) -> Ints:
    """What each ship's orders put into its drive. `jump` spreads the charge over the spin-up."""
    ships, orders, charge = state.roster.ships, state[Orders], state[Charge]
    need = energy.hyperdrive_need(state, ships)
    turns_left = greater(state.rules.spin_up_turns - charge.spin_up, 1)
    enough = greater(state.specs.holding_cost[ships], state.rules.least_payment)
    even_share = greater(divide_up(need, turns_left), enough) * orders.jump[ships]
    return lesser(need, greater(orders.hyperdrive[ships], even_share))


def pay(state: State, paid: Ints) -> None:
    ships, charge, rules = state.roster.ships, state[Charge], state.rules
    required, holding_cost = state.specs.charge_required[ships], state.specs.holding_cost[ships]
    able = state[Presence].active[ships] & state[Condition].eligible[ships]
    full = charge.points >= required
    kept = paid >= choose(full, holding_cost, lesser(required - charge.points, rules.least_payment))
    points = (charge.points + paid * ~full) * kept
    filled = able & ~full & (points >= required)
    sufficient = kept & (filled | (paid >= holding_cost))
    if state.log:
        _report(state, able, full, kept, filled, sufficient)
    charge.points[:] = choose(able, points, charge.points)
    spin_up = lesser(charge.spin_up + 1, rules.spin_up_turns + 1) * sufficient
    charge.spin_up[:] = choose(able, spin_up, charge.spin_up)
    forecast(state, state.turn, filled)


def forecast(state: State, turn: int, just_filled: Mask | bool = False) -> None:
    """Work out when each drive can first jump, now that it has been paid for `turn`.

    A time in that turn is a fact; a later one supposes that the drive is paid all that the ship can spare.
    """
    ships, charge, rules = state.roster.ships, state[Charge], state.rules
    missing = (state.specs.charge_required[ships] - charge.points).astype(np.int32)
    spare = energy.power(state, ships) - state.specs.life_support[ships]
    turn_start = (turn - 1) * rules.impulses
    # Full by the phase before the last (rule 3.7), so never on the impulse of the payment that fills it.
    full_at = (turn_start + divide_up(missing, greater(spare, 1)) * rules.impulses + 2) * (
        (missing > 0) | just_filled
    )
    turns_to_spin = (rules.spin_up_turns + 1 - charge.spin_up).astype(np.int32)
    spun_up_at = (turn_start + turns_to_spin * rules.impulses) * (rules.spin_up_turns > 0)
    possible = state[Condition].eligible[ships] & ((missing <= 0) | (spare > 0))
    state[Plot].ready_at[ships] = choose(possible, lesser(greater(full_at, spun_up_at), NEVER), NEVER)


def _report(state: State, able: Mask, full: Mask, kept: Mask, filled: Mask, sufficient: Mask) -> None:
    charge = state[Charge]
    emptied = able & (charge.points > 0) & ~kept
    for lost, reason in ((emptied & full, Reason.HOLDING_UNPAID), (emptied & ~full, Reason.NO_PAYMENT)):
        state.record(ChargeLost, Pairs.where(lost), points=charge.points[lost], reason=reason)
    if state.rules.spin_up_turns:
        stalled = able & kept & ~sufficient & (charge.spin_up > 0)
        state.record(SpinUpLost, Pairs.where(stalled), reason=Reason.LOW_PAYMENT)
    state.record(ChargeBegun, Pairs.where(able & kept & (charge.points == 0)))
    done = Pairs.where(filled)
    state.record(Charged, done, points=done.get(state.specs.charge_required))
