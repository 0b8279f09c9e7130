"""Rules 5.2, 5.3 and 6.1: navigators calculate on the battle's clock, and engineers recalibrate."""

from collections.abc import Iterator

import numpy as np

from game.battle.components import Condition, Presence, Verdict
from game.battle.declaring.components import Component, Per, column
from game.battle.declaring.events import Event, Explained, Known
from game.battle.declaring.holds import COUNT, Words
from game.battle.declaring.reasons import Reason
from game.battle.mechanics.escape.charging import DriveOrders
from game.battle.mechanics.escape.jump_dice import dice_of
from game.battle.mechanics.escape.links import LinkOrders
from game.battle.mechanics.escape.voyages import (
    NOT_BEGUN,
    DriveSettings,
    Heading,
    calculated_at,
    course_of,
    has_voyages,
    range_bar,
    traveller,
)
from game.battle.orders import OrderRequest, Orders, Refusal, order, refuse
from game.battle.state import Rule, State
from game.core.lanes import NOBODY, Ints, Mask, Selection, of_unit
from game.core.words import amount
from game.jump.crew.navigator import calculate_with_retries
from game.jump.crew.skill import SkillResult
from game.jump.drive import tunnel
from game.jump.rolls import rolled

NOT_CALCULATED = Reason("not-calculated", "the navigator has not finished calculating", "5.2")
NO_DESTINATION = Reason("no-destination", "the scenario names no destination to tunnel to", "6.1")
NOT_RECALIBRATED = Reason("not-recalibrated", "the engineer's roll fell short", "6.1", "T")
NO_RETRY = Reason("no-retry", "its engineer has already failed with this drive", "6.1", "T")
TUNNEL_TOO_LONG = Reason("tunnel-too-long", "no tunnel can be that long", "6.1")


class TunnelOrders(Orders):
    tunnel: Ints = order(
        0,
        COUNT,
        "Recalibrate now for a tunnel of this many sectors (rule 6.1). "
        "After a success, it only renames the tunnel.",
        at_random=False,
    )

    def refusals(self, asked: OrderRequest) -> Iterator[Refusal]:
        if "tunnel" in asked:
            why = _why_not_tunnel(asked, asked["tunnel"]) if asked.state.setup.has_voyages else NO_DESTINATION
            yield refuse("tunnel", asked["tunnel"] > 0, why)


class NavigatorRoll(Component, per=Per.UNIT, known=Known.TO_REFEREE, when=has_voyages, shown=False):
    """Secret even from its own side, because an unsafe plot may look safe (rule 5.3)."""

    made: Mask = column(False)
    """If it has not been made by the time of the jump, it is made then."""
    result: Ints = column(0, Words.of(SkillResult))
    unsafe: Mask = column(False)


class CalculationBegun(Event, known=Known.TO_OWNER):
    """Its navigator starts to calculate."""

    minutes: int
    attempts: int
    """More than one if the navigator notices a failure and starts again."""

    def what(self) -> str:
        redone = f", in {self.attempts} attempts" if self.attempts > 1 else ""
        return f"{self.unit} needs {amount(self.minutes, 'minute')} to calculate its jump{redone}"


class Calculated(Event, known=Known.TO_OWNER):
    """Its navigator finishes."""

    TEXT = "{unit} has calculated its jump, and may plot"


class Recalibrated(Event, known=Known.TO_OWNER):
    """Its drive is ready for a tunnel."""

    TEXT = "{unit} recalibrates its drive for tunnel {tunnel}"
    tunnel: int


class RecalibrationFailed(Explained, known=Known.TO_OWNER):
    """Its engineer fails to recalibrate."""

    TEXT = "{unit} fails to recalibrate its drive"


