"""Rules 3.6, 3.7 and 3.14: plots advance, and on the last phase it is settled who may leave."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from game.battle.components import Condition, Position, Presence, Status
from game.battle.declaring.components import Component, Per, column
from game.battle.declaring.events import Event, Explained, Known
from game.battle.declaring.holds import Words
from game.battle.declaring.reasons import Reason
from game.battle.giving_orders import NOT_ON_BOARD
from game.battle.mechanics.escape.charging import Charge, ChargeRules, DriveReady
from game.battle.mechanics.escape.links import Following, LinkOrders, followers_of
from game.battle.mechanics.escape.navigation import why_not_plot
from game.battle.mechanics.escape.voyages import Heading, range_bar
from game.battle.orders import OrderRequest, Orders, Refusal, order, refuse
from game.battle.setup.setup import Setup
from game.battle.state import Rule, State
from game.core.lanes import NOBODY, Ints, Mask, Selection
from game.core.words import amount
from game.definitions.base import Count, Flag, Positive
from game.definitions.orders import Order
from game.definitions.rules import RuleNumbers, number

NOT_SPUN_UP = Reason("not-spun-up", "the drive has not spun up", "3.5", "D")
CANCELLED = Reason("cancelled", "it was cancelled", "3.6")
ALREADY_PLOTTING = Reason("already-plotting", "it is plotting already", "3.6")
NOT_CHARGED = Reason("not-charged", "the charge was not full by the phase before the last", "3.7", "B")
WRONG_FACING = Reason("wrong-facing", "it does not face as its controller does", "3.14", "B")
LATE_LINK = Reason("late-link", "it linked after the plot had begun", "3.14")
TOOK_A_LINK = Reason("took-a-link", "it follows a controller instead", "3.14")


class PlotRules(RuleNumbers):
    plot_phases: Count = number(16, "Phases of a plot, or 0 for no plot (3.6).")
    shortest_plot: Positive = number(4, "Modifiers never take a plot below this (3.6).")


class PlotCommand:
    CARRY_ON, START, CANCEL = range(3)


class PlotOrders(Orders):
    plot: Ints = order(
        PlotCommand.CARRY_ON,
        Words(("carry-on", "start", "cancel")),
        "Start one plot on this impulse, or with false cancel it.",
        written=Flag,
        spelled={PlotCommand.CARRY_ON: None, PlotCommand.START: True, PlotCommand.CANCEL: False},
        at_random=lambda dice: PlotCommand.START + dice.seldom("cancel", 4),
    )

    @staticmethod
    def check(given: Order) -> None:
        if given.plot and given.link:
            raise ValueError("a ship follows a link or its own plot, so give only one of them")

    def refusals(self, asked: OrderRequest) -> Iterator[Refusal]:
        if "plot" in asked:
            state, rows, starts = asked.state, asked.rows, asked["plot"] == PlotCommand.START
            yield refuse("plot", starts, bar := state[Condition].bar[rows])
            yield refuse("plot", starts & (state[Plot].length[rows] > 0), ALREADY_PLOTTING)
            yield refuse("plot", starts & (state[Presence].status[rows] == Status.LANDED), NOT_ON_BOARD)
            if state.setup.has_voyages:
                # With no plot, the order waits for the navigator as it does for the drive.
                waits = not state.rules.of(PlotRules).plot_phases
                yield refuse("plot", starts & (bar == 0), why_not_plot(asked, waits=waits))

    def after_obeying(self, asked: OrderRequest, accepted: Mapping[str, Mask]) -> None:
        """A ship follows a link or its own plot, whichever it took up last (rule 3.14)."""
        if "plot" in asked or "link" in asked:
            plot, link = self.plot[asked.rows], asked.state[LinkOrders].link[asked.rows]
            link[accepted.get("plot", False) & (plot == PlotCommand.START)] = NOBODY
            plot[accepted.get("link", False) & (link != NOBODY)] = PlotCommand.CARRY_ON


class Plot(Component, per=Per.UNIT, known=Known.TO_OWNER):
    done: Ints = column()
    length: Ints = column()
    """0 with no plot running."""
    last_phase: Mask = column(False)

    def on_sheets(self, setup: Setup, lane: int) -> dict[str, list[Any]]:
        return {"plot": self.done[:, lane].tolist(), "plot_length": self.length[:, lane].tolist()}


class PlotBegun(Event, known=Known.TO_OWNER):
    """It begins a plot."""

    TONE, SOUND, TOGETHER = "drive", "ready", "begin plots of {phases} phases"
    phases: int

    def what(self) -> str:
        return f"{self.unit} begins a plot of {amount(self.phases, 'phase')}"


class PlotLost(Explained, known=Known.TO_OWNER):
    """It loses its plot."""

    TEXT = "{unit} loses its plot on phase {phase}"
    TONE, SOUND = "setback", "abort"
    phase: int


class PlotCommands(Rule):
    """Plots start and stop as they were ordered to."""

    def process(
        self, state: State, plot: Plot, orders: PlotOrders, links: LinkOrders, rules: PlotRules
    ) -> None:
        active = state[Presence].active
        plot.last_phase[:] = False
        if (linked := links.link != NOBODY).any():
            lose_plot(state, Selection.where(active & linked & (plot.length > 0)), TOOK_A_LINK)
        if not orders.plot.any():
            return
        cancelled = Selection.where(active & (orders.plot == PlotCommand.CANCEL))
        lose_plot(state, cancelled, CANCELLED)
        cancelled.set(orders.plot, PlotCommand.CARRY_ON)
        starting = active & (orders.plot == PlotCommand.START)
        if not rules.plot_phases:  # With no plot, the order waits for the drive.
            starting &= state[DriveReady].at <= state.now
            if heading := state.find(Heading):
                starting &= heading.calculated_at <= state.now
        orders.plot *= ~starting
        begin_plot(state, Selection.where(starting & state[Condition].eligible & (plot.length == 0)))


class Plotting(Rule):
    """Each running plot does a phase."""

    def process(self, state: State, plot: Plot, links: LinkOrders, following: Following) -> None:
        running = state[Presence].active & (plot.length > 0)
        if (links.link != NOBODY).any() or (following.controller != NOBODY).any():
            _count_links(state, plot, links.link, following)
        plot.done += running
        if len(ending := Selection.where(running & (plot.done == plot.length))):
            _reach_last_phase(state, ending)


def begin_plot(state: State, units: Selection) -> None:
    phases = units.get(state[Condition].phases)
    units.set(state[Plot].length, phases)
    if state.rules.of(PlotRules).plot_phases:
        state.record(PlotBegun, units, phases=phases)


def lose_plot(state: State, units: Selection, why: Reason | Ints) -> None:
    """For one reason, or for the code of each unit's own."""
    plot, reasons = state[Plot], why.code if isinstance(why, Reason) else why
    state.explain(PlotLost, units, reasons * (units.get(plot.length) > 0), phase=units.get(plot.done))
    units.update(plot, done=0, length=0)


