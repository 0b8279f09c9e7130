"""A small escape, and ways to ask for its odds."""

import time

from game.battle.orders import order_arrays
from game.hotseat.game import HotseatGame
from game.hotseat.players import PERSON, HotseatState
from game.odds.chances import DraftedOrders, OddsQuery
from game.odds.packed_state import PackedState
from tests.tiny import foe, scenario, ship

FLEET = ["Ark", "Barge"]


def escape(seed=0, red=PERSON, foe_at=(60, 10), rules="tactical", turns=2, **keys):
    """Blue wins if both its ships jump."""
    made = scenario(
        ship("Ark", pilot=10),
        ship("Barge", "hulk", (12, 40), pilot=10),
        foe("Wolf", "with-dicey", foe_at, facing="D"),
        sides={"blue": {"objective": {"jumped": 2}}},
        rules=rules,
        turns=turns,
        **keys,
    )
    return HotseatGame.new(made, HotseatState(players={"blue": PERSON, "red": red}), seed)


def question(game, planning):
    draft = DraftedOrders(order_arrays(planning.drafted), tuple(planning.notes.paced))
    return OddsQuery(PackedState.of(game.battle.state), planning.side, game.players, draft)


def odds(game, planning):
    return next(question(game, planning)())


def wait_until(done, step):
    """The limit only keeps a fault from hanging the tests."""
    limit = time.monotonic() + 60
    while not done():
        assert time.monotonic() < limit
        step()
        time.sleep(0.005)
