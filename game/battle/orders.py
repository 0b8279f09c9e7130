"""How a mechanic declares its orders. People, scripts and captains all write the same lasting orders.

From a declaration come the key of an `Order` with its checks, the array that holds it, and the random
captain's choice of it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray
from pydantic import BeforeValidator, Field, create_model, model_validator

from game.battle.declaring.components import Column, Component, Per
from game.battle.declaring.events import Known
from game.battle.declaring.holds import COUNT, FLAG, AnyUnit, Between, Words
from game.battle.declaring.reasons import Reason
from game.battle.setup.setup import Setup
from game.battle.state import State
from game.core.lanes import NOBODY, Ints, Mask, choose
from game.core.problems import BadInput, suggest
from game.definitions.base import AnyCase, Flag, Line, Model
from game.definitions.orders import Order
from game.definitions.rules import Rules

Changes: TypeAlias = dict[str, Any]
"""New values for some orders' arrays: numbers, or arrays that broadcast."""

ENERGY = "energy"
"""The set of orders that spend power. A ship that cannot afford them all refuses them all."""
AUTO = -1
"""For an amount of power: whatever is left."""


class Course:
    """The values of the `course` order, as captains give them."""

    STRAIGHT, WAYPOINTS, INTERCEPT, ESCORT, KEEP_RANGE, JUMP_RUN = range(6)


class Fire:
    HOLD, DEFEND, FREE = range(3)


class RandomDice(Protocol):
    """The random captain's dice, with a result for each unit and lane."""

    rules: Rules

    def below(self, purpose: str, limit: int) -> Ints: ...
    def seldom(self, purpose: str, one_in: int) -> Ints: ...


@dataclass(frozen=True)
class OrderKey(Column):
    holds: Between | Words | AnyUnit
    description: str
    written: Any
    spelled: Mapping[int, Any]
    given_with: str
    at_random: Callable[[RandomDice], Ints] | bool
    by_captains: bool


def order(
    opening: Any,
    holds: Between | Words | AnyUnit,
    description: str,
    written: Any = None,
    spelled: Mapping[int, Any] | None = None,
    *,
    given_with: str = "",
    at_random: Callable[[RandomDice], Ints] | bool = True,
    by_captains: bool = True,
) -> Any:
    """`opening` is the number, or the flag, that a unit starts with.

    A file writes it as `holds` says, unless `written` gives another type and `spelled` what numbers it means.
    The random captain gives it any value, or that of `at_random`, along with the set that it is `given_with`.
    """
    stored = opening, holds, bool if holds is FLAG else np.int16, None, False
    in_files = description, written or _written(holds), spelled or {}
    return OrderKey(*stored, *in_files, given_with, by_captains and at_random, by_captains)


def false_is_empty(value: Any) -> Any:
    return "" if value is False else value


def _written(holds: Between | Words | AnyUnit) -> Any:
    if isinstance(holds, AnyUnit):
        return Annotated[Line, BeforeValidator(false_is_empty, json_schema_input_type=str | Literal[False])]
    if isinstance(holds, Words):
        return Annotated[Literal[tuple(filter(None, holds.words))], AnyCase]
    return Flag if holds is FLAG else Annotated[int, Field(strict=True, ge=holds.low, le=holds.high)]


class Refusal(NamedTuple):
    order: str
    keys: tuple[str, ...]
    codes: Ints
    """Of the reason, by row and lane; 0 where the order is accepted."""


@dataclass(frozen=True)
class OrderRequest:
    """New orders for some rows, which are all ships or all craft."""

    state: State
    rows: slice
    changes: Changes

    @property
    def of_ships(self) -> bool:
        return bool(self.rows.start < self.state.roster.ships.stop)

    def __contains__(self, key: str) -> bool:
        return key in self.changes

    def __getitem__(self, key: str) -> Ints:
        shape = self.rows.stop - self.rows.start, self.state.lanes
        return np.broadcast_to(np.asarray(self.changes[key], np.int16), shape)


def refuse(key: str, when: Mask, reason: Reason | Ints) -> Refusal:
    return Refusal(key, (key,), choose(when, reason.code if isinstance(reason, Reason) else reason, 0))


ORDER_KEYS: dict[str, OrderKey] = {}
ORDER_GROUPS: list[type["Orders"]] = []
_GROUP_OF: dict[str, type["Orders"]] = {}


