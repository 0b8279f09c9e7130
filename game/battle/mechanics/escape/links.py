"""Rule 3.14: a unit links to a controller, so as to jump with it."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from game.battle.components import Condition, Presence
from game.battle.declaring.components import Component, Per, column
from game.battle.declaring.events import Event, Explained, Known
from game.battle.declaring.holds import REASON, UNIT
from game.battle.declaring.reasons import Reason
from game.battle.orders import OrderRequest, Orders, Refusal, order, refuse
from game.battle.setup.setup import Setup
from game.battle.state import State
from game.core.lanes import NOBODY, Ints, Mask, Selection, of_unit

NOT_A_CONTROLLER = Reason(
    "not-a-controller",
    "a controller is another ship of its side, able to jump, with a flag bridge",
    "3.14",
    "B",
)
CONTROLLER_INELIGIBLE = Reason("controller-ineligible", "its controller can no longer jump", "3.14", "B")
FLAG_BRIDGE_LOST = Reason("flag-bridge-lost", "its controller has lost its flag bridge", "3.14", "B")
CONTROLLER_GONE = Reason("controller-gone", "its controller has left the board", "3.14", "B")


class LinkOrders(Orders):
    link: Ints = order(NOBODY, UNIT, "Follow this controller's jump, or with false stop.")

    def refusals(self, asked: OrderRequest) -> Iterator[Refusal]:
        if "link" in asked:
            state, link, side = asked.state, asked["link"], asked.state.specs.side
            leads = of_unit(state[Condition].can_lead, link) & of_unit(state[Presence].active, link)
            leads &= (side.take(link) == side[asked.rows]) & (link != np.arange(len(side))[asked.rows, None])
            yield refuse("link", (link != NOBODY) & ~leads, NOT_A_CONTROLLER)
            yield refuse("link", (link != NOBODY) & leads, state[Condition].bar[asked.rows])

    def before_obeying(self, asked: OrderRequest, accepted: Mapping[str, Mask]) -> None:
        if asked.state.log:
            link = asked["link"]
            new = accepted["link"] & (link != NOBODY) & (link != self.link[asked.rows])
            asked.state.record(Linked, Selection.where(new).shifted(asked.rows.start), controller=link[new])

    def on_sheets(self, setup: Setup, lane: int) -> dict[str, list[Any]]:
        return {"link": setup.roster.names_of(self.link[:, lane])}


class Following(Component, per=Per.UNIT, known=Known.TO_OWNER, shown=False):
    controller: Ints = column(NOBODY, UNIT)
    """The one whose running plot this unit was linked to in time."""
    left_behind: Ints = column(0, REASON)
    """On its controller's last phase: why it cannot go too."""


class Linked(Event, known=Known.TO_OWNER):
    """It links to a controller."""

    TEXT = "{unit} links to {controller}"
    TONE, TOGETHER = "drive", "link to {controller}"
    controller: str


class LinkBroken(Explained, known=Known.TO_OWNER):
    """Its link breaks."""

    TEXT = "{unit} loses its link"
    TONE, TOGETHER = "setback", "lose their links"


def followers_of(state: State, controllers: Mask) -> Selection:
    """The units on the board that are linked to any of these."""
    link = state[LinkOrders].link
    linked = (link != NOBODY) & state[Presence].active
    return Selection.where(linked & of_unit(controllers, link) if linked.any() else linked)


def unlink(state: State, units: Selection) -> None:
    units.set(state[LinkOrders].link, NOBODY)
    units.set(state[Following].controller, NOBODY)


def break_links(state: State) -> None:
    """A link breaks when its controller can no longer lead, or its follower no longer jump."""
    link, condition, active = state[LinkOrders].link, state[Condition], state[Presence].active
    followers = Selection.where((link != NOBODY) & active)
    if not len(followers):
        return
    controllers = followers.named_by(link)
    lacking = [~controllers.get(field) for field in (active, condition.eligible, condition.can_lead)]
    codes = [CONTROLLER_GONE.code, CONTROLLER_INELIGIBLE.code, FLAG_BRIDGE_LOST.code]
    reasons = np.select(lacking, codes, followers.get(condition.bar))
    state.explain(LinkBroken, followers, reasons)
    unlink(state, followers.keep(reasons > 0))
