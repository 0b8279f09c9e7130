"""What stands between each unit and its jump as a scenario opens."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.battle.components import Condition, Position, Presence, Status
from game.battle.declaring.reasons import Reason, reason_of
from game.battle.mechanics.escape.charging import Charge, ChargeRules
from game.battle.mechanics.escape.links import LinkOrders
from game.battle.mechanics.escape.navigation import NOT_CALCULATED
from game.battle.mechanics.escape.plotting import Plot, PlotRules
from game.battle.mechanics.escape.voyages import (
    NOT_BEGUN,
    OUT_OF_RANGE,
    Heading,
    Wear,
    damage_levels,
    maneuver,
    range_bar,
)
from game.battle.state import State
from game.core.lanes import NEVER, NOBODY, Selection
from game.core.words import amount
from game.jump.crew.pilot import Maneuver, pilot_modifiers
from game.jump.route.durations import calculation_minutes


@dataclass(frozen=True)
class Obstacle:
    text: str
    rule: str
    source: str

    @classmethod
    def of(cls, reason: Reason, more: str = "") -> "Obstacle":
        return cls(reason.text + more, reason.rule, reason.source)


def obstacles(state: State, row: int) -> Iterator[Obstacle]:
    """`state` has one lane."""
    if state[Presence].status[row, 0] > Status.LANDED:
        return
    if state[Presence].status[row, 0] == Status.LANDED:
        yield Obstacle("it is in a bay, and shares its carrier's fate", "2.4", "ours")
    elif bar := int(state[Condition].bar[row, 0]):
        yield Obstacle.of(reason_of(bar))
    else:
        unit = Selection(np.array([row]), 1)
        yield from _drive(state, row)
        yield from _place(state, row)
        yield from _destination(state, unit)
        yield from _plot(state, row)
        yield from _piloting(state, unit)


def _drive(state: State, row: int) -> Iterator[Obstacle]:
    if row < state.roster.ships.stop:
        charge, required = state[Charge], int(state.specs.charge_required[row, 0])
        if charge.points[row, 0] < required:
            yield Obstacle(
                f"its drive has {charge.points[row, 0]} of {required} points of charge", "3.2", "B"
            )
        if (turns := state.rules.of(ChargeRules).spin_up_turns - int(charge.spin_up[row, 0])) > 0:
            yield Obstacle(f"its drive needs {amount(turns, 'more turn')} of spin-up", "3.5", "D")


def _place(state: State, row: int) -> Iterator[Obstacle]:
    zone, position = state.setup.zones[int(state.specs.side[row, 0])], state[Position]
    cell = state.grid.cell(position.q[row], position.r[row])[0]
    if bar := int(zone.bar[cell]):
        away = int(state.grid.flood(zone.legal, ~state.grid.blocked)[cell])
        way = f"; the nearest legal hex is at range {away}" if away < NEVER else "; it can reach no legal hex"
        yield Obstacle.of(reason_of(bar), way)
    if state.grid.regulated[cell]:
        yield Obstacle("a jump from where it is would break regulations", "3.11", "D")


def _destination(state: State, unit: Selection) -> Iterator[Obstacle]:
    if heading := state.find(Heading):
        charter, link = state.setup.voyages, unit.get(state[LinkOrders].link)
        controller = None if link[0] == NOBODY else unit.in_rows(link)
        if bar := int(range_bar(state, unit, controller)[0]):
            sectors, reach = (controller or unit).get(heading.sectors)[0], unit.get(charter.range)[0]
            too_far = reason_of(bar) is OUT_OF_RANGE
            yield Obstacle.of(reason_of(bar), f": {sectors} sectors against {reach}" * too_far)
        ready = int(unit.get(heading.calculated_at)[0])
        if controller is None and ready == NOT_BEGUN:
            route, aided = unit.get(heading.route), unit.get(charter.aided)
            low, high = calculation_minutes(state.rules.jump, route, aided, np.array([1, 6]))
            yield Obstacle(f"its navigator needs {low} to {high} minutes to calculate", "5.1", "L")
        elif controller is None and ready > state.now:
            yield Obstacle.of(NOT_CALCULATED, f", with {amount(ready - state.now, 'impulse')} to go")


def _plot(state: State, row: int) -> Iterator[Obstacle]:
    plot, link = state[Plot], int(state[LinkOrders].link[row, 0])
    if link != NOBODY:
        yield Obstacle(f"it must be ready, and face as {state.roster.names[link]} does", "3.14", "B")
    elif state.rules.of(PlotRules).plot_phases:
        done, length = plot.done[row, 0], state[Condition].phases[row, 0]
        modified = f" (the usual {state.rules.of(PlotRules).plot_phases}, with our modifiers)"
        text = f"its plot has done {done} of {length} phases"
        yield Obstacle(text + modified * int(length != state.rules.of(PlotRules).plot_phases), "3.6", "B")


def _piloting(state: State, unit: Selection) -> Iterator[Obstacle]:
    if not state.rules.drift_and_dice:
        return
    if not unit.get(state[Position].drifting)[0]:
        yield Obstacle("it must drift, or else make a Pilot roll to cut its engines", "3.10", "D")
    if (flying := maneuver(state, unit))[0] == Maneuver.DISABLED:
        modifier = pilot_modifiers(state.rules.jump, flying)["maneuver"][0]
        yield Obstacle(f"it cannot manoeuvre, so its pilot rolls at {modifier:+}", "4.3", "D")
    if levels := int(unit.get(state[Wear].untuned)[0] + damage_levels(state, unit)[0]):
        yield Obstacle(f"its worn drive makes the pilot's result {amount(levels, 'level')} worse", "4.5", "D")
