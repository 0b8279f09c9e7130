"""One moment of one battle as plain data: all that the screen and the replay viewer ever read."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.battle.declaring.events import Known
from game.definitions.scenario import StatusName


class Contact(NamedTuple):
    """What anyone who sees a unit knows."""

    status: StatusName
    hex: tuple[int, int]
    facing: int
    """0 is A."""
    speed: int
    drifting: bool
    carrier: str | None
    """The ship that a landed craft is aboard."""


class Damage(NamedTuple):
    """What tactical intelligence adds."""

    boxes: tuple[int, ...]
    """How many of each `Box` are left. Empty for a craft."""
    shields: tuple[int, ...]
    hit_points: int
    """A craft's; for a ship, all its boxes."""
    crippled: bool
    charging: bool


class Allocation(NamedTuple):
    """Where a ship's power went this turn, in the order in which it is paid."""

    life_support: int
    hyperdrive: int
    movement: int
    shields: int
    weapons: int
    reinforce: int
    repair: int


class WeaponState(NamedTuple):
    working: bool
    armed: int
    """Turns of power in it. It can fire with the weapon's `arming_turns`, or 1 if that is 0."""
    reloaded_at: int
    """The first moment at which it may fire again, on the clock of `Picture.time`."""
    ammunition: int | None


class Secrets(NamedTuple):
    """What only its own side knows."""

    eligible: bool
    charge: int
    spin_up: int
    plot: int
    """Phases done."""
    plot_length: int
    """Phases in all, or 0 with no plot running."""
    link: str | None
    allocation: Allocation | None
    reinforcement: int
    weapons: tuple[WeaponState, ...]
    """In the order of its class's mounts."""


class SheetLine(NamedTuple):
    """A value that has no place of its own on a sheet, as text."""

    name: str
    value: str
    known: Known
    known_to: tuple[str, ...] = ()
    """In the referee's picture."""


class Sheet(NamedTuple):
    """One unit. In a side's picture, a part that the side does not know is None."""

    side: str
    contact: Contact
    damage: Damage | None
    secrets: Secrets | None
    hidden: bool = False
    """Lost in a nebula, so that `contact` is where it was last seen."""
    last_seen: tuple[tuple[str, Contact], ...] = ()
    """In the referee's picture: the sides that have lost it, with where each last saw it."""
    scanned_by: tuple[str, ...] = ()
    """In the referee's picture: the enemies that have tactical intelligence of it."""
    lines: tuple[SheetLine, ...] = ()

    def lines_for(self, sides: Collection[str]) -> tuple[SheetLine, ...]:
        """Of the referee's sheet, those that all these sides know."""
        return tuple(line._replace(known_to=()) for line in self.lines if set(sides) <= set(line.known_to))


class Missile(NamedTuple):
    name: str
    """Its row and the time when it expires, as in "3/40". It is the same for all of its flight."""
    side: str
    weapon: str
    hex: tuple[int, int]
    facing: int
    target: str
    hidden_from: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Picture:
    """The battle after `time` impulses, of which the last was `impulse` of `turn` (0 before the first)."""

    time: int
    turn: int
    impulse: int
    units: dict[str, Sheet]
    missiles: tuple[Missile, ...]

    def seen_by(self, side: str | None) -> "Picture":
        """The referee's picture without what `side` cannot know. With None, the referee's own."""
        if side is None:
            return self
        units = {name: _known(sheet, side) for name, sheet in self.units.items()}
        missiles = (one._replace(hidden_from=()) for one in self.missiles if side not in one.hidden_from)
        return replace(self, units=units, missiles=tuple(missiles))


def _known(sheet: Sheet, side: str) -> Sheet:
    lines = sheet.lines and sheet.lines_for([side])
    if sheet.side == side:
        return Sheet(side, sheet.contact, sheet.damage, sheet.secrets, lines=lines)
    for watcher, contact in sheet.last_seen:
        if watcher == side:
            return Sheet(sheet.side, contact, None, None, hidden=True, lines=lines)
    damage = sheet.damage if side in sheet.scanned_by else None
    return Sheet(sheet.side, sheet.contact, damage, None, lines=lines)
