"""Reads and summarises a save of any kind: a battle, a campaign or a referee's session."""

import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

from game.definitions.base import Model
from game.hotseat.players import PERSON
from game.hotseat.saves.referee import REFEREE_SAVE, SavedRefereeSession
from game.hotseat.saves.summary import Mode, SaveSummary, battle_summary, campaign_summary
from game.pursuit.files.record import CAMPAIGN, CampaignRecord
from game.pursuit.rules.config import FLEET
from game.records.files import Format
from game.records.record import BATTLE, Record

Saved: TypeAlias = Record | CampaignRecord | SavedRefereeSession


def format_of(path: Path) -> Format[Record] | Format[CampaignRecord] | Format[SavedRefereeSession]:
    return CAMPAIGN if CAMPAIGN.holds(path) else REFEREE_SAVE if REFEREE_SAVE.holds(path) else BATTLE


def record_of(saved: Record | SavedRefereeSession) -> Record:
    return saved.record if isinstance(saved, SavedRefereeSession) else saved


def summary_of(saved: Saved) -> SaveSummary:
    if isinstance(saved, CampaignRecord):
        now = saved.steps[-1].views[FLEET].now
        return campaign_summary(saved.setup, saved.players, now, saved.ending, bool(saved.battle))
    if isinstance(saved, SavedRefereeSession):
        record, branches = saved.record, len(saved.records)
        return battle_summary(
            record.scenario, record.captains, record.stopped[0], record.outcome, "referee", branches
        )
    players = saved.captains | dict.fromkeys(saved.people, PERSON)
    mode: Mode = "tutorial" if "tutorial" in saved.window else "battle"
    return battle_summary(saved.scenario, players, saved.stopped[0], saved.outcome, mode)


class Lineage(Model):
    """Tells whether two saves are of one line of play."""

    choices: str
    """A checksum of how the game began, and then one of each thing that its players chose."""
    progress: tuple[int, int, int]

    def leads_to(self, later: "Lineage") -> bool:
        return later.choices.startswith(self.choices) and self.progress <= later.progress


def lineage_of(saved: Saved) -> Lineage:
    if isinstance(saved, CampaignRecord):
        start = (saved.setup.config.model_dump_json(), saved.seed, saved.number, saved.players)
        choices = _checksums([start, *(step.order for step in saved.steps)])
        fought, actions = (saved.battle.stopped[0], len(saved.battle.journal)) if saved.battle else (0, 0)
        return Lineage(choices=choices, progress=(len(saved.steps), fought, actions))
    records = saved.records if isinstance(saved, SavedRefereeSession) else [saved]
    first = records[0]
    opening = (isinstance(saved, Record), first.scenario.model_dump_json(), first.seed, first.number)
    chosen = (entry for record in records for entry in record.journal if not entry.by_captain)
    choices = _checksums([(opening, first.captains, first.people), *chosen])
    return Lineage(
        choices=choices, progress=(len(records), sum(one.stopped[0] for one in records), len(choices))
    )


def _checksums(things: Iterable[object]) -> str:
    return "".join(f"{zlib.crc32(repr(one).encode()):08x}" for one in things)
