"""One side's view of every lane: all that a captain may read, and the way to give its orders."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.battle import sight
from game.battle.components import Condition, Lanes, Position, Presence, Ranks, Status
from game.battle.declaring.components import Component, Per, Rows
from game.battle.declaring.events import Known
from game.battle.giving_orders import give, in_play
from game.battle.mechanics.combat import weapons
from game.battle.mechanics.combat.aiming import Solution, solutions_of
from game.battle.mechanics.combat.damage import SeenDamage
from game.battle.mechanics.combat.missiles import Missiles
from game.battle.mechanics.combat.weapons import Readiness
from game.battle.mechanics.escape.charging import Charge
from game.battle.mechanics.power import power_made
from game.battle.orders import CaptainOrders, check_changes
from game.battle.setup.armoury import Mounts
from game.battle.setup.roster import Block
from game.battle.sight import Knowledge, Sightings
from game.battle.state import State
from game.battle.views.fork import fork
from game.core import dice
from game.core.lanes import NEVER, NOBODY, Ints, Mask, Selection, any_row, both, choose, of_unit

C = TypeVar("C", bound=Component)
D = TypeVar("D")

_OF_UNITS = Per.UNIT, Per.SHIP, Per.CRAFT


class Captain(Protocol):
    @property
    def interval(self) -> int:
        """It decides on the first impulse of a turn, and every so many impulses after."""

    def command(self, view: "View") -> None:
        """Give orders for every lane at once."""


def consult(state: State, captains: Mapping[str, Captain], reasons: dict[int, str] | None = None) -> None:
    """Before an impulse, let each captain whose moment it is give its orders.

    `reasons` is filled with what they say of each row in the first lane.
    """
    for side, name in enumerate(state.roster.sides):
        if name in captains and decides_now(state, captains[name]):
            captains[name].command(View(state, side, reasons))


def decides_now(state: State, captain: Captain) -> bool:
    return (state.impulse - 1) % captain.interval == 0 or state.now == state.setup.first


def _some_rows(whole: D, rows: slice | Ints) -> D:
    """The same dataclass with only these rows, read-only."""
    fields = {name: array[..., rows, :] for name, array in vars(whole).items()}
    for array in fields.values():
        array.flags.writeable = False
    return type(whole)(**fields)


class Squad:
    """One side's ships, or its craft. Arrays have a row for each of them and a column for each lane."""

    def __init__(self, state: State, block: Block, reasons: dict[int, str] | None = None) -> None:
        self._state, self._reasons = state, reasons
        self._rows = block.rows
        self.units = np.arange(block.rows.start, block.rows.stop, dtype=np.int16)[:, None]
        """What orders call each of them."""
        self.specs = _some_rows(state.specs, block.rows)
        self.commanded = in_play(state, block.rows) & state[CaptainOrders].autopilot[block.rows]
        """Those that take the captain's orders."""

    def of(self, kind: type[C]) -> C:
        """One of their components, such as `Position` or `Charge`."""
        if kind.KNOWN is not Known.TO_REFEREE and kind.PER in _OF_UNITS:
            for rows, component in self._state.each_with(Rows, kind):
                assert isinstance(rows.units, slice)
                first, last = self._rows.start - rows.units.start, self._rows.stop - rows.units.start
                if first >= 0 and self._rows.stop <= rows.units.stop:
                    return _some_rows(component, slice(first, last))
        raise LookupError(f"these units have no {kind.__name__} that a captain may read")

    def give(self, where: Mask | bool = True, **orders: Any) -> None:
        """Change fields of `Orders`, to numbers or to arrays."""
        check_changes(self._state.setup, orders)
        give(self._state, self._rows, self.commanded if where is True else self.commanded & where, orders)

    def explain(self, *reasons: tuple[Mask | bool, str]) -> None:
        """Say why each has its orders, for replays to show. The last reason that applies to it stands."""
        if self._reasons is not None:
            for where, why in reasons:
                self._reasons |= dict.fromkeys(self.units[(self.commanded & where)[:, 0], 0].tolist(), why)

    def roll(self, purpose: str, limit: Ints | int) -> Ints:
        """A number from 0 to under `limit` for each. No rule uses these dice."""
        keys = self.specs.key ^ self._state[Lanes].key
        return dice.below(dice.throw(keys, f"captain: {purpose}", self._state.now), limit)

    def lowest(self, score: Ints, among: Mask) -> Ints:
        return _lowest(self._state, self._rows, score, among)

    def nearest(self, aim: str) -> Solution | None:
        """Where each one's nearest visible enemy is. `aim` is `aiming.SHIP` or `aiming.CRAFT`."""
        found = solutions_of(self._state).get(aim)
        return found and _some_rows(found, self._rows)

    @cached_property
    def power(self) -> Ints:
        return power_made(self._state, self._rows)

    @cached_property
    def weapons_demand(self) -> Ints:
        """The power that would arm everything this turn."""
        return weapons.demand(self._state)[self._rows]

    def weapons(self, kind: str) -> Ints:
        """How many usable weapons of this kind each has."""
        state = self._state
        total = np.zeros((len(state.roster), state.lanes), np.int16)
        for mounts, readiness in state.each_with(Mounts, Readiness):
            if mounts.weapon.kind == kind:
                weapons.add_by_unit(total, mounts, weapons.usable(state, mounts, readiness))
        return total[self._rows]


