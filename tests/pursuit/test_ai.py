"""What the AIs reckon, and what they do about it."""

from dataclasses import replace
from functools import cache
from itertools import product
from math import prod

import numpy as np
import pytest
from scipy.stats import binom

from game.pursuit.ai import ai_order
from game.pursuit.ai.chance_tables import STEPS, each_risking, later
from game.pursuit.ai.fleet_estimate import estimate_fleet
from game.pursuit.ai.win_chances import win_chances_of
from game.pursuit.files.config_files import load_setup
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import DAY, FLEET, HUNTER
from game.pursuit.rules.state import Clue, GroupOrder, LossCause, SeenGroup
from tests.pursuit.games import WAIT, place, reach


@cache
def minded(**mind):
    return load_setup("long-reach", more={"fleet_ai": mind})


def chances_at(setup, system, wear=0):
    """With full tanks: by spare ships and time left."""
    win_chances = win_chances_of(setup)
    return win_chances.ready(win_chances.state_at(setup.systems[system].hex, setup.config.fleet.tank, wear))[
        0
    ]


def fleet_at(system, ships, hour, setup=None):
    """The order for a tuned fleet with full tanks, far from the hunter."""
    campaign = Campaign(setup or minded(whim=0))
    for one in campaign.world.ships(campaign.world.fleet)[ships:]:
        campaign.world.lose(one.name, LossCause.DESTROYED)
    campaign.world.now = hour * 60
    place(campaign, "Fleet", system, fuel=campaign.setup.config.fleet.tank)
    return ai_order(campaign)


def hunting(setup=None):
    campaign = Campaign(setup or reach())
    campaign.give(WAIT)
    assert campaign.asked.side == HUNTER
    return campaign


def test_losses_are_counted_as_by_listing_every_case():
    setup, risks = reach(), (0.1, 0.5, 0.0, 0.3, 1.0, 0.2, 0.05)
    worth = np.array([[0.2], [0.5], [0.7], [0.9]])
    for spare in range(len(worth)):
        own, expected = risks[: setup.sector.needed + spare], 0
        for lost in product((0, 1), repeat=len(own)):
            chance = prod(risk if gone else 1 - risk for risk, gone in zip(own, lost, strict=True))
            expected += chance * worth[spare - sum(lost), 0] if sum(lost) <= spare else 0
        assert each_risking(setup, worth, risks)[spare, 0] == pytest.approx(expected)


def test_waiting_uses_up_supplies_in_proportion():
    left = np.arange(STEPS + 1.0)
    assert later(reach(), left, reach().deadline * 0.3) == pytest.approx((left - 0.3 * STEPS).clip(0))


def test_with_no_hunter_the_last_jump_is_worth_its_exact_odds():
    setup = minded(hours_to_battle=10_000, untuned="always", uncharted="never", tunnel="never")
    spare, fails = np.arange(7), 4 / 216  # Two levels of wear make a disaster of 17 and 18.
    expected = binom.cdf(spare, setup.sector.needed + spare, fails)
    assert chances_at(setup, "Sallow", wear=2)[:, -1] == pytest.approx(expected, abs=0.001)


def test_more_ships_time_and_choices_never_lower_the_win_chances():
    weighing, wary = chances_at(minded(whim=0), "Ember"), chances_at(minded(tunnel="never"), "Ember")
    assert (np.diff(weighing, axis=0) >= -1e-9).all()
    assert (np.diff(weighing, axis=1) >= -1e-9).all()
    assert (weighing >= wary - 0.005).all()
    assert weighing[-1, -1] > wary[-1, -1] + 0.05


def test_a_vast_tank_does_not_blur_the_little_fuel_in_it():
    setup = load_setup("long-reach", more={"fleet": {"tank": 1000}})
    win_chances = win_chances_of(setup)
    dry, enough = (
        win_chances.ready(win_chances.state_at(setup.systems["Sallow"].hex, fuel, 0)) for fuel in (1, 4)
    )
    assert dry[0, -1, -1] == 0
    assert enough[0, -1, -1] > 0.9


