"""Keeps up with a campaign as it is played, so that it can be saved at once; and plays a record again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from game.api import new_battle
from game.battle.battle import Battle, Refused
from game.pursuit.ai import ai_order
from game.pursuit.files import format_1
from game.pursuit.files.record import CAMPAIGN, CampaignRecord, CampaignStep, Player, check_secrets
from game.pursuit.files.saved_state import BothViews, CampaignSecrets, restore_from_views
from game.pursuit.rules.battles import Aftermath, aftermath, scenario_of
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import SIDES, SideName
from game.pursuit.rules.state import GroupOrder
from game.pursuit.rules.view import SideView
from game.records import resuming
from game.records.files import json_list, json_table
from game.records.record import BATTLE, Record
from game.records.recorder import Recorder

_WORDING: Any = {"title": True, "briefing": True, "sides": {"__all__": {"briefing"}}}
"""Keys of a battle's scenario that another version may word differently without changing the battle."""


class CampaignRecorder:
    def __init__(
        self, campaign: Campaign, players: Mapping[SideName, Player], steps: Sequence[CampaignStep] = ()
    ) -> None:
        """`steps` are those that led to the campaign as it is. A new campaign has none."""
        self.campaign, self.players = campaign, dict(players)
        self.read: dict[SideName, int] = dict.fromkeys(SIDES, 0)
        self.news: BothViews = {}
        """The views after the latest step, with only the clues and journal lines that it added."""
        self._config = campaign.setup.config.model_dump_json(by_alias=True, exclude_none=True).encode()
        self._told = dict.fromkeys(SIDES, (0, 0))
        self._steps: list[bytes] = []
        self._add({})
        if steps:
            self._steps = [json_table({key: value for key, value in step if value}) for step in steps]

    @property
    def people(self) -> list[SideName]:
        return [side for side in SIDES if self.players[side] == "person"]

    def give(self, order: GroupOrder) -> None:
        self.campaign.give(order)
        self._add({"order": order})

    def play_ai(self) -> None:
        """Give the AIs' orders until a person must decide, a battle is due, or the campaign is over."""
        while (asked := self.campaign.asked) and self.players[asked.side] == "ai":
            self.give(ai_order(self.campaign))

    def new_battle(self) -> Battle:
        """The battle that is due, under the campaign's captains."""
        campaign, due = self.campaign, self.campaign.engagement
        assert due
        return new_battle(scenario_of(campaign.setup, due), campaign.seed, due.number)

    def resolve(self, recorder: Recorder) -> None:
        """Go on from a battle, which its captains finish if it is not over."""
        assert self.campaign.engagement
        recorder.battle.play()
        result = aftermath(recorder.battle.state, 0, self.campaign.engagement)
        self._resolve(result, BATTLE.wrap(recorder.body()))

    def body(self, battle: bytes | None = None, window: Mapping[str, Any] | None = None) -> bytes:
        """For `CAMPAIGN.write`. `battle` is the body of the record of one that is being fought."""
        campaign = self.campaign
        return json_table(
            {
                "seed": campaign.seed,
                "number": campaign.number,
                "players": self.players,
                "read": self.read,
                "ending": campaign.ending,
                "window": window or {},
                "secrets": CampaignSecrets.of(campaign),
                "terms": self._config,
                "steps": json_list(self._steps),
                "battle": BATTLE.wrap(battle) if battle else None,
            }
        )

    def save(self, path: Path, battle: bytes | None = None) -> None:
        CAMPAIGN.write(path, self.body(battle))

    def record(self) -> CampaignRecord:
        """The campaign so far, as if it were saved and loaded."""
        return CAMPAIGN.parse(from_json(self.body()), self.campaign.setup.sector.title)

    def repeat(self, step: CampaignStep) -> Iterator[str]:
        """Play a recorded step again, and say how the views then differ from the recorded ones."""
        try:
            if step.order:
                self.give(step.order)
            elif step.aftermath:
                self._resolve(step.aftermath, to_json(step.battle))
        except Refused as error:
            yield f"what was done is refused: {error}"
        for side in SIDES:
            now, recorded = self.news[side], step.views[side]
            for key in (field.name for field in fields(SideView) if field.name != "journal"):
                if getattr(now, key) != getattr(recorded, key):
                    yield f"the {side}'s {'time' if key == 'now' else key} would not be as recorded"

    def _resolve(self, result: Aftermath, battle: bytes) -> None:
        self.campaign.resolve(result)
        self._add({"aftermath": result, "battle": battle})

    def _add(self, action: Mapping[str, Any]) -> None:
        for side in SIDES:
            view, (clues, entries) = self.campaign.view(side), self._told[side]
            self.news[side] = replace(view, clues=view.clues[clues:], journal=view.journal[entries:])
            self._told[side] = len(view.clues), len(view.journal)
        self._steps.append(json_table({**action, "views": self.news}))


def _battle_difference(campaign: Campaign, battle: Record, recorded: Aftermath | None = None) -> str:
    due, actual = campaign.engagement, battle.scenario.model_dump(exclude=_WORDING)
    wanted = due and scenario_of(campaign.setup, due).model_dump(exclude=_WORDING)
    if not due or (wanted, campaign.seed, due.number) != (actual, battle.seed, battle.number):
        return "its battle is not the one that the campaign leads to"
    if difference := resuming.verify(battle):
        return f"its battle {difference.text()}"
    if recorded:
        fought = resuming.resume(battle).battle
        if not fought.over or aftermath(fought.state, 0, due) != recorded:
            return "its battle would have another aftermath"
    return ""


def resume_campaign(record: CampaignRecord) -> CampaignRecorder:
    """Carry on from where the record stopped. The caller resumes `record.battle`, if there is one."""
    secrets, campaign = record.secrets, Campaign(record.setup, record.seed, record.number)
    if not secrets:
        check_secrets(record, secrets := format_1.recover(record))
    restore_from_views(campaign, record.views_after(len(record.steps) - 1))
    secrets.put_into(campaign)
    campaign.ending = record.ending
    recorder = CampaignRecorder(campaign, record.players, record.steps)
    recorder.read = dict(record.read)
    return recorder


def verify_campaign(record: CampaignRecord) -> str:
    """Plays it all again, battles too. Returns the first difference from the record, or "" if none."""
    recorder = CampaignRecorder(
        campaign := Campaign(record.setup, record.seed, record.number), record.players
    )
    for place, step in enumerate(record.steps):
        fought = step.aftermath and _battle_difference(campaign, record.battle_of(place), step.aftermath)
        if what := fought or next(recorder.repeat(step), ""):
            return f"differs at step {place + 1}: {what}"
    what = "the ending is not the record's" * (campaign.ending != record.ending)
    if record.secrets and record.secrets != CampaignSecrets.of(campaign):
        what = what or "what is still to happen is not what the record has"
    if record.battle:
        what = what or _battle_difference(campaign, record.battle)
    return what and f"differs at its end: {what}"
