"""A battle as it is loaded from a file. A save is a record that has not ended."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from game.battle.battle import JournalEntry
from game.battle.saving.past import BLOCK
from game.battle.saving.values import BadState, SavedState
from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy_saved
from game.battle.starting.opening_checks import opening_problems
from game.battle.starting.scenario_checks import scenario_problems
from game.battle.views.outcome import Outcome
from game.content.files import Table, overlay
from game.content.rules import load_rules
from game.core.problems import BadInput
from game.definitions.checking import checked
from game.definitions.scenario import Edit, Scenario
from game.records.file_schema import RecordFile
from game.records.files import Format
from game.records.film import Film
from game.records.journal import part_of, read_journal
from game.records.newer_keys import with_newer_keys

_MOST_PROBLEMS = 20


@dataclass(frozen=True)
class Record:
    source: str
    """What messages call it."""
    scenario: Scenario
    seed: int
    number: int
    captains: dict[str, str]
    """Each side's, by name."""
    people: tuple[str, ...]
    """The sides that people play."""
    journal: list[JournalEntry]
    film: Film
    stopped: tuple[int, int]
    """The time and the part that are next to be played."""
    outcome: Outcome | None
    window: dict[str, Any]
    """The window's own state. Nothing here has checked it."""
    state: SavedState | None
    """At the stop. Format 1 has none."""
    past: list[str]
    """The blocks of a `PastStates`. Format 1 has none."""

    @property
    def notices(self) -> tuple[str, ...]:
        """For the player: what resuming it cannot get from the file."""
        time, part = self.stopped
        edited = any(isinstance(entry.action, Edit) for entry in self.journal if entry.time == time)
        if self.state is not None or not (part or edited):
            return ()
        what = "what had happened so far in" if part else "the results of the referee's edits in"
        return (
            f"This save is of an older kind, which does not hold {what} {self.film.moment(time)}. "
            "That has been worked out again from the same orders and dice, so it differs only if the rules "
            "have changed since.",
        )


@contextmanager
def checking_state(source: str) -> Iterator[None]:
    try:
        yield
    except BadState as error:
        raise BadInput(f"{source}: state: {error}") from None


def _parse(body: Any, source: str) -> Record:
    file = checked(RecordFile, body, source)
    scenario = _scenario(file.scenario, source)
    film = Film(scenario, file.legend, file.film, file.pending, source)
    stopped = file.stopped.time, part_of(file.stopped, f"{source}: stopped")
    if stopped[0] != film.last + 1 or film.last > scenario.time(scenario.turns, scenario.rules.impulses):
        raise BadInput(f"{source}: film: does not end where the battle stopped")
    sides, outcome = set(scenario.sides), file.outcome
    for key, named in ("captains", file.captains), ("people", file.people):
        if not sides.issuperset(named):
            raise BadInput(f"{source}: {key}: names a side that the scenario does not have")
    if outcome and not (
        outcome.winner in (None, *sides)
        and set(outcome.points) == sides
        and set(outcome.statuses) == set(file.legend.units)
    ):
        raise BadInput(f"{source}: outcome: does not name the scenario's sides and ships")
    journal = read_journal(file.journal, scenario, (film.first + 1, 0), stopped, source)
    if file.state is not None:
        if len(file.past) != (film.last - film.first) // BLOCK + 1:
            raise BadInput(f"{source}: past: does not end where the battle stopped")
        with checking_state(source):
            if tuple(file.legend.units) != (setup := Setup(scenario)).roster.names:
                raise BadInput(f"{source}: legend.units: are not in the order of the state's rows")
            deploy_saved(setup, file.seed, file.number, file.state, *stopped)
    return Record(
        source, scenario, file.seed, file.number, file.captains, tuple(file.people),
        journal, film, stopped, outcome, file.window, file.state, file.past,
    )  # fmt: skip


def _scenario(table: Table, source: str) -> Scenario:
    """Checked like a fresh one."""
    whole = overlay({"rules": load_rules().model_dump()}, with_newer_keys(table, "scenario"))
    scenario = checked(Scenario, whole, source, ["scenario"])
    for check in (scenario_problems, opening_problems):
        if problems := list(islice(check(scenario), _MOST_PROBLEMS)):
            raise BadInput(*(f"{source}: scenario.{key}: {cause}" for key, cause in problems))
    return scenario


BATTLE = Format("battle", _parse, migrations=[lambda body: body | {"state": None, "past": []}])


def load_record(path: str | Path) -> Record:
    """Raises `Unreadable`, which may offer a backup."""
    return BATTLE.read(Path(path))