def _lowest(state: State, rows: slice | Ints, score: Ints, among: Mask) -> Ints:
    """In each lane, the unit with the lowest score among these, with ties broken by lot; or `NOBODY`."""
    ranks, units = state[Ranks], len(state.roster)
    if not len(among):
        return np.full(state.lanes, NOBODY, np.int16)
    packed = choose(among, score.astype(np.int32), np.int32(NEVER)) * units + ranks.rank[rows]
    best = packed.min(axis=0)
    return choose(any_row(among), of_unit(ranks.row, best - best // units * units), NOBODY)


class Enemies:
    """What a side knows of every other side's units. Where one is hidden, that is how it was last seen."""

    def __init__(self, state: State, side: int) -> None:
        self._state, self._knowledge = state, Knowledge(state, side)
        self._rows = rows = np.flatnonzero(state.specs.side != side)
        self.units = rows.astype(np.int16)[:, None]
        self.specs = _some_rows(state.specs, rows)
        last, status = state.find(Sightings), state[Presence].status[rows]
        self.q, self.r, self.facing, self.speed = (
            (getattr(last, name)[side] if last else getattr(state[Position], name))[rows]
            for name in ("q", "r", "facing", "speed")
        )
        self.seen = sight.seen(state, side)[rows]
        if last:
            status = choose(status > Status.LANDED, status, last.status[side][rows])
        self.on_board = status == Status.ON_BOARD

    def lowest(self, score: Ints, among: Mask) -> Ints:
        return _lowest(self._state, self._rows, score, among)

    def lots(self, purpose: str, limit: Ints | int) -> Ints:
        """A number from 0 to under `limit` for each, the same all battle long. No rule uses these dice."""
        return dice.below(dice.throw(self.specs.key ^ self._state[Lanes].key, f"captain: {purpose}"), limit)

    def of(self, kind: type[C]) -> C:
        """One of their components. It is all 0 or false for a unit of which this side does not know it."""
        if kind.PER not in _OF_UNITS:
            raise LookupError(f"units have no {kind.__name__}")
        ((rows, real),) = self._state.each_with(Rows, kind)
        known = self._by_enemy(rows, self._knowledge.rows(rows, real))
        known &= self.on_board | (kind.KNOWN is not Known.IF_SCANNED)
        return kind(**{name: self._by_enemy(rows, array) * known for name, array in vars(real).items()})

    def _by_enemy(self, rows: Rows, array: NDArray[Any]) -> NDArray[Any]:
        assert isinstance(rows.units, slice)
        theirs = (self._rows >= rows.units.start) & (self._rows < rows.units.stop)
        values = np.zeros((*array.shape[:-2], *self.on_board.shape), array.dtype)
        values[..., theirs, :] = array[..., self._rows[theirs] - rows.units.start, :]
        return values

    @cached_property
    def scanned(self) -> Mask:
        return np.asarray(self._knowledge.units(Known.IF_SCANNED)[self._rows] & self.on_board)

    @cached_property
    def struck(self) -> Ints:
        """All the damage that each ship has been seen to take."""
        return np.asarray(self.of(SeenDamage).struck.sum(axis=0, dtype=np.int32))

    @cached_property
    def charging(self) -> Mask:
        """False where it is not known (rule 3.12)."""
        charged = self._state[Charge].points > 0
        return np.asarray(self._by_enemy(Rows(self._state.roster.ships), charged) & self.scanned)

    @cached_property
    def condition(self) -> Condition:
        return self.of(Condition)


class View:
    def __init__(self, state: State, side: int, reasons: dict[int, str] | None = None) -> None:
        self._state = state
        self.side = side
        self.rules, self.grid, self.zone = state.rules, state.grid, state.setup.zones[side]
        self.objective = state.setup.sides[side].objective
        self.enemy_objectives = [one.objective for at, one in enumerate(state.setup.sides) if at != side]
        self.unit_called = state.roster.row
        self.now, self.turn, self.impulse = state.now, state.turn, state.impulse
        self.last_turn = state.setup.scenario.turns
        self.opening = state.now == state.setup.first
        """Whether this is the scenario's first impulse."""
        own = (block for block in state.roster.blocks if block.side == side)
        squads = {block.ships: Squad(state, block, reasons) for block in own}
        self.ships, self.craft = squads.get(True), squads.get(False)

    @cached_property
    def enemies(self) -> Enemies:
        return Enemies(self._state, self.side)

    def fork(self, copies: int, *, repeats: int = 1) -> State:
        """Battles that this side could be in, for all it knows. See `game.battle.views.fork`."""
        return fork(self._state, self.side, copies, repeats=repeats)

    def inbound(self, squad: Squad) -> Ints:
        """How many missiles in sight are seeking each of these units."""
        state = self._state
        count = np.zeros((len(state.roster), state.lanes), np.int16)
        if missiles := state.find(Missiles):
            theirs = state.setup.armoury.pool.side != self.side
            flying = Selection.where(both(missiles.seen_by(state, self.side), theirs))
            np.add.at(count.reshape(-1), flying.named_by(missiles.target).index, np.int16(1))
        return count[squad.units.ravel()]
