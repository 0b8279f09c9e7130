"""Once a battle is over: who got away, who did not, and why."""

from collections.abc import Sequence
from typing import NamedTuple

from game.battle.declaring.events import Event, Explained
from game.battle.giving_orders import OrderRefused
from game.battle.mechanics.combat.guns import Fired
from game.battle.mechanics.combat.leaving import WRECKED, Destroyed
from game.battle.mechanics.combat.missiles import MissileHit
from game.battle.mechanics.escape.charging import ChargeLost, SpinUpLost
from game.battle.mechanics.escape.jumping import DisasterStruck, Jumped
from game.battle.mechanics.escape.navigation import RecalibrationFailed
from game.battle.mechanics.escape.travelling import GoneForGood
from game.battle.setup.setup import Setup
from game.battle.views.picture import Picture, Sheet
from game.core.names import listed
from game.definitions.scenario import StatusName
from game.hotseat.planning.draft_orders import listing_order
from game.lab.setbacks import latest_setbacks

_LEFT_OUT = (ChargeLost, SpinUpLost, RecalibrationFailed, OrderRefused)
"""Of the setbacks. A ship that had only these is described by its damage and its charge."""


class UnitFate(NamedTuple):
    name: str
    side: str
    status: StatusName
    why: str


def fates(setup: Setup, picture: Picture, events: Sequence[Event]) -> list[UnitFate]:
    """From the referee's last picture and all events."""
    last = latest_setbacks(event for event in events if not isinstance(event, _LEFT_OUT))
    attackers: dict[str, list[str]] = {}
    for event in events:
        if isinstance(event, Jumped) and picture.units[event.unit].contact.status == "jumped":
            last[event.unit] = event
        elif isinstance(event, Fired) and event.damage:
            attackers.setdefault(event.target, []).insert(0, event.unit)
        elif isinstance(event, MissileHit):
            attackers.setdefault(event.unit, []).insert(0, "missiles")
    return [
        UnitFate(name, sheet.side, sheet.contact.status, _why(setup, name, sheet, last.get(name), attackers))
        for name in listing_order(setup.roster)
        for sheet in [picture.units[name]]
    ]


def _why(setup: Setup, name: str, sheet: Sheet, event: Event | None, attackers: dict[str, list[str]]) -> str:
    status, when = sheet.contact.status, f"on turn {event.turn}, impulse {event.impulse}" if event else ""
    if isinstance(event, DisasterStruck | GoneForGood):
        return event.text()
    if status == "jumped":
        return f"Jumped {when}" if isinstance(event, Jumped) else "Jumped aboard its carrier"
    if isinstance(event, Destroyed):
        if name in attackers and event.reason is WRECKED:
            return f"Destroyed {when} by {listed(attackers[name])}"
        return f"Destroyed {when}: {event.reason.text}"
    if status != "on-board":
        return f"Aboard {sheet.contact.carrier or 'its carrier'}"
    if isinstance(event, Explained):
        return f"{event.what().removeprefix(name).strip().capitalize()}: {event.reason.text}"
    assert sheet.damage
    assert sheet.secrets
    specs, row = setup.roster.specs, setup.roster.row[name]
    share = sheet.damage.hit_points / specs.health[row, 0]
    whole = f"{'Crippled' if sheet.damage.crippled else 'Still here'}, {share:.0%} whole"
    if sheet.secrets.charge:
        return (
            f"{whole}, with {sheet.secrets.charge} of {specs.charge_required[row, 0]} charge and no jump made"
        )
    if setup.scenario.sides[sheet.side].objective.jumped:
        return (
            f"{whole}: {'its drive was not charged' if specs.hyperdrive[row, 0] else 'it has no hyperdrive'}"
        )
    return whole
