"""When play stops by itself.

A break reads only what is on the shared screen, so neither its words nor its timing can betray a secret.
Trouble that one player alone knows of waits for that player's news.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.battle.components import Position
from game.battle.declaring.events import Event
from game.battle.giving_orders import OrderRefused
from game.battle.mechanics.combat.condition import Crippled, EligibilityLost
from game.battle.mechanics.combat.damage import BoxesLost
from game.battle.mechanics.escape.charging import ChargeLost, SpinUpLost
from game.battle.mechanics.escape.jumping import LeftBehind
from game.battle.mechanics.escape.links import LinkBroken
from game.battle.mechanics.escape.plotting import CANCELLED, TOOK_A_LINK, PlotLost
from game.battle.mechanics.flight.movement import MovementRules, Stopped
from game.battle.mechanics.flight.speed import moves_now
from game.battle.setup.setup import Setup
from game.battle.state import State
from game.battle.views.picture import Picture
from game.core.lanes import NEVER, Ints
from game.definitions.classes import Box
from game.hotseat.common_knowledge import ShownImpulse, in_sight, ranges
from game.hotseat.players import PlayerNotes

EACH_MOVE = "each move"
DELIBERATE = (CANCELLED, TOOK_A_LINK)
"""Reasons for losing a plot that are the player's own choice."""

_SETBACKS = (ChargeLost, SpinUpLost, PlotLost, LinkBroken, LeftBehind)
_CONTROLS = (Box.BRIDGE, Box.FLAG_BRIDGE)


class Stop(NamedTuple):
    side: str
    kind: str
    text: str


def breaks(setup: Setup, side: str, notes: PlayerNotes, impulse: ShownImpulse) -> Iterator[Stop]:
    """The reasons to stop that arose in this impulse, of those that this side asked for."""
    wanted, (before, after, events, _) = notes.breaks, impulse
    was, now = (_nearest_enemy(setup, side, picture) for picture in (before, after))
    if now.min() <= wanted.enemy_within < was.min() and wanted.enemy_within:
        yield Stop(side, "enemy near", f"The fleets are {now.min()} hexes apart")
    for name in notes.asking:
        row = setup.roster.row[name]
        reach = max(
            (setup.scenario.weapons[mount.weapon].reach for mount in setup.roster.classes[row].mounts),
            default=-1,
        )
        if now[row] <= reach < was[row]:
            yield Stop(side, "in range", "Ships have come within weapon range")
    flying = {missile.name for missile in before.missiles}
    for missile in after.missiles:
        if wanted.missiles and missile.name not in flying and after.units[missile.target].side == side:
            yield Stop(side, "missiles", f"A {missile.weapon} is seeking {missile.target}")
    for name, sheet in after.units.items():
        if wanted.charging and sheet.side != side and _charging(after, name) and not _charging(before, name):
            yield Stop(side, "charging", f"{name} is charging its drive")
    for event in events:
        if after.units[event.unit].side == side:
            if wanted.jump_at_risk and _risks_a_jump(event, before):
                yield Stop(side, "jump at risk", f"A jump is at risk. {event.text()}")
            if wanted.impossible and isinstance(event, OrderRefused | Stopped):
                yield Stop(side, "order impossible", event.text())


def next_move(state: State, side: str, picture: Picture) -> Iterator[Stop]:
    """A stop before an impulse on which one of the side's ships in plain sight could turn or slip."""
    position, roster = state[Position], state.roster
    free = (position.straight >= position.turn_mode) | (
        position.since_slip >= state.rules.of(MovementRules).slip_hexes
    )
    moving = moves_now(state, position.speed) & ~position.stopped & ~position.drifting & free
    for row in np.flatnonzero((moving & state.specs.is_ship).ravel() & in_sight(state.setup, picture)):
        if roster.units[row].side == side:
            yield Stop(side, EACH_MOVE, f"{roster.names[row]} is about to move")


def _nearest_enemy(setup: Setup, side: str, picture: Picture) -> Ints:
    """By row: the range from each of the side's units to the nearest enemy in sight."""
    ours, plain = setup.roster.specs.side.ravel() == setup.roster.sides.index(side), in_sight(setup, picture)
    nearest = ranges(setup, picture)[~ours & plain].min(axis=0, initial=NEVER)
    return np.where(ours & plain, nearest, NEVER)


def _charging(picture: Picture, name: str) -> bool:
    damage = picture.units[name].damage
    return bool(damage and damage.charging)


def _risks_a_jump(event: Event, before: Picture) -> bool:
    if isinstance(event, _SETBACKS):
        return event.reason not in DELIBERATE
    if isinstance(event, BoxesLost):
        return _charging(before, event.unit) and any(event.boxes[box] for box in _CONTROLS)
    return isinstance(event, Crippled | EligibilityLost) and _charging(before, event.unit)
