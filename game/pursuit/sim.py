"""Many campaigns, AI against AI. Each runs until it needs a battle; those on one map are fought together."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from game.battle.components import Lanes, Verdict
from game.battle.state import State
from game.content.captains import load_captains
from game.lab.batch import play_out, split
from game.lab.workers import Processes
from game.pursuit.ai import ai_order
from game.pursuit.rules.battles import Aftermath, Engagement, aftermath, deploy_lanes
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import FLEET, CampaignConfig
from game.pursuit.rules.drives import able_to_jump, is_tunnel
from game.pursuit.rules.setup import CampaignSetup
from game.pursuit.rules.state import Ending, GroupOrder

_MOST_AT_ONCE = 500
_CAMPAIGNS_A_WORKER = 50
"""The fewest that are worth starting a worker for."""


class CampaignSummary(NamedTuple):
    """How one campaign went."""

    ending: Ending
    minutes: int
    battles: int
    losses: Counter[tuple[str, str]]
    """Ships, by side and cause."""
    choices: Counter[str]
    """The fleet's orders by kind, and its risky jumps."""


def fight(setup: CampaignSetup, seed: int, engagements: Sequence[Engagement]) -> list[Aftermath]:
    """Plays these battles as the lanes of one world. They must share a map."""
    state, found = deploy_lanes(setup, seed, engagements), dict[int, Aftermath]()

    def gather(state: State) -> None:
        for lane in np.flatnonzero(state[Verdict].over).tolist():
            if (start := int(state[Lanes].start[lane])) not in found:
                found[start] = aftermath(state, lane, engagements[start])

    play_out(state, load_captains(state.setup.scenario), gather)
    return [found[start] for start in range(len(engagements))]


def _risks(campaign: Campaign, order: GroupOrder) -> Iterator[str]:
    yield order.kind
    if order.kind == "jump":
        world, setup = campaign.world, campaign.setup
        leg = setup.legs(world.fleet.hex)[order.to]
        untuned = any(one.untuned for one in able_to_jump(setup, world.ships(world.fleet), leg.sectors))
        taken = {"uncharted": leg.number is None, "tunnel": is_tunnel(setup, leg), "untuned": untuned}
        yield from (risk for risk, is_taken in taken.items() if is_taken)


def play_campaigns(setup: CampaignSetup, seed: int, numbers: range) -> list[CampaignSummary]:
    campaigns = [Campaign(setup, seed, number) for number in numbers]
    choices: dict[int, Counter[str]] = defaultdict(Counter)
    waiting: dict[str, list[Campaign]] = defaultdict(list)
    running = campaigns
    while running:
        for campaign in running:
            while campaign.asked:
                order = ai_order(campaign)
                if campaign.asked.side == FLEET:
                    choices[campaign.number].update(_risks(campaign, order))
                campaign.give(order)
            if campaign.engagement:
                waiting[campaign.engagement.arena].append(campaign)
        running = waiting.pop(max(waiting, key=lambda arena: len(waiting[arena]))) if waiting else []
        if engagements := [one.engagement for one in running if one.engagement]:
            for campaign, result in zip(running, fight(setup, seed, engagements), strict=True):
                campaign.resolve(result)
    return [_summary(campaign, choices[campaign.number]) for campaign in campaigns]


def _summary(campaign: Campaign, choices: Counter[str]) -> CampaignSummary:
    assert campaign.ending
    ships = (one for one in campaign.world.vessels.values() if one.name in campaign.setup.ships)
    losses = Counter((str(one.side), str(one.loss)) for one in ships if one.loss)
    return CampaignSummary(campaign.ending, campaign.world.now, campaign.battles, losses, choices)


@lru_cache(maxsize=1)
def _cached_setup(config: str) -> CampaignSetup:
    """Kept, with all the odds that have been worked out for it."""
    return CampaignSetup(CampaignConfig.model_validate_json(config))


@dataclass(frozen=True)
class CampaignChunk:
    """Some numbered campaigns, as a job for `Processes`."""

    config: str
    """As JSON."""
    seed: int
    battles: range
    """The campaigns' numbers."""

    def play(self) -> list[CampaignSummary]:
        return play_campaigns(_cached_setup(self.config), self.seed, self.battles)


def simulate(config: CampaignConfig, seed: int, count: int, workers: Processes) -> Iterator[CampaignSummary]:
    """Campaigns 0 to `count` − 1, in order."""
    processes = workers.scale_to(count // _CAMPAIGNS_A_WORKER)
    text, parts = config.model_dump_json(by_alias=True), split(range(count), _MOST_AT_ONCE, processes)
    return chain.from_iterable(workers.play(CampaignChunk(text, seed, part) for part in parts))
