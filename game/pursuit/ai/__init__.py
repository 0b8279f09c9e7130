"""The AIs. Each order is a function of the setup and one side's view, so neither can cheat or remember."""

from game.pursuit.ai.fleet import fleet_order
from game.pursuit.ai.fleet_estimate import precompute_routes
from game.pursuit.ai.hunter import hunter_order
from game.pursuit.ai.win_chances import win_chances_of
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import FLEET, SideName
from game.pursuit.rules.setup import CampaignSetup
from game.pursuit.rules.state import GroupOrder


def prepare(setup: CampaignSetup, side: SideName) -> None:
    """Does now the work that would make the side's first order slow."""
    (win_chances_of if side == FLEET else precompute_routes)(setup)


def ai_order(campaign: Campaign) -> GroupOrder:
    """The AI's order for the group that needs one."""
    assert campaign.asked
    setup, view = campaign.setup, campaign.view(campaign.asked.side)
    tries = [one.next_try for one in view.members(view.group) if one.name in setup.ships]
    if all(tries):  # With every drive dead, there is nothing to decide.
        return GroupOrder("wait", minutes=max(min(tries) - view.now, 1))
    decide = fleet_order if view.side == FLEET else hunter_order
    return decide(setup, view, campaign.whim(view.side))