def _count_links(state: State, plot: Plot, link: Ints, following: Following) -> None:
    """A link counts only if it is made by the plot's first impulse, and only while it and the plot last."""
    units = Selection.where(((link != NOBODY) | (following.controller != NOBODY)) & state[Presence].active)
    controller = units.get(link)
    controllers = units.in_rows(np.maximum(controller, 0))
    in_time = (controllers.get(plot.done) == 0) | (units.get(following.controller) == controller)
    counts = in_time & (controllers.get(plot.length) > 0)
    units.update(following, controller=np.where(counts, controller, NOBODY), left_behind=0)


def _reach_last_phase(state: State, units: Selection) -> None:
    plot, link, facing = state[Plot], state[LinkOrders].link, state[Position].facing
    reasons = blockers(state, units)
    reasons = np.where(reasons > 0, reasons, range_bar(state, units))
    lose_plot(state, units.keep(reasons > 0), reasons[reasons > 0])
    units.keep(reasons == 0).set(plot.last_phase, True)
    if not len(followers := followers_of(state, plot.last_phase)):
        return
    controllers = followers.named_by(link)
    late = followers.get(state[Following].controller) != controllers.row
    misaligned = followers.get(facing) != controllers.get(facing)
    reasons = np.select([late, misaligned], [LATE_LINK.code, WRONG_FACING.code], blockers(state, followers))
    reasons = np.where(reasons > 0, reasons, range_bar(state, followers, controllers))
    followers.set(state[Following].left_behind, reasons)
    followers.set(plot.last_phase, reasons == 0)


def blockers(state: State, units: Selection) -> Ints:
    """The code of the reason why each eligible unit cannot jump on this impulse, or 0."""
    spin_up_turns, cell = state.rules.of(ChargeRules).spin_up_turns, state.cells_of(units)
    reasons = state.by_side(units, lambda side: state.setup.zones[side].bar.take(cell))
    unready = units.get(state[DriveReady].at) > state.now
    ships = units.keep(unready)  # A craft's drive is always ready.
    full = ships.get(state[Charge].points) >= ships.get(state.specs.charge_required)
    turns_needed = spin_up_turns + (state.impulse < state.rules.impulses)
    spinning = full & (spin_up_turns > 0) & (ships.get(state[Charge].spin_up) < turns_needed)
    reasons[unready] = np.where(spinning, NOT_SPUN_UP.code, NOT_CHARGED.code)
    return reasons
