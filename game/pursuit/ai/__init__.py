"""The AIs. Each order is a function of the setting and one side's view, so neither can cheat or remember."""

from game.pursuit.ai.fleet import fleet_order
from game.pursuit.ai.hunches import study_the_sector
from game.pursuit.ai.hunter import hunter_order
from game.pursuit.ai.outlook import outlook_of
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.setting import Setting
from game.pursuit.rules.state import Order
from game.pursuit.rules.terms import FLEET, SideName


def prepare(setting: Setting, side: SideName) -> None:
    """Does now the work that would make the side's first order slow."""
    (outlook_of if side == FLEET else study_the_sector)(setting)


def advice(campaign: Campaign) -> Order:
    """For the group that is asked."""
    assert campaign.asked
    setting, view = campaign.setting, campaign.view(campaign.asked.side)
    tries = [one.next_try for one in view.members(view.group) if one.name in setting.ships]
    if all(tries):  # With every drive dead, there is nothing to decide.
        return Order("wait", minutes=max(min(tries) - view.now, 1))
    decide = fleet_order if view.side == FLEET else hunter_order
    return decide(setting, view, campaign.whim(view.side))
