"""The `jump` order: when to drift and when to start the plot, so as to leave at the earliest legal impulse.

It looks along each ship's present course, as a drift would fly it.
"""

import numpy as np

from game.battle.components import Condition, Plot, Position, Presence
from game.battle.orders import Orders, Plotting
from game.battle.state import State
from game.battle.travellers import earliest_plot, range_bar
from game.core.lanes import NEVER, NOBODY, Ints, Mask, Pairs, any_row


def must_drift(state: State) -> Mask:
    """As a turn opens: the units under `jump` orders that can leave in it, and so must cut their engines."""
    orders, plot = state[Orders], state[Plot]
    drift = np.zeros_like(orders.jump)
    if not (state.rules.drift_and_dice and orders.jump.any()):
        return drift
    times = state.now + np.arange(state.rules.impulses)[:, None]
    by_hand = (plot.length > 0) | (orders.plot == Plotting.START)
    leaders = Pairs.where(
        _able(state) & (orders.link == NOBODY) & (orders.jump | by_hand) & (plot.ready_at <= times[-1])
    )
    length = leaders.get(plot.length)
    plot_ends = (
        earliest_plot(state, leaders)
        - 1
        + np.where(length > 0, length - leaders.get(plot.done), leaders.get(state[Condition].phases))
    )
    fixed = leaders.get(by_hand) & (state.rules.plot_phases > 0)
    can_go = could_leave(state, leaders, times) & np.where(fixed, times == plot_ends, times >= plot_ends)
    followers, leader = _followers(state, leaders)
    can_follow = _could_follow(state, followers, times)
    can_go &= _enough(state, leaders, followers, leader, can_follow) | fixed
    goes, first = any_row(can_go), can_go.argmax(axis=0)
    leaders.set(drift, goes)
    followers.set(drift, goes[leader] & can_follow[first[leader], np.arange(len(followers))])
    return drift & orders.jump


def must_plot(state: State) -> Pairs:
    """The units under `jump` orders whose plot, begun now, would end in a jump."""
    orders, plot = state[Orders], state[Plot]
    ends = state[Condition].phases + (state.now - 1)
    idle = orders.jump & (orders.link == NOBODY) & (plot.length == 0)
    leaders = Pairs.where(idle & _able(state) & (plot.ready_at <= ends))
    if not len(leaders):
        return leaders
    leaders = leaders.keep(
        could_leave(state, leaders, leaders.get(ends)) & (earliest_plot(state, leaders) == state.now)
    )
    if not leaders.get(orders.wait_for).any():
        return leaders
    followers, leader = _followers(state, leaders)
    times = leaders.get(ends)[leader]
    can_follow = _could_follow(state, followers, times)
    if state.rules.drift_and_dice:
        may_yet_drift = followers.get(orders.jump) & (times > state.turn * state.rules.impulses)
        can_follow &= followers.get(state[Position].drifting) | may_yet_drift
    return leaders.keep(_enough(state, leaders, followers, leader, can_follow[None])[0])


def could_leave(state: State, units: Pairs, times: Ints) -> Mask:
    """Whether each unit, flying straight on, would be ready and in a legal hex at these times."""
    position, chart, impulses = state[Position], state.chart, state.rules.impulses
    cell, facing = chart.cell(units.get(position.q), units.get(position.r)), units.get(position.facing)
    speed = units.get(position.speed).astype(np.int32)
    flown = speed * (times - 1) // impulses - speed * (state.now - 1) // impulses
    there = cell + np.minimum(flown, chart.room[facing, cell]) * chart.step[facing]
    legal = state.by_side(units, lambda side: state.setup.zones[side].bar.take(there)) == 0
    ready_at = units.get(state[Plot].ready_at)
    return np.asarray(legal & (ready_at <= times) & (ready_at < NEVER))


def _able(state: State) -> Mask:
    return state[Presence].active & state[Condition].eligible


def _followers(state: State, leaders: Pairs) -> tuple[Pairs, Ints]:
    """The units linked to any of `leaders`, and the place of each one's controller among them."""
    link = state[Orders].link
    linked = Pairs.where((link != NOBODY) & _able(state))
    controllers = linked.in_rows(linked.get(link)).index
    led = np.isin(controllers, leaders.index)
    return linked.keep(led), np.searchsorted(leaders.index, controllers[led])


def _could_follow(state: State, followers: Pairs, times: Ints) -> Mask:
    facing, plot, link = state[Position].facing, state[Plot], followers.get(state[Orders].link)
    controllers = followers.in_rows(link)
    in_time = (controllers.get(plot.length) == 0) | (followers.get(plot.following) == link)
    aligned = followers.get(facing) == controllers.get(facing)
    in_range = range_bar(state, followers, controllers) == 0
    return np.asarray(could_leave(state, followers, times) & aligned & in_time & in_range)


def _enough(state: State, leaders: Pairs, followers: Pairs, leader: Ints, can_follow: Mask) -> Mask:
    """By time and leader: whether as many ships could follow as it waits for."""
    time, follower = np.nonzero(can_follow & followers.get(state.specs.is_ship))
    shape = len(can_follow), len(leaders)
    going = np.bincount(time * shape[1] + leader[follower], minlength=shape[0] * shape[1]).reshape(shape)
    return np.asarray(going >= leaders.get(state[Orders].wait_for))
