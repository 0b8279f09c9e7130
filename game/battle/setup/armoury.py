"""Where the weapons are: a group of mounts for each weapon, and a pool of missiles. All fixed at load."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.battle.setup.roster import Roster, by_row
from game.core import dice, hexes
from game.core.lanes import Ints
from game.definitions.classes import ARCS, Weapon
from game.definitions.scenario import Scenario


@dataclass(frozen=True)
class Mounts:
    """Every mount of one weapon, a row each."""

    name: str
    weapon: Weapon
    units: Ints
    """Each mount's unit, as a flat list of rows."""
    place: Ints
    """Its place in its class's list."""
    arc: Ints
    key: dice.Keys
    to_hit: Ints
    """By range."""
    damage: Ints

    @cached_property
    def by_place(self) -> dict[int, Ints]:
        """The rows of the mounts in each place. No unit has two of them."""
        return {place: np.flatnonzero(self.place == place) for place in set(self.place.ravel().tolist())}


@dataclass(frozen=True)
class Racks:
    """Marks mounts that launch missiles. Each has `slots` rows of the pool for those in flight."""

    first_slot: Ints
    slots: int


@dataclass(frozen=True)
class Guns:
    """Marks mounts that hit at once."""

    point_defence: bool


@dataclass(frozen=True)
class MissilePool:
    """A row for each missile that can be in flight at once."""

    units: Ints
    weapons: tuple[str, ...]
    key: dice.Keys
    side: Ints
    speed: Ints
    damage: Ints


class Armoury:
    def __init__(self, scenario: Scenario, roster: Roster) -> None:
        self.groups: list[tuple[Mounts, Guns | Racks]] = []
        slots: list[tuple[int, str, np.uint64]] = []
        for name, weapon in sorted(scenario.weapons.items()):
            mounts = _mounts(name, weapon, roster)
            if not len(mounts.units):
                continue
            if weapon.kind != "missile":
                self.groups.append((mounts, Guns(weapon.kind == "point-defence")))
                continue
            each = weapon.most_in_flight
            self.groups.append((mounts, Racks(len(slots) + each * np.arange(len(mounts.units)), each)))
            for unit, key in zip(mounts.units.tolist(), mounts.key.ravel().tolist(), strict=True):
                slots += [(unit, name, dice.key("missile", key, slot)) for slot in range(each)]
        self.first_in_flight = len(slots)
        """The rows from here on hold the missiles that the scenario starts with."""
        for number, missile in enumerate(scenario.missiles):
            slots.append((roster.row[missile.launcher], missile.weapon, dice.key("in flight", number)))
        units = np.array([unit for unit, _, _ in slots], np.intp)
        weapons = tuple(name for _, name, _ in slots)
        self.pool = MissilePool(
            units=units,
            weapons=weapons,
            key=by_row((key for _, _, key in slots), np.uint64),
            side=roster.specs.side[units],
            speed=by_row(scenario.weapons[name].speed for name in weapons),
            damage=by_row(scenario.weapons[name].table[0].damage for name in weapons),
        )


def _mounts(name: str, weapon: Weapon, roster: Roster) -> Mounts:
    found = [
        (row, place, mount)
        for row, ship_class in enumerate(roster.classes)
        for place, mount in enumerate(ship_class.mounts)
        if mount.weapon == name
    ]
    bands = [next(band for band in weapon.table if band.range >= far) for far in range(weapon.reach + 1)]
    return Mounts(
        name=name,
        weapon=weapon,
        units=np.array([row for row, _, _ in found], np.intp),
        place=by_row(place for _, place, _ in found),
        arc=by_row(hexes.arc(ARCS[mount.arc]) for _, _, mount in found),
        key=by_row((dice.key("mount", roster.names[row], place) for row, place, _ in found), np.uint64),
        to_hit=np.array([band.to_hit for band in bands], np.int16),
        damage=np.array([band.damage for band in bands], np.int16),
    )
