"""A campaign as it is loaded from a file. A save is a record that has not ended.

It holds the terms, the deeds, each battle's own record, and a film of both sides' views that needs no rules.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import FailFast, Field

from game.content.files import overlay
from game.content.rules import load_rules
from game.core.problems import BadInput
from game.definitions.base import Model
from game.definitions.checking import checked
from game.definitions.limits import values_at_most
from game.pursuit.files.loading import checked_setting
from game.pursuit.rules.battles import Aftermath
from game.pursuit.rules.campaign import MOST_CAMPAIGNS
from game.pursuit.rules.setting import Setting
from game.pursuit.rules.state import Ending, Order
from game.pursuit.rules.terms import SIDES, SideName, Terms
from game.pursuit.rules.view import View
from game.records.files import Format
from game.records.record import BATTLE, Record

Player: TypeAlias = Literal["person", "ai"]
Moment: TypeAlias = dict[SideName, View]
_MOST_STEPS = 20_000
_LONGEST_TRIP = 1e7
_Small = values_at_most(50_000)


class Step(Model):
    """A deed, and both views after it. In a file, a view has only the clues and entries that are new."""

    order: Annotated[Order | None, _Small] = None
    aftermath: Annotated[Aftermath | None, _Small] = None
    battle: dict[str, Any] | None = None
    """The record of the battle that had that aftermath."""
    views: Annotated[Moment, Field(min_length=2), _Small]


class _File(Model):
    terms: dict[str, Any]
    seed: Annotated[int, Field(strict=True, ge=0, lt=2**63)]
    number: Annotated[int, Field(strict=True, ge=0, lt=MOST_CAMPAIGNS)]
    players: dict[SideName, Player] = Field(min_length=2)
    read: dict[SideName, Annotated[int, Field(strict=True, ge=0)]] = Field(min_length=2)
    ending: Ending | None
    steps: Annotated[tuple[Step, ...], FailFast(), Field(min_length=1, max_length=_MOST_STEPS)]
    battle: dict[str, Any] | None
    window: dict[str, Any] = Field({})


@dataclass(frozen=True)
class CampaignRecord:
    source: str
    setting: Setting
    seed: int
    number: int
    players: dict[SideName, Player]
    read: dict[SideName, int]
    """How many entries of its journal each side has been shown."""
    ending: Ending | None
    steps: tuple[Step, ...]
    """The first has no deed."""
    battle: Record | None
    """The one that is being fought."""
    window: dict[str, Any]
    """The window's own state. Nothing here has checked it."""

    def moment(self, step: int) -> Moment:
        """With all the clues and entries so far."""
        so_far = self.steps[: step + 1]
        return {
            side: replace(
                so_far[-1].views[side],
                clues=tuple(clue for one in so_far for clue in one.views[side].clues),
                journal=tuple(entry for one in so_far for entry in one.views[side].journal),
            )
            for side in SIDES
        }

    def battle_of(self, step: int) -> Record:
        return BATTLE.unwrap(self.steps[step].battle, f"{self.source}: steps[{step + 1}].battle")


def _parse(body: Any, source: str) -> CampaignRecord:
    file = checked(_File, body, source)
    terms = checked(Terms, overlay({"rules": load_rules().model_dump()}, file.terms), source, ["terms"])
    setting = checked_setting(terms, f"{source}: terms", f"{source}: terms.sector")
    for place, step in enumerate(file.steps):
        if fault := next(_faults(setting, step, first=not place), None):
            raise BadInput(f"{source}: steps[{place + 1}]: {fault}")
    battle = BATTLE.unwrap(file.battle, f"{source}: battle") if file.battle else None
    return CampaignRecord(
        source, setting, file.seed, file.number, file.players, file.read, file.ending, file.steps, battle,
        file.window,
    )  # fmt: skip


def _faults(setting: Setting, step: Step, *, first: bool) -> Iterator[str]:
    if (bool(step.order) + bool(step.aftermath), bool(step.aftermath)) != (not first, bool(step.battle)):
        yield "each step but the first has an order, or else a battle and its aftermath"
    for side, view in step.views.items():
        groups = {group.name for group in view.groups}
        orders = (group.task.order for group in view.groups if group.task.order)
        if (
            view.side != side
            or view.asked not in {"", *groups}
            or any(one.side != side for one in view.groups)
        ):
            yield f"the {side}'s view is of another side, or of a group that it does not have"
        if not all(one.name in setting.members for one in view.vessels):
            yield "it names a ship that the campaign does not have"
        places = [*(group.hex for group in view.groups), *(clue.hex for clue in view.clues)]
        if not all(setting.sector.board.contains(*one) for one in places) or any(
            one.to not in setting.systems for one in orders
        ):
            yield "it names a place that the sector does not have"
    for name, unit in step.aftermath.units.items() if step.aftermath else ():
        trip = unit.arrival
        figures = (trip.hours, trip.distance_au, trip.sectors, trip.battery_days) if trip else ()
        if (
            name not in setting.members
            or (trip and trip.direction not in range(6))
            or not all(0 <= one < _LONGEST_TRIP for one in figures)
        ):
            yield f"no battle could have left '{name}' like that"


CAMPAIGN = Format("campaign", _parse, migrations=())


def load_campaign(path: str | Path) -> CampaignRecord:
    """Raises `Unreadable`, which may offer a backup."""
    return CAMPAIGN.read(Path(path))
