"""An esper world that can live beside others, and whose components hold a lane per battle."""

import itertools
import weakref
from collections.abc import Iterator
from typing import Any, TypeVar

import esper

from game.core.lanes import Ints

C = TypeVar("C")
D = TypeVar("D")

_numbers = itertools.count()
_abandoned: list[str] = []


class Laned:
    """A component whose every field is an array with the lanes as its last axis."""


class World:
    """esper keeps its worlds in module globals. This switches to the right one, and frees it after use.

    That makes worlds unsafe to share between threads: background work belongs in another process.
    """

    def __init__(self) -> None:
        self._name = f"battle-{next(_numbers)}"
        self._entities: list[int] = []
        self._only: dict[type, Any] = {}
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

    def __getitem__(self, kind: type[C]) -> C:
        """The component that just one entity has, such as the positions of all units."""
        if kind not in self._only:
            (self._only[kind],) = self.each(kind)
        component: C = self._only[kind]
        return component

    def each(self, kind: type[C]) -> list[C]:
        """This component of every entity that has it, in the order in which they were created."""
        self.enter()
        return [component for _, component in sorted(esper.get_component(kind))]

    def each_with(self, first: type[C], second: type[D]) -> list[tuple[C, D]]:
        """Both components of every entity that has both, in the order in which they were created."""
        self.enter()
        return [(one, other) for _, (one, other) in sorted(esper.get_components(first, second))]

    def entities(self) -> Iterator[list[Any]]:
        """Each entity's components, in an order that does not depend on history."""
        for entity in self._entities:
            self.enter()
            yield sorted(esper.components_for_entity(entity), key=lambda part: type(part).__name__)

    def take_lanes(self, lanes: Ints) -> None:
        """Keep only these lanes, in this order. A lane may be named more than once."""
        for components in self.entities():
            for component in components:
                if isinstance(component, Laned):
                    for name, value in vars(component).items():
                        setattr(component, name, value.take(lanes, axis=-1))
