"""Sets out a scenario's opening position, which may be in the middle of a battle."""

import numpy as np
from numpy.typing import ArrayLike

from game.battle import components as has
from game.battle.building import build
from game.battle.chart import Chart
from game.battle.condition import assess
from game.battle.orders import Orders
from game.battle.saving import SavedState, restore, restore_units
from game.battle.setup import Setup
from game.battle.sight import refresh_sightings
from game.battle.state import State
from game.battle.systems import arming, charging
from game.battle.systems.aiming import aim
from game.battle.systems.allocation import Purse, pay_for_combat, pay_for_movement, turn_mode
from game.battle.systems.movement import carry_craft
from game.battle.systems.script import by_box
from game.core import dice, hexes
from game.core.lanes import NEVER, NOBODY, Mask, Pairs, of_unit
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
        state[Orders].autopilot[row] = unit.name not in scripted
    _place_missiles(state)
    settle(state)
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


def settle(state: State) -> None:
    """Work out all that follows from the opening position. Call it again after changing that position."""
    position, plot, ships = state[has.Position], state[has.Plot], state.roster.ships
    carry_craft(state)
    position.terrain[:] = state.chart.terrain.take(state.chart.cell(position.q, position.r))
    position.turn_mode[:] = turn_mode(position.speed, state.specs.speed_per_turn_hex)
    assess(state, Pairs.where(np.ones_like(position.stopped)))
    plot.length[:] = state[has.Condition].phases * (plot.done > 0)
    link = state[Orders].link
    plot.following[:] = np.where(of_unit(plot.done, link) > 0, link, NOBODY)
    if state.turn > 1:
        arming.rearm(state, state[has.Presence].active)
    charging.forecast(state, state.turn - (state.impulse == 1))
    if state.impulse > 1:
        purse = Purse(state)
        pay_for_movement(state, purse, position.speed[ships], position.drifting[ships])
        pay_for_combat(state, purse)
    _cloud_over(state)
    aim(state)


def _place(state: State, row: int, unit: Ship) -> None:
    position, orders, rows = state[has.Position], state[Orders], state.roster.row
    if unit.hex:
        position.q[row], position.r[row] = state.chart.board.to_axial(*unit.hex)
        position.speed[row] = unit.speed
    else:
        assert unit.carrier
        state[has.Presence].status[row], state[has.Presence].active[row] = has.Status.LANDED, False
        state[has.Berth].aboard[row - state.roster.craft.start] = rows[unit.carrier]
        orders.launch[row] = False
    position.facing[row] = hexes.FACINGS.index(unit.facing)
    position.straight[row] = position.since_slip[row] = _LONG_RUN
    position.drifting[row] = orders.drift[row] = unit.drifting
    orders.speed[row] = unit.speed
    orders.carrier[row] = rows[unit.carrier] if unit.carrier else NOBODY
    orders.link[row] = rows[unit.link] if unit.link else NOBODY
    state[has.Plot].done[row] = unit.plot
    state[has.Wear].untuned[row] = unit.untuned
    state[has.Wear].harmed[row], state[has.Wear].damaged_jumps[row] = unit.drive_harmed, unit.damaged_jumps


def _damage(state: State, row: int, unit: Ship) -> None:
    if row >= state.roster.craft.start:
        state[has.HitPoints].left[row - state.roster.craft.start] -= unit.damage
        return
    boxes, charge = state[has.Boxes], state[has.Charge]
    boxes.left[:, row] -= np.array(by_box(unit.destroyed), np.int16)[:, None]
    if unit.shields:
        boxes.shields[:, row] = np.array(unit.shields)[:, None]
    charge.points[row], charge.spin_up[row] = unit.charge, min(unit.spin_up, state.rules.spin_up_turns + 1)
    if unit.charge:  # A drive that is charging goes on being paid.
        state[Orders].hyperdrive[row] = min(int(state.specs.charge_required[row, 0]), 1000)


def _place_missiles(state: State) -> None:
    scenario = state.setup.scenario
    for row, missile in enumerate(scenario.missiles, state.setup.armoury.first_in_flight):
        missiles, position, target = (
            state[has.Missiles],
            state[has.Position],
            state.roster.row[missile.target],
        )
        missiles.flying[row] = True
        missiles.q[row], missiles.r[row] = scenario.board.to_axial(*missile.hex)
        hour = hexes.bearing(
            position.q[target] - missiles.q[row],
            position.r[target] - missiles.r[row],
            position.facing[target],
        )
        missiles.facing[row] = (position.facing[target] + hexes.SHIELD_AT_HOUR[hour % 12]) % 6
        if missile.facing:
            missiles.facing[row] = hexes.FACINGS.index(missile.facing)
        missiles.target[row] = target
        missiles.expires_at[row] = state.now - 1 + scenario.weapons[missile.weapon].endurance - missile.age


def _cloud_over(state: State) -> None:
    """Of a unit that starts out of sight, its enemies know only which nebula it is in."""
    chart, position = state.chart, state[has.Position]
    for sightings in state.each(has.Sightings):
        nebula, cells = chart.has(Terrain.NEBULA), chart.cell(position.q, position.r)
        unplaced = nebula.take(cells)
        while unplaced.any():
            cloud = chart.flood(np.arange(chart.size) == cells[unplaced][0], nebula) < NEVER
            inside = cloud.take(cells) & unplaced
            sightings.q[:, inside], sightings.r[:, inside] = _middle(chart, cloud)
            unplaced &= ~inside
    refresh_sightings(state)


def _middle(chart: Chart, cloud: Mask) -> tuple[int, int]:
    rows, columns = np.nonzero(cloud[chart.cell_of_hex])
    q, r = chart.board.to_axial(columns, rows)
    middle = hexes.distance(q * len(q) - q.sum(), r * len(r) - r.sum()).argmin()
    return int(q[middle]), int(r[middle])
