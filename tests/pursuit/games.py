"""Small campaigns for the tests."""

from functools import cache
from itertools import count

from game.pursuit.ai import ai_order
from game.pursuit.files.config_files import load_setup
from game.pursuit.files.recorder import CampaignRecorder
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import DAY, FLEET, HUNTER, SIDES
from game.pursuit.rules.state import GroupOrder
from game.records.recorder import Recorder

WAIT = GroupOrder("wait", minutes=DAY)
EAGLE_EYED = {"fleet": {"size": 30}}


@cache
def reach(*, sharp=False, turns=5):
    """With `sharp`, the hunter's scans hardly fail."""
    return load_setup(
        "long-reach", more={"campaign": {"battle_turns": turns}} | (EAGLE_EYED if sharp else {})
    )


def place(campaign, group, system, spot=(0, 0), **changes):
    world = campaign.world
    world.change(world.groups[group], hex=campaign.setup.systems[system].hex, spot=spot, **changes)
    campaign.asked = world.groups[campaign.asked.name]


def order_fleet(campaign, order):
    """Then runs until the fleet is asked again, while the hunter sits still."""
    campaign.give(order)
    while campaign.asked and campaign.asked.side == HUNTER:
        campaign.give(WAIT)


def carry_on(view):
    return WAIT if view.group.task.doing == "idle" else GroupOrder("carry-on")


def caught(seed=0, answer=None, turns=5, prepare=lambda campaign: None):
    """A campaign on the eve of a battle at Gannet."""
    campaign = Campaign(reach(sharp=True, turns=turns), seed)
    place(campaign, "Fleet", "Gannet")
    place(campaign, "Pack 1", "Gannet", (0.2, 0))
    prepare(campaign)
    while not campaign.engagement:
        view = campaign.view(campaign.asked.side)
        if view.side == FLEET:
            campaign.give((answer or GroupOrder("jump", "Jessop")) if view.under_fire else carry_on(view))
        else:
            campaign.give(GroupOrder("attack") if view.group.contacts else WAIT)
    return campaign


def second_battle(setup=None, impulses=10):
    """A campaign with one battle behind it, so far into its second. By default they are short."""
    setup = setup or reach(sharp=True, turns=1)
    for seed in count():
        recording = CampaignRecorder(Campaign(setup, seed), dict.fromkeys(SIDES, "ai"))
        recording.play_ai()
        if recording.campaign.engagement:
            recording.resolve(Recorder(recording.new_battle()))
            recording.play_ai()
        if recording.campaign.engagement:
            break
    recorder = Recorder(recording.new_battle())
    for _ in range(impulses):
        recorder.battle.step()
    return recording, recorder


def in_hyperspace():
    """A campaign in which the hunter is asked for an order while the fleet is between systems."""
    recording = CampaignRecorder(campaign := Campaign(reach(turns=1)), dict.fromkeys(SIDES, "person"))
    while campaign.world.fleet.task.doing != "in hyperspace":
        recording.give(ai_order(campaign))
    return recording
