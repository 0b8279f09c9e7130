"""Rules 5.2, 5.3 and 6.1: navigators calculate on the battle's clock, and engineers recalibrate."""

from collections.abc import Iterator

import numpy as np

from game.battle.components import Condition, Presence, Verdict
from game.battle.events.jumps import Calculated, CalculationBegun, Recalibrated, RecalibrationFailed
from game.battle.events.reasons import Reason, code
from game.battle.orders import Changes, Orders, Plotting
from game.battle.state import Rule, State
from game.battle.throws import dice_of
from game.battle.travellers import course_of, range_bar, traveller
from game.battle.voyages import NOT_BEGUN, Drive, Heading, Reckoning, calculated_at, charter_of
from game.core.lanes import NOBODY, Ints, Pairs, of_unit
from game.jump.crew.navigator import calculate_with_retries
from game.jump.drive import tunnel
from game.jump.rolls import rolled


class Navigation(Rule):
    def process(self, state: State) -> None:
        for heading in state.each(Heading):
            active = state[Presence].active
            if len(starting := Pairs.where((heading.calculated_at == NOT_BEGUN) & ~state[Verdict].over)):
                _calculate(state, starting)
            if state.log:
                state.record(Calculated, Pairs.where(active & (heading.calculated_at == state.now)))
            _recalibrate(state, _tunnels_wanted(state) * (active & state[Condition].eligible))


def _calculate(state: State, units: Pairs) -> None:
    course, reckoning = course_of(state, units), state[Reckoning]
    made = calculate_with_retries(state.rules, course, traveller(state, units, course), dice_of(state, units))
    units.set(state[Heading].calculated_at, calculated_at(state, made.minutes))
    units.set(reckoning.made, True)
    units.set(reckoning.result, made.result)
    units.set(reckoning.unsafe, made.unsafe)
    minutes, attempts = (np.broadcast_to(figure, len(units)) for figure in (made.minutes, made.attempts))
    state.record(CalculationBegun, units, minutes=minutes, attempts=attempts)


def _tunnels_wanted(state: State) -> Ints:
    """As ordered; or under `jump`, the shortest that reaches a destination beyond the drive's range."""
    orders, charter, sectors = state[Orders], charter_of(state), state[Heading].sectors
    if not (orders.jump.any() and (sectors.max(axis=0) > charter.range).any()):
        return orders.tunnel
    linked = orders.link != NOBODY
    sectors = np.where(linked, of_unit(sectors, orders.link), sectors)
    beyond = (sectors > charter.range) & (sectors > state[Drive].tunnel) & (linked | ~charter.hops)
    needed = orders.jump & beyond & (sectors <= state.rules.jump.tunnel.longest)
    return np.where(orders.tunnel > 0, orders.tunnel, sectors * needed)


def _recalibrate(state: State, wanted: Ints) -> None:
    if not wanted.any():
        return
    drive, engineering = state[Drive], charter_of(state).engineering
    units = Pairs.where((wanted > 0) & tunnel.may_recalibrate(engineering, drive.failed_at_level))
    level, already = units.get(engineering), units.get(drive.tunnel) > 0
    total = rolled(dice_of(state, units), "recalibration", ~already)
    succeeds = already | tunnel.recalibrates(state.rules.jump, level, total)
    done, failed = units.keep(succeeds), units.keep(~succeeds)
    done.set(drive.tunnel, done.get(wanted))
    failed.set(drive.failed_at_level, level[~succeeds])
    state.record(Recalibrated, done, tunnel=done.get(wanted))
    state.record(RecalibrationFailed, failed, reason=Reason.NOT_RECALIBRATED)
    units.set(state[Orders].tunnel, 0)


def objections(state: State, rows: slice, changes: Changes) -> Iterator[tuple[str, Ints]]:
    """Orders that a unit's destination rules out, each with its reasons' codes by row and lane."""
    if "tunnel" not in changes and not ("plot" in changes and state.setup.charter):
        return
    ordered = state[Orders].tunnel[rows]
    wanted = np.broadcast_to(changes.get("tunnel", ordered), ordered.shape)
    if not (charter := state.setup.charter):
        yield "tunnel", (wanted > 0) * code(Reason.NO_DESTINATION)
        return
    bar = state[Condition].bar[rows]
    failed = ~tunnel.may_recalibrate(charter.engineering[rows], state[Drive].failed_at_level[rows])
    no_tunnel = np.select(
        [bar > 0, failed, wanted > state.rules.jump.tunnel.longest],
        [bar, code(Reason.NO_RETRY), code(Reason.TUNNEL_TOO_LONG)],
    )
    if "tunnel" in changes:
        yield "tunnel", no_tunnel * (wanted > 0)
    if "plot" in changes:
        units = Pairs.where(np.ones(ordered.shape, bool)).shifted(rows.start)
        about_to_tunnel = (no_tunnel == 0) & (wanted >= state[Heading].sectors[rows])
        too_far = range_bar(state, units).reshape(ordered.shape) * ~about_to_tunnel
        # With no plot, the order waits for the navigator as it does for the drive.
        too_soon = (state[Heading].calculated_at[rows] > state.now) & (state.rules.plot_phases > 0)
        codes = np.where(too_far > 0, too_far, too_soon * code(Reason.NOT_CALCULATED))
        yield "plot", codes * ((np.asarray(changes["plot"]) == Plotting.START) & (bar == 0))