class Orders(Component, per=None, known=Known.TO_OWNER):
    """A mechanic's orders. Each lasts until it is changed, or until the mechanic clears it."""

    KEYS: ClassVar[dict[str, OrderKey]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__(per=Per.UNIT, known=Known.TO_OWNER, shown=False)
        cls.SAVED_AS = "orders"
        cls.KEYS = {key: one for key, one in cls.COLUMNS.items() if isinstance(one, OrderKey)}
        keys: dict[str, Any] = {
            key: (one.written | None, Field(None, description=one.description))
            for key, one in cls.KEYS.items()
        }
        checks: Any = {cls.__name__: model_validator(mode="after")(lambda given: cls.check(given) or given)}
        Order.extend(create_model(cls.__name__, __base__=Model, __validators__=checks, **keys))
        ORDER_KEYS.update(cls.KEYS)
        ORDER_GROUPS.append(cls)
        _GROUP_OF.update(dict.fromkeys(cls.KEYS, cls))

    @staticmethod
    def check(given: Order) -> None:
        """Raises `ValueError` for keys that cannot go together."""

    def refusals(self, asked: OrderRequest) -> Iterator[Refusal]:
        """What the rules do not allow just now."""
        return iter(())

    def before_obeying(self, asked: OrderRequest, accepted: Mapping[str, Mask]) -> None:
        """`accepted` says where each of the changes is about to be made."""

    def after_obeying(self, asked: OrderRequest, accepted: Mapping[str, Mask]) -> None:
        """`accepted` says where each of the changes has been made."""

    @classmethod
    def encode(cls, setup: Setup, key: str, value: Any) -> Changes:
        declared = cls.KEYS[key]
        for number, word in declared.spelled.items():
            if value is word or (isinstance(word, str) and value == word):
                return {key: number}
        if isinstance(declared.holds, AnyUnit):
            return {key: row_of(setup, value) if value else NOBODY}
        words = isinstance(declared.holds, Words) and declared.holds
        return {key: words.words.index(value) + words.low if words else value}

    def decode(self, setup: Setup, key: str, row: int) -> Any:
        """One unit's order in the first lane, as a file would write it."""
        declared, number = self.KEYS[key], getattr(self, key)[row, 0].item()
        if number in declared.spelled:
            return declared.spelled[number]
        if isinstance(holds := declared.holds, AnyUnit):
            return setup.roster.names[number] if number != NOBODY else ""
        return holds.words[number - holds.low] if isinstance(holds, Words) else number


class CaptainOrders(Orders):
    autopilot: Mask = order(True, FLAG, "Whether the side's captain commands this unit.", at_random=False)
    plan: Ints = order(0, COUNT, "An AI captain's note to itself. No rule reads it.", at_random=False)


def order_arrays(state: State) -> dict[str, NDArray[Any]]:
    """Every mechanic's, by name."""
    return {name: array for kind in ORDER_GROUPS for name, array in vars(state[kind]).items()}


def unit_keys() -> list[str]:
    """The orders that name another unit."""
    return [key for key, one in ORDER_KEYS.items() if isinstance(one.holds, AnyUnit)]


def energy_keys() -> tuple[str, ...]:
    return tuple(key for key, one in ORDER_KEYS.items() if one.given_with == ENERGY)


def row_of(setup: Setup, name: str) -> int:
    if name not in setup.roster.row:
        raise BadInput(f"no ship is called '{name}'{suggest(name, setup.roster.names)}")
    return setup.roster.row[name]


def encode(setup: Setup, given: Order) -> Changes:
    """A key that the order gives stands over any that another of its keys implies."""
    implied: Changes = {}
    own: Changes = {}
    for key, value in given.given().items():
        implied |= (changes := _GROUP_OF[key].encode(setup, key, value))
        own[key] = changes[key]
    return implied | own


def decode(state: State, row: int, keys: Iterable[str] = ()) -> Order:
    """These keys of one unit's standing orders, or all of them."""
    values = {key: state[_GROUP_OF[key]].decode(state.setup, key, row) for key in keys or ORDER_KEYS}
    return _no_order().model_copy(update=values)  # Far quicker than making one.


@cache
def _no_order() -> Order:
    return Order()


def numbers_for(key: str, units: int) -> Between | Words:
    holds = ORDER_KEYS[key].holds
    return Between(NOBODY, units - 1) if isinstance(holds, AnyUnit) else holds


def check_changes(setup: Setup, changes: Changes) -> None:
    """Refuse what no `Order` could say, so that a captain's mistake cannot spoil a battle or its record."""
    for key, value in changes.items():
        if key not in ORDER_KEYS or not ORDER_KEYS[key].by_captains:
            allowed = (name for name, one in ORDER_KEYS.items() if one.by_captains)
            raise BadInput(f"a captain gave the unknown order '{key}'{suggest(key, allowed)}")
        holds, values = numbers_for(key, len(setup.roster)), np.asarray(value)
        low, high = holds.low, holds.high
        if values.dtype.kind not in "biu" or (
            values.size and not low <= values.min() <= values.max() <= high
        ):
            raise BadInput(f"a captain's '{key}' order must be whole numbers from {low} to {high}")
