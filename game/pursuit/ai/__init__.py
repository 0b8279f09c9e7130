"""The AIs. Each order is a function of the setting and one side's view, so neither can cheat or remember."""

from game.pursuit.ai.fleet import fleet_order
from game.pursuit.ai.hunter import hunter_order
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.state import Order
from game.pursuit.rules.terms import FLEET


def advice(campaign: Campaign) -> Order:
    """For the group that is asked."""
    assert campaign.asked
    side = campaign.asked.side
    decide = fleet_order if side == FLEET else hunter_order
    return decide(campaign.setting, campaign.view(side), campaign.whim(side))
