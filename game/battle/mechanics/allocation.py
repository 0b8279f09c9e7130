"""Rule 2.1: as a turn opens, lasting orders become its energy allocation."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field

from game.battle.components import Boxes, Position
from game.battle.declaring.events import Event, Known
from game.battle.declaring.holds import COUNT, FLAG, Between
from game.battle.declaring.reasons import Reason
from game.battle.mechanics.combat import weapons
from game.battle.mechanics.combat.condition import reassess
from game.battle.mechanics.escape import charging, timing
from game.battle.mechanics.flight.speed import SpeedOrders, movement_due, reachable_speed, set_speeds
from game.battle.mechanics.power import Power, PowerBudget, Use, power_made
from game.battle.orders import (
    AUTO,
    ENERGY,
    Changes,
    OrderRequest,
    Orders,
    RandomDice,
    Refusal,
    energy_keys,
    order,
    order_arrays,
)
from game.battle.state import Rule, State
from game.core.lanes import Ints, Mask, Selection, any_row, assign, both, choose, greater, lesser
from game.core.words import spoken
from game.definitions.base import Count, Positive
from game.definitions.classes import Box
from game.definitions.rules import RuleNumbers, number

OVERSPENT = Reason("overspent", "that would spend more power than it has", "2.1")

REPAIR_ORDER = (
    Box.BRIDGE, Box.FLAG_BRIDGE, Box.WARP, Box.THRUSTERS, Box.WEAPONS,
    Box.SENSORS, Box.BAYS, Box.REACTOR, Box.AUXILIARY,
)  # fmt: skip


class EnergyRules(RuleNumbers):
    reinforce_cost: Positive = number(2, "Power for a point of reinforcement (2.1).")
    repair_cost: Positive = number(3, "Power to repair a box (2.1).")
    repairs_per_turn: Annotated[Count, Field(le=10)] = number(2, "The most boxes repaired in a turn (2.1).")


def _points_or_auto(value: Any) -> Any:
    if isinstance(value, str) and value.strip().lower() == "auto":
        return "auto"
    if type(value) is not int or not 0 <= value <= 1000:
        raise ValueError('must be a whole number from 0 to 1000, or "auto"')
    return value


def _power_or_auto(key: str, description: str) -> Any:
    def at_random(dice: RandomDice) -> Ints:
        return choose(dice.seldom(f"{key} by hand", 2) > 0, dice.below(key, 6), AUTO)

    written, holds = Annotated[int | Literal["auto"], BeforeValidator(_points_or_auto)], Between(AUTO, 1000)
    return order(AUTO, holds, description, written, {AUTO: "auto"}, given_with=ENERGY, at_random=at_random)


class EnergyOrders(Orders):
    shields: Mask = order(
        True,
        FLAG,
        "Whether to power the shields.",
        given_with=ENERGY,
        at_random=lambda dice: 1 - dice.seldom("shields", 6),
    )
    weapons: Ints = _power_or_auto(
        "weapons", 'Power for weapons. "auto" arms all that it can with what is left.'
    )
    reinforce: Ints = _power_or_auto(
        "reinforce", 'Power to stop damage that gets past the shields. "auto" takes what is left.'
    )
    repair: Ints = order(
        0,
        COUNT,
        "Power for repairs.",
        given_with=ENERGY,
        at_random=lambda dice: dice.below("repair", 7) * dice.seldom("repairs", 3),
    )

    def refusals(self, asked: OrderRequest) -> Iterator[Refusal]:
        state, ships = asked.state, asked.rows
        if asked.of_ships and any(key in asked for key in energy_keys()):
            cost = ordered_cost(state, ships, asked.changes)
            overspent = cost > power_made(state, ships)
            if overspent.any():  # A damaged ship may still cut back by steps.
                overspent &= cost > ordered_cost(state, ships, {})
                yield Refusal("energy", energy_keys(), choose(overspent, OVERSPENT.code, 0))


class Repaired(Event, known=Known.TO_OWNER):
    """It repairs a box."""

    box: Box

    def what(self) -> str:
        return f"{self.unit} repairs a {spoken(self.box.key)} box"


class EnergyAllocation(Rule):
    def process(self, state: State, orders: SpeedOrders, boxes: Boxes, rules: EnergyRules) -> None:
        if state.impulse != 1:
            return
        budget = PowerBudget(state)
        charging.pay(state, budget.pay(Use.HYPERDRIVE, charging.payment_wanted(state)))
        set_speeds(state, budget, orders.drift | timing.must_drift(state))
        _repair(state, boxes, rules, pay_for_combat(state, budget))


def ordered_cost(state: State, ships: slice, changes: Changes) -> Ints:
    """The power that the ships' orders would spend with these changes. "auto" only takes what is left."""
    specs, standing = state.specs, order_arrays(state)
    ordered = {key: changes.get(key, standing[key][ships]) for key in energy_keys()}
    shape = standing["speed"][ships].shape
    hyperdrive = lesser(charging.most_needed(state, ships), ordered["hyperdrive"])
    drift = np.broadcast_to(ordered["drift"], shape)
    speed = reachable_speed(state, ships, np.broadcast_to(np.asarray(ordered["speed"], np.int16), shape))
    speed = choose(drift, state[Position].speed[ships], speed)
    movement = movement_due(state, ships, speed, drift, hyperdrive)
    shields = specs.shield_cost[ships] * ordered["shields"]
    rest = sum(ordered[key] * (ordered[key] != AUTO) for key in ("weapons", "reinforce", "repair"))
    return np.asarray(specs.life_support[ships] + hyperdrive + movement + shields + rest)


def pay_for_combat(state: State, budget: PowerBudget) -> Ints:
    """Shields, weapons, reinforcement and repair. Returns the power for repair."""
    ships, orders, power, specs = state.roster.ships, state[EnergyOrders], state[Power], state.specs
    raised = orders.shields[ships]
    shield_cost = specs.shield_cost[ships] * raised
    up = raised & (budget.pay(Use.SHIELDS, shield_cost) >= shield_cost)
    assign(power.shields_up, up, where=budget.active)

    arming, reinforce, repair = orders.weapons[ships], orders.reinforce[ships], orders.repair[ships]
    spare = greater(budget.left - repair - greater(reinforce, 0), 0)
    for_weapons = budget.pay(Use.WEAPONS, choose(arming == AUTO, spare, arming))
    unspent = for_weapons - weapons.arm(state, for_weapons)
    power.paid[Use.WEAPONS] -= unspent
    budget.left += unspent * (arming == AUTO)

    shielded = both(up, any_row(specs.shields[:, ships] > 0))
    spare = greater(budget.left - repair, 0)
    paid = budget.pay(Use.REINFORCE, choose(reinforce == AUTO, spare, reinforce) * shielded)
    assign(power.reinforcement, paid // state.rules.of(EnergyRules).reinforce_cost, where=budget.active)
    return budget.pay(Use.REPAIR, repair)


def _repair(state: State, boxes: Boxes, rules: EnergyRules, paid: Ints) -> None:
    for done in range(rules.repairs_per_turn):
        ships = Selection.where(paid >= (done + 1) * rules.repair_cost)
        if not len(ships):
            return
        missing = (ships.get(state.specs.boxes) > ships.get(boxes.left))[list(REPAIR_ORDER)]
        any_missing = any_row(missing)
        ships, box = ships.keep(any_missing), np.take(REPAIR_ORDER, missing.argmax(axis=0)[any_missing])
        boxes.left[box, ships.row, ships.lane] += 1
        state.record(Repaired, ships, box=box)
        reassess(state, ships)
