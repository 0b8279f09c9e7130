"""The `jump` order: when to drift and when to start the plot, so as to leave at the earliest legal impulse.

It looks along each ship's present course, as a drift would fly it.
"""

import numpy as np

from game.battle.components import Condition, Position, Presence
from game.battle.declaring.holds import Between
from game.battle.mechanics.escape.charging import DriveOrders, DriveReady
from game.battle.mechanics.escape.links import Following, LinkOrders
from game.battle.mechanics.escape.plotting import Plot, PlotCommand, PlotOrders, PlotRules, begin_plot
from game.battle.mechanics.escape.voyages import earliest_plot, range_bar
from game.battle.orders import Orders, order
from game.battle.state import Rule, State
from game.core.lanes import NEVER, NOBODY, Ints, Mask, Selection, any_row
from game.definitions.base import MAX_UNITS


class WaitOrders(Orders):
    wait_for: Ints = order(
        0,
        Between(0, MAX_UNITS),
        "Under `jump`, a controller holds on until this many following ships can go without a roll.",
        given_with="jump",
        at_random=lambda dice: dice.below("wait", 3) * dice.seldom("waits", 3),
    )


class JumpTiming(Rule):
    def process(self, state: State, orders: DriveOrders, plot: Plot) -> None:
        if orders.jump.any():
            begin_plot(state, _must_plot(state, orders, plot))


def must_drift(state: State) -> Mask:
    """As a turn opens: the units under `jump` orders that can leave in it, and so must cut their engines."""
    orders, plot = state[DriveOrders], state[Plot]
    link, ready_at = state[LinkOrders].link, state[DriveReady].at
    drift = np.zeros_like(orders.jump)
    if not (state.rules.drift_and_dice and orders.jump.any()):
        return drift
    times = state.now + np.arange(state.rules.impulses)[:, None]
    by_hand = (plot.length > 0) | (state[PlotOrders].plot == PlotCommand.START)
    leading = _able(state) & (link == NOBODY) & (orders.jump | by_hand)
    leaders = Selection.where(leading & (ready_at <= times[-1]))
    length = leaders.get(plot.length)
    phases_left = np.where(length > 0, length - leaders.get(plot.done), leaders.get(state[Condition].phases))
    plot_ends = earliest_plot(state, leaders) - 1 + phases_left
    fixed = leaders.get(by_hand) & (state.rules.of(PlotRules).plot_phases > 0)
    can_go = could_leave(state, leaders, times) & np.where(fixed, times == plot_ends, times >= plot_ends)
    followers, leader = _followers(state, leaders)
    can_follow = _could_follow(state, followers, times)
    can_go &= _enough(state, leaders, followers, leader, can_follow) | fixed
    # A follower drifts if it can follow at the first time at which its leader can go.
    goes, first = any_row(can_go), can_go.argmax(axis=0)
    leaders.set(drift, goes)
    followers.set(drift, goes[leader] & can_follow[first[leader], np.arange(len(followers))])
    return drift & orders.jump


def _must_plot(state: State, orders: DriveOrders, plot: Plot) -> Selection:
    """The units under `jump` orders whose plot, begun now, would end in a jump."""
    link, ready_at = state[LinkOrders].link, state[DriveReady].at
    ends = state[Condition].phases + (state.now - 1)
    idle = orders.jump & (link == NOBODY) & (plot.length == 0)
    leaders = Selection.where(idle & _able(state) & (ready_at <= ends))
    if not len(leaders):
        return leaders
    may_start = earliest_plot(state, leaders) == state.now
    leaders = leaders.keep(may_start & could_leave(state, leaders, leaders.get(ends)))
    if not leaders.get(state[WaitOrders].wait_for).any():
        return leaders
    followers, leader = _followers(state, leaders)
    times = leaders.get(ends)[leader]
    can_follow = _could_follow(state, followers, times)
    if state.rules.drift_and_dice:
        may_yet_drift = followers.get(orders.jump) & (times > state.turn * state.rules.impulses)
        can_follow &= followers.get(state[Position].drifting) | may_yet_drift
    return leaders.keep(_enough(state, leaders, followers, leader, can_follow[None])[0])


def could_leave(state: State, units: Selection, times: Ints) -> Mask:
    """Whether each unit, flying straight on, would be ready and in a legal hex at these times."""
    position, grid, impulses = state[Position], state.grid, state.rules.impulses
    cell, facing = state.cells_of(units), units.get(position.facing)
    speed = units.get(position.speed).astype(np.int32)
    flown = speed * (times - 1) // impulses - speed * (state.now - 1) // impulses
    there = cell + np.minimum(flown, grid.room[facing, cell]) * grid.step[facing]
    legal = state.by_side(units, lambda side: state.setup.zones[side].bar.take(there)) == 0
    ready_at = units.get(state[DriveReady].at)
    return np.asarray(legal & (ready_at <= times) & (ready_at < NEVER))


def _able(state: State) -> Mask:
    return state[Presence].active & state[Condition].eligible


def _followers(state: State, leaders: Selection) -> tuple[Selection, Ints]:
    """The units linked to any of `leaders`, and the place of each one's controller among them."""
    link = state[LinkOrders].link
    linked = Selection.where((link != NOBODY) & _able(state))
    controllers = linked.named_by(link).index
    led = np.isin(controllers, leaders.index)
    return linked.keep(led), np.searchsorted(leaders.index, controllers[led])


def _could_follow(state: State, followers: Selection, times: Ints) -> Mask:
    facing, plot, link = state[Position].facing, state[Plot], followers.get(state[LinkOrders].link)
    controllers = followers.in_rows(link)
    in_time = (controllers.get(plot.length) == 0) | (followers.get(state[Following].controller) == link)
    aligned = followers.get(facing) == controllers.get(facing)
    in_range = range_bar(state, followers, controllers) == 0
    return np.asarray(could_leave(state, followers, times) & aligned & in_time & in_range)


def _enough(state: State, leaders: Selection, followers: Selection, leader: Ints, can_follow: Mask) -> Mask:
    """By time and leader: whether as many ships could follow as it waits for."""
    time, follower = np.nonzero(can_follow & followers.get(state.specs.is_ship))
    shape = len(can_follow), len(leaders)
    going = np.bincount(time * shape[1] + leader[follower], minlength=shape[0] * shape[1]).reshape(shape)
    return np.asarray(going >= leaders.get(state[WaitOrders].wait_for))
