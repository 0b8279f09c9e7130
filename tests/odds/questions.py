"""A small escape, and ways to ask for its odds."""

import time

from game.battle.orders import Orders
from game.odds.chances import DraftedOrders, OddsQuery
from game.odds.packed_state import PackedState
from game.table.notes import PERSON, Seating
from game.table.table import Table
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
    return Table.new(made, Seating(players={"blue": PERSON, "red": red}), seed)


def question(table, sitting):
    draft = DraftedOrders(sitting.drafted[Orders], tuple(sitting.notes.paced))
    return OddsQuery(PackedState.of(table.battle.state), sitting.side, table.players, draft)


def odds(table, sitting):
    return next(question(table, sitting)())


def wait_until(done, step):
    """The limit only keeps a fault from hanging the tests."""
    limit = time.monotonic() + 60
    while not done():
        assert time.monotonic() < limit
        step()
        time.sleep(0.005)
