"""Refuses frames that no battle of their scenario could have made, so that the viewer can trust a film."""

from collections.abc import Callable, Mapping
from typing import Any

from game.battle.declaring.events import Event
from game.battle.views.picture import Contact
from game.definitions.classes import SHIELD_NAMES, Box
from game.definitions.scenario import Scenario

_LARGEST = 40_000
"""Above any figure on a sheet."""


class FrameChecker:
    """Each check raises `ValueError`. Types have been checked already."""

    def __init__(self, scenario: Scenario) -> None:
        self._ships = {ship.name: ship for ship in scenario.ships}
        self._classes = scenario.classes

        def unit(name: str | None) -> bool:
            return name is None or name in self._ships

        def sides(names: tuple[str, ...]) -> bool:
            return all(name in scenario.sides for name in names)

        self._tests: dict[str, Callable[[Any], bool]] = {
            **dict.fromkeys(("unit", "target", "carrier", "controller", "link"), unit),
            **dict.fromkeys(("seen_by", "scanned_by", "hidden_from"), sides),
            **dict.fromkeys(("facing", "shield"), range(6).__contains__),
            "side": scenario.sides.__contains__,
            "weapon": scenario.weapons.__contains__,
            "hex": lambda where: where is None or max(map(abs, where)) < _LARGEST,
            "last_seen": lambda sightings: all(map(self._sighting, sightings)),
        }

    def fields(self, values: Mapping[str, Any]) -> None:
        for key, value in values.items():
            if key in self._tests and not self._tests[key](value):
                raise ValueError(key)

    def event(self, event: Event) -> None:
        self.fields(vars(event))
        if not event.text().isprintable() and any(letter < " " for letter in event.text()):
            raise ValueError("control characters")

    def cell(self, unit: str, column: str, value: Any) -> None:
        key = column.rpartition(".")[2]
        if key in self._tests:
            fits = self._tests[key](value) and (key != "side" or value == self._ships[unit].side)
        else:
            length = self._length(unit, key)
            fits = _is_small(value) and length in (None, isinstance(value, tuple) and len(value))
        if not fits:
            raise ValueError(column)

    def _length(self, unit: str, key: str) -> int | None:
        own = self._classes[self._ships[unit].ship_class]
        is_ship = own.kind == "ship"
        lengths = {"boxes": len(Box) * is_ship, "shields": len(SHIELD_NAMES) * is_ship}
        return len(own.mounts) if key == "weapons" else lengths.get(key)

    def _sighting(self, sighting: tuple[str, Contact]) -> bool:
        self.fields({"side": sighting[0]} | sighting[1]._asdict())
        return _is_small(sighting[1].speed)


def _is_small(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_small, value))
    return not isinstance(value, int) or -_LARGEST < value < _LARGEST
