"""Rules 1.3 and 3.9: each unit's speed for the turn, what it costs, and drifting."""

from collections.abc import Sequence

import numpy as np

from game.battle.components import Position, Presence
from game.battle.declaring.events import Event, Explained, Known
from game.battle.declaring.holds import FLAG, SPEED
from game.battle.declaring.reasons import Reason
from game.battle.mechanics.power import Power, PowerBudget, Use
from game.battle.orders import ENERGY, Orders, order
from game.battle.state import State
from game.core.lanes import Ints, Mask, Selection, assign, choose, divide_up, greater, lesser
from game.core.names import in_runs
from game.definitions.base import Speed
from game.definitions.rules import RuleNumbers, number

ACCELERATION = Reason("acceleration", "it cannot gain speed faster", "1.3")


class SpeedRules(RuleNumbers):
    acceleration: Speed = number(10, "Speed rises by this much a turn, or doubles if that is more (1.3).")


class SpeedOrders(Orders):
    speed: Ints = order(
        0,
        SPEED,
        "Hexes a turn.",
        given_with=ENERGY,
        at_random=lambda dice: dice.below("speed", dice.rules.top_speed + 1),
    )
    drift: Mask = order(
        False,
        FLAG,
        "Cut the engines, and keep speed and heading (rule 3.9).",
        given_with=ENERGY,
        at_random=lambda dice: dice.seldom("drift", 6),
    )


class SpeedLimited(Explained, known=Known.TO_OWNER):
    """A unit flies slower than was ordered."""

    TEXT = "{unit} makes speed {speed}, not {wanted}"
    TOGETHER = "make speed {speed}, not {wanted}"
    wanted: int
    speed: int


class SpeedAnnounced(Event, known=Known.IF_SEEN):
    """Its speed changes."""

    TEXT = "{unit} goes to speed {speed}"
    ALIKE_IN = ()
    speed: int

    @staticmethod
    def line(events: Sequence["SpeedAnnounced"]) -> str:
        if len(events) == 1:
            return events[0].text()
        speeds = sorted({event.speed for event in events}, reverse=True)
        return "New speeds: " + "; ".join(
            f"{in_runs(event.unit for event in events if event.speed == speed)} at {speed}"
            for speed in speeds
        )


class Drifted(Event, known=Known.IF_SEEN):
    """It drifts this turn."""

    TEXT = "{unit} cuts its engines and drifts"
    TOGETHER = "cut their engines and drift"


def moves_now(state: State, speed: Ints) -> Mask:
    """The movement chart."""
    impulse, impulses = state.impulse, state.rules.impulses
    return speed * impulse // impulses > speed * (impulse - 1) // impulses


def turn_mode(speed: Ints, speed_per_turn_hex: Ints) -> Ints:
    """The straight hexes that a 60° turn needs (rule 1.4)."""
    return greater(divide_up(speed, speed_per_turn_hex), 1)


def derive_terrain_and_turn_modes(state: State) -> None:
    """After positions have been set by something other than a move."""
    position = state[Position]
    position.terrain[:] = state.grid.terrain_at(position.q, position.r)
    position.turn_mode[:] = turn_mode(position.speed, state.specs.speed_per_turn_hex)


def fastest(state: State, speed: Ints, top_speed: Ints) -> Ints:
    """The most that a unit at this speed can make next turn."""
    return lesser(speed + greater(speed, state.rules.of(SpeedRules).acceleration), top_speed)


def reachable_speed(state: State, units: slice, wanted: Ints) -> Ints:
    return lesser(wanted, fastest(state, state[Position].speed[units], state.specs.top_speed[units]))


def movement_cost(state: State, ships: slice, speed: Ints) -> Ints:
    return divide_up(speed, state.specs.hexes_per_point[ships])


def movement_due(state: State, ships: slice, speed: Ints, drift: Mask, hyperdrive: Ints) -> Ints:
    """A drifting ship's movement power may go to the hyperdrive, and the rest of it goes to waste."""
    cost = movement_cost(state, ships, speed)
    return cost - lesser(cost, hyperdrive) * drift


def pay_for_movement(state: State, budget: PowerBudget, speed: Ints, drift: Mask) -> Ints:
    cost = movement_due(state, state.roster.ships, speed, drift, state[Power].paid[Use.HYPERDRIVE])
    return budget.pay(Use.MOVEMENT, cost, quietly=drift)


def set_speeds(state: State, budget: PowerBudget, drift: Mask) -> None:
    position, ships, active = state[Position], state.roster.ships, state[Presence].active
    wanted = state[SpeedOrders].speed
    reachable = reachable_speed(state, slice(None), wanted)
    speed = choose(drift, position.speed, reachable)
    paid = pay_for_movement(state, budget, speed[ships], drift[ships])
    paid_for = paid.astype(np.int32) * state.specs.hexes_per_point[ships]
    assign(speed[ships], lesser(paid_for, speed[ships]), where=~drift[ships])
    if state.log:
        slow = active & ~drift & (reachable < lesser(wanted, state.specs.top_speed))
        details = {"wanted": wanted[slow], "speed": reachable[slow], "reason": ACCELERATION}
        state.record(SpeedLimited, Selection.where(slow), **details)
        changed = active & (speed != position.speed)
        state.record(SpeedAnnounced, Selection.where(changed), speed=speed[changed])
        state.record(Drifted, Selection.where(active & drift))
    assign(position.speed, speed, where=active)
    assign(position.drifting, drift, where=active)
    position.stopped &= ~active
    position.turn_mode[:] = turn_mode(position.speed, state.specs.speed_per_turn_hex)
