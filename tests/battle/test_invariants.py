"""Random orders never crash or hang a battle, and no captain's battles break an invariant."""

import numpy as np
import pytest

from game.battle.components import Status
from game.battle.mechanics.power import Power
from game.battle.schedule import play_impulse
from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy
from game.content.captains import load_captains
from game.content.rules import load_rules
from game.content.scenarios import bundled_scenarios, load_scenario
from game.lab.batch import play_out
from tests.invariants import Watch


def watched(scenario, battles, *captains):
    state = deploy(Setup(scenario), 1, np.arange(battles))
    seats = dict(zip(scenario.sides, captains * len(scenario.sides), strict=False))
    return play_out(state, load_captains(scenario, seats), Watch(state))


@pytest.mark.parametrize("name", bundled_scenarios())
def test_random_orders_end_every_bundled_scenario(name):
    scenario = load_scenario(name)
    assert (watched(scenario, max(2, 400 // len(scenario.ships)), "random").time > 0).all()


@pytest.mark.parametrize("rules", ["standard", "tactical", "roleplay"])
@pytest.mark.parametrize("captains", [("standard", "random"), ("runner", "aggressive")])
def test_every_preset_keeps_the_invariants(rules, captains):
    scenario = load_scenario("convoy").model_copy(update={"rules": load_rules(rules)})
    assert (watched(scenario, 30, *captains).status == Status.JUMPED).any()


def test_the_watch_notices_a_broken_invariant():
    state = deploy(Setup(load_scenario("duel")), 0, [0])
    watch = Watch(state)
    play_impulse(state)
    state[Power].paid[0] += 100
    with pytest.raises(AssertionError, match="more power"):
        watch(state)
