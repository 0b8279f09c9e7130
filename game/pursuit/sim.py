"""Many campaigns, AI against AI. Each runs until it needs a battle; those on one map are fought together."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.battle.components import Lanes, Verdict
from game.battle.state import State
from game.content.captains import load_captains
from game.lab.batch import play_out
from game.lab.workers import Processes
from game.pursuit.ai import advice
from game.pursuit.rules.battles import Aftermath, Engagement, aftermath, deploy_lanes
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.drives import going, is_tunnel
from game.pursuit.rules.setting import Setting
from game.pursuit.rules.state import Ending, Order
from game.pursuit.rules.terms import FLEET, Terms

_MOST_AT_ONCE = 500
_CAMPAIGNS_A_WORKER = 50
"""Enough to repay starting one."""


class Summary(NamedTuple):
    """Of one campaign."""

    ending: Ending
    minutes: int
    battles: int
    losses: Counter[tuple[str, str]]
    """Ships, by side and cause."""
    choices: Counter[str]
    """The fleet's orders by kind, and its risky jumps."""


def fight(setting: Setting, seed: int, engagements: Sequence[Engagement]) -> list[Aftermath]:
    """They must share an arena."""
    state, found = deploy_lanes(setting, seed, engagements), dict[int, Aftermath]()

    def gather(state: State) -> None:
        for lane in np.flatnonzero(state[Verdict].over).tolist():
            if (start := int(state[Lanes].start[lane])) not in found:
                found[start] = aftermath(state, lane, engagements[start])

    play_out(state, load_captains(state.setup.scenario), gather)
    return [found[start] for start in range(len(engagements))]


def _risks(campaign: Campaign, order: Order) -> Iterator[str]:
    yield order.kind
    if order.kind == "jump":
        world = campaign.world
        leg = campaign.setting.legs(world.fleet.hex)[order.to]
        untuned = any(one.untuned for one in going(campaign.setting, world.ships(world.fleet), leg.sectors))
        taken = {
            "uncharted": leg.number is None,
            "tunnel": is_tunnel(campaign.setting, leg),
            "untuned": untuned,
        }
        yield from (risk for risk, so in taken.items() if so)


def play_campaigns(setting: Setting, seed: int, numbers: range) -> list[Summary]:
    campaigns = [Campaign(setting, seed, number) for number in numbers]
    choices: dict[int, Counter[str]] = defaultdict(Counter)
    waiting: dict[str, list[Campaign]] = defaultdict(list)
    running = campaigns
    while running:
        for campaign in running:
            while campaign.asked:
                order = advice(campaign)
                if campaign.asked.side == FLEET:
                    choices[campaign.number].update(_risks(campaign, order))
                campaign.give(order)
            if campaign.engagement:
                waiting[campaign.engagement.arena].append(campaign)
        running = waiting.pop(max(waiting, key=lambda arena: len(waiting[arena]))) if waiting else []
        if engagements := [one.engagement for one in running if one.engagement]:
            for campaign, result in zip(running, fight(setting, seed, engagements), strict=True):
                campaign.resolve(result)
    return [_summary(campaign, choices[campaign.number]) for campaign in campaigns]


def _summary(campaign: Campaign, choices: Counter[str]) -> Summary:
    assert campaign.ending
    ships = (one for one in campaign.world.vessels.values() if one.name in campaign.setting.ships)
    losses = Counter((str(one.side), str(one.loss)) for one in ships if one.loss)
    return Summary(campaign.ending, campaign.world.now, campaign.battles, losses, choices)


@lru_cache(maxsize=1)
def _setting(terms: str) -> Setting:
    """Kept, with all the odds that have been worked out for it."""
    return Setting(Terms.model_validate_json(terms))


@dataclass(frozen=True)
class Job:
    """For a worker of the lab's."""

    terms: str
    """As JSON."""
    seed: int
    battles: range
    """The campaigns' numbers."""

    def play(self) -> list[Summary]:
        return play_campaigns(_setting(self.terms), self.seed, self.battles)


def simulate(terms: Terms, seed: int, count: int, workers: Processes) -> Iterator[Summary]:
    """Campaigns 0 to `count` − 1, in order."""
    hired = workers.hire(max(count // _CAMPAIGNS_A_WORKER, 1))
    jobs = -(-count // (_MOST_AT_ONCE * hired)) * hired
    text, size = terms.model_dump_json(by_alias=True), -(-count // jobs)
    for played in workers.play(
        Job(text, seed, range(at, min(at + size, count))) for at in range(0, count, size)
    ):
        yield from played
