"""The campaign's own rules, and that the odds shown are the odds played."""

from collections import Counter

import pytest
from scipy.stats import binomtest

from game.battle.battle import Refused
from game.pursuit import offers
from game.pursuit.ai import ai_order
from game.pursuit.rules import estimates
from game.pursuit.rules.actions import in_system
from game.pursuit.rules.agenda import ScoutReturns
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import DAY, FLEET, HUNTER
from game.pursuit.rules.state import Clue, Ending, GroupOrder, LossCause
from tests.pursuit.games import WAIT, order_fleet, place, reach


def ships(campaign):
    return campaign.world.ships(campaign.world.fleet)


def test_a_safe_jump_takes_mustering_an_hour_a_sector_fuel_and_a_level_of_wear():
    campaign = Campaign(reach())
    fuel = campaign.world.fleet.fuel
    order_fleet(campaign, GroupOrder("jump", "Dunlin"))
    fleet, sectors = campaign.world.fleet, reach().legs(reach().systems["Ember"].hex)["Dunlin"].sectors
    assert reach().place(fleet.hex) == "Dunlin"
    assert campaign.world.now == reach().config.fleet.muster_minutes + 60 * sectors
    assert fleet.fuel == fuel - sectors
    assert {one.untuned for one in ships(campaign)} == {1}


@pytest.mark.parametrize(
    ("order", "words"),
    [
        (GroupOrder("jump", "Csak"), "did you mean 'Cask'"),
        (GroupOrder("jump", "Solace"), "that far"),
        (GroupOrder("jump", "Gannet"), "recalibrated"),
        (GroupOrder("jump", "Dunlin", "gas-giant"), "no gas giant"),
        (GroupOrder("refuel"), "no port or gas giant"),
        (GroupOrder("retune"), "in tune"),
        (GroupOrder("attack"), "Only the hunter"),
        (GroupOrder("wait"), "at least a minute"),
        (GroupOrder("abandon", ships=("Gallows",)), "some of the group's ships"),
        (GroupOrder("scout", "Gannet"), "charted route"),
        (GroupOrder("carry-on"), "nothing to carry on"),
        (GroupOrder("stand"), "Nobody is attacking"),
    ],
)
def test_a_refused_order_says_why_and_changes_nothing(order, words):
    campaign = Campaign(reach())
    before = campaign.view(FLEET)
    with pytest.raises(Refused, match=words):
        campaign.give(order)
    assert campaign.view(FLEET) == before


def test_a_jump_needs_fuel_and_the_hunter_cannot_enter_the_haven():
    campaign = Campaign(reach())
    place(campaign, "Fleet", "Ember", fuel=1)
    with pytest.raises(Refused, match="fuel"):
        campaign.give(GroupOrder("jump", "Cask"))
    campaign.give(WAIT)
    place(campaign, "Pack 1", "Rook")
    with pytest.raises(Refused, match="haven"):
        campaign.give(GroupOrder("jump", "Solace"))


def test_scatter_is_time_to_fuel():
    def minutes(au):
        campaign = Campaign(reach())
        place(campaign, "Fleet", "Cask", (reach().numbers.gas_giant_au + au, 0), fuel=0)
        order_fleet(campaign, GroupOrder("refuel"))
        assert campaign.world.fleet.fuel == reach().config.fleet.tank
        return campaign.world.now

    assert minutes(0) == reach().numbers.skim_minutes
    assert minutes(2) - minutes(0) == 2 * reach().config.fleet.minutes_per_au


def test_spare_modules_make_retuning_longer_and_too_few_engineers_work_in_shifts():
    def hours(spares):
        campaign = Campaign(reach())
        two_sectors_from_marl = (12, 8)
        campaign.asked = campaign.world.change(campaign.world.fleet, hex=two_sectors_from_marl)
        order_fleet(campaign, GroupOrder("jump", "Marl", "easy", spares=spares))
        began = campaign.world.now
        order_fleet(campaign, GroupOrder("retune"))
        assert not any(one.untuned for one in ships(campaign))
        return (campaign.world.now - began) / 60

    # Ten engineers, and five hours a module at FTL speed 1.
    assert (hours(False), hours(True)) == (5, 10)


