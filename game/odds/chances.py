"""A side's chances, counted over rollouts: battles forked from what it knows, and played to their end."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from game.battle.components import Lanes, Status
from game.battle.orders import Changes, order_arrays
from game.battle.views.fork import fork
from game.core import dice
from game.core.lanes import NOBODY
from game.lab.background_worker import CancelCheck
from game.lab.batch import play_out
from game.lab.stats.intervals import Interval, wilson
from game.odds.packed_state import PackedState
from game.odds.rollout_captain import RolloutCaptain, expected_captains

_UNIT_ROLLOUTS, _FEWEST, _MOST = 4800, 16, 400
"""A budget is this many rollouts divided by the number of units, within these bounds."""
_ROUNDS = (1, 3)
"""How many budgets of rollouts each answer adds."""


class Chance(NamedTuple):
    times: int
    rollouts: int

    @property
    def share(self) -> float:
        return self.times / self.rollouts

    @property
    def interval(self) -> Interval:
        """It covers the luck of the rollouts, and not a wrong guess at how anyone plays."""
        return wilson(self.times, self.rollouts)


class Chances(NamedTuple):
    win: Chance
    draw: Chance
    escape: dict[str, Chance]
    """For each of the side's units: that it has jumped when the battle ends."""


class DraftedOrders(NamedTuple):
    orders: Changes
    """In one lane. Only the side's own rows are read."""
    paced: tuple[str, ...] = ()


@dataclass(frozen=True)
class OddsQuery:
    battle: PackedState
    side: str
    captains: Mapping[str, str]
    """By name."""
    draft: DraftedOrders | None = None
    """The orders that a person is writing. With none, the side's captain carries on."""

    def __call__(self, check_cancelled: CancelCheck = lambda: None) -> Iterator[Chances]:
        """Yields a quick answer, and then a more precise one."""
        state = self.battle.unpacked()
        roster, side = state.roster, state.roster.sides.index(self.side)
        own = roster.rows_of_side[side]
        for key, drafted in self.draft.orders.items() if self.draft else ():
            order_arrays(state)[key][..., own, :] = drafted[..., own, :]
        budget = min(max(_UNIT_ROLLOUTS // len(roster), _FEWEST), _MOST)
        winners: Counter[int] = Counter()
        jumps: Counter[str] = Counter()
        for number, budgets in enumerate(_ROUNDS):
            # No side knows the seed, so not even the rollouts' luck may depend on it.
            state[Lanes].key[:] = dice.key("odds", str(number))
            trial = fork(state, side, budget * budgets)
            captains = expected_captains(roster.sides, self.captains)
            if self.draft and self.side in captains:
                captains[self.side] = RolloutCaptain(trial, side, captains[self.side], self.draft.paced)
            results = play_out(trial, captains, lambda _: check_cancelled())
            winners.update(results.winner.tolist())
            jumps.update(
                {roster.names[row]: int((results.status[row] == Status.JUMPED).sum()) for row in own}
            )
            played = winners.total()
            yield Chances(
                Chance(winners[side], played),
                Chance(winners[NOBODY], played),
                {name: Chance(times, played) for name, times in jumps.items()},
            )