def test_the_fleet_tunnels_home_only_with_a_ship_to_spare_or_no_time():
    needed = reach().sector.needed
    assert fleet_at("Osier", ships=needed + 1, hour=40) == GroupOrder("recalibrate")
    assert fleet_at("Osier", ships=needed, hour=40).to == "Quill"
    assert fleet_at("Osier", ships=needed, hour=87) == GroupOrder("recalibrate")
    assert fleet_at("Osier", ships=needed + 1, hour=40, setup=minded(tunnel="never")).kind == "jump"


def test_an_unhurried_fleet_leaves_the_routes_only_when_its_supplies_run_low():
    setup = minded(hours_to_battle=10_000, tunnel="never", whim=0)
    assert fleet_at("Jessop", ships=10, hour=0, setup=setup).to == "Mirk"
    assert fleet_at("Jessop", ships=10, hour=35, setup=setup) == GroupOrder(
        "jump", "Lorn", "easy", spares=True
    )


def test_a_fleet_that_never_jumps_untuned_stands_when_it_is_caught_worn():
    for policy, kind in ("weigh", "jump"), ("never", "stand"):
        campaign = Campaign(minded(untuned=policy, whim=0))
        for one in campaign.world.ships(campaign.world.fleet):
            campaign.world.change_vessel(one.name, untuned=1, modules_used=2)
        campaign.world.attacker = "Pack 1"
        place(campaign, "Fleet", "Sallow", contacts=(SeenGroup("Pack 1", (0, 0), 5, True, 0),))
        assert ai_order(campaign).kind == kind


def test_a_fleet_that_is_too_late_still_makes_for_the_haven():
    assert fleet_at("Sallow", ships=10, hour=95).to == "Solace"


def test_the_hunter_thinks_of_every_way_and_less_of_one_that_it_has_watched():
    setup, view = reach(), hunting().view(HUNTER)
    rows = {system.name: row for row, system in enumerate(setup.sector.systems)}

    def share(view, system):
        comes, _, weights = estimate_fleet(setup, view)
        return weights[comes[rows[system]] < 10 * DAY].sum() / weights.sum()

    assert min(share(view, name) for name in ("Kestrel", "Lorn", "Mirk")) > 0.05
    watched = Clue("empty", setup.systems["Cask"].hex, 12 * 60, since=0)
    assert share(replace(view, clues=(*view.clues, watched)), "Cask") < share(view, "Cask") * 0.6


def test_a_trail_tells_the_hunter_which_way_to_go():
    for to in ("Cask", "Jessop"):
        campaign = hunting()
        place(campaign, "Pack 1", "Gannet")
        leg = campaign.setup.legs(campaign.asked.hex)[to]
        campaign.world.now = 60
        campaign.world.clues[HUNTER].append(Clue("trail", campaign.asked.hex, 60, leg.direction))
        assert ai_order(campaign).to == to


def test_the_hunter_does_not_know_the_fleets_policy():
    assert ai_order(hunting(minded(tunnel="never"))) == ai_order(hunting(minded(whim=0)))
    views = [(one, hunting(one).view(HUNTER)) for one in (minded(tunnel="never"), minded(whim=0))]
    assert np.array_equal(*(estimate_fleet(*pair).comes for pair in views))


@pytest.mark.parametrize(("ships", "attacks"), [(5, True), (2, False)])
def test_a_pack_attacks_only_with_enough_ships(ships, attacks):
    campaign = hunting()
    for one in campaign.world.ships(campaign.asked)[ships:]:
        campaign.world.lose(one.name, LossCause.DESTROYED)
    place(campaign, "Pack 1", "Ember", contacts=(SeenGroup("Fleet", (1, 0), 10, False, 0),))
    assert (ai_order(campaign).kind == "attack") == attacks


def test_a_hunter_that_has_lost_the_fleet_splits_up_to_search():
    campaign, apart = Campaign(reach()), False
    place(campaign, "Fleet", "Talon", (500, 0))
    while campaign.asked:
        campaign.give(WAIT if campaign.asked.side == FLEET else ai_order(campaign))
        apart |= len({one.hex for one in campaign.view(HUNTER).groups}) > 1
    assert apart
