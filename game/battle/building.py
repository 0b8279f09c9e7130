"""Builds a world's entities, with every unit as new and nothing yet placed."""

import copy
import dataclasses
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from game.battle import components as has
from game.battle.condition import assess
from game.battle.orders import opening_orders
from game.battle.schedule import add_rules
from game.battle.setup import Setup
from game.battle.state import State
from game.battle.systems.aiming import CRAFT, GIVEN, SHIP
from game.battle.voyages import add_voyages
from game.core import dice
from game.core.lanes import NEVER, NOBODY, Ints, Mask, Pairs
from game.core.world import Laned
from game.definitions.board import Terrain


def build(setup: Setup, keys: dice.Keys) -> State:
    """A world with a lane for each battle's key."""
    state, roster, specs = State(setup), setup.roster, setup.roster.specs
    lanes, sides, units, ships = len(keys), len(roster.sides), len(roster), roster.ships.stop

    def filled(shape: tuple[int, ...], value: Any = 0, dtype: DTypeLike = np.int16) -> NDArray[Any]:
        return np.full((*shape, lanes), value, dtype)

    def blank(kind: Any, shape: tuple[int, ...], **given: NDArray[Any]) -> Any:
        """A component whose other fields are all 0 or false."""
        fields = {field.name: field for field in dataclasses.fields(kind)}
        dtypes = {name: bool if field.type == Mask else np.int16 for name, field in fields.items()}
        return kind(**{name: given.get(name, filled(shape, 0, dtype)) for name, dtype in dtypes.items()})

    add_rules(state)
    state.add(has.Lanes(np.arange(lanes), keys), blank(has.Verdict, (), points=filled((sides,), 0, np.int32)))
    everyone = has.Rows(slice(0, units))
    mounts = np.array([[len(one.mounts)] for one in roster.classes])
    state.add(
        everyone,
        blank(
            has.Presence, (units,), status=filled((units,), 0, np.int8), active=filled((units,), True, bool)
        ),
        blank(has.Position, (units,), terrain=filled((units,), 0, np.int8)),
        blank(
            has.Condition, (units,), steerable=filled((units,), True, bool), weapons=filled((units,), mounts)
        ),
        blank(has.Plot, (units,), following=filled((units,), NOBODY)),
        blank(has.Wear, (units,)),
        has.Ranks(*_draw_ranks(specs.key, keys)),
        has.Quarry(filled((units,), NOBODY)),
        opening_orders(setup, lanes),
    )
    state.add(
        has.Rows(roster.ships),
        has.Boxes(filled((10, ships), specs.boxes[:, :ships]), filled((6, ships), specs.shields[:, :ships])),
        blank(has.Scars, (6, ships)),
        blank(
            has.Power, (ships,), paid=filled((len(has.Use), ships)), shields_up=filled((ships,), True, bool)
        ),
        blank(has.Charge, (ships,)),
    )
    if craft := units - ships:
        hit_points = has.HitPoints(filled((craft,), specs.health[ships:]))
        state.add(has.Rows(roster.craft), hit_points, has.Berth(filled((craft,), NOBODY), filled((craft,))))
    for aim in (GIVEN, SHIP, CRAFT) if craft else (GIVEN, SHIP):
        state.add(everyone, has.Aim(aim), blank(has.Solution, (units,), range=filled((units,), NEVER)))
    for group, kind in setup.armoury.groups:
        state.add(group, kind, blank(has.Readiness, group.units.shape), blank(has.Flashes, group.units.shape))
    pool = setup.armoury.pool
    if len(pool.units):
        state.add(pool, blank(has.Missiles, pool.units.shape), has.MissileRanks(*_draw_ranks(pool.key, keys)))
    if setup.chart.features & Terrain.NEBULA:
        state.add(blank(has.Sightings, (sides, units)))
    add_voyages(state)
    assess(state, Pairs.where(state[has.Presence].active))
    return state


def _draw_ranks(rows: dice.Keys, battles: dice.Keys) -> tuple[Ints, Ints]:
    by_rank = dice.throw(rows ^ battles, "rank").argsort(axis=0, kind="stable")
    return by_rank.argsort(axis=0, kind="stable").astype(np.int16), by_rank.astype(np.int16)


def duplicate(state: State) -> State:
    """An exact copy, dice and secrets included, with no log."""
    twin = State(state.setup)
    add_rules(twin)
    for components in state.entities():
        twin.add(*(copy.deepcopy(part) if isinstance(part, Laned) else part for part in components))
    twin.now, twin.part = state.now, state.part
    twin.scripted_sides, twin.refereed = state.scripted_sides, state.refereed
    return twin
