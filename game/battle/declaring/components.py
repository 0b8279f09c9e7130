"""How a mechanic declares its state. Allocation, secrecy, saves and sheets all follow from that."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import DTypeLike
from pydantic.alias_generators import to_snake

from game.battle.declaring.events import Known
from game.battle.declaring.holds import AMOUNT, FLAG, Holds, Words, spelled_out
from game.battle.setup.setup import Setup
from game.core.lanes import Ints
from game.core.world import HasLanes


class Per(Enum):
    """What a component has a row for. Each is a kind of entity."""

    BATTLE = auto()
    """No rows: one value in each lane."""
    UNIT = auto()
    SHIP = auto()
    CRAFT = auto()
    TARGET_CHOICE = auto()
    """Every unit, in an entity for each way of choosing a target."""
    MOUNT = auto()
    """In an entity for each weapon."""
    MISSILE = auto()
    FORCED_ROLL = auto()
    """Every unit, in an entity for each roll that the referee has forced."""


@dataclass(frozen=True, eq=False)
class Rows:
    """Says which unit owns each row of an entity's components."""

    units: slice | Ints
    name: str = ""
    """Tells apart several entities of one kind."""


@dataclass(frozen=True)
class Column:
    default: Any
    holds: Holds
    dtype: DTypeLike
    layers: int | Callable[[Setup], int] | None
    derived: bool


def column(
    default: Any = 0,
    holds: Holds = AMOUNT,
    *,
    layers: int | Callable[[Setup], int] | None = None,
    dtype: DTypeLike | None = None,
    derived: bool = False,
) -> Any:
    """An array shaped `(rows, lanes)`, or with `layers`, `(layers, rows, lanes)`.

    `default` is one value, or a function from the `Setup` to a column of them. A save leaves out what is
    `derived` from the scenario, the seed, the outcome or the other columns.
    """
    kind = dtype or {bool: bool, float: np.float64}.get(type(default), np.int16)
    return Column(default, FLAG if kind is bool else holds, kind, layers, derived)


COMPONENTS: list[type["Component"]] = []


class Component(HasLanes):
    """`known` says who knows each row, besides the side that owns it. There is no default, so none leaks.

    A battle has the component only `when` its setup calls for it. Its columns are on their units' sheets
    unless `shown` is false. `columns` adds to those in the class's body.
    """

    PER: ClassVar[Per]
    KNOWN: ClassVar[Known]
    COLUMNS: ClassVar[dict[str, Column]]
    SHOWN: ClassVar[bool]
    SAVED_AS: ClassVar[str]
    WHEN: ClassVar[Callable[[Setup], Any]]

    def __init_subclass__(
        cls,
        *,
        per: Per | None,
        known: Known,
        when: Callable[[Setup], Any] = lambda setup: True,
        shown: bool = True,
        columns: Mapping[str, Column] | None = None,
    ) -> None:
        if per is None:  # Only a base for others.
            return
        if per is Per.BATTLE and known not in (Known.TO_ALL, Known.TO_REFEREE):
            raise TypeError(f"{cls.__name__} has no owner, so it is known to all or to the referee alone")
        cls.PER, cls.KNOWN, cls.WHEN = per, known, when
        cls.SHOWN = shown and per in (Per.UNIT, Per.SHIP, Per.CRAFT)
        own = {name: value for name, value in vars(cls).items() if isinstance(value, Column)}
        cls.COLUMNS = {**(columns or {}), **own}
        cls.SAVED_AS = to_snake(cls.__name__)
        COMPONENTS.append(cls)

    def __init__(self, **arrays: Any) -> None:
        vars(self).update(arrays)

    @classmethod
    def new(cls, setup: Setup, rows: tuple[int, ...], lanes: int) -> Self:
        arrays = {}
        for name, one in cls.COLUMNS.items():
            layers = one.layers(setup) if callable(one.layers) else one.layers
            shape = (*rows, lanes) if layers is None else (layers, *rows, lanes)
            value = one.default(setup) if callable(one.default) else one.default
            arrays[name] = np.full(shape, value, one.dtype)
        return cls(**arrays)

    def on_sheets(self, setup: Setup, lane: int) -> dict[str, list[Any]]:
        """A value for each row, by name. One that a `Sheet` has no place for becomes a line of text."""
        shown = self.COLUMNS if self.SHOWN else ()
        return {f"{self.SAVED_AS}_{name}": self._in_words(setup, name, lane) for name in shown}

    def _in_words(self, setup: Setup, name: str, lane: int) -> list[str]:
        holds, values = spelled_out(self.COLUMNS[name].holds, setup.roster.names), vars(self)[name][..., lane]
        if holds is FLAG or isinstance(holds, Words):
            words = holds.words if isinstance(holds, Words) else ("no", "yes")
            values = np.take(words, values.astype(int) - holds.low)
        return [", ".join(map(str, row)) for row in values.T.reshape(values.shape[-1], -1).tolist()]

    def in_lane(self, lane: int, *names: str) -> dict[str, list[Any]]:
        return {name: vars(self)[name][..., lane].T.tolist() for name in names}
