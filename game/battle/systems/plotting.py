"""Rules 3.6, 3.7 and 3.14: plots advance, and on the last phase it is settled who may leave."""

import numpy as np

from game.battle.aborts import because, lose_plot
from game.battle.components import Charge, Condition, Plot, Position, Presence
from game.battle.events.jumps import PlotBegun
from game.battle.events.reasons import Reason, code
from game.battle.orders import Orders, Plotting
from game.battle.state import Rule, State
from game.battle.systems import timing
from game.battle.travellers import range_bar
from game.battle.voyages import Heading
from game.core.lanes import NOBODY, Ints, Pairs, of_unit


class Plots(Rule):
    def process(self, state: State) -> None:
        plot, orders, active = state[Plot], state[Orders], state[Presence].active
        plot.last_phase[:] = False
        any_links = bool((orders.link != NOBODY).any())
        if any_links:
            linked = Pairs.where(active & (orders.link != NOBODY) & (plot.length > 0))
            lose_plot(state, linked, because(Reason.TOOK_A_LINK, linked))
        if orders.plot.any():
            _obey_plot_orders(state)
        if orders.jump.any():
            _begin(state, timing.must_plot(state))
        running = active & (plot.length > 0)
        if any_links or (plot.following != NOBODY).any():
            _count_links(state)
        plot.done += running
        ending = Pairs.where(running & (plot.done == plot.length))
        if len(ending):
            _reach_last_phase(state, ending)


def _obey_plot_orders(state: State) -> None:
    orders, plot, active = state[Orders], state[Plot], state[Presence].active
    cancelled = Pairs.where(active & (orders.plot == Plotting.CANCEL))
    lose_plot(state, cancelled, because(Reason.CANCELLED, cancelled))
    cancelled.set(orders.plot, Plotting.CARRY_ON)
    starting = active & (orders.plot == Plotting.START)
    if not state.rules.plot_phases:  # With no plot, the order waits for the drive.
        starting &= plot.ready_at <= state.now
        for heading in state.each(Heading):
            starting &= heading.calculated_at <= state.now
    orders.plot *= ~starting
    _begin(state, Pairs.where(starting & state[Condition].eligible & (plot.length == 0)))


def _begin(state: State, units: Pairs) -> None:
    phases = units.get(state[Condition].phases)
    units.set(state[Plot].length, phases)
    if state.rules.plot_phases:
        state.record(PlotBegun, units, phases=phases)


def _count_links(state: State) -> None:
    """A link counts only if it is made by the plot's first impulse, and only while it and the plot last."""
    plot, link = state[Plot], state[Orders].link
    units = Pairs.where(((link != NOBODY) | (plot.following != NOBODY)) & state[Presence].active)
    controller = units.get(link)
    controllers = units.in_rows(np.maximum(controller, 0))
    in_time = (controllers.get(plot.done) == 0) | (units.get(plot.following) == controller)
    units.set(plot.following, np.where(in_time & (controllers.get(plot.length) > 0), controller, NOBODY))
    units.set(plot.left_behind, 0)


def _reach_last_phase(state: State, units: Pairs) -> None:
    plot, link, facing = state[Plot], state[Orders].link, state[Position].facing
    reasons = blockers(state, units)
    reasons = np.where(reasons > 0, reasons, range_bar(state, units))
    lose_plot(state, units.keep(reasons > 0), reasons[reasons > 0])
    units.keep(reasons == 0).set(plot.last_phase, True)
    linked = (link != NOBODY) & state[Presence].active
    if not linked.any():
        return
    followers = Pairs.where(linked & of_unit(plot.last_phase, link))
    controller = followers.get(link)
    late = followers.get(plot.following) != controller
    askew = followers.get(facing) != followers.in_rows(controller).get(facing)
    reasons = np.select(
        [late, askew], [code(Reason.LATE_LINK), code(Reason.WRONG_FACING)], blockers(state, followers)
    )
    reasons = np.where(reasons > 0, reasons, range_bar(state, followers, followers.in_rows(controller)))
    followers.set(plot.left_behind, reasons)
    followers.set(plot.last_phase, reasons == 0)


def blockers(state: State, units: Pairs) -> Ints:
    """The code of the reason why each eligible unit cannot jump on this impulse, or 0."""
    position, rules = state[Position], state.rules
    cell = state.chart.cell(units.get(position.q), units.get(position.r))
    reasons = state.by_side(units, lambda side: state.setup.zones[side].bar.take(cell))
    unready = units.get(state[Plot].ready_at) > state.now
    ships = units.keep(unready)  # A craft's drive is always ready.
    full = ships.get(state[Charge].points) >= ships.get(state.specs.charge_required)
    turns_needed = rules.spin_up_turns + (state.impulse < rules.impulses)
    spinning = full & (rules.spin_up_turns > 0) & (ships.get(state[Charge].spin_up) < turns_needed)
    reasons[unready] = np.where(spinning, code(Reason.NOT_SPUN_UP), code(Reason.NOT_CHARGED))
    return reasons
