"""What a screen may show when several players watch it together: only what they all know.

That is less than what each happens to know. Damage that an enemy reads with advanced sensors, or from
inside a nebula, stays off the screen, as showing it would tell its owner about the one who is looking.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.battle import sight
from game.battle.declaring.events import Event, Known
from game.battle.setup.setup import Setup
from game.battle.views.picture import Contact, Picture, Sheet
from game.core import hexes
from game.core.lanes import Ints

_NOWHERE = Contact("landed", (0, 0), 0, 0, False, None)


class ShownImpulse(NamedTuple):
    """An impulse as a screen shows it, `progress` of the way from one picture to the next."""

    before: Picture
    after: Picture
    events: Sequence[Event] = ()
    progress: float = 1


def common_picture(setup: Setup, picture: Picture, watchers: Collection[str]) -> Picture:
    """From the referee's picture. With no watchers to keep secrets from, that picture itself."""
    if len(watchers) < 2:
        return picture.seen_by(next(iter(watchers), None))
    units = {name: _seen_by_all(sheet, watchers) for name, sheet in picture.units.items()}
    missiles = tuple(
        one._replace(hidden_from=()) for one in picture.missiles if set(one.hidden_from).isdisjoint(watchers)
    )
    seen = replace(picture, units=units, missiles=missiles)
    plain, distance = in_sight(setup, seen), ranges(setup, seen)
    specs = setup.roster.specs
    reach = sight.intelligence_range(setup.scenario.rules, specs.is_ship, np.zeros_like(specs.is_ship))
    read = np.array(plain)
    for side in watchers:
        theirs = specs.side.ravel() == setup.roster.sides.index(side)
        read &= theirs | (distance <= reach)[theirs & plain].any(axis=0)
    for row in np.flatnonzero(read).tolist():
        name = setup.roster.names[row]
        sheet = picture.units[name]
        units[name] = units[name]._replace(damage=sheet.damage, lines=sheet.lines_for(watchers))
    return seen


def common_events(
    events: Iterable[Event], watchers: Collection[str], before: Picture, after: Picture
) -> list[Event]:
    """Of one impulse's events, those that all know of. The pictures are the common ones."""
    known = [event for event in events if all(side in event.seen_by for side in watchers)]
    if len(watchers) < 2:
        return known
    return [
        event
        for event in known
        if event.KNOWN is not Known.IF_SCANNED
        or (before.units[event.unit].damage and after.units[event.unit].damage)
    ]


def in_sight(setup: Setup, picture: Picture) -> list[bool]:
    """By row: whether the picture shows the unit on the board, and where it really is."""
    sheets = (picture.units[name] for name in setup.roster.names)
    return [sheet.contact.status == "on-board" and not sheet.hidden for sheet in sheets]


def ranges(setup: Setup, picture: Picture) -> Ints:
    """From each unit to each, by row."""
    places = np.array([picture.units[name].contact.hex for name in setup.roster.names], np.int16)
    q, r = setup.scenario.board.to_axial(*places.T)
    return hexes.distance(q[:, None] - q, r[:, None] - r)


def _seen_by_all(sheet: Sheet, watchers: Collection[str]) -> Sheet:
    lost_by = {side: contact for side, contact in sheet.last_seen if side in watchers}
    lines = tuple(line for line in sheet.lines_for(watchers) if line.known is not Known.IF_SCANNED)
    if not lost_by:
        return Sheet(sheet.side, sheet.contact, None, None, lines=lines)
    beliefs = {lost_by.get(side) for side in watchers if side != sheet.side}
    agreed = beliefs.pop() if len(beliefs) == 1 else None
    return Sheet(sheet.side, agreed or _NOWHERE, None, None, hidden=True, lines=lines)