def test_retuning_that_is_broken_off_keeps_only_the_finished_ships():
    campaign = Campaign(reach())
    world = campaign.world
    for one in ships(campaign):
        world.change_vessel(one.name, untuned=1, modules_used=2)
    world.schedule(ScoutReturns(7 * 60, ships(campaign)[0].name, Clue("seen", world.fleet.hex, 0), seen=1))
    order_fleet(campaign, GroupOrder("retune"))
    order_fleet(campaign, WAIT)
    assert Counter(one.untuned for one in ships(campaign)) == {0: 5, 1: 5}


def test_a_straggler_is_waited_for_abandoned_or_outlives_its_batteries():
    fates = Counter()
    for seed in range(30):
        campaign = Campaign(reach(), seed)
        in_system.straggle(campaign.world, "Oxbow", battery_days=1)
        order_fleet(campaign, WAIT)
        oxbow = campaign.world.vessels["Oxbow"]
        fates[oxbow.loss, bool(oxbow.next_try)] += 1
    assert set(fates) == {(None, False), (LossCause.BATTERIES, True)}
    campaign = Campaign(reach())
    in_system.straggle(campaign.world, "Oxbow", battery_days=6)
    order_fleet(campaign, GroupOrder("jump", "Dunlin"))
    assert campaign.world.vessels["Oxbow"].loss is LossCause.ABANDONED


def test_a_fleet_with_every_drive_dead_can_only_wait():
    campaign = Campaign(reach())
    place(campaign, "Fleet", "Cask", fuel=0)
    for one in ships(campaign):
        in_system.straggle(campaign.world, one.name, battery_days=2)
    with pytest.raises(Refused, match="working drive"):
        campaign.give(GroupOrder("refuel"))
    assert ai_order(campaign) == WAIT


def test_sublight_takes_100_hours_a_sector_and_supplies_run_out():
    campaign = Campaign(reach())
    order_fleet(campaign, GroupOrder("sublight", "Cask"))
    assert campaign.world.fleet.task.until == 300 * 60
    assert (campaign.ending, campaign.world.now) == (Ending.SUPPLIES, reach().sector.days * DAY)


def test_the_haven_ends_it_and_so_do_too_few_ships():
    campaign = Campaign(reach())
    place(campaign, "Fleet", "Sallow")
    order_fleet(campaign, GroupOrder("jump", "Solace"))
    assert campaign.ending is Ending.HAVEN
    campaign = Campaign(reach())
    spare = len(ships(campaign)) - reach().sector.needed
    campaign.give(GroupOrder("abandon", ships=tuple(one.name for one in ships(campaign)[-spare - 1 :])))
    assert campaign.ending is Ending.FLEET_BROKEN


def test_a_port_publishes_every_forecast_and_windows_move_a_step_a_day():
    campaign = Campaign(reach())
    assert len(campaign.view(FLEET).windows) == len(reach().routes(campaign.world.fleet.hex))
    place(campaign, "Fleet", "Dunlin")
    windows = campaign.view(FLEET).windows
    assert len(windows) == len(reach().sector.routes) == len({*map(tuple, campaign.world.windows)})
    assert {abs(days[1] - days[0]) for days in windows.values()} == {0, 1}
    order_fleet(campaign, WAIT)
    assert all(campaign.view(FLEET).windows[route][0] == days[1] for route, days in windows.items())


