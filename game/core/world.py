"""An esper world that can live beside others, and whose components hold a lane per battle."""

import itertools
import weakref
from collections.abc import Callable
from typing import Any, Self, TypeVar

import esper

from game.core.lanes import Ints

C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")

_numbers = itertools.count()
_abandoned: list[str] = []


class HasLanes:
    """A component whose every field is an array with the lanes as its last axis."""


class World:
    """esper keeps its worlds in module globals. This switches to the right one, and frees it after use.

    That makes worlds unsafe to share between threads: background work belongs in another process.
    """

    def __init__(self) -> None:
        self._name = f"battle-{next(_numbers)}"
        self._entities: list[int] = []
        self._answers: dict[object, Any] = {}
        self.enter()
        while _abandoned:  # Not done by the finaliser, which may run in the middle of another's impulse.
            esper.delete_world(_abandoned.pop())
        weakref.finalize(self, _abandoned.append, self._name)

    def enter(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def add(self, *components: object) -> None:
        """Create an entity."""
        self.enter()
        self._entities.append(esper.create_entity(*components))
        self._answers.clear()

    def __getitem__(self, kind: type[C]) -> C:
        """The component that just one entity has, such as the positions of all units."""
        if kind not in self._answers:
            ((self._answers[kind],),) = self.query(kind)
        component: C = self._answers[kind]
        return component

    def find(self, kind: type[C]) -> C | None:
        """As `world[kind]`, for one that not every battle has."""
        return self[kind] if self.query(kind) else None

    def each(self, kind: type[C]) -> list[C]:
        """This component of every entity that has it, in the order in which they were created."""
        return [component for (component,) in self.query(kind)]

    def each_with(self, first: type[C], second: type[D]) -> list[tuple[C, D]]:
        return self.query(first, second)

    def each_with_all(self, first: type[C], second: type[D], third: type[E]) -> list[tuple[C, D, E]]:
        return self.query(first, second, third)

    def query(self, *kinds: Any) -> list[Any]:
        """esper's answer, kept until an entity is added. It is sorted, as its order depends on history."""
        if kinds not in self._answers:
            self.enter()
            self._answers[kinds] = [tuple(parts) for _, parts in sorted(esper.get_components(*kinds))]
        found: list[Any] = self._answers[kinds]
        return found

    def cached(self, find: Callable[[Self], C]) -> C:
        """`find(self)`, kept until an entity is added."""
        if find not in self._answers:
            self._answers[find] = find(self)
        found: C = self._answers[find]
        return found

    def entities(self) -> list[list[Any]]:
        """Each entity's components, in an order that does not depend on history."""
        self.enter()
        each: list[tuple[Any, ...]] = list(map(esper.components_for_entity, self._entities))
        return [sorted(parts, key=lambda part: type(part).__name__) for parts in each]

    def take_lanes(self, lanes: Ints) -> None:
        """Keep only these lanes, in this order. A lane may be named more than once."""
        for components in self.entities():
            for component in components:
                if isinstance(component, HasLanes):
                    for name, value in vars(component).items():
                        setattr(component, name, value.take(lanes, axis=-1))
