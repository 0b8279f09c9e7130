"""Carries a record on from a state that it holds, or verifies it by playing its journal again."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from game.battle.battle import Battle, GivenOrder, JournalEntry
from game.battle.declaring.events import EVENTS, Event
from game.battle.giving_orders import OrderRefused, in_play
from game.battle.mechanics.escape.links import Linked
from game.battle.orders import CaptainOrders
from game.battle.saving.past import PastStates
from game.battle.schedule import PARTS
from game.battle.views.outcome import Outcome
from game.battle.views.picture import Picture
from game.content.captains import captain_names, load_captains
from game.definitions.orders import Order
from game.records.frames import COLUMNS, EVENT_COLUMNS, cells, checksum
from game.records.held_states import held_states
from game.records.record import Record, checking_state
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


def unbundled_captains(record: Record) -> dict[str, str]:
    """The captains that a record names but that are not bundled, by side. `standard` takes their place."""
    bundled = captain_names()
    return {side: name for side, name in record.captains.items() if name.strip().lower() not in bundled}


def resume(record: Record, after: int | None = None, captains: Mapping[str, str] | None = None) -> Recorder:
    """Carry on from where a record stopped, or branch from its picture of the time `after`.

    `captains` are the user's own choice, by side.
    """
    names = dict.fromkeys(record.scenario.sides, "standard") | record.captains
    names |= dict.fromkeys(unbundled_captains(record), "standard") | dict(captains or {})
    commanders = load_captains(record.scenario, names)
    film, battle = record.film, Battle(record.scenario, record.seed, record.number)
    last = film.last if after is None else after
    film.check_time(last)
    events = [event for time in range(film.first, last + 1) for event in film.events(time)]
    held, battle.film = held_states(record), film.pictures(last)
    with checking_state(record.source):
        battle.past = PastStates(held.past, len(battle.film))
        if after is None:
            battle.journal = record.journal[: held.actions]
            battle.go_on_from(held.state, last + 1, held.part, list(events), record.outcome)
            replay(battle, record.journal, record.stopped)
            battle.events[len(events) :] = film.events(last + 1)
        else:
            battle.journal = [entry for entry in record.journal if entry.time <= after]
            ended = record.outcome if after == film.last else None
            battle.go_on_from(battle.past.latest(), last + 1, 0, events, ended)
    battle.captains = commanders
    return Recorder(battle, names, record.people)


def hand_to_captains(recorder: Recorder, still_played: Collection[str] = ()) -> None:
    """Put on autopilot the units that people were ordering, unless their side is `still_played`."""
    battle, sides = recorder.battle, set(recorder.people) - set(still_played)
    recorder.people = tuple(still_played)
    roster, state = battle.state.roster, battle.state
    by_hand = in_play(state, slice(None)) & ~state[CaptainOrders].autopilot
    for unit, ordered in zip(roster.units, by_hand[:, 0].tolist(), strict=True):
        if ordered and unit.side in sides:
            battle.do(GivenOrder(unit.name, Order(autopilot=True)))


def verify(record: Record) -> Difference | None:
    """The first impulse in which playing the journal again does not give what the record shows."""
    film, battle = record.film, Battle(record.scenario, record.seed, record.number)
    for time in range(film.first, film.last + 1):
        logged = len(battle.events)
        _play_through(battle, record.journal, time)
        for found in (
            _checksums(record, battle, time),
            _pictures(record, film.picture(time), battle.film[-1]),
            _events(record, film.events(time), battle.events[logged:]),
        ):
            if difference := _difference(record, time, found):
                return difference
    replay(battle, record.journal, record.stopped)
    return _difference(record, film.last, chain(_outcomes(record, battle), _states(record, battle)))


def _play_through(battle: Battle, journal: list[JournalEntry], time: int) -> None:
    """Play to the end of this impulse, giving none of the next one's orders."""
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
    """Compares events in any order, and only by the kinds and columns that the record's writer knew."""
    columns = {
        kind: [name for name in EVENT_COLUMNS[kind] if name in record.film.legend.events[slug]]
        for slug, kind in EVENTS.items()
        if slug in record.film.legend.events and kind not in _OF_GIVING_ORDERS
    }

    def facts(events: list[Event]) -> list[tuple[str, Event]]:
        known = ((type(event), event) for event in events if type(event) in columns)
        return [(repr([kind, *(getattr(one, name) for name in columns[kind])]), one) for kind, one in known]

    old, new = facts(recorded), facts(now)
    for one, other, lack in (new, old, "the record lacks"), (old, new, "only the record has"):
        for fact in Counter(fact for fact, _ in one) - Counter(fact for fact, _ in other):
            yield f'{lack} "{dict(one)[fact].text()}"'


def _states(record: Record, battle: Battle) -> Iterator[str]:
    """Compares the state at the stop, by its sheets and its standing orders."""
    if record.state is not None:
        resumed = resume(record).battle
        yield from _pictures(record, resumed.picture(), battle.picture())
        for name in battle.state.roster.names:
            if resumed.orders_of(name) != battle.orders_of(name):
                yield f"{name}'s orders are not those of the record"


def _outcomes(record: Record, battle: Battle) -> Iterator[str]:
    def facts(outcome: Outcome | None) -> Outcome | None:
        """Arrivals are left to the events that tell of them."""
        return outcome and replace(outcome, arrivals={})

    if facts(battle.outcome) != facts(record.outcome):
        result = battle.outcome.text() if battle.outcome else "The battle goes on."
        yield f"the outcome is not the record's. {result}"
