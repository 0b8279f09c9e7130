"""A campaign as it is loaded from a file. A save is a record that has not ended.

It holds the config, each order and battle as a step with both sides' views after it, and the secrets.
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
from game.pursuit.files import saved_state
from game.pursuit.files.config_files import bundled_tables, checked_setup
from game.pursuit.files.saved_state import BothViews, CampaignSecrets, could_arrive, secret_faults
from game.pursuit.rules.battles import Aftermath
from game.pursuit.rules.campaign import MOST_CAMPAIGNS
from game.pursuit.rules.config import SIDES, CampaignConfig, CommonConfig, SideName
from game.pursuit.rules.setup import CampaignSetup
from game.pursuit.rules.state import Ending, GroupOrder
from game.records.files import Format
from game.records.newer_keys import with_newer_keys
from game.records.record import BATTLE, Record

Player: TypeAlias = Literal["person", "ai"]
_Small = values_at_most(50_000)


class CampaignStep(Model):
    """An order or a battle, and both views after it. Here a view has only its new clues and journal lines."""

    order: Annotated[GroupOrder | None, _Small] = None
    aftermath: Annotated[Aftermath | None, _Small] = None
    battle: dict[str, Any] | None = None
    """The record of the battle that had that aftermath."""
    views: Annotated[BothViews, Field(min_length=2), _Small]


class _CampaignFile(Model):
    terms: dict[str, Any]
    seed: Annotated[int, Field(strict=True, ge=0, lt=2**63)]
    number: Annotated[int, Field(strict=True, ge=0, lt=MOST_CAMPAIGNS)]
    players: dict[SideName, Player] = Field(min_length=2)
    read: dict[SideName, Annotated[int, Field(strict=True, ge=0)]] = Field(min_length=2)
    ending: Ending | None
    secrets: Annotated[CampaignSecrets | None, values_at_most(500_000)]
    """A file of format 1 has none."""
    steps: Annotated[tuple[CampaignStep, ...], FailFast(), Field(min_length=1)]
    battle: dict[str, Any] | None
    window: dict[str, Any] = Field({})


@dataclass(frozen=True)
class CampaignRecord:
    source: str
    setup: CampaignSetup
    seed: int
    number: int
    players: dict[SideName, Player]
    read: dict[SideName, int]
    """How many entries of its journal each side has been shown."""
    ending: Ending | None
    steps: tuple[CampaignStep, ...]
    """The first has only the opening views."""
    battle: Record | None
    """The one that is being fought."""
    window: dict[str, Any]
    """The window's own state. Nothing here has checked it."""
    secrets: CampaignSecrets | None

    @property
    def notices(self) -> tuple[str, ...]:
        """For the player: what resuming it cannot get from the file. They give no secret away."""
        unknown = (
            "This save is of an older kind. It holds all that each side knows, but not how any jump or "
            "scouting trip that is under way will turn out. That has been worked out again from the same "
            "dice, so it differs only if the rules have changed since."
        )
        own = () if self.secrets or self.ending else (unknown,)
        return own + (self.battle.notices if self.battle else ())

    def views_after(self, step: int) -> BothViews:
        """Both views after a step, with all the clues and journal lines so far."""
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
    file = checked(_CampaignFile, body, source)
    usual = {key: table for key, table in bundled_tables().items() if key in CommonConfig.model_fields}
    usual["rules"] = load_rules().model_dump()
    config = checked(CampaignConfig, overlay(usual, with_newer_keys(file.terms, "terms")), source, ["terms"])
    setup = checked_setup(config, f"{source}: terms", f"{source}: terms.sector")
    for place, step in enumerate(file.steps):
        over = bool(file.ending) and step is file.steps[-1]
        for fault in _faults(setup, step, first=not place, over=over):
            raise BadInput(f"{source}: steps[{place + 1}]: {fault}")
    battle = BATTLE.unwrap(file.battle, f"{source}: battle") if file.battle else None
    record = CampaignRecord(
        source, setup, file.seed, file.number, file.players, file.read, file.ending, file.steps, battle,
        file.window, file.secrets,
    )  # fmt: skip
    if file.secrets:
        check_secrets(record, file.secrets)
    return record


def check_secrets(record: CampaignRecord, secrets: CampaignSecrets) -> None:
    faults = () if record.ending else secret_faults(record.setup, record.steps[-1].views, secrets)
    for fault in faults:
        raise BadInput(f"{record.source}: secrets.{fault}")
    if battle := record.battle:
        due = secrets.engagement
        units = {(one.name, one.side, one.ship_class) for one in battle.scenario.ships}
        members = (record.setup.members.get(one.name) for one in (due.vessels if due else ()))
        wanted = {(one.name, one.side, one.ship_class) for one in members if one}
        if units != wanted or not battle.scenario.has_voyages:
            raise BadInput(f"{record.source}: battle: is not the one that the campaign is waiting for")


def _faults(setup: CampaignSetup, step: CampaignStep, *, first: bool, over: bool) -> Iterator[str]:
    if (bool(step.order) + bool(step.aftermath), bool(step.aftermath)) != (not first, bool(step.battle)):
        yield "each step but the first has an order, or else a battle and its aftermath"
    for side, view in step.views.items():
        yield from saved_state.view_faults(setup, side, view)
    if not over:
        yield from saved_state.both_views_faults(setup, step.views)
    for name, unit in step.aftermath.units.items() if step.aftermath else ():
        if name not in setup.members or (unit.arrival and not could_arrive(unit.arrival)):
            yield f"no battle could have left '{name}' like that"


CAMPAIGN = Format("campaign", _parse, migrations=[lambda body: body | {"secrets": None}])


def load_campaign(path: str | Path) -> CampaignRecord:
    """Raises `Unreadable`, which may offer a backup."""
    return CAMPAIGN.read(Path(path))
