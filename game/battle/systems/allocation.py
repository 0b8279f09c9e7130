"""Rules 1.3, 2.1 and 3.9: as a turn opens, lasting orders become its energy allocation and its speeds."""

import numpy as np

from game.battle import energy
from game.battle.components import Boxes, Position, Power, Presence, Use
from game.battle.condition import reassess
from game.battle.events.reasons import Reason
from game.battle.events.ships import Drifted, PowerShort, Repaired, SpeedAnnounced, SpeedLimited
from game.battle.orders import AUTO, Orders
from game.battle.state import Rule, State
from game.battle.systems import arming, charging, timing
from game.core.lanes import Ints, Mask, Pairs, any_row, both, choose, divide_up, greater, lesser
from game.definitions.classes import Box

REPAIR_ORDER = (
    Box.BRIDGE, Box.FLAG_BRIDGE, Box.WARP, Box.THRUSTERS, Box.WEAPONS,
    Box.SENSORS, Box.BAYS, Box.REACTOR, Box.AUXILIARY,
)  # fmt: skip


class Allocation(Rule):
    def process(self, state: State) -> None:
        if state.impulse != 1:
            return
        purse = Purse(state)
        charging.pay(state, purse.pay(Use.HYPERDRIVE, charging.payment_wanted(state)))
        _set_speeds(state, purse, state[Orders].drift | timing.must_drift(state))
        _repair(state, pay_for_combat(state, purse))


class Purse:
    """Hands out each ship's power, first come first served, and tells its player of any shortfall."""

    def __init__(self, state: State) -> None:
        self._state = state
        ships = state.roster.ships
        self.active = state[Presence].active[ships]
        self.left = energy.power(state, ships) * self.active
        self.pay(Use.LIFE_SUPPORT, state.specs.life_support[ships])

    def pay(self, use: Use, wanted: Ints, *, quietly: Mask | bool = False) -> Ints:
        state = self._state
        paid = lesser(self.left, wanted)
        self.left -= paid
        state[Power].paid[use] = choose(self.active, paid, state[Power].paid[use])
        if state.log:
            short = Pairs.where(self.active & (paid < wanted) & np.logical_not(quietly))
            amounts = {"wanted": short.get(wanted), "paid": short.get(paid)}
            name = use.name.lower().replace("_", " ")
            state.record(PowerShort, short, use=name, reason=Reason.NO_POWER, **amounts)
        return paid


def _set_speeds(state: State, purse: Purse, drift: Mask) -> None:
    position, ships, active = state[Position], state.roster.ships, state[Presence].active
    wanted = state[Orders].speed
    reachable = energy.reachable_speed(state, slice(None), wanted)
    speed = choose(drift, position.speed, reachable)
    paid = pay_for_movement(state, purse, speed[ships], drift[ships])
    affordable = lesser(
        speed[ships].astype(np.int32), paid.astype(np.int32) * state.specs.hexes_per_point[ships]
    )
    speed[ships] = choose(drift[ships], speed[ships], affordable)
    if state.log:
        slow = active & ~drift & (reachable < lesser(wanted, state.specs.top_speed))
        details = {"wanted": wanted[slow], "speed": reachable[slow], "reason": Reason.ACCELERATION}
        state.record(SpeedLimited, Pairs.where(slow), **details)
        changed = active & (speed != position.speed)
        state.record(SpeedAnnounced, Pairs.where(changed), speed=speed[changed])
        state.record(Drifted, Pairs.where(active & drift))
    position.speed[:] = choose(active, speed, position.speed)
    position.drifting ^= (position.drifting ^ drift) & active
    position.stopped &= ~active
    position.turn_mode[:] = turn_mode(position.speed, state.specs.speed_per_turn_hex)


def turn_mode(speed: Ints, speed_per_turn_hex: Ints) -> Ints:
    """The straight hexes that a 60° turn needs (rule 1.4)."""
    return greater(divide_up(speed, speed_per_turn_hex), 1)


def pay_for_movement(state: State, purse: Purse, speed: Ints, drift: Mask) -> Ints:
    """A drifting ship's movement power may go to the hyperdrive, and the rest of it goes to waste."""
    cost = energy.movement_cost(state, state.roster.ships, speed)
    cost = cost - lesser(cost, state[Power].paid[Use.HYPERDRIVE]) * drift
    return purse.pay(Use.MOVEMENT, cost, quietly=drift)


def pay_for_combat(state: State, purse: Purse) -> Ints:
    """Shields, weapons, reinforcement and repair. Returns the power for repair."""
    ships, orders, power, specs = state.roster.ships, state[Orders], state[Power], state.specs
    raised = orders.shields[ships]
    shield_cost = specs.shield_cost[ships] * raised
    up = raised & (purse.pay(Use.SHIELDS, shield_cost) >= shield_cost)
    power.shields_up ^= (power.shields_up ^ up) & purse.active

    weapons, reinforce, repair = orders.weapons[ships], orders.reinforce[ships], orders.repair[ships]
    spare = greater(purse.left - repair - greater(reinforce, 0), 0)
    budget = purse.pay(Use.WEAPONS, choose(weapons == AUTO, spare, weapons))
    unspent = budget - arming.arm(state, budget)
    power.paid[Use.WEAPONS] -= unspent
    purse.left += unspent * (weapons == AUTO)

    shielded = both(up, any_row(specs.shields[:, ships] > 0))
    spare = greater(purse.left - repair, 0)
    paid = purse.pay(Use.REINFORCE, choose(reinforce == AUTO, spare, reinforce) * shielded)
    power.reinforcement[:] = choose(purse.active, paid // state.rules.reinforce_cost, power.reinforcement)
    return purse.pay(Use.REPAIR, repair)


def _repair(state: State, paid: Ints) -> None:
    left, when_new = state[Boxes].left, state.specs.boxes
    for done in range(state.rules.repairs_per_turn):
        ships = Pairs.where(paid >= (done + 1) * state.rules.repair_cost)
        if not len(ships):
            return
        boxes = ships.get(left)
        missing = (ships.get(when_new) > boxes)[list(REPAIR_ORDER)]
        any_missing = any_row(missing)
        ships, box = ships.keep(any_missing), np.take(REPAIR_ORDER, missing.argmax(axis=0)[any_missing])
        left[box, ships.row, ships.lane] += 1
        state.record(Repaired, ships, box=box)
        reassess(state, ships)
