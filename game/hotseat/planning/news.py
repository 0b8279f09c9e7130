"""What has happened since a player last gave orders, in a few lines."""

from collections import Counter
from collections.abc import Iterator

from game.battle.declaring.events import Event, Tone
from game.battle.giving_orders import OrderRefused
from game.battle.mechanics.combat.condition import Crippled, EligibilityLost
from game.battle.mechanics.combat.damage import BoxesLost, Struck
from game.battle.mechanics.combat.guns import Fired
from game.battle.mechanics.combat.leaving import Destroyed
from game.battle.mechanics.escape.charging import Charged, ChargeLost, SpinUpLost
from game.battle.mechanics.escape.jumping import DisasterStruck, Jumped, LeftBehind
from game.battle.mechanics.escape.links import LinkBroken
from game.battle.mechanics.escape.plotting import PlotBegun, PlotLost
from game.battle.mechanics.flight.movement import Stopped
from game.battle.mechanics.power import PowerShort
from game.core.names import listed
from game.core.words import amount
from game.hotseat.planning.session import PlanningSession

_BAD_NEWS = (
    Destroyed, DisasterStruck, EligibilityLost, Crippled, LeftBehind,
    PlotLost, ChargeLost, LinkBroken, SpinUpLost, OrderRefused,
    PowerShort, Stopped,
)  # fmt: skip
"""The worst first."""


def news_since(planning: PlanningSession, since: int) -> list[tuple[str, Tone]]:
    """`since` is how many impulses had been played then."""
    time, units = planning.setup.scenario.time, planning.picture.units
    events = [event for event in planning.events if time(event.turn, event.impulse) > since]
    ours = [event for event in events if units[event.unit].side == planning.side]
    theirs = [event for event in events if units[event.unit].side != planning.side]
    news: list[tuple[str, Tone]] = []
    for kind in _BAD_NEWS:
        if alike := [event for event in ours if isinstance(event, kind)]:
            others = [event.unit for event in alike if event.unit != alike[0].unit]
            news.append((alike[0].text() + (f". So too {listed(others)}" if others else ""), "setback"))
    news += [(text, "fire") for text in _fighting(ours, theirs)]
    for label, progress, among in (
        ("Jumped", Jumped, events),
        ("Fully charged", Charged, ours),
        ("Plotting", PlotBegun, ours),
    ):
        if names := [event.unit for event in among if isinstance(event, progress)]:
            news.append((f"{label}: {listed(names, 5)}", "drive"))
    enemies = ((name, sheet) for name, sheet in units.items() if sheet.side != planning.side)
    if charging := [
        name
        for name, one in enemies
        if one.damage and one.damage.charging and one.contact.status == "on-board"
    ]:
        news.append((f"Enemy drives seen charging: {listed(charging, 5)}", "drive"))
    if sought := [one.target for one in planning.picture.missiles if units[one.target].side == planning.side]:
        news.append((f"{amount(len(sought), 'missile')} in flight, seeking {listed(sought)}", "setback"))
    return news


def _fighting(ours: list[Event], theirs: list[Event]) -> Iterator[str]:
    lost: Counter[str] = Counter()
    for event in ours:
        if isinstance(event, BoxesLost):
            lost[event.unit] += sum(event.boxes)
    if lost:
        worst = [f"{name} {count}" for name, count in lost.most_common()]
        yield f"You lost {lost.total()} {'box' if lost.total() == 1 else 'boxes'}: {listed(worst, 5)}"
    elif struck := [event.unit for event in ours if isinstance(event, Struck)]:
        yield f"The shields held on {listed(struck, 5)}"
    if shots := [event for event in ours if isinstance(event, Fired)]:
        hits = [shot for shot in shots if shot.damage]
        total = f", for {sum(hit.damage for hit in hits)} on {listed([hit.target for hit in hits])}"
        yield f"Your guns hit with {len(hits)} of {amount(len(shots), 'shot')}{total if hits else ''}"
    if killed := [event.unit for event in theirs if isinstance(event, Destroyed)]:
        yield f"Enemies destroyed: {listed(killed, 5)}"
