"""Any impulse of a record, read from its frames with no rule being run."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import accumulate
from operator import or_
from typing import Any, get_type_hints

from pydantic import TypeAdapter
from pydantic_core import to_json

from game.battle.declaring.events import EVENTS, Event
from game.battle.views.picture import Missile, Picture, Sheet
from game.core.problems import BadInput
from game.definitions.scenario import Scenario
from game.records.file_schema import Frame, Legend
from game.records.frame_checks import FrameChecker
from game.records.frames import COLUMNS, OTHER_FIELDS, PARTS

_ABSENT: Any = object()
_LONGEST_ROW = 100_000
"""In bytes. Checking a row takes far more memory than holding it."""


class Film:
    """Times are those of `Picture.time`: from `first`, before anything has happened, to `last`."""

    def __init__(
        self,
        scenario: Scenario,
        legend: Legend,
        frames: Sequence[Frame],
        pending: list[list[Any]],
        source: str,
    ) -> None:
        self.scenario, self.legend = scenario, legend
        self.first = scenario.time(scenario.start.turn, scenario.start.impulse) - 1
        self.last = self.first + len(frames) - 1
        self._checksums = [frame.checksum for frame in frames]
        # Each unit's sheets are kept only from the times when they change, so memory follows the file's size.
        self._changed_at: dict[str, list[int]] = {name: [] for name in legend.units}
        self._sheets: dict[str, list[Sheet]] = {name: [] for name in legend.units}
        self._missiles: list[tuple[Missile, ...]] = []
        self._events: list[list[Event]] = []
        self._checker = FrameChecker(scenario)
        if sorted(legend.units) != sorted(ship.name for ship in scenario.ships):
            raise BadInput(f"{source}: legend.units: are not the scenario's ships")
        cells = [list(_defaults()) for _ in legend.units]
        columns = [COLUMNS.index(name) if name in COLUMNS else None for name in legend.sheet]
        unfinished = Frame.model_construct(checksum="", events=pending)
        for time, frame in enumerate([*frames, unfinished], self.first):
            try:
                rows = *frame.units, *frame.missiles, *frame.events
                if any(len(to_json(row)) > _LONGEST_ROW for row in rows):
                    raise ValueError("a row is too long")
                self._read_sheets(time, frame.units, cells, columns)
                self._missiles.append(tuple(map(self._missile, frame.missiles)))
                self._events.append(self._read_events(time, frame.events))
            except (ValueError, TypeError, LookupError):
                key = f"film[{time - self.first + 1}]" if time <= self.last else "pending"
                raise BadInput(f"{source}: {key}: the file is damaged at {self.moment(time)}") from None

    def clock(self, time: int) -> tuple[int, int]:
        """The turn and the impulse."""
        if time == self.first:
            return self.scenario.start.turn, self.scenario.start.impulse - 1
        return self.scenario.clock(time)

    def moment(self, time: int) -> str:
        return "the start" if time == self.first else "turn {}, impulse {}".format(*self.clock(time))

    def check_time(self, time: int) -> None:
        if not self.first <= time <= self.last:
            raise IndexError(f"the film runs from {self.first} to {self.last}, so it has no time {time}")

    def picture(self, time: int, side: str | None = None) -> Picture:
        """The battle after this impulse, as `side` knew it, or with None as the referee did."""
        self.check_time(time)
        units = {
            name: self._sheets[name][bisect_right(times, time) - 1]
            for name, times in self._changed_at.items()
        }
        return Picture(time, *self.clock(time), units, self._missiles[time - self.first]).seen_by(side)

    def pictures(self, last: int) -> list[Picture]:
        """The referee's, from the first to this time. Far quicker than asking for each."""
        changes: list[dict[str, Sheet]] = [{} for _ in range(self.first, self.last + 1)]
        for name, times in self._changed_at.items():
            for time, sheet in zip(times, self._sheets[name], strict=True):
                changes[time - self.first][name] = sheet
        units = accumulate(changes[: last + 1 - self.first], or_)
        return [
            Picture(time, *self.clock(time), sheets, self._missiles[time - self.first])
            for time, sheets in enumerate(units, self.first)
        ]

    def events(self, time: int, side: str | None = None) -> list[Event]:
        """What happened in this impulse. That of `last + 1` may have begun."""
        return [event for event in self._events[time - self.first] if side is None or side in event.seen_by]

    def all_events(self, side: str | None = None) -> list[Event]:
        return [event for time in range(self.first, self.last + 2) for event in self.events(time, side)]

    def checksum(self, time: int) -> str:
        return self._checksums[time - self.first]

    def _read_sheets(
        self, time: int, rows: list[list[Any]], cells: list[list[Any]], columns: list[int | None]
    ) -> None:
        checks = _cell_checks()
        if len({row[0] for row in rows}) < len(rows):
            raise ValueError("a unit has two rows")
        for unit, *changes in rows:
            own, name = cells[unit], self.legend.units[unit]
            for stored, value in zip(changes[::2], changes[1::2], strict=True):
                if (column := columns[stored]) is not None:
                    own[column] = checks[column](value)
                    self._checker.cell(name, COLUMNS[column], own[column])
            if time == self.first and _ABSENT in own:
                raise ValueError("a column is missing")
            if changes:
                sheets = self._sheets[name]
                sheets.append(_sheet(own, sheets[-1] if sheets else None))
                self._changed_at[name].append(time)
        if time == self.first and not all(self._sheets.values()):
            raise ValueError("a unit is missing")

    def _missile(self, row: list[Any]) -> Missile:
        fields = dict(zip(self.legend.missile, row, strict=True))
        missile: Missile = _check(Missile)({key: fields[key] for key in Missile._fields if key in fields})
        self._checker.fields(missile._asdict())
        return missile

    def _read_events(self, time: int, rows: Iterable[list[Any]]) -> list[Event]:
        clock, events = dict(zip(("turn", "impulse"), self.clock(time), strict=True)), []
        for slug, *values in rows:
            fields = dict(zip(self.legend.events[slug], values, strict=True))
            if slug in EVENTS:
                event = _check(EVENTS[slug])(fields | clock)
                self._checker.event(event)
                events.append(event)
        return events


_check: Callable[[Any], Callable[[Any], Any]] = cache(
    lambda kind: TypeAdapter(kind).validator.validate_python
)


def _owners() -> list[tuple[Any, str]]:
    """The tuple and the field behind each of `COLUMNS`."""
    return [(PARTS.get(part, Sheet), name) for part, _, name in (one.rpartition(".") for one in COLUMNS)]


@cache
def _cell_checks() -> list[Callable[[Any], Any]]:
    return [_check(get_type_hints(kind)[name]) for kind, name in _owners()]


@cache
def _defaults() -> list[Any]:
    return [kind._field_defaults.get(name, _ABSENT) for kind, name in _owners()]


def _sheet(cells: list[Any], before: Sheet | None) -> Sheet:
    """It shares the parts that have not changed."""
    fields, start = {}, 0
    for part, kind in PARTS.items():
        new = kind._make(cells[start : (start := start + len(kind._fields))])
        fields[part] = old if (old := getattr(before, part, None)) == new else new
    return Sheet(**fields, **dict(zip(OTHER_FIELDS, cells[start:], strict=True)))
