"""The captain that every doctrine steers. It keeps no memory: all that it has decided is in its orders."""

from dataclasses import dataclass

from game.battle.view import View
from game.captains import escape, fighting, wings
from game.captains.targets import choose_target
from game.definitions.doctrine import Doctrine


@dataclass(frozen=True)
class StandardCaptain:
    doctrine: Doctrine

    @property
    def interval(self) -> int:
        return self.doctrine.interval

    def command(self, view: View) -> None:
        if not any(squad and squad.commanded.any() for squad in (view.ships, view.craft)):
            return
        target = choose_target(view, self.doctrine)
        if view.ships and view.objective.jumped:
            escape.run(view, view.ships, self.doctrine, target)
        elif view.ships:
            fighting.fight(view, view.ships, self.doctrine, target)
        if view.craft:
            wings.fly(view, view.craft, self.doctrine, target)
