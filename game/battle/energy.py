"""What things cost in power (rules 1.3, 2.1, 3.2 and 3.4), over some rows of ships or craft."""

import numpy as np

from game.battle.components import Boxes, Charge, Condition, Position
from game.battle.orders import AUTO, Changes, Orders
from game.battle.state import State
from game.core.lanes import Ints, choose, divide_up, lesser
from game.definitions.classes import Box
from game.definitions.orders import ENERGY_KEYS


def power(state: State, ships: slice) -> Ints:
    boxes = state[Boxes].left
    return np.asarray(boxes[Box.WARP, ships] + boxes[Box.REACTOR, ships])


def fastest(state: State, speed: Ints, top_speed: Ints) -> Ints:
    """The most that a unit at this speed can make next turn."""
    return lesser(
        speed + choose(speed > state.rules.acceleration, speed, state.rules.acceleration), top_speed
    )


def reachable_speed(state: State, units: slice, wanted: Ints) -> Ints:
    return lesser(wanted, fastest(state, state[Position].speed[units], state.specs.top_speed[units]))


def movement_cost(state: State, ships: slice, speed: Ints) -> Ints:
    return divide_up(speed, state.specs.hexes_per_point[ships])


def hyperdrive_need(state: State, ships: slice) -> Ints:
    """The most that the drive can take this turn: what would fill it, or what holds it."""
    missing = state.specs.charge_required[ships] - state[Charge].points[ships]
    need: Ints = (
        choose(missing > 0, missing, state.specs.holding_cost[ships]) * state[Condition].eligible[ships]
    )
    return need


def ordered_cost(state: State, ships: slice, changes: Changes) -> Ints:
    """The power that the ships' orders would spend with these changes. "auto" only takes what is left."""
    specs, orders = state.specs, state[Orders]
    order = {key: changes.get(key, getattr(orders, key)[ships]) for key in ENERGY_KEYS}
    shape = orders.speed[ships].shape
    hyperdrive = lesser(hyperdrive_need(state, ships), order["hyperdrive"])
    drift = np.broadcast_to(order["drift"], shape)
    speed = reachable_speed(state, ships, np.broadcast_to(np.asarray(order["speed"], np.int16), shape))
    movement = movement_cost(state, ships, choose(drift, state[Position].speed[ships], speed))
    movement = movement - lesser(movement, hyperdrive) * drift
    rest = sum(order[key] * (order[key] != AUTO) for key in ("weapons", "reinforce", "repair"))
    cost: Ints = (
        specs.life_support[ships] + hyperdrive + movement + specs.shield_cost[ships] * order["shields"]
    )
    return cost + rest
