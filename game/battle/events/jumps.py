"""Events on the way to a jump."""

from dataclasses import dataclass

from game.battle.events.event import Event, Explained, Known, counted
from game.jump.skill import Result
from game.jump.wear import Disaster


@dataclass(frozen=True, kw_only=True)
class ChargeBegun(Event):
    KNOWN = Known.IF_SCANNED

    def text(self) -> str:
        return f"{self.unit} begins to charge its drive"


@dataclass(frozen=True, kw_only=True)
class Charged(Event):
    points: int

    def text(self) -> str:
        return f"{self.unit} has its full charge of {self.points}"


@dataclass(frozen=True, kw_only=True)
class ChargeLost(Explained):
    points: int

    def what(self) -> str:
        return f"{self.unit} loses its charge of {self.points}"


@dataclass(frozen=True, kw_only=True)
class SpinUpLost(Explained):
    def what(self) -> str:
        return f"{self.unit} must start its spin-up again"


@dataclass(frozen=True, kw_only=True)
class EligibilityLost(Explained):
    KNOWN = Known.IF_SCANNED

    def what(self) -> str:
        return f"{self.unit} can no longer jump"


@dataclass(frozen=True, kw_only=True)
class PlotBegun(Event):
    phases: int

    def text(self) -> str:
        return f"{self.unit} begins a plot of {counted(self.phases, 'phase')}"


@dataclass(frozen=True, kw_only=True)
class PlotLost(Explained):
    phase: int

    def what(self) -> str:
        return f"{self.unit} loses its plot on phase {self.phase}"


@dataclass(frozen=True, kw_only=True)
class Linked(Event):
    controller: str

    def text(self) -> str:
        return f"{self.unit} links to {self.controller}"


@dataclass(frozen=True, kw_only=True)
class LinkBroken(Explained):
    def what(self) -> str:
        return f"{self.unit} loses its link"


@dataclass(frozen=True, kw_only=True)
class LeftBehind(Explained):
    def what(self) -> str:
        return f"{self.unit} is left behind"


@dataclass(frozen=True, kw_only=True)
class SkillRolled(Event):
    purpose: str
    """The roll's name, as `force` spells it."""
    roll: int
    skill: int
    """With its modifiers."""
    result: Result

    def text(self) -> str:
        purpose, result = self.purpose.replace("_", " "), self.result.name.lower().replace("_", " ")
        return f"{self.unit} rolls {self.roll} against {self.skill} ({purpose}): {result}"


_DISASTERS = {
    Disaster.NEVER_EMERGES: "it never emerges",
    Disaster.FAILS_TO_ENTER: "it fails to enter hyperspace",
    Disaster.EXPLODES_ENTERING: "it fails to enter hyperspace, and explodes",
    Disaster.EXPLODES_EMERGING: "it emerges, and explodes",
}


@dataclass(frozen=True, kw_only=True)
class DisasterStruck(Event):
    disaster: Disaster

    def text(self) -> str:
        return f"{self.unit}'s worn drive fails (rule 4.5, source D): {_DISASTERS[self.disaster]}"


@dataclass(frozen=True, kw_only=True)
class Jumped(Event):
    """It entered hyperspace, whether or not it comes out again."""

    KNOWN = Known.TO_ALL

    def text(self) -> str:
        return f"{self.unit} jumps"


@dataclass(frozen=True, kw_only=True)
class RegulationsBroken(Event):
    KNOWN = Known.IF_SEEN

    def text(self) -> str:
        return f"{self.unit} breaks regulations by jumping so near a planet or star (rule 3.11, source D)"