def test_packs_split_with_their_craft_and_join_again():
    campaign = Campaign(reach())
    campaign.give(WAIT)
    campaign.give(GroupOrder("split", ships=("Gallows",)))
    assert {one.name for one in campaign.world.vessels.values() if one.group == "Pack 2"} == {
        "Gallows",
        "Gnat 1",
        "Gnat 2",
    }
    campaign.give(WAIT)
    campaign.give(GroupOrder("join", "Pack 1"))
    assert {one.group for one in campaign.view(HUNTER).vessels} == {"Pack 1"}


def test_a_scout_reports_only_on_its_return_and_is_left_if_its_pack_goes():
    def sent():
        campaign = Campaign(reach(sharp=True))
        place(campaign, "Fleet", "Cask")
        place(campaign, "Pack 1", "Gannet")
        campaign.give(WAIT)
        campaign.give(GroupOrder("scout", "Cask"))
        return campaign

    campaign = sent()
    due = campaign.world.vessels["Gnat 1"].due_back
    campaign.give(WAIT)
    clue = campaign.view(HUNTER).clues[-1]
    assert (clue.kind, reach().place(clue.hex)) == ("seen", "Cask")
    assert clue.time < campaign.world.now == due
    assert campaign.world.vessels["Gnat 1"].hops_used == 2
    campaign = sent()
    campaign.give(GroupOrder("jump", "Cask"))
    assert campaign.world.vessels["Gnat 1"].loss is LossCause.LEFT_BEHIND


@pytest.mark.parametrize(
    ("start", "order", "untuned"),
    [
        ("Gannet", GroupOrder("jump", "Lorn"), 0),
        ("Ember", GroupOrder("jump", "Cask"), 3),
        ("Cask", GroupOrder("jump", "Dunlin"), 0),
    ],
    ids=["tunnel", "worn", "uncharted"],
)
def test_the_odds_shown_are_those_played(start, order, untuned):
    lost = strays = 0
    for seed in range(tries := 120):
        campaign = Campaign(reach(), seed)
        place(campaign, "Fleet", start)
        for one in ships(campaign):
            campaign.world.change_vessel(one.name, untuned=untuned, recalibrated=True)
        if not seed:
            shown = estimates.estimate_jump(reach(), campaign.view(FLEET), order)
        order_fleet(campaign, order)
        left = len(ships(campaign))
        astray = not left or (campaign.ending is None and reach().place(campaign.world.fleet.hex) != order.to)
        strays += astray
        if campaign.ending and not astray:  # It ended as the losses were being counted.
            left = min(left, reach().sector.needed - 1)
        lost += (len(shown.risks) - left) * (not astray)
    count = (tries - strays) * len(shown.risks)
    assert shown.lost + shown.strays > 0.1
    assert binomtest(strays, tries, shown.strays + shown.pulled_out).pvalue > 0.002
    assert binomtest(lost, count, shown.lost / len(shown.risks)).pvalue > 0.002


def test_every_offer_can_be_taken_and_costs_the_time_that_it_says():
    def worn():
        campaign = Campaign(reach())
        place(campaign, "Fleet", "Gannet", fuel=4)
        campaign.world.change_vessel("Oxbow", untuned=1)
        return campaign

    timed = [
        one for one in offers.offers_here(reach(), worn().view(FLEET), ()) if one.minutes and not one.refusal
    ]
    assert {one.order.kind for one in timed} == {"refuel", "retune", "recalibrate", "wait"}
    for offer in timed:
        order_fleet(campaign := worn(), offer.order)
        assert campaign.world.now == offer.minutes


def test_no_offer_outlasts_the_supplies():
    campaign = Campaign(reach())
    campaign.world.now = 3 * DAY
    place(campaign, "Fleet", "Dunlin")
    view, deadline = campaign.view(FLEET), campaign.setup.deadline
    toward = [
        offer
        for leg in campaign.setup.routes(view.group.hex)
        for offer in offers.offers_toward(campaign.setup, view, GroupOrder("jump", leg.to.name))
    ]
    assert any("supplies do not last" in offer.refusal for offer in toward)
    assert all(view.now + offer.minutes < deadline for offer in toward if not offer.refusal)
