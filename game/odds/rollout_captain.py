"""Who flies each side in a rollout. None of them forks."""

from collections.abc import Collection, Mapping

import numpy as np

from game.battle.mechanics.escape.plotting import Plot, PlotCommand
from game.battle.orders import order_arrays
from game.battle.state import State
from game.battle.views.view import Captain, View
from game.content.captains import doctrines, load_captain
from game.core.lanes import NOBODY, Mask

_WAYS_OUT = ("jump", "link", "plot", "hyperdrive")
_KEEPING_PACE = ("jump", "link", "wait_for", "course")


def expected_captains(sides: Collection[str], names: Mapping[str, str]) -> dict[str, Captain]:
    """Each side's own if it is a doctrine, `random` or `none`. For any other, `standard` stands in."""
    plain = {*doctrines(), "random", "none"}
    words = {side: names.get(side, "").strip().lower() for side in sides}
    found = {side: load_captain(word if word in plain else "standard") for side, word in words.items()}
    return {side: captain for side, captain in found.items() if captain}


def unscripted(state: State, side: int) -> Mask:
    scripted = {order.ship for order in state.setup.scenario.orders}
    return np.asarray((state.specs.side == side) & ~_named(state, scripted))


class RolloutCaptain:
    """Commands a person's side in a rollout: by the drafted orders for this turn, then with a captain.

    From the next turn the captain has the units that are there to fight, but may not make them jump, and
    the ships of an escaping fleet that are `paced` ("align and jump"). All others keep their orders.
    """

    def __init__(self, trial: State, side: int, captain: Captain, paced: Collection[str]) -> None:
        self._trial, self._captain, self._start, self._turn = trial, captain, trial.now, trial.turn
        self.interval = captain.interval
        orders, fleeing = order_arrays(trial), bool(trial.setup.sides[side].objective.jumped)
        leaving = orders["jump"] | (orders["hyperdrive"] > 0) | (orders["link"] != NOBODY)
        leaving |= (orders["plot"] == PlotCommand.START) | (trial[Plot].length > 0)
        by_hand = unscripted(trial, side) & ~orders["autopilot"][:, :1]
        self._paced = by_hand & _named(trial, paced) & fleeing
        self._fighting = by_hand & ~leaving[:, :1] & ~(trial.specs.is_ship & fleeing)

    def command(self, view: View) -> None:
        orders = order_arrays(self._trial)
        if view.turn > self._turn:
            orders["autopilot"] |= self._paced | self._fighting
            self._command_but(view, self._fighting, _WAYS_OUT)
        else:
            paced = self._paced & (view.now > self._start)
            orders["autopilot"] |= paced
            self._command_but(view, paced, orders.keys() - _KEEPING_PACE)

    def _command_but(self, view: View, units: Mask, keys: Collection[str]) -> None:
        """These keys of these units' orders stay as they are."""
        orders, rows = order_arrays(self._trial), np.flatnonzero(units)
        kept = {key: orders[key][..., rows, :] for key in keys}
        self._captain.command(View(self._trial, view.side))  # The old view knows of no change of autopilot.
        for key, values in kept.items():
            orders[key][..., rows, :] = values


def _named(state: State, names: Collection[str]) -> Mask:
    return np.array([[name in names] for name in state.roster.names])
