"""The fleet's energy table, and its presets."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.battle.components import Condition, Position
from game.battle.mechanics.allocation import EnergyRules
from game.battle.mechanics.combat.weapons import demand
from game.battle.mechanics.escape import charging
from game.battle.mechanics.escape.charging import Charge, DriveOrders, most_needed
from game.battle.mechanics.flight.speed import fastest, movement_cost, reachable_speed
from game.battle.mechanics.power import Power, power_made
from game.battle.starting.building import duplicate
from game.battle.views.picture import Allocation
from game.hotseat.planning.draft_orders import OrdersByUnit
from game.hotseat.planning.session import PlanningSession
from game.hotseat.planning.warnings import draft_warnings


class EnergyRow(NamedTuple):
    name: str
    power: int
    paid: Allocation
    """As the rules will pay it."""
    speed: int
    fastest: int
    drifting: bool
    drive_takes: int
    """The most that the drive can take this turn."""
    weapons_take: int
    overspent: int
    warning: str


class EnergyPreset(NamedTuple):
    name: str
    help: str
    charges: bool = False
    arms: bool = False
    repairs: bool = False
    speed_limit: int = 32


PRESETS = (
    EnergyPreset("Attack", "Arm every weapon, and fly as fast as the rest allows.", arms=True),
    EnergyPreset("Run and charge", "Charge the drive, and fly as fast as the rest allows.", charges=True),
    EnergyPreset("Full speed", "Everything into speed. Weapons get what is left."),
    EnergyPreset(
        "Brace", "Slow down, arm, and reinforce the shields with the rest.", arms=True, speed_limit=4
    ),
    EnergyPreset("Repair", "Mend a box, and fly as fast as the rest allows.", repairs=True),
)
"""None of them throws away a charge that a ship already has."""


def energy_rows(planning: PlanningSession) -> list[EnergyRow]:
    before, after, ships = planning.drafted, planning.preview.states[0], planning.setup.roster.ships
    warnings = {loss.unit: loss.text for loss in reversed(draft_warnings(planning)) if loss.of_power}
    reachable = fastest(before, before[Position].speed, before.specs.top_speed)
    columns = (
        power_made(before, ships), after[Position].speed, reachable, after[Position].drifting,
        most_needed(before, ships), demand(before),
    )  # fmt: skip
    rows = []
    for name in planning.ships:
        row = planning.setup.roster.row[name]
        power, *figures = (column[row, 0].item() for column in columns)
        speed, top, drifting, drive, weapons = figures
        over = planning.overspent.get(name, 0)
        warning = f"Overspent by {over}: it has {power}" if over else warnings.get(name, "")
        paid = Allocation(*after[Power].paid[:, row, 0].tolist())
        rows.append(EnergyRow(name, power, paid, speed, top, drifting, drive, weapons, over, warning))
    return rows


def preset_plan(planning: PlanningSession, preset: EnergyPreset, names: Sequence[str]) -> OrdersByUnit:
    """Energy orders that each ship can afford."""
    state = duplicate(planning.drafted)
    ships, specs, orders = state.roster.ships, state.specs, state[DriveOrders]
    # A `jump` order pays an even share of the charge, which is just what a preset wants.
    orders.hyperdrive[:] = 0
    orders.jump[ships] |= preset.charges | (state[Charge].points > 0)
    left = power_made(state, ships) - specs.life_support[ships]
    drive = np.minimum(charging.payment_wanted(state), left).clip(0)
    shields = left - drive >= specs.shield_cost[ships]
    left = left - drive - specs.shield_cost[ships] * shields
    damaged = state[Condition].health[ships] < specs.health[ships]
    cost = state.rules.of(EnergyRules).repair_cost
    repair = cost * (preset.repairs & damaged & (left >= cost))
    left = (left - repair - demand(state)[ships] * preset.arms).clip(0)
    speeds = np.arange(preset.speed_limit + 1, dtype=np.int16)[None]
    affordable = (movement_cost(state, ships, speeds) <= left).sum(axis=1, keepdims=True) - 1
    speed = reachable_speed(state, ships, affordable)
    figures = {"speed": speed, "hyperdrive": drive, "shields": shields, "repair": repair}
    return {
        name: {key: column[state.roster.row[name], 0].item() for key, column in figures.items()}
        | {"drift": False, "weapons": "auto", "reinforce": "auto"}
        for name in names
    }
