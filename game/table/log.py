"""Events as lines of a log: one for each volley or crowd of like events, which opens to the dice."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from game.battle.events import combat, jumps, ships
from game.battle.events.event import Event, counted

Tone: TypeAlias = Literal["plain", "fire", "drive", "bad"]

_CROWDS: dict[type[Event], str] = {
    ships.SpeedAnnounced: "change speed",
    ships.Drifted: "cut their engines and drift",
    ships.Launched: "launch",
    ships.Landed: "land",
    combat.MissileLaunched: "launch missiles",
    combat.MissileLost: "lose missiles",
    jumps.Linked: "link for a fleet jump",
    jumps.ChargeBegun: "begin to charge their drives",
    jumps.Charged: "have their full charge",
    jumps.SkillRolled: "roll for the jump",
    jumps.Jumped: "jump",
}
_DRIVE = (jumps.ChargeBegun, jumps.Charged, jumps.PlotBegun, jumps.Linked, jumps.Jumped, jumps.SkillRolled)
BAD_NEWS = (
    combat.Destroyed, jumps.DisasterStruck, jumps.EligibilityLost, combat.Crippled, jumps.LeftBehind,
    jumps.PlotLost, jumps.ChargeLost, jumps.LinkBroken, jumps.SpinUpLost, ships.OrderRefused,
    ships.PowerShort, ships.Stopped,
)  # fmt: skip
"""The worst first."""
_HURT = (combat.Struck, combat.BoxesLost, combat.MissileHit, combat.AsteroidsHit)


class Line(NamedTuple):
    turn: int
    impulse: int
    unit: str
    text: str
    details: tuple[str, ...]
    tone: Tone


def lines(events: Iterable[Event]) -> list[Line]:
    bundles: dict[Hashable, list[Event]] = {}
    for place, event in enumerate(events):
        bundles.setdefault((event.turn, event.impulse, _bundle(event) or place), []).append(event)
    return [_line(bundle) for bundle in bundles.values()]


def listed(names: Sequence[str], most: int = 3) -> str:
    """As in "Aegis, Warden and 4 more"."""
    names = list(dict.fromkeys(names))
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _bundle(event: Event) -> Hashable:
    if isinstance(event, combat.Fired):
        return "volley", event.unit, event.target
    if isinstance(event, combat.FiredAtMissile):
        return "defence", event.unit
    if isinstance(event, _HURT):
        return "hurt", event.unit
    return type(event).__name__ if type(event) in _CROWDS else None


def _line(events: list[Event]) -> Line:
    first = events[0]
    tone: Tone = "bad" if isinstance(first, BAD_NEWS) else "drive" if isinstance(first, _DRIVE) else "plain"
    text, details = first.text(), tuple(event.text() for event in events)
    shots = [one for one in events if isinstance(one, combat.Fired | combat.FiredAtMissile)]
    hits = f"{sum(shot.roll <= shot.needed for shot in shots)} of {len(shots)} hit"
    if isinstance(first, combat.Fired):
        damage = sum(shot.damage for shot in shots if isinstance(shot, combat.Fired))
        text, tone = (
            f"{first.unit} fires on {first.target}: {hits}{f', for {damage}' if damage else ''}",
            "fire",
        )
    elif shots:
        text, tone = f"{first.unit} fires on missiles: {hits}", "fire"
    elif len(events) == 1:
        details = ()
    elif isinstance(first, _HURT):
        struck = sum(one.damage for one in events if isinstance(one, combat.Struck))
        lost = sum(sum(one.boxes) for one in events if isinstance(one, combat.BoxesLost))
        parts = [f"takes {struck}"] * bool(struck) + [f"loses {boxes(lost)}"] * bool(lost)
        text = f"{first.unit} {' and '.join(parts) or 'is hit'}"
    elif len({event.unit for event in events}) > 1:
        text = f"{listed([event.unit for event in events])} {_CROWDS[type(first)]}"
    else:
        text += f", and {counted(len(events) - 1, 'other')}"
    return Line(first.turn, first.impulse, first.unit, text, details, tone)


def boxes(count: int) -> str:
    return f"{count} box{'' if count == 1 else 'es'}"