class Navigation(Rule):
    def process(self, state: State, heading: Heading, presence: Presence, condition: Condition) -> None:
        if len(starting := Selection.where((heading.calculated_at == NOT_BEGUN) & ~state[Verdict].over)):
            _calculate(state, starting)
        if state.log:
            state.record(Calculated, Selection.where(presence.active & (heading.calculated_at == state.now)))
        _recalibrate(state, _tunnels_wanted(state) * (presence.active & condition.eligible))


def _calculate(state: State, units: Selection) -> None:
    course, navigator = course_of(state, units), state[NavigatorRoll]
    made = calculate_with_retries(state.rules, course, traveller(state, units, course), dice_of(state, units))
    units.set(state[Heading].calculated_at, calculated_at(state.setup, made.minutes))
    units.update(navigator, made=True, result=made.result, unsafe=made.unsafe)
    minutes, attempts = (np.broadcast_to(figure, len(units)) for figure in (made.minutes, made.attempts))
    state.record(CalculationBegun, units, minutes=minutes, attempts=attempts)


def _tunnels_wanted(state: State) -> Ints:
    """As ordered; or under `jump`, the shortest that reaches a destination beyond the drive's range."""
    voyages, sectors = state.setup.voyages, state[Heading].sectors
    ordered, jump, link = state[TunnelOrders].tunnel, state[DriveOrders].jump, state[LinkOrders].link
    if not (jump.any() and (sectors.max(axis=0) > voyages.range).any()):
        return ordered
    linked = link != NOBODY
    sectors = np.where(linked, of_unit(sectors, link), sectors)
    beyond = (sectors > voyages.range) & (sectors > state[DriveSettings].tunnel) & (linked | ~voyages.hops)
    needed = jump & beyond & (sectors <= state.rules.jump.tunnel.longest)
    return np.where(ordered > 0, ordered, sectors * needed)


def _recalibrate(state: State, wanted: Ints) -> None:
    if not wanted.any():
        return
    drive, engineering = state[DriveSettings], state.setup.voyages.engineering
    units = Selection.where((wanted > 0) & tunnel.may_recalibrate(engineering, drive.failed_at_level))
    level, already = units.get(engineering), units.get(drive.tunnel) > 0
    total = rolled(dice_of(state, units), "recalibration", ~already)
    succeeds = already | tunnel.recalibrates(state.rules.jump, level, total)
    done, failed = units.keep(succeeds), units.keep(~succeeds)
    done.set(drive.tunnel, done.get(wanted))
    failed.set(drive.failed_at_level, level[~succeeds])
    state.record(Recalibrated, done, tunnel=done.get(wanted))
    state.record(RecalibrationFailed, failed, reason=NOT_RECALIBRATED)
    units.set(state[TunnelOrders].tunnel, 0)


def _why_not_tunnel(asked: OrderRequest, sectors: Ints) -> Ints:
    state, rows = asked.state, asked.rows
    bar, level = state[Condition].bar[rows], state.setup.voyages.engineering[rows]
    failed = ~tunnel.may_recalibrate(level, state[DriveSettings].failed_at_level[rows])
    too_long = sectors > state.rules.jump.tunnel.longest
    return np.select([bar > 0, failed, too_long], [bar, NO_RETRY.code, TUNNEL_TOO_LONG.code])


def why_not_plot(asked: OrderRequest, *, waits: bool) -> Ints:
    """The code of what its destination has against each plot, or 0. One that `waits` may come early."""
    state, rows, heading = asked.state, asked.rows, asked.state[Heading]
    sectors = asked["tunnel"] if "tunnel" in asked else state[TunnelOrders].tunnel[rows]
    about_to_tunnel = (_why_not_tunnel(asked, sectors) == 0) & (sectors >= heading.sectors[rows])
    units = Selection.where(np.ones(sectors.shape, bool)).shifted(rows.start)
    too_far = range_bar(state, units).reshape(sectors.shape) * ~about_to_tunnel
    too_soon = (heading.calculated_at[rows] > state.now) & (not waits)
    return np.where(too_far > 0, too_far, too_soon * NOT_CALCULATED.code)
