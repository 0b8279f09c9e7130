"""Builds a world's entities from the declared components, with every unit as new and nothing yet placed."""

import copy
from collections.abc import Iterator

import numpy as np

from game.battle.components import Lanes, Presence, Ranks
from game.battle.declaring.components import COMPONENTS, Component, Per, Rows
from game.battle.mechanics.combat.aiming import CRAFT, GIVEN, SHIP
from game.battle.mechanics.combat.condition import assess
from game.battle.mechanics.combat.missiles import MissileRanks
from game.battle.schedule import add_rules
from game.battle.setup.setup import Setup
from game.battle.state import State
from game.core import dice
from game.core.lanes import Selection
from game.core.world import HasLanes


def _entities(setup: Setup) -> Iterator[tuple[Per, Rows, tuple[object, ...]]]:
    """Each with what its rows are, and what else marks it."""
    roster, pool = setup.roster, setup.armoury.pool
    everyone, has_craft = slice(0, len(roster)), roster.craft.stop > roster.craft.start
    yield Per.UNIT, Rows(everyone), ()
    yield Per.SHIP, Rows(roster.ships), ()
    if has_craft:
        yield Per.CRAFT, Rows(roster.craft), ()
    for choice in (GIVEN, SHIP, CRAFT) if has_craft else (GIVEN, SHIP):
        yield Per.TARGET_CHOICE, Rows(everyone, choice), ()
    for mounts, kind in setup.armoury.groups:
        yield Per.MOUNT, Rows(mounts.units, mounts.name), (mounts, kind)
    if len(pool.units):
        yield Per.MISSILE, Rows(pool.units), (pool,)


def build(setup: Setup, keys: dice.Keys) -> State:
    """A world with a lane for each battle's key."""
    state, units = State(setup), np.arange(len(setup.roster))

    def components(per: Per, *rows: int) -> list[Component]:
        kinds = (kind for kind in COMPONENTS if kind.PER is per and kind.WHEN(setup))
        return [kind.new(setup, rows, len(keys)) for kind in kinds]

    add_rules(state)
    state.add(*components(Per.BATTLE))
    for per, rows, marks in _entities(setup):
        state.add(rows, *marks, *components(per, len(units[rows.units])))
    state[Lanes].start[:], state[Lanes].key[:] = np.arange(len(keys)), keys
    _draw_ranks(state[Ranks], state.specs.key, keys)
    if missile_ranks := state.find(MissileRanks):
        _draw_ranks(missile_ranks, setup.armoury.pool.key, keys)
    assess(state, Selection.where(state[Presence].active))
    return state


def _draw_ranks(ranks: Ranks, rows: dice.Keys, battles: dice.Keys) -> None:
    ranks.row[:] = by_rank = dice.throw(rows ^ battles, "rank").argsort(axis=0, kind="stable")
    ranks.rank[:] = by_rank.argsort(axis=0, kind="stable")


def duplicate(state: State) -> State:
    """An exact copy, dice and secrets included, with no log."""
    twin = State(state.setup)
    add_rules(twin)
    for components in state.entities():
        twin.add(*(copy.deepcopy(part) if isinstance(part, HasLanes) else part for part in components))
    twin.now, twin.part = state.now, state.part
    twin.scripted_sides, twin.refereed = state.scripted_sides, state.refereed
    return twin
