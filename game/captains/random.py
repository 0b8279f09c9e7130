"""A captain that gives any order at all: the floor for ratings, and a test of the rules."""

from collections import defaultdict

from game.battle.orders import ORDER_GROUPS, numbers_for
from game.battle.views.view import Squad, View
from game.core.lanes import Ints, choose


class RandomCaptain:
    interval = 4

    def command(self, view: View) -> None:
        for squad in filter(None, (view.ships, view.craft)):
            lots, sets = _Lots(view, squad), defaultdict(list)
            for kind in ORDER_GROUPS:
                for name, choose_some in kind.at_random(lots).items():
                    sets[name].append(choose_some)
            for name in sorted(sets, key="link".__eq__):  # A link goes last, as it stands over a plot.
                orders = {key: value for choose_some in sets[name] for key, value in choose_some().items()}
                squad.give(lots.seldom(f"whether to {name}", 4) > 0, **orders)


class _Lots:
    def __init__(self, view: View, squad: Squad) -> None:
        self.rules, self._squad, self._units = view.rules, squad, len(view.unit_called)

    def below(self, purpose: str, limit: int) -> Ints:
        return self._squad.roll(purpose, limit)

    def seldom(self, purpose: str, one_in: int) -> Ints:
        return choose(self.below(purpose, one_in) == 0, 1, 0)

    def any(self, key: str) -> Ints:
        allowed = numbers_for(key, self._units)
        return self.below(key, allowed.high - allowed.low + 1) + allowed.low
