"""Events gathered into the lines of a log: one for a volley, one for a fleet that does the same thing."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from typing import Any, Literal, NamedTuple, TypeAlias

from game.battle.events import combat, jumps, ships
from game.battle.events.event import Event
from game.battle.events.reasons import Reason
from game.core.words import amount, spoken
from game.jump.arrival import FIGURES
from game.records.names import in_runs, joined, stem_and_number

Tone: TypeAlias = Literal["routine", "drive", "hitch", "fire", "harm", "setback", "loss", "jump"]


class Line(NamedTuple):
    text: str
    tone: Tone
    events: tuple[Event, ...]

    @property
    def turn(self) -> int:
        return self.events[0].turn

    @property
    def impulse(self) -> int:
        return self.events[0].impulse

    @property
    def dice(self) -> list[str]:
        """Each roll behind the line, unless the line gives it already."""
        rolls = (event.text() for event in self.events if hasattr(event, "roll"))
        return [text for text in rolls if text != self.text]


def log_lines(events: Iterable[Event], side: str | None = None) -> list[Line]:
    """Of what `side` knows, or with None of everything. No line spans two impulses."""
    known = (event for event in events if side is None or side in event.seen_by)
    lines = []
    for _, run in groupby(known, lambda event: (event.turn, event.impulse, _STEPS.get(type(event)))):
        groups: dict[Hashable, list[Event]] = {}
        for place, event in enumerate(run):
            groups.setdefault(_company(event) or place, []).append(event)
        lines += [Line(_text(group), _tone(group), tuple(group)) for group in groups.values()]
    return lines


def _weapons(events: Sequence[Any]) -> str:
    counts = Counter(event.weapon for event in events)
    return joined([weapon if count == 1 else f"{weapon} ×{count}" for weapon, count in counts.items()])


def _using(events: Sequence[Event], one_does: str, many_do: str) -> str:
    units = {event.unit for event in events}
    return f"{in_runs(units)} {many_do if len(units) > 1 else one_does} {_weapons(events)}"


def _volley(shots: Sequence[combat.Fired]) -> str:
    hits, ranges = sum(shot.roll <= shot.needed for shot in shots), sorted(shot.range for shot in shots)
    result = f"{amount(hits, 'hit')} for {sum(shot.damage for shot in shots)}" if hits else "no hit"
    span = ranges[0] if ranges[0] == ranges[-1] else f"{ranges[0]} to {ranges[-1]}"
    return f"{_using(shots, 'fires', 'fire')} at {shots[0].target}, range {span}: {result}"


def _defence(shots: Sequence[combat.FiredAtMissile]) -> str:
    hits = sum(shot.roll <= shot.needed for shot in shots)
    return f"{_using(shots, 'fires', 'fire')} at missiles: {amount(hits, 'hit') if hits else 'no hit'}"


def _salvo(launches: Sequence[combat.MissileLaunched]) -> str:
    return f"{_using(launches, 'launches', 'launch')} at {launches[0].target}"


def _impacts(hits: Sequence[combat.MissileHit]) -> str:
    return f"{hits[0].unit} is hit by {_weapons(hits)} for {sum(hit.damage for hit in hits)}"


def _harm(events: Sequence[Event]) -> str:
    unit = events[0].unit
    blows = [
        one.text().removeprefix(f"{unit} is struck ") for one in events if isinstance(one, combat.Struck)
    ]
    losses = [one.text().removeprefix(f"{unit} ") for one in events if not isinstance(one, combat.Struck)]
    return f"{unit} " + ", and ".join([f"is struck {joined(blows)}", *losses] if blows else losses)


def _wrecks(events: Sequence[combat.Destroyed]) -> str:
    text = f"{in_runs(event.unit for event in events)} {'are' if len(events) > 1 else 'is'} destroyed"
    return text if events[0].reason is Reason.WRECKED else f"{text}: {events[0].reason.cited}"


def _speeds(events: Sequence[ships.SpeedAnnounced]) -> str:
    speeds = sorted({event.speed for event in events}, reverse=True)
    if len(events) == 1:
        return events[0].text()
    return "New speeds: " + "; ".join(
        f"{in_runs(event.unit for event in events if event.speed == speed)} at {speed}" for speed in speeds
    )


def _rolls(rolls: Sequence[jumps.SkillRolled]) -> str:
    if len(rolls) == 1:
        return rolls[0].text()
    results = "; ".join(
        f"{spoken(result.name)} for " + in_runs(roll.unit for roll in rolls if roll.result is result)
        for result in sorted({roll.result for roll in rolls})
    )
    return f"Rolls ({spoken(rolls[0].purpose)}): {results}"


def _arrivals(events: Sequence[jumps.Emerged]) -> str:
    if len(events) == 1:
        return events[0].text()
    return events[0].told(f"each of {in_runs(event.unit for event in events)}").removesuffix(".")


class _Gathering(NamedTuple):
    alike_in: tuple[str, ...]
    """Events of a kind share a line if these fields are the same. A "flight" is a name less its number."""
    words: Callable[[Any], str]


def _together(predicate: str, *alike_in: str) -> _Gathering:
    """For several units that do the same thing. `predicate` may name the fields that they are alike in."""

    def words(events: Sequence[Event]) -> str:
        if len({event.unit for event in events}) == 1:
            return events[0].text() + (f" (×{len(events)})" if len(events) > 1 else "")
        text = f"{in_runs(event.unit for event in events)} {predicate.format(**vars(events[0]))}"
        return f"{text}: {vars(events[0])['reason'].cited}" if "reason" in alike_in else text

    return _Gathering(alike_in, words)


_HARM = _Gathering(("unit",), _harm)
_GATHERINGS: dict[type[Event], _Gathering] = {
    combat.Fired: _Gathering(("flight", "target"), _volley),
    combat.FiredAtMissile: _Gathering(("flight",), _defence),
    combat.MissileLaunched: _Gathering(("target",), _salvo),
    combat.MissileHit: _Gathering(("unit",), _impacts),
    combat.MissileLost: _together("each lose a missile", "reason"),
    combat.Struck: _HARM,
    combat.BoxesLost: _HARM,
    combat.Crippled: _together("are crippled"),
    combat.Destroyed: _Gathering(("reason",), _wrecks),
    ships.SpeedAnnounced: _Gathering((), _speeds),
    ships.SpeedLimited: _together("make speed {speed}, not {wanted}", "speed", "wanted", "reason"),
    ships.OrderRefused: _together("refuse their {order} orders", "order", "reason"),
    ships.Drifted: _together("cut their engines and drift"),
    ships.Stopped: _together("stop for the rest of the turn", "reason"),
    ships.Launched: _together("launch from {carrier}", "carrier"),
    ships.Landed: _together("land on {carrier}", "carrier"),
    jumps.ChargeBegun: _together("begin to charge their drives"),
    jumps.Charged: _together("have their full charge"),
    jumps.Linked: _together("link to {controller}", "controller"),
    jumps.LinkBroken: _together("lose their links", "reason"),
    jumps.PlotBegun: _together("begin plots of {phases} phases", "phases"),
    jumps.LeftBehind: _together("are left behind", "reason"),
    jumps.SkillRolled: _Gathering(("purpose",), _rolls),
    jumps.Jumped: _together("jump"),
    jumps.Emerged: _Gathering(("destination", *FIGURES), _arrivals),
    jumps.GoneForGood: _together("never come out", "reason"),
    jumps.RegulationsBroken: _together("break regulations by jumping so near a body (rule 3.11, source D)"),
}
"""Any other kind has a line for each event."""

_STEPS: dict[type[Event], str] = {
    **dict.fromkeys((combat.Fired, combat.FiredAtMissile), "fire"),
    **dict.fromkeys((combat.Struck, combat.BoxesLost), "harm"),
}
"""A line never gathers events from both sides of one of these, so that no effect comes before its cause."""

_TONES: dict[Tone, tuple[type[Event], ...]] = {
    "loss": (combat.Destroyed, jumps.DisasterStruck, jumps.GoneForGood),
    "jump": (jumps.Jumped,),
    "setback": (
        jumps.ChargeLost, jumps.SpinUpLost, jumps.EligibilityLost, jumps.PlotLost, jumps.LinkBroken,
        jumps.LeftBehind,
    ),
    "harm": (combat.BoxesLost, combat.Crippled),
    "fire": (
        combat.Fired, combat.FiredAtMissile, combat.MissileLaunched, combat.MissileHit, combat.Struck,
        combat.AsteroidsHit,
    ),
    "hitch": (ships.OrderRefused, ships.PowerShort, ships.Stopped),
    "drive": (jumps.ChargeBegun, jumps.Charged, jumps.PlotBegun, jumps.Linked, jumps.SkillRolled),
}  # fmt: skip


def _company(event: Event) -> Hashable:
    gathering = _GATHERINGS.get(type(event))
    fields = vars(event) | {"flight": stem_and_number(event.unit)[0]}
    return gathering and (gathering.words, *(fields[name] for name in gathering.alike_in))


def _text(events: list[Event]) -> str:
    gathering = _GATHERINGS.get(type(events[0]))
    return gathering.words(events) if gathering else events[0].text()


def _tone(events: list[Event]) -> Tone:
    gravest = (tone for tone, kinds in _TONES.items() if any(isinstance(one, kinds) for one in events))
    return next(gravest, "routine")
