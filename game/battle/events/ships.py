"""Events of orders, power, movement and hangars."""

from dataclasses import dataclass

from game.battle.events.event import Event, Explained, Known
from game.definitions.classes import Box


@dataclass(frozen=True, kw_only=True)
class OrderRefused(Explained):
    order: str

    def what(self) -> str:
        return f"{self.unit} refuses its {self.order} order"


@dataclass(frozen=True, kw_only=True)
class PowerShort(Explained):
    use: str
    wanted: int
    paid: int

    def what(self) -> str:
        return f"{self.unit} pays {self.paid} of {self.wanted} for {self.use}"


@dataclass(frozen=True, kw_only=True)
class SpeedLimited(Explained):
    wanted: int
    speed: int

    def what(self) -> str:
        return f"{self.unit} makes speed {self.speed}, not {self.wanted}"


@dataclass(frozen=True, kw_only=True)
class SpeedAnnounced(Event):
    """Reported when the speed changes."""

    KNOWN = Known.IF_SEEN
    speed: int

    def text(self) -> str:
        return f"{self.unit} goes to speed {self.speed}"


@dataclass(frozen=True, kw_only=True)
class Drifted(Event):
    KNOWN = Known.IF_SEEN

    def text(self) -> str:
        return f"{self.unit} cuts its engines and drifts"


@dataclass(frozen=True, kw_only=True)
class Repaired(Event):
    box: Box

    def text(self) -> str:
        return f"{self.unit} repairs a {self.box.key.replace('_', ' ')} box"


@dataclass(frozen=True, kw_only=True)
class Stopped(Explained):
    KNOWN = Known.IF_SEEN

    def what(self) -> str:
        return f"{self.unit} stops for the rest of the turn"


@dataclass(frozen=True, kw_only=True)
class Launched(Event):
    KNOWN = Known.IF_SEEN
    carrier: str

    def text(self) -> str:
        return f"{self.unit} launches from {self.carrier}"


@dataclass(frozen=True, kw_only=True)
class Landed(Event):
    KNOWN = Known.IF_SEEN
    carrier: str

    def text(self) -> str:
        return f"{self.unit} lands on {self.carrier}"
