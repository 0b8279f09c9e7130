"""How one ship's voyage ended, as plain values and in words."""

from dataclasses import dataclass, fields
from typing import Any, Self

from game.core.hexes import FACINGS
from game.core.words import amount, spoken
from game.jump.drive.tunnel import TunnelProblem
from game.jump.voyage import Fate, Voyage

_ENDINGS = {
    Fate.NEVER_EMERGES: "enters hyperspace and never emerges.",
    Fate.FAILS_TO_ENTER: "fails to enter hyperspace. Its charge and plot are lost.",
    Fate.EXPLODES_ENTERING: "fails to enter hyperspace, and explodes.",
    Fate.EXPLODES_EMERGING: "emerges, and explodes.",
    Fate.GONE_FOR_GOOD: "is destroyed, or gone for good.",
}


@dataclass(frozen=True, kw_only=True)
class Arrival:
    """`Voyage` says what each figure means."""

    destination: str
    fate: Fate
    hours: float
    scatter_au: float
    distance_au: float
    sectors: int
    direction: int
    problem: TunnelProblem
    battery_days: int
    drive_harmed: bool

    @classmethod
    def of(cls, trips: Voyage, destination: str, at: tuple[int, ...] = ()) -> Self:
        """The arrival of the ship at index `at` in `trips`."""
        values = {name: getattr(trips, name)[at].item() for name in FIGURES}
        words: dict[str, Any] = {"fate": Fate(values["fate"]), "problem": TunnelProblem(values["problem"])}
        return cls(destination=destination, **values | words)

    def told(self, ship: str) -> str:
        if self.fate in _ENDINGS:
            return f"{ship[:1].upper()}{ship[1:]} {_ENDINGS[self.fate]}"
        sectors = amount(self.sectors, "sector")
        floor = ", the nearest that rule 4.4 allows" * (self.distance_au > self.scatter_au)
        near = f"{self.distance_au:.3g} AU from" if self.distance_au else "at"
        place = {
            Fate.MISJUMPS: f"off course, {sectors} from its start in direction {FACINGS[self.direction]}",
            Fate.PULLED_OUT: f"early, {sectors} along the line",
            Fate.ARRIVES: f"{near} {self.destination}{floor}",
        }[self.fate]
        return " ".join([f"After {amount(self.hours, 'hour')} {ship} comes out {place}.", *self.harms()])

    def harms(self) -> list[str]:
        """Sentences about a ship that has come out."""
        sentences = []
        if self.problem is TunnelProblem.DRIVE_FAILURE:
            sentences.append(
                f"All three drives are dead, and batteries last {amount(self.battery_days, 'day')}."
            )
        elif self.problem not in (TunnelProblem.NONE, TunnelProblem.MISJUMP):
            sentences.append(f"Its {spoken(self.problem.name)} takes a hit.")
        if self.drive_harmed:
            sentences.append("Its drive now counts as damaged.")
        return sentences


FIGURES = tuple(field.name for field in fields(Arrival) if field.name != "destination")
"""The fields that an `Arrival` shares with a `Voyage`."""
