"""Variants in which one side has a little more: another ship, or another box in one of its ships."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import count

from game.content.catalogue import spelled
from game.core.problems import BadInput, suggest
from game.definitions.base import tidy
from game.definitions.classes import Box
from game.definitions.scenario import Ship
from game.lab.variants import Variant


def additions(base: Variant, side: str, ship: str | None = None) -> dict[str, Variant]:
    """The variants, by their labels. Any that would not load, such as a craft with no berth, is left out."""
    units = [unit for unit in base.setup.roster.units if unit.side == side]
    models = {unit.ship_class: unit for unit in reversed(units)}
    makers: dict[str, Callable[[], Variant]] = {
        f"one more {name}": partial(_with_ship, base, unit) for name, unit in sorted(models.items())
    }
    if refitted := ship_to_refit(base, side, ship):
        boxes = base.scenario.classes[refitted.ship_class].boxes
        for box in (box for box in Box if boxes[box]):
            label = f"one more {box.key.replace('_', ' ')} box in {refitted.name}"
            makers[label] = partial(_with_box, base, refitted, box)
    variants = {}
    for label, make in makers.items():
        with suppress(BadInput):
            variants[label] = make()
    return variants


def ship_to_refit(base: Variant, side: str, name: str | None) -> Ship | None:
    """The one named, or else the side's most valuable."""
    roster = base.setup.roster
    ships = {unit.name: unit for unit in roster.units[roster.ships] if unit.side == side}
    if name is None:
        return max(ships.values(), key=lambda one: base.scenario.classes[one.ship_class].value, default=None)
    if (name := spelled(tidy(name), ships)) not in ships:
        raise BadInput(f"--ship: {side} has no ship called '{name}'{suggest(name, ships)}")
    return ships[name]


def _with_ship(base: Variant, model: Ship) -> Variant:
    """Adds a copy of `model`, in the same hex."""
    twin = model.model_dump(by_alias=True, exclude_defaults=True) | {"name": _unused(base.setup.roster.names)}
    return base.of_table(base.table | {"ships": [*base.table["ships"], twin]})


def _with_box(base: Variant, ship: Ship, box: Box) -> Variant:
    """The ship gets a class of its own. Another weapons box is another of its last mount."""
    old = base.scenario.classes[ship.ship_class].model_dump(mode="json")
    more = (
        {"mounts": old["mounts"] + old["mounts"][-1:]} if box is Box.WEAPONS else {box.key: old[box.key] + 1}
    )
    own = base.table.get("classes", {})
    name = _unused([*own, *base.scenario.classes])
    refitted = base.of_table(base.table | {"classes": own | {name: old | more}})
    return refitted.changed({f"ships.{ship.name}.class": name})


def _unused(names: Iterable[str]) -> str:
    taken = {name.casefold() for name in names}
    return next(name for number in count(1) if (name := f"extra {number}") not in taken)
