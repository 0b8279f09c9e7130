"""Sets out a scenario's opening position, which may be in the middle of a battle."""

import numpy as np
from numpy.typing import ArrayLike

from game.battle.components import Boxes, Condition, HitPoints, Position, Presence, Status
from game.battle.mechanics.allocation import pay_for_combat
from game.battle.mechanics.combat import weapons
from game.battle.mechanics.combat.aiming import aim
from game.battle.mechanics.combat.condition import assess
from game.battle.mechanics.combat.missiles import Missiles
from game.battle.mechanics.escape import charging
from game.battle.mechanics.escape.charging import Charge, ChargeRules, DriveOrders
from game.battle.mechanics.escape.links import Following, LinkOrders
from game.battle.mechanics.escape.plotting import Plot
from game.battle.mechanics.escape.voyages import Wear
from game.battle.mechanics.flight.hangars import Berth, carry_craft
from game.battle.mechanics.flight.speed import derive_terrain_and_turn_modes, pay_for_movement
from game.battle.mechanics.power import PowerBudget
from game.battle.orders import CaptainOrders, order_arrays
from game.battle.saving.values import SavedState, restore, restore_units
from game.battle.setup.grid import BoardGrid
from game.battle.setup.setup import Setup
from game.battle.sight import Sightings, refresh_sightings
from game.battle.starting.building import build
from game.battle.state import State
from game.core import dice, hexes
from game.core.lanes import NEVER, NOBODY, Mask, Selection, of_unit
from game.definitions.board import Terrain
from game.definitions.scenario import Ship

_LONG_RUN = 1000
"""Straight hexes enough for any turn or slip."""


def deploy(setup: Setup, seed: int, battles: ArrayLike) -> State:
    """A world with a lane for each of these numbered battles of `seed`."""
    state = build(setup, dice.battle_keys(seed, battles))
    scripted = {order.ship for order in setup.scenario.orders}
    for row, unit in enumerate(setup.roster.units):
        _place(state, row, unit)
        _damage(state, row, unit)
        state[CaptainOrders].autopilot[row] = unit.name not in scripted
    _place_missiles(state)
    derive_opening(state)
    if any(unit.state for unit in setup.roster.units):
        restore_units(state)
        aim(state)
    return state


def deploy_saved(setup: Setup, seed: int, number: int, values: SavedState, now: int, part: int = 0) -> State:
    """One battle as it was saved, just before this part of the impulse `now`. Raises `BadState`."""
    state = deploy(setup, seed, [number])
    state.now, state.part = now, part
    restore(state, values)
    return state


def derive_opening(state: State) -> None:
    """Work out all that follows from the opening position. Call it again after changing that position."""
    position, plot, ships = state[Position], state[Plot], state.roster.ships
    carry_craft(state)
    derive_terrain_and_turn_modes(state)
    assess(state, Selection.where(np.ones_like(position.stopped)))
    plot.length[:] = state[Condition].phases * (plot.done > 0)
    link = state[LinkOrders].link
    state[Following].controller[:] = np.where(of_unit(plot.done, link) > 0, link, NOBODY)
    if state.turn > 1:
        weapons.rearm(state, state[Presence].active)
    charging.forecast(state, state.turns_paid)
    if state.impulse > 1:
        budget = PowerBudget(state)
        pay_for_movement(state, budget, position.speed[ships], position.drifting[ships])
        pay_for_combat(state, budget)
    _hide_in_nebulae(state)
    aim(state)


def _place(state: State, row: int, unit: Ship) -> None:
    position, orders, rows = state[Position], order_arrays(state), state.roster.row
    if unit.hex:
        position.q[row], position.r[row] = state.grid.board.to_axial(*unit.hex)
        position.speed[row] = unit.speed
    else:
        assert unit.carrier
        state[Presence].status[row], state[Presence].active[row] = Status.LANDED, False
        state[Berth].aboard[row - state.roster.craft.start] = rows[unit.carrier]
        orders["launch"][row] = False
    position.facing[row] = hexes.FACINGS.index(unit.facing)
    position.straight[row] = position.since_slip[row] = _LONG_RUN
    position.drifting[row] = orders["drift"][row] = unit.drifting
    orders["speed"][row] = unit.speed
    orders["carrier"][row] = rows[unit.carrier] if unit.carrier else NOBODY
    orders["link"][row] = rows[unit.link] if unit.link else NOBODY
    state[Plot].done[row] = unit.plot
    state[Wear].untuned[row] = unit.untuned
    state[Wear].harmed[row], state[Wear].damaged_jumps[row] = unit.drive_harmed, unit.damaged_jumps


def _damage(state: State, row: int, unit: Ship) -> None:
    if row >= state.roster.craft.start:
        state[HitPoints].left[row - state.roster.craft.start] -= unit.damage
        return
    boxes, charge = state[Boxes], state[Charge]
    boxes.left[:, row] -= np.array(unit.destroyed.by_box(), np.int16)[:, None]
    if unit.shields:
        boxes.shields[:, row] = np.array(unit.shields)[:, None]
    charge.points[row] = unit.charge
    charge.spin_up[row] = min(unit.spin_up, state.rules.of(ChargeRules).spin_up_turns + 1)
    if unit.charge:  # A drive that is charging goes on being paid.
        state[DriveOrders].hyperdrive[row] = min(int(state.specs.charge_required[row, 0]), 1000)


def _place_missiles(state: State) -> None:
    scenario, position = state.setup.scenario, state[Position]
    for row, missile in enumerate(scenario.missiles, state.setup.armoury.first_in_flight):
        missiles, target = state[Missiles], state.roster.row[missile.target]
        q, r = scenario.board.to_axial(*missile.hex)
        hour = hexes.bearing(position.q[target] - q, position.r[target] - r, position.facing[target])
        at_target = (position.facing[target] + hexes.SHIELD_AT_HOUR[hour % 12]) % 6
        missiles.facing[row] = hexes.FACINGS.index(missile.facing) if missile.facing else at_target
        missiles.flying[row], missiles.q[row], missiles.r[row], missiles.target[row] = True, q, r, target
        missiles.expires_at[row] = state.now - 1 + scenario.weapons[missile.weapon].endurance - missile.age


def _hide_in_nebulae(state: State) -> None:
    """Of a unit that starts out of sight, its enemies know only which nebula it is in."""
    grid, position = state.grid, state[Position]
    if sightings := state.find(Sightings):
        nebula, cells = grid.has(Terrain.NEBULA), grid.cell(position.q, position.r)
        unplaced = nebula.take(cells)
        while unplaced.any():
            patch = grid.flood(np.arange(grid.size) == cells[unplaced][0], nebula) < NEVER
            inside = patch.take(cells) & unplaced
            sightings.q[:, inside], sightings.r[:, inside] = _middle(grid, patch)
            unplaced &= ~inside
    refresh_sightings(state)


def _middle(grid: BoardGrid, patch: Mask) -> tuple[int, int]:
    rows, columns = np.nonzero(patch[grid.cell_of_hex])
    q, r = grid.board.to_axial(columns, rows)
    middle = hexes.distance(q * len(q) - q.sum(), r * len(r) - r.sum()).argmin()
    return int(q[middle]), int(r[middle])
