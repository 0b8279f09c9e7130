"""The tutorial's lessons, and which one a player has reached."""

from collections.abc import Collection
from typing import Literal, TypeAlias

from game.content.bundled import ASSETS
from game.content.files import read_toml
from game.content.scenarios import load_scenario
from game.definitions.base import Count, Line, Model, Prose
from game.definitions.checking import checked
from game.definitions.scenario import Turn
from game.hotseat.game import HotseatGame
from game.hotseat.planning.commands import waypoints_of
from game.hotseat.planning.session import PlanningSession
from game.hotseat.players import PERSON, HotseatState
from game.hotseat.saves.battle import window_entry
from game.records.record import Record

FOLDER = ASSETS / "tutorial"

LessonGoal: TypeAlias = Literal[
    "selected", "waypoint", "rehearsed", "energy", "charging", "jumps", "linked", "committed"
]


class Lesson(Model):
    turn: Turn
    title: Line
    text: Prose
    until: LessonGoal
    points_at: Line = ""
    """The name of a control."""


class Lessons(Model):
    lessons: tuple[Lesson, ...]


class _Progress(Model):
    lesson: Count


def tutorial_game() -> HotseatGame:
    scenario = load_scenario(FOLDER / "first-jump.toml")
    return HotseatGame.new(scenario, HotseatState(players=dict.fromkeys(scenario.sides, PERSON)))


class Tutorial:
    def __init__(self, reached: int = 0) -> None:
        path = FOLDER / "lessons.toml"
        self.lessons = checked(Lessons, read_toml(path), path).lessons
        self.reached = min(reached, len(self.lessons) - 1)

    def lesson(self, planning: PlanningSession, on_screen: Collection[LessonGoal]) -> Lesson:
        """Moves on past what is done. A player who commits early skips the rest of that turn's lessons."""
        orders = [planning.orders_of(name) for name in planning.ships]
        drafted: dict[LessonGoal, bool] = {
            "waypoint": any(waypoints_of(planning, name) for name in planning.units),
            "charging": all(one.hyperdrive or one.jump for one in orders),
            "linked": all(one.jump for one in orders),
        }
        while self.reached < len(self.lessons) - 1:
            lesson = self.lessons[self.reached]
            missed = lesson.turn < planning.turn and lesson.until not in ("jumps", "linked")
            if not (missed or lesson.until in on_screen or drafted.get(lesson.until)):
                break
            self.reached += 1
        return self.lessons[self.reached]


def restore_tutorial(record: Record) -> Tutorial | None:
    progress = window_entry(record, "tutorial", _Progress)
    return Tutorial(progress.lesson) if progress else None
