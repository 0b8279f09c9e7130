"""The one way in for orders, whoever gives them. One that cannot be obeyed is refused, with its reason."""

from collections.abc import Iterator, Mapping

import numpy as np

from game.battle.components import Presence, Status, Verdict
from game.battle.declaring.events import Explained, Known
from game.battle.declaring.reasons import Reason
from game.battle.orders import ORDER_GROUPS, Changes, OrderRequest, Refusal, encode, row_of
from game.battle.state import State
from game.core.lanes import Mask, Selection, assign, choose
from game.definitions.orders import Order

NOT_ON_BOARD = Reason("off-board", "it is not on the board", "3.1")


class OrderRefused(Explained, known=Known.TO_OWNER):
    """An order cannot be obeyed."""

    TEXT = "{unit} refuses its {order} order"
    TONE, TOGETHER = "hitch", "refuse their {order} orders"
    order: str


def give(state: State, units: slice, where: Mask, changes: Changes) -> None:
    """Change the orders of these rows, which are all ships or all craft, in the cells that `where` marks."""
    if not where.any():
        return
    asked, accepted = OrderRequest(state, units, changes), dict.fromkeys(changes, where)
    for refusal in refusals(asked):
        refused = where & (refusal.codes != 0)
        if refused.any():
            who = Selection.where(refused)
            codes = np.broadcast_to(refusal.codes, where.shape)[refused]
            state.explain(OrderRefused, who.shifted(units.start), codes, order=refusal.order)
            accepted |= {key: accepted[key] & ~refused for key in refusal.keys if key in accepted}
    obey(asked, accepted)


def give_to(state: State, ship: str, order: Order) -> None:
    """One unit's order, in every battle that is not over."""
    row = row_of(state.setup, ship)
    give(state, slice(row, row + 1), ~state[Verdict].over[None], encode(state.setup, order))


def obey(asked: OrderRequest, accepted: Mapping[str, Mask]) -> None:
    """Make each of the changes where it has been accepted."""
    groups = [asked.state[kind] for kind in ORDER_GROUPS if not kind.COLUMNS.keys().isdisjoint(asked.changes)]
    for orders in groups:
        orders.before_obeying(asked, accepted)
        for key in orders.COLUMNS.keys() & asked.changes.keys():
            assign(getattr(orders, key)[..., asked.rows, :], asked.changes[key], where=accepted[key])
    for kind in ORDER_GROUPS:
        asked.state[kind].after_obeying(asked, accepted)


def in_play(state: State, units: slice) -> Mask:
    """On the board or in a bay, in a battle that is not over."""
    return np.asarray((state[Presence].status[units] <= Status.LANDED) & ~state[Verdict].over)


def refusals(asked: OrderRequest) -> Iterator[Refusal]:
    gone = asked.state[Presence].status[asked.rows] > Status.LANDED
    yield Refusal("new", tuple(asked.changes), choose(gone, NOT_ON_BOARD.code, 0))
    for kind in ORDER_GROUPS:
        yield from asked.state[kind].refusals(asked)
