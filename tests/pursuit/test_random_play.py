"""Whatever legal orders are given, a campaign stays whole and ends with a reason."""

import random

from game.pursuit import offers
from game.pursuit.ai import ai_order
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.drives import aims
from game.pursuit.rules.refusals import refusal
from game.pursuit.rules.state import GroupOrder
from game.pursuit.sim import fight
from tests.pursuit.games import reach


def any_order(campaign, lot):
    setup, view = campaign.setup, campaign.view(campaign.asked.side)
    near = [leg.to for leg in setup.legs(view.group.hex).values() if leg.sectors <= 6]
    system = lot.choice(near or [setup.systems["Lorn"]])
    jump = GroupOrder("jump", system.name, lot.choice(aims(system)), lot.random() < 0.3, lot.random() < 0.3)
    ticked = tuple(one.name for one in view.members(view.group)[1:] if lot.random() < 0.1)
    offered = [*offers.urgent_offers(setup, view), *offers.offers_here(setup, view, ticked)]
    offered += [one for one in offers.offers_toward(setup, view, jump) if lot.random() < 0.3]
    orders = [one.order for one in offered if one.order.minutes < 600] + [jump, ai_order(campaign)] * 3
    return lot.choice([order for order in orders if not refusal(setup, view, order)])


def test_random_orders():
    for seed in range(3):
        campaign, lot, lost = Campaign(reach(turns=1), seed), random.Random(seed), set()
        while not campaign.ending:
            if campaign.engagement:
                campaign.resolve(*fight(campaign.setup, seed, [campaign.engagement]))
            else:
                assert not refusal(campaign.setup, campaign.view(campaign.asked.side), ai_order(campaign))
                campaign.give(any_order(campaign, lot))
            world = campaign.world
            assert all(group.fuel >= 0 for group in world.groups.values())
            assert all(one.loss or one.group in world.groups for one in world.vessels.values())
            assert lost <= (lost := {name for name, one in world.vessels.items() if one.loss})
        assert str(campaign.ending) in campaign.view("fleet").journal[-1].text
