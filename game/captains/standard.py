"""The captain that follows a doctrine. It keeps no memory: all that it has decided is in its orders."""

from dataclasses import dataclass

import numpy as np

from game.battle.orders import CaptainOrders
from game.battle.views.view import View
from game.captains import craft, escape, fighting
from game.captains.tactics import Tactics
from game.captains.targets import choose_target
from game.definitions.doctrine import Doctrine


@dataclass(frozen=True)
class StandardCaptain:
    plans: tuple[Doctrine, ...]
    """With more than one, each lane follows the one that its `plan` order names."""

    @property
    def interval(self) -> int:
        return self.plans[0].interval

    def command(self, view: View) -> None:
        squads = [squad for squad in (view.ships, view.craft) if squad]
        if not any(squad.commanded.any() for squad in squads):
            return
        plans = [(one.of(CaptainOrders).plan * one.commanded).max(axis=0) for one in squads]
        tactics = Tactics(self.plans, np.max(plans, axis=0))
        target = choose_target(view, tactics)
        if view.ships and view.objective.jumped:
            escape.run(view, view.ships, tactics, target)
        elif view.ships:
            fighting.fight(view, view.ships, tactics, target)
        if view.craft:
            craft.fly(view, view.craft, tactics, target)
