"""How fast a ship can afford to go."""

import numpy as np

from game.battle.components import Condition
from game.battle.mechanics.allocation import EnergyRules
from game.battle.mechanics.escape.charging import Charge, ChargeRules, even_share
from game.battle.orders import AUTO
from game.battle.views.view import Squad, View
from game.core.lanes import Ints, Mask, greater, lesser


def spare_power(view: View, ships: Squad, jumping: Mask) -> Ints:
    """What is left after life support, shields and, for those that are jumping, the drive."""
    specs, charge = ships.specs, ships.of(Charge)
    missing = specs.charge_required - charge.points
    drive = even_share(view.rules.of(ChargeRules), missing, charge.spin_up, specs.holding_cost)
    drive = drive * (jumping & ships.of(Condition).eligible)
    return ships.power - specs.life_support - specs.shield_cost - drive


def speed_for(ships: Squad, power: Ints) -> Ints:
    most = lesser(greater(power, 0), 32) * ships.specs.hexes_per_point
    return lesser(most, ships.specs.top_speed)


def allocate(ships: Squad, speed: Ints, repair: Ints | int = 0) -> None:
    """Weapons, and then reinforcement, take whatever this leaves."""
    shields = ships.power >= ships.specs.life_support + ships.specs.shield_cost
    ships.give(
        speed=speed, shields=shields, repair=repair, hyperdrive=0, drift=False, weapons=AUTO, reinforce=AUTO
    )


def repair_for(view: View, ships: Squad, spare: Ints) -> Ints:
    """A ship that has lost its drive or its thrusters mends a box, if it has the power."""
    condition = ships.of(Condition)
    broken = (~condition.eligible & ships.specs.hyperdrive) | ~condition.steerable
    cost = view.rules.of(EnergyRules).repair_cost
    return np.asarray((broken & (spare >= cost)) * np.int16(cost))
