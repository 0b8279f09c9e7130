"""Rule 2.1: a ship's power, and what it has paid for this turn."""

from enum import IntEnum
from typing import Any

import numpy as np

from game.battle.components import Boxes, Presence
from game.battle.declaring.components import Component, Per, column
from game.battle.declaring.events import Explained, Known
from game.battle.declaring.reasons import Reason
from game.battle.setup.setup import Setup
from game.battle.state import State
from game.battle.views.picture import Allocation
from game.core.lanes import Ints, Mask, Selection, assign, lesser
from game.core.words import spoken
from game.definitions.classes import Box

NO_POWER = Reason("no-power", "there is too little power for all that was ordered", "2.1")


class Use(IntEnum):
    """What power is spent on. When it runs short, the last of these goes first."""

    LIFE_SUPPORT = 0
    HYPERDRIVE = 1
    MOVEMENT = 2
    SHIELDS = 3
    WEAPONS = 4
    REINFORCE = 5
    REPAIR = 6


class Power(Component, per=Per.SHIP, known=Known.TO_OWNER):
    paid: Ints = column(layers=len(Use))
    shields_up: Mask = column(True)
    reinforcement: Ints = column()

    def on_sheets(self, setup: Setup, lane: int) -> dict[str, list[Any]]:
        allocations = list(map(Allocation._make, self.paid[..., lane].T.tolist()))
        return {"allocation": allocations} | self.in_lane(lane, "reinforcement")


class PowerShort(Explained, known=Known.TO_OWNER):
    """A ship pays less than was ordered."""

    TEXT = "{unit} pays {paid} of {wanted} for {use}"
    TONE = "hitch"
    use: str
    wanted: int
    paid: int


def power_made(state: State, ships: slice) -> Ints:
    boxes = state[Boxes].left
    return np.asarray(boxes[Box.WARP, ships] + boxes[Box.REACTOR, ships])


class PowerBudget:
    """Hands out each ship's power, first come first served, and tells its player of any shortfall."""

    def __init__(self, state: State) -> None:
        self._state = state
        ships = state.roster.ships
        self.active = state[Presence].active[ships]
        self.left = power_made(state, ships) * self.active
        self.pay(Use.LIFE_SUPPORT, state.specs.life_support[ships])

    def pay(self, use: Use, wanted: Ints, *, quietly: Mask | bool = False) -> Ints:
        state = self._state
        paid = lesser(self.left, wanted)
        self.left -= paid
        assign(state[Power].paid[use], paid, where=self.active)
        if state.log:
            short = Selection.where(self.active & (paid < wanted) & np.logical_not(quietly))
            amounts = {"wanted": short.get(wanted), "paid": short.get(paid)}
            state.record(PowerShort, short, use=spoken(use.name), reason=NO_POWER, **amounts)
        return paid
