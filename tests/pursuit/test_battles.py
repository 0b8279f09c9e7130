"""Battles take the campaign's state, give it back, and play the same alone or in a batch."""

from dataclasses import replace

from game.api import new_battle
from game.battle.starting.scenario_checks import scenario_problems
from game.definitions.classes import Box
from game.pursuit.rules.battles import aftermath, scenario_of
from game.pursuit.rules.config import FLEET
from game.pursuit.rules.state import GroupOrder, LossCause
from game.pursuit.sim import fight
from tests.pursuit.games import caught


def battered(campaign):
    world = campaign.world
    world.lose("Vigil", LossCause.DESTROYED)
    world.lose("Fang", LossCause.DESTROYED)
    world.change_vessel(
        "Oxbow", destroyed=tuple(6 * (box is Box.WARP) for box in Box), untuned=2, damaged_jumps=1
    )
    world.change_vessel("Gnat 1", damage=5, hops_used=1)


def recalibrated(campaign):
    for one in campaign.world.ships(campaign.world.fleet):
        campaign.world.change_vessel(one.name, recalibrated=True)
    campaign.world.lose("Gallows", LossCause.DESTROYED)


def test_a_battle_alone_equals_its_lane():
    campaigns = [
        caught(prepare=battered),
        caught(answer=GroupOrder("stand")),
        caught(answer=GroupOrder("jump", "Lorn"), prepare=recalibrated),
    ]
    setup, engagements = (
        campaigns[0].setup,
        [replace(one.engagement, number=at) for at, one in enumerate(campaigns)],
    )
    under_way = engagements[2].destination.model_copy(update={"calculated": True, "minutes_left": 7})
    engagements[2] = replace(engagements[2], destination=under_way)
    lanes = fight(setup, 0, engagements)
    for engagement, lane in zip(engagements, lanes, strict=True):
        scenario = scenario_of(setup, engagement)
        assert not list(scenario_problems(scenario))
        battle = new_battle(scenario, 0, engagement.number)
        battle.play()
        assert aftermath(battle.state, 0, engagement) == lane
    assert "Vigil" not in lanes[0].units
    assert lanes[0].units["Oxbow"].untuned >= 2
    assert not any(one.arrival for name, one in lanes[1].units.items() if setup.members[name].side == FLEET)


def test_the_fleet_is_where_its_ships_jumped_to_with_their_damage():
    campaign = caught()
    fuel, (result,) = campaign.world.fleet.fuel, fight(campaign.setup, 0, [campaign.engagement])
    stayed = replace(result.units["Oxbow"], status="on-board", eligible=True, arrival=None)
    campaign.resolve(replace(result, units=result.units | {"Oxbow": stayed}))
    while campaign.asked.side != FLEET:
        campaign.give(GroupOrder("wait", minutes=600))
    world = campaign.world
    assert (campaign.setup.place(world.fleet.hex), world.fleet.fuel) == ("Jessop", fuel - 3)
    assert world.vessels["Oxbow"].loss is LossCause.LEFT_BEHIND
    assert all(world.vessels[name].destroyed == one.destroyed for name, one in result.units.items())


def test_an_unfinished_calculation_goes_into_a_battle_and_runs_on_through_it():
    def plotting(campaign):
        campaign.give(GroupOrder("jump", "Farrow"))

    campaign = caught(answer=GroupOrder("carry-on"), turns=1, prepare=plotting)
    began, left = campaign.world.now, campaign.engagement.destination.minutes_left
    assert left > 10
    campaign.resolve(*fight(campaign.setup, 0, [campaign.engagement]))
    while campaign.world.fleet.task.doing == "calculating":
        campaign.give(
            GroupOrder("wait", minutes=600) if campaign.asked.side != FLEET else GroupOrder("carry-on")
        )
    assert [one.time for one in campaign.view(FLEET).journal if "jumps for Farrow" in one.text] == [
        began + left
    ]
