"""Events on the way to a jump."""

from dataclasses import dataclass

from game.battle.events.event import Event, Explained, Known
from game.battle.rolls import ROLLS
from game.core.hexes import FACINGS
from game.core.words import amount, spoken
from game.jump.arrival import Arrival
from game.jump.crew.skill import SkillResult
from game.jump.drive.wear import Disaster
from game.jump.rolls import plain_name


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
        return f"{self.unit} begins a plot of {amount(self.phases, 'phase')}"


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
    result: SkillResult

    def text(self) -> str:
        purpose, result = spoken(self.purpose), spoken(self.result.name)
        return f"{self.unit} rolls {self.roll} against {self.skill} ({purpose}): {result}"


@dataclass(frozen=True, kw_only=True)
class DiceRolled(Event):
    """One of the rolls of rules 4 to 6 that the referee makes behind the screen."""

    KNOWN = Known.TO_REFEREE
    purpose: str
    dice: int
    sides: int
    roll: int

    def text(self) -> str:
        rule, source, *_ = ROLLS[plain_name(self.purpose)]
        whose = "ours" if source == "ours" else f"source {source}"
        dice = f"{self.dice}d{self.sides}"
        return f"{self.unit} rolls {self.roll} on {dice} for {self.purpose} (rule {rule}, {whose})"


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


@dataclass(frozen=True, kw_only=True)
class CalculationBegun(Event):
    minutes: int
    attempts: int
    """More than one if the navigator notices a failure and starts again."""

    def text(self) -> str:
        redone = f", in {self.attempts} attempts" if self.attempts > 1 else ""
        return f"{self.unit} needs {amount(self.minutes, 'minute')} to calculate its jump{redone}"


@dataclass(frozen=True, kw_only=True)
class Calculated(Event):
    def text(self) -> str:
        return f"{self.unit} has calculated its jump, and may plot"


@dataclass(frozen=True, kw_only=True)
class Recalibrated(Event):
    tunnel: int

    def text(self) -> str:
        return f"{self.unit} recalibrates its drive for tunnel {self.tunnel}"


@dataclass(frozen=True, kw_only=True)
class RecalibrationFailed(Explained):
    def what(self) -> str:
        return f"{self.unit} fails to recalibrate its drive"


@dataclass(frozen=True, kw_only=True)
class Emerged(Event, Arrival):
    """Told at the jump, though it happens hours later."""

    def text(self) -> str:
        return self.told(self.unit).removesuffix(".")


@dataclass(frozen=True, kw_only=True)
class GoneForGood(Explained):
    def what(self) -> str:
        return f"{self.unit} never comes out"


@dataclass(frozen=True, kw_only=True)
class TrailRead(Event):
    target: str
    direction: int

    def text(self) -> str:
        return f"{self.unit} reads the trail of {self.target}: direction {FACINGS[self.direction]}"


@dataclass(frozen=True, kw_only=True)
class TrailLost(Explained):
    target: str

    def what(self) -> str:
        return f"{self.unit} cannot follow {self.target}"


@dataclass(frozen=True, kw_only=True)
class MisjumpPlaced(Event):
    target: str
    direction: int
    sectors: int
    within: int

    def text(self) -> str:
        place = f"{amount(self.sectors, 'sector')} away in direction {FACINGS[self.direction]}"
        return f"{self.unit} finds that {self.target} misjumped, and is {place}, give or take {self.within}"
