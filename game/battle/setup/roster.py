"""Who is in a battle, and what never changes about them. Each unit has one row in every array."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from game.core import dice
from game.core.lanes import NOBODY, Ints, Mask, divide_up
from game.definitions.classes import Box, ShipClass
from game.definitions.rules import Rules
from game.definitions.scenario import Scenario, Ship


def by_row(values: Iterable[Any], dtype: DTypeLike = np.int16) -> NDArray[Any]:
    """A value per row that serves every lane."""
    return np.array(list(values), dtype).reshape(-1, 1)


@dataclass(frozen=True)
class Specs:
    """A column per figure, with a row per unit."""

    key: dice.Keys
    side: Ints
    is_ship: Mask
    fleeing: Mask
    """Its side's objective is to jump."""
    value: Ints
    boxes: Ints
    shields: Ints
    health: Ints
    """All of a ship's boxes, or a craft's hit points."""
    hyperdrive: Mask
    charge_required: Ints
    holding_cost: Ints
    life_support: Ints
    shield_cost: Ints
    hexes_per_point: Ints
    top_speed: Ints
    speed_per_turn_hex: Ints
    berths: Ints
    advanced_sensors: Mask
    crew_phases: Ints
    pilot: Ints


@dataclass(frozen=True)
class Block:
    """One side's ships, or its craft: rows that stand together."""

    side: int
    ships: bool
    rows: slice


class Roster:
    """Ships come before craft, then by side and by name, so the order of a scenario's file never matters."""

    def __init__(self, scenario: Scenario) -> None:
        self.sides = tuple(sorted(scenario.sides))

        def block_of(unit: Ship) -> tuple[bool, int]:
            return scenario.classes[unit.ship_class].kind == "craft", self.sides.index(unit.side)

        self.units = tuple(sorted(scenario.ships, key=lambda unit: (block_of(unit), unit.name)))
        self.classes = tuple(scenario.classes[unit.ship_class] for unit in self.units)
        self.names = tuple(unit.name for unit in self.units)
        self.row = {name: row for row, name in enumerate(self.names)}
        self.specs = _specs(scenario, self)
        self.ships = slice(0, int(self.specs.is_ship.sum()))
        self.craft = slice(self.ships.stop, len(self.units))
        self.blocks: list[Block] = []
        for (craft, side), members in groupby(self.units, block_of):
            rows = [self.row[unit.name] for unit in members]
            self.blocks.append(Block(side, not craft, slice(rows[0], rows[-1] + 1)))
        self.rows_of_side = [np.flatnonzero(self.specs.side == side) for side in range(len(self.sides))]

    def __len__(self) -> int:
        return len(self.units)

    def names_of(self, rows: Ints) -> list[str | None]:
        return [self.names[row] if row != NOBODY else None for row in rows.tolist()]


def charge_required(rules: Rules, warp: Ints) -> Ints:
    return divide_up(warp * rules.charge_percent, 100)


def _specs(scenario: Scenario, roster: Roster) -> Specs:
    rules, classes = scenario.rules, roster.classes

    def of_class(figure: Callable[[ShipClass], int], dtype: DTypeLike = np.int16) -> NDArray[Any]:
        return by_row(map(figure, classes), dtype)

    is_ship = of_class(lambda one: one.kind == "ship", bool)
    boxes = np.array([one.boxes for one in classes], np.int16).T[..., None] * is_ship
    warp = boxes[Box.WARP].astype(np.int32)
    crews = {"poor": rules.plot_modifiers.poor_crew, "outstanding": rules.plot_modifiers.outstanding_crew}
    modes = rules.turn_mode_speeds
    return Specs(
        key=by_row((dice.key("unit", name) for name in roster.names), np.uint64),
        side=by_row(roster.sides.index(unit.side) for unit in roster.units),
        is_ship=is_ship,
        fleeing=by_row((bool(scenario.sides[unit.side].objective.jumped) for unit in roster.units), bool),
        value=of_class(lambda one: one.value, np.int32),
        boxes=np.ascontiguousarray(boxes),
        shields=np.ascontiguousarray(np.array([one.shields for one in classes], np.int16).T[..., None]),
        health=of_class(lambda one: sum(one.boxes) if one.kind == "ship" else one.hit_points),
        hyperdrive=of_class(lambda one: one.hyperdrive, bool),
        charge_required=charge_required(rules, warp).astype(np.int16),
        holding_cost=divide_up(warp * rules.holding_percent, 100).astype(np.int16),
        life_support=of_class(lambda one: one.life_support),
        shield_cost=of_class(lambda one: one.shield_cost),
        hexes_per_point=of_class(lambda one: one.hexes_per_point),
        top_speed=of_class(lambda one: min(one.top_speed, rules.top_speed)),
        speed_per_turn_hex=of_class(lambda one: modes[min(one.turn_mode, len(modes)) - 1]),
        berths=of_class(lambda one: one.berths),
        advanced_sensors=of_class(lambda one: one.advanced_sensors, bool),
        crew_phases=by_row(crews.get(unit.crew, 0) for unit in roster.units),
        pilot=by_row(unit.pilot for unit in roster.units),
    )
