"""The first step of an impulse: the scenario's own referee events and orders."""

import numpy as np

from game.battle.components import Boxes, HitPoints
from game.battle.giving_orders import give_to, in_play
from game.battle.mechanics.combat.condition import reassess
from game.battle.mechanics.combat.damage import BoxesLost
from game.battle.orders import row_of
from game.battle.state import Rule, State
from game.core.lanes import Selection
from game.definitions.scenario import Edit


class Script(Rule):
    def process(self, state: State) -> None:
        if state.refereed:
            for edit in state.setup.edits.get(state.now, ()):
                apply_edit(state, edit)
        for order in state.setup.orders.get(state.now, ()):
            if int(state.specs.side[state.roster.row[order.ship], 0]) in state.scripted_sides:
                give_to(state, order.ship, order)


def apply_edit(state: State, edit: Edit) -> None:
    row = row_of(state.setup, edit.ship)
    unit = Selection.where(in_play(state, slice(row, row + 1))).shifted(row)
    for name, total in edit.force.items():
        unit.set(state.force(name).total, total)
    if row < state.roster.ships.stop:
        left = state[Boxes].left
        before = unit.get(left)
        change = np.subtract(edit.restore.by_box(), edit.destroy.by_box())[:, None]
        after = np.clip(before + change, 0, state.specs.boxes[:, row])
        unit.set(left, after)
        lost = np.maximum(before - after, 0)
        state.record(BoxesLost, unit.keep(lost.any(axis=0)), boxes=lost[:, lost.any(axis=0)])
    else:
        left, craft = state[HitPoints].left, unit.shifted(-state.roster.craft.start)
        craft.set(left, np.clip(craft.get(left) - edit.damage, 0, state.specs.health[row]))
    reassess(state, unit)
