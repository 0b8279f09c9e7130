"""Plays a record's journal again: to carry on from it, or to verify it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from game.battle.battle import Battle, Entry
from game.battle.events import EVENTS
from game.battle.events.event import Event
from game.battle.events.jumps import Linked
from game.battle.events.ships import OrderRefused
from game.battle.outcome import Outcome
from game.battle.picture import Picture
from game.battle.schedule import PARTS
from game.content.captains import captain_names, load_captains
from game.core.problems import BadInput
from game.records.frames import COLUMNS, EVENT_COLUMNS, cells, checksum
from game.records.record import Record
from game.records.recorder import Recorder, replay

_OF_GIVING_ORDERS = (OrderRefused, Linked)
"""A journal holds where a captain's orders ended up, not each attempt, so these may differ in a replay."""


class Difference(NamedTuple):
    time: int
    turn: int
    impulse: int
    what: str

    def text(self) -> str:
        return f"differs at turn {self.turn}, impulse {self.impulse}: {self.what}"


class Diverged(BadInput):
    """A record that this engine plays differently. It can still be watched."""


def stand_ins(record: Record) -> dict[str, str]:
    """The captains that a record names but that are not bundled, by side. `standard` takes their place."""
    return {
        side: name for side, name in record.captains.items() if name.strip().lower() not in captain_names()
    }


def resume(record: Record, after: int | None = None, captains: Mapping[str, str] | None = None) -> Recorder:
    """Carry on from where a record stopped, or branch from its picture of the time `after`.

    `captains` are the user's own choice, by side. Raises `Diverged` if a checksum differs on the way.
    """
    film, until = record.film, record.stopped if after is None else (after + 1, 0)
    journal = [entry for entry in record.journal if after is None or entry.time <= after]
    names = dict.fromkeys(record.scenario.sides, "standard") | record.captains
    names |= dict.fromkeys(stand_ins(record), "standard") | dict(captains or {})
    commanders = load_captains(record.scenario, names)
    battle = Battle(record.scenario, record.seed, record.number)
    recorder = Recorder(battle, names, record.people)
    for time in range(film.first, until[0]):
        told = len(battle.events)
        _play_through(battle, journal, time)
        if difference := _difference(record, time, _checksums(record, battle, time)):
            raise Diverged(
                f"{record.source}: cannot be resumed, as its replay {difference.text()}",
                "It was edited, or saved by another version. `hyperspeed replay` can still show it.",
            )
        battle.events[told:] = film.events(time)
        recorder.keep_up()
    told = len(battle.events)
    replay(battle, journal, until)
    if after is None:
        battle.events[told:] = film.events(film.last + 1)
    battle.captains = commanders
    return recorder


def verify(record: Record) -> Difference | None:
    """The first impulse in which playing the journal again does not give what the record shows."""
    film, battle = record.film, Battle(record.scenario, record.seed, record.number)
    for time in range(film.first, film.last + 1):
        told = len(battle.events)
        _play_through(battle, record.journal, time)
        for found in (
            _checksums(record, battle, time),
            _pictures(record, film.picture(time), battle.film[-1]),
            _events(record, film.events(time), battle.events[told:]),
        ):
            if difference := _difference(record, time, found):
                return difference
    return _difference(record, film.last, _outcomes(record, battle))


def _play_through(battle: Battle, journal: list[Entry], time: int) -> None:
    """To the end of this impulse, with none of the next one's deeds."""
    if battle.state.now <= time:
        replay(battle, journal, (time, len(PARTS) - 1))
        battle.step_part()


def _difference(record: Record, time: int, found: Iterator[str]) -> Difference | None:
    what = next(found, None)
    return Difference(time, *record.film.clock(time), what) if what else None


def _checksums(record: Record, battle: Battle, time: int) -> Iterator[str]:
    now = battle.film[-1]
    if now.time < time:
        yield "the battle is over already"
    elif checksum(now) != record.film.checksum(time):
        yield from _pictures(record, record.film.picture(time), now)
        yield f"the checksum is {checksum(now)}, but the record has {record.film.checksum(time):.8}"


def _pictures(record: Record, recorded: Picture, now: Picture) -> Iterator[str]:
    for name, sheet in now.units.items():
        if sheet != recorded.units[name]:
            for column, old, new in zip(COLUMNS, cells(recorded.units[name]), cells(sheet), strict=True):
                if old != new and column in record.film.legend.sheet:
                    what = column.rpartition(".")[2].replace("_", " ")
                    yield f"{name} has {what} {new}, but the record has {old}"
    old_missiles, new_missiles = (
        Counter((one.side, one.weapon, one.hex, one.facing, one.target) for one in picture.missiles)
        for picture in (recorded, now)
    )
    if old_missiles != new_missiles:
        yield "the missiles in flight are not those of the record"


def _events(record: Record, recorded: list[Event], now: list[Event]) -> Iterator[str]:
    """In any order, and only in the kinds and columns that the record's writer knew."""
    columns = {
        kind: [name for name in EVENT_COLUMNS[kind] if name in record.film.legend.events[slug]]
        for slug, kind in EVENTS.items()
        if slug in record.film.legend.events and kind not in _OF_GIVING_ORDERS
    }

    def facts(events: list[Event]) -> list[tuple[str, Event]]:
        known = (event for event in events if type(event) in columns)
        return [
            (repr([type(one), *(getattr(one, name) for name in columns[type(one)])]), one) for one in known
        ]

    old, new = facts(recorded), facts(now)
    for one, other, lack in (new, old, "the record lacks"), (old, new, "only the record has"):
        for fact in Counter(fact for fact, _ in one) - Counter(fact for fact, _ in other):
            yield f'{lack} "{dict(one)[fact].text()}"'


def _outcomes(record: Record, battle: Battle) -> Iterator[str]:
    def facts(outcome: Outcome | None) -> Outcome | None:
        """Arrivals are left to the events that tell of them."""
        return outcome and replace(outcome, arrivals={})

    if facts(battle.outcome) != facts(record.outcome):
        result = battle.outcome.text() if battle.outcome else "The battle goes on."
        yield f"the outcome is not the record's. {result}"
