"""A captain that gives any order at all: the lowest rating, and a test of the rules."""

from collections import defaultdict

from game.battle.orders import ORDER_KEYS, Changes, numbers_for
from game.battle.views.view import Squad, View
from game.core.lanes import Ints, choose


class RandomCaptain:
    interval = 4

    def command(self, view: View) -> None:
        for squad in filter(None, (view.ships, view.craft)):
            dice, sets = _SquadDice(view, squad), defaultdict[str, Changes](dict)
            for key, declared in ORDER_KEYS.items():
                if choice := declared.at_random:
                    value = choice(dice) if callable(choice) else dice.any(key)
                    sets[declared.given_with or key][key] = value
            for name in sorted(sets, key=lambda name: name == "link"):  # Last, as a link stands over a plot.
                squad.give(dice.seldom(f"whether to {name}", 4) > 0, **sets[name])


class _SquadDice:
    def __init__(self, view: View, squad: Squad) -> None:
        self.rules, self._squad, self._units = view.rules, squad, len(view.unit_called)

    def below(self, purpose: str, limit: int) -> Ints:
        return self._squad.roll(purpose, limit)

    def seldom(self, purpose: str, one_in: int) -> Ints:
        return choose(self.below(purpose, one_in) == 0, 1, 0)

    def any(self, key: str) -> Ints:
        allowed = numbers_for(key, self._units)
        return self.below(key, allowed.high - allowed.low + 1) + allowed.low
