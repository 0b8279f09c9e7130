"""A side knows only what it has earned."""

from dataclasses import replace

import pytest

from game.pursuit.ai import ai_order
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import DAY, FLEET, HUNTER
from game.pursuit.rules.state import GroupOrder
from game.pursuit.sim import fight
from tests.pursuit.games import WAIT, caught, place, reach


def hunt(campaign, script, until=2 * DAY):
    """Each view that the hunter's AI gets, and its order, until it has seen the fleet again."""
    seen, script, known = [], list(script), len(campaign.view(HUNTER).clues)
    while campaign.asked and campaign.world.now < until:
        if campaign.asked.side == FLEET:
            busy = campaign.asked.task.doing != "idle"
            campaign.give(GroupOrder("carry-on") if busy else script.pop(0) if script else WAIT)
            continue
        view = campaign.view(HUNTER)
        if any(clue.kind == "seen" for clue in view.clues[known:]):
            break
        seen.append((view, ai_order(campaign)))
        campaign.give(seen[-1][1])
    return seen


@pytest.mark.parametrize("seed", range(6))
def test_where_the_fleet_went_changes_nothing_for_the_hunter_until_it_has_evidence(seed):
    scripts = (
        [],
        [
            GroupOrder("jump", "Dunlin"),
            GroupOrder("refuel"),
            GroupOrder("jump", "Hollin"),
            GroupOrder("retune", hurry=True),
        ],
        [
            GroupOrder("scout", "Dunlin"),
            GroupOrder("wait", minutes=333),
            GroupOrder("jump", "Cask", "gas-giant", shave=True),
        ],
    )
    campaigns = [Campaign(reach(), seed) for _ in scripts]
    for campaign in campaigns:
        place(campaign, "Pack 1", "Rook")
    still, *others = map(hunt, campaigns, scripts)
    for other in others:
        assert len(other) > 3
        assert other == still[: len(other)] or other[: len(still)] == still


def test_after_a_battle_the_hunter_learns_a_direction_at_most():
    legs, read = reach().legs(reach().systems["Gannet"].hex), set()
    assert legs["Cask"].direction != legs["Jessop"].direction
    assert legs["Cask"].sectors == legs["Jessop"].sectors
    campaigns = [caught(0, GroupOrder("jump", to)) for to in ("Cask", "Jessop")]
    battles = [replace(one.engagement, number=number) for number in range(8) for one in campaigns]
    results = fight(reach(sharp=True), 0, battles)
    for pair in zip(results[::2], results[1::2], strict=True):
        known = []
        for to, result in zip(("Cask", "Jessop"), pair, strict=True):
            campaign = caught(0, GroupOrder("jump", to))
            campaign.resolve(result)
            view = campaign.view(HUNTER)
            assert to not in " ".join(entry.text for entry in view.journal)
            known.append((view.clues, view.vessels, view.journal))
            trails = [clue.direction for clue in view.clues if clue.kind == "trail"]
            assert trails == [legs[to].direction] * result.trail_read
        read.add(pair[0].trail_read)
        assert (known[0] == known[1]) != pair[0].trail_read
    assert read == {True, False}


def test_an_arrival_is_seen_late_by_light_lag():
    campaign = Campaign(reach(sharp=True))
    place(campaign, "Pack 1", "Ember", (12, 0))
    while not campaign.view(HUNTER).groups[0].contacts:
        campaign.give(WAIT)
    lag = 12 * 499 / 60
    assert lag <= campaign.world.now < lag + 3 * reach().numbers.scan_minutes
    assert campaign.world.now - campaign.view(HUNTER).clues[-1].time == pytest.approx(lag, abs=1)


def test_a_trail_fades():
    def journal(au, seed):
        campaign = Campaign(reach(sharp=True), seed)
        place(campaign, "Pack 1", "Ember", (au, 0))
        campaign.give(GroupOrder("jump", "Cask"))
        while campaign.world.now < leaves + 100:
            view = campaign.view(campaign.asked.side)
            busy = view.group.task.doing in ("closing", "calculating")
            campaign.give(
                GroupOrder("carry-on") if busy else GroupOrder("attack") if view.group.contacts else WAIT
            )
        return " ".join(entry.text for entry in campaign.view(HUNTER).journal)

    pace, leaves = reach().config.hunter.minutes_per_au, reach().config.fleet.muster_minutes
    near, far = (
        [journal(minutes / pace, seed) for seed in range(8)] for minutes in (leaves - 30, leaves + 20)
    )
    assert any("reads the trail" in told for told in near)
    assert all("trail cold" in told for told in far)
