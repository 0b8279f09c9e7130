"""Has the worker do an admiral's looking ahead. The orders are those that it would give in this process."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from game.battle.battle import Battle
from game.battle.views.view import View, decides_now
from game.captains.admiral import Admiral
from game.core.lanes import Ints
from game.lab.background_worker import BackgroundWorker, CancelCheck, Request
from game.odds.packed_state import PackedState


class _AdmiralWithPlan(NamedTuple):
    admiral: Admiral
    plan: Ints

    @property
    def interval(self) -> int:
        return self.admiral.interval

    def command(self, view: View) -> None:
        self.admiral.follow(view, self.plan)


class BackgroundAdmiral:
    def __init__(self, battle: Battle, worker: BackgroundWorker) -> None:
        self._battle, self._worker = battle, worker
        self._asked_at: object = None
        self._request: Request[tuple[str, _AdmiralWithPlan]] | None = None
        # A user's own kind of admiral may not pickle, or may command in its own way.
        self._admirals = {side: one for side, one in battle.captains.items() if type(one) is Admiral}
        if self._admirals:
            worker.start()

    def ready(self) -> bool:
        """Whether the next impulse can be played now. Ask in every frame until it can.

        If the worker fails it can, and the admiral thinks in this process.
        """
        self._worker.poll()
        if self._asked_at != self._moment() or (self._request and self._request.stage == "dropped"):
            self._asked_at, self._request = self._moment(), self._ask()
        return not self._request or self._request.stage != "working"

    @contextmanager
    def plans_applied(self) -> Iterator[None]:
        """Inside this, the admirals follow the plans that the worker found. Play the impulse there."""
        battle, captains = self._battle, self._battle.captains
        if self._request and self._asked_at == self._moment():
            battle.captains = captains | dict(self._request.answers)
        try:
            yield
        finally:
            battle.captains = captains

    def _moment(self) -> object:
        return self._battle.state.now, len(self._battle.journal)

    def _ask(self) -> Request[tuple[str, _AdmiralWithPlan]] | None:
        battle, state = self._battle, self._battle.state
        thinking = {
            side: admiral
            for side, admiral in self._admirals.items()
            if decides_now(state, admiral) and admiral.plans_now(View(state, battle.side_number(side)))
        }
        return self._worker.ask(partial(_find_plans, PackedState.of(state), thinking)) if thinking else None


def _find_plans(
    packed: PackedState, admirals: Mapping[str, Admiral], check_cancelled: CancelCheck
) -> Iterator[tuple[str, _AdmiralWithPlan]]:
    """No side can see another's orders, so it does not matter that none has been given yet."""
    state = packed.unpacked()
    for side, admiral in admirals.items():
        check_cancelled()
        yield side, _AdmiralWithPlan(admiral, admiral.best_plan(View(state, state.roster.sides.index(side))))
