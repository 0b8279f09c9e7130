"""The tutorial's lessons, and which one a player has reached."""

from collections.abc import Collection
from typing import Literal, TypeAlias

from game.content.bundled import ASSETS
from game.content.files import read_toml
from game.content.scenarios import load_scenario
from game.definitions.base import Count, Line, Model, Prose
from game.definitions.checking import checked
from game.definitions.scenario import Turn
from game.records.record import Record
from game.table.commands import waypoints_of
from game.table.ledger import ships_of
from game.table.notes import PERSON, Seating
from game.table.sitting import Sitting
from game.table.table import Table

FOLDER = ASSETS / "tutorial"

Deed: TypeAlias = Literal[
    "selected", "waypoint", "rehearsed", "energy", "charging", "jumps", "linked", "committed"
]


class Lesson(Model):
    turn: Turn
    title: Line
    text: Prose
    until: Deed
    points_at: Line = ""
    """The name of a control."""


class Lessons(Model):
    lessons: tuple[Lesson, ...]


class _Progress(Model):
    lesson: Count


def tutorial_table() -> Table:
    scenario = load_scenario(FOLDER / "first-jump.toml")
    return Table.new(scenario, Seating(players=dict.fromkeys(scenario.sides, PERSON)))


class Tutorial:
    def __init__(self, reached: int = 0) -> None:
        path = FOLDER / "lessons.toml"
        self.lessons = checked(Lessons, read_toml(path), path).lessons
        self.reached = min(reached, len(self.lessons) - 1)

    def lesson(self, sitting: Sitting, on_screen: Collection[Deed]) -> Lesson:
        """Moves on past what is done. A player who commits early skips the rest of that turn's lessons."""
        orders = [sitting.orders_of(name) for name in ships_of(sitting)]
        drafted: dict[Deed, bool] = {
            "waypoint": any(waypoints_of(sitting, name) for name in sitting.units),
            "charging": all(one.hyperdrive or one.jump for one in orders),
            "linked": all(one.jump for one in orders),
        }
        while self.reached < len(self.lessons) - 1:
            lesson = self.lessons[self.reached]
            missed = lesson.turn < sitting.turn and lesson.until not in ("jumps", "linked")
            if not (missed or lesson.until in on_screen or drafted.get(lesson.until)):
                break
            self.reached += 1
        return self.lessons[self.reached]


def restore_tutorial(record: Record) -> Tutorial | None:
    if "tutorial" not in record.window:
        return None
    return Tutorial(
        checked(_Progress, record.window["tutorial"], record.source, ["window", "tutorial"]).lesson
    )
