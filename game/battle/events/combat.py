"""Events of fire and damage."""

from dataclasses import dataclass

from game.battle.events.event import Event, Explained, Known
from game.definitions.classes import SHIELD_NAMES, Box


@dataclass(frozen=True, kw_only=True)
class Fired(Event):
    KNOWN = Known.IF_SEEN
    target: str
    weapon: str
    range: int
    roll: int
    needed: int
    damage: int
    """0 for a miss."""

    def text(self) -> str:
        result = f"hits for {self.damage}" if self.roll <= self.needed else "misses"
        shot = f"{self.unit} fires its {self.weapon} at {self.target}, range {self.range}"
        return f"{shot}, and {result} (rolled {self.roll}, needing {self.needed} or less)"


@dataclass(frozen=True, kw_only=True)
class FiredAtMissile(Event):
    KNOWN = Known.IF_SEEN
    weapon: str
    hex: tuple[int, int]
    roll: int
    needed: int

    def text(self) -> str:
        result = "shoots down" if self.roll <= self.needed else "misses"
        return f"{self.unit} {result} a missile (rolled {self.roll}, needing {self.needed} or less)"


@dataclass(frozen=True, kw_only=True)
class MissileLaunched(Event):
    KNOWN = Known.IF_SEEN
    target: str
    weapon: str

    def text(self) -> str:
        return f"{self.unit} launches a {self.weapon} at {self.target}"


@dataclass(frozen=True, kw_only=True)
class MissileHit(Event):
    """`unit` is the one that it hit."""

    KNOWN = Known.IF_SEEN
    weapon: str
    damage: int

    def text(self) -> str:
        return f"A {self.weapon} hits {self.unit} for {self.damage}"


@dataclass(frozen=True, kw_only=True)
class MissileLost(Explained):
    """`unit` is the one that launched it."""

    hex: tuple[int, int]

    def what(self) -> str:
        return f"A missile from {self.unit} is lost"


@dataclass(frozen=True, kw_only=True)
class AsteroidsHit(Event):
    KNOWN = Known.IF_SEEN
    damage: int

    def text(self) -> str:
        return f"Asteroids hit {self.unit} for {self.damage}"


@dataclass(frozen=True, kw_only=True)
class Struck(Event):
    """All that one step did to one side of a ship."""

    KNOWN = Known.IF_SEEN
    shield: int
    damage: int

    def text(self) -> str:
        return f"{self.unit} is struck for {self.damage} on the {SHIELD_NAMES[self.shield]}"


@dataclass(frozen=True, kw_only=True)
class BoxesLost(Event):
    KNOWN = Known.IF_SCANNED
    boxes: tuple[int, ...]
    """How many of each `Box`."""

    def text(self) -> str:
        lost = (
            f"{count} {box.key.replace('_', ' ')}"
            for box, count in zip(Box, self.boxes, strict=True)
            if count
        )
        return f"{self.unit} loses {', '.join(lost)}"


@dataclass(frozen=True, kw_only=True)
class Crippled(Event):
    KNOWN = Known.IF_SCANNED

    def text(self) -> str:
        return f"{self.unit} is crippled"


@dataclass(frozen=True, kw_only=True)
class Destroyed(Explained):
    KNOWN = Known.TO_ALL

    def what(self) -> str:
        return f"{self.unit} is destroyed"
