"""Losing a charge, a plot or a link, always with the reason. A reason is given as its code."""

import numpy as np

from game.battle.components import Charge, Condition, Plot, Presence
from game.battle.events.jumps import ChargeLost, LinkBroken, PlotLost
from game.battle.events.reasons import Reason, code
from game.battle.orders import Orders, Plotting
from game.battle.state import State
from game.core.lanes import NEVER, NOBODY, Ints, Pairs


def because(reason: Reason, units: Pairs) -> Ints:
    return np.full(len(units), code(reason), np.int8)


def lose_plot(state: State, units: Pairs, reasons: Ints) -> None:
    plot = state[Plot]
    state.explain(PlotLost, units, reasons * (units.get(plot.length) > 0), phase=units.get(plot.done))
    units.set(plot.done, 0)
    units.set(plot.length, 0)


def stop_jump(state: State, units: Pairs, reasons: Ints) -> None:
    """The charge, the spin-up and the plot are all lost (rule 3.1)."""
    lose_plot(state, units, reasons)
    units.set(state[Orders].plot, Plotting.CARRY_ON)
    is_ship = units.get(state.specs.is_ship)
    ships, charge = units.keep(is_ship), state[Charge]
    points = ships.get(charge.points)
    state.explain(ChargeLost, ships, reasons[is_ship] * (points > 0), points=points)
    ships.set(charge.points, 0)
    ships.set(charge.spin_up, 0)
    ships.set(state[Plot].ready_at, NEVER)


def break_links(state: State) -> None:
    """A link breaks when its controller can no longer lead, or its follower no longer jump (rule 3.14)."""
    link, condition = state[Orders].link, state[Condition]
    followers = Pairs.where((link != NOBODY) & state[Presence].active)
    if not len(followers):
        return
    controllers = followers.in_rows(followers.get(link))
    reasons = np.select(
        [
            ~controllers.get(state[Presence].active),
            ~controllers.get(condition.eligible),
            ~controllers.get(condition.can_lead),
        ],
        [code(Reason.CONTROLLER_GONE), code(Reason.CONTROLLER_INELIGIBLE), code(Reason.FLAG_BRIDGE_LOST)],
        followers.get(condition.bar),
    )
    state.explain(LinkBroken, followers, reasons)
    broken = followers.keep(reasons > 0)
    broken.set(link, NOBODY)
    broken.set(state[Plot].following, NOBODY)
