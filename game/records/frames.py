"""An impulse as a record keeps it: a checksum, what changed on each sheet, the missiles and the events.

Values stand in rows, and the record's legend names their columns. So a reader skips the columns and the
kinds of event that it does not know, and gives those that a file lacks their defaults.
"""

import dataclasses
import zlib
from collections.abc import Iterable
from typing import Any

from pydantic_core import to_json

from game.battle.declaring.events import EVENTS, Event
from game.battle.views.picture import Contact, Damage, Missile, Picture, Secrets, Sheet

PARTS: dict[str, Any] = {"contact": Contact, "damage": Damage, "secrets": Secrets}
OTHER_FIELDS = tuple(name for name in Sheet._fields if name not in PARTS)
COLUMNS = (*(f"{part}.{name}" for part, kind in PARTS.items() for name in kind._fields), *OTHER_FIELDS)

EVENT_COLUMNS = {
    kind: tuple(field.name for field in dataclasses.fields(kind) if field.name not in ("turn", "impulse"))
    for kind in EVENTS.values()
}
"""Its frame gives an event's turn and impulse."""
_SLUGS = {kind: slug for slug, kind in EVENTS.items()}


def legend(opening: Picture) -> dict[str, Any]:
    return {
        "units": list(opening.units),
        "sheet": COLUMNS,
        "missile": Missile._fields,
        "events": {slug: EVENT_COLUMNS[kind] for slug, kind in EVENTS.items()},
    }


def cells(sheet: Sheet) -> tuple[Any, ...]:
    """The referee's sheet as a value for each of `COLUMNS`."""
    assert sheet.damage
    assert sheet.secrets
    return (*sheet.contact, *sheet.damage, *sheet.secrets, *[getattr(sheet, name) for name in OTHER_FIELDS])


def event_rows(events: Iterable[Event]) -> list[list[Any]]:
    return [[_SLUGS[type(one)], *[getattr(one, name) for name in EVENT_COLUMNS[type(one)]]] for one in events]


def encode_frame(before: Picture | None, after: Picture, events: Iterable[Event]) -> bytes:
    units = []
    for number, (name, sheet) in enumerate(after.units.items()):
        if before is None:
            units.append([number, *(part for cell in enumerate(cells(sheet)) for part in cell)])
        elif before.units[name] is not sheet:
            units.append([number, *_changes(before.units[name], sheet)])
    frame = {"units": units, "missiles": after.missiles, "events": event_rows(events)}
    return to_json({"checksum": checksum(after)} | {key: rows for key, rows in frame.items() if rows})


def _changes(before: Sheet, after: Sheet) -> list[Any]:
    """A column's number, then its new value, for each that differs."""
    changes: list[Any] = []
    for column, (old, new) in enumerate(zip(cells(before), cells(after), strict=True)):
        if old != new:
            changes += column, new
    return changes


def checksum(picture: Picture) -> str:
    """Of the sheets' main facts, the lines that mechanics add to them, and the missiles."""
    units = [
        (
            contact.status, contact.hex, contact.facing, contact.speed,
            damage.boxes, damage.shields, damage.hit_points,
            secrets.charge, secrets.spin_up, secrets.plot, secrets.link,
        )
        for sheet in picture.units.values()
        if (contact := sheet.contact) and (damage := sheet.damage) and (secrets := sheet.secrets)
    ]  # fmt: skip
    missiles = sorted((missile.hex, missile.weapon, missile.target) for missile in picture.missiles)
    lines = [(name, *line[:2]) for name, sheet in picture.units.items() for line in sheet.lines]
    return f"{zlib.crc32(to_json((picture.time, units, missiles, *lines))):08x}"
