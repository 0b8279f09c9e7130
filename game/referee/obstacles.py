"""What stands between each unit and its jump as a scenario opens, and how soon it could be gone."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.battle.components import Charge, Condition, Plot, Position, Presence, Status, Wear
from game.battle.deploy import deploy
from game.battle.events.reasons import REASONS, Reason
from game.battle.orders import Course, Fire, Orders
from game.battle.setup import Setup
from game.battle.state import State
from game.battle.travellers import damage_levels, maneuver, range_bar
from game.battle.view import View
from game.battle.voyages import NOT_BEGUN, Heading, charter_of
from game.captains import power
from game.core.lanes import NEVER, NOBODY, Pairs
from game.core.words import amount
from game.definitions.base import MAX_TURNS
from game.definitions.scenario import Objective, Scenario
from game.jump.pilot import Maneuver, pilot_modifier
from game.jump.routes import calculation_minutes
from game.lab.batch import chunk_lanes, play_out

_TRIES = 100
"""Battles flown unopposed, so that the earliest jump is one with kind dice."""
EXTRA_TURNS = 10


@dataclass(frozen=True)
class Obstacle:
    text: str
    rule: str
    source: str

    @classmethod
    def of(cls, reason: Reason, more: str = "") -> "Obstacle":
        return cls(reason.text + more, reason.rule, reason.source)


class _Runner:
    """A captain with one thought: every ship makes for the nearest legal hex, and jumps."""

    interval = 1000

    def command(self, view: View) -> None:
        for squad in filter(None, (view.ships, view.craft)):
            position, able = squad.of(Position), squad.of(Condition).eligible
            far = ~view.zone.legal.take(view.chart.cell(position.q, position.r))
            distance = view.zone.distance.take(view.chart.cell(position.q, position.r))
            speed = np.minimum(distance, squad.specs.top_speed) * far
            if squad is view.ships:
                spare = power.spare_power(view, squad, able)
                power.allocate(squad, np.minimum(speed, power.speed_for(squad, spare)))
            else:
                squad.give(speed=speed)
            squad.give(jump=able, course=Course.JUMP_RUN, fire=Fire.HOLD)


def earliest_jumps(scenario: Scenario, side: str, seed: int) -> dict[str, int]:
    """When the side's units can leave with no enemy, script or referee, up to `EXTRA_TURNS` past the end."""
    alone = {
        "sides": {side: scenario.sides[side].model_copy(update={"objective": Objective()})},
        "ships": tuple(ship for ship in scenario.ships if ship.side == side),
        "turns": min(scenario.turns + EXTRA_TURNS, MAX_TURNS),
    }
    setup = Setup(scenario.model_copy(update=alone | {"orders": (), "referee": (), "missiles": ()}))
    tries = min(_TRIES, chunk_lanes(setup))
    results = play_out(deploy(setup, seed, range(tries)), {side: _Runner()})
    times = np.where(results.status == Status.JUMPED, results.left_at, NEVER).min(axis=1)
    return dict(zip(setup.roster.names, times.tolist(), strict=True))


def obstacles(state: State, row: int) -> Iterator[Obstacle]:
    """`state` has one lane."""
    if state[Presence].status[row, 0] == Status.LANDED:
        yield Obstacle("it is in a bay, and shares its carrier's fate", "2.4", "ours")
    elif bar := int(state[Condition].bar[row, 0]):
        yield Obstacle.of(REASONS[bar - 1])
    else:
        unit = Pairs(np.array([row]), 1)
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
        if (turns := state.rules.spin_up_turns - int(charge.spin_up[row, 0])) > 0:
            yield Obstacle(f"its drive needs {amount(turns, 'more turn')} of spin-up", "3.5", "D")


def _place(state: State, row: int) -> Iterator[Obstacle]:
    zone, position = state.setup.zones[int(state.specs.side[row, 0])], state[Position]
    cell = state.chart.cell(position.q[row], position.r[row])[0]
    if bar := int(zone.bar[cell]):
        away = int(state.chart.flood(zone.legal, ~state.chart.blocked)[cell])
        way = f"; the nearest legal hex is at range {away}" if away < NEVER else "; it can reach no legal hex"
        yield Obstacle.of(REASONS[bar - 1], way)
    if state.chart.regulated[cell]:
        yield Obstacle("a jump from where it is would break regulations", "3.11", "D")


def _destination(state: State, unit: Pairs) -> Iterator[Obstacle]:
    for heading in state.each(Heading):
        charter, link = charter_of(state), unit.get(state[Orders].link)
        controller = None if link[0] == NOBODY else unit.in_rows(link)
        if bar := int(range_bar(state, unit, controller)[0]):
            sectors, reach = (controller or unit).get(heading.sectors)[0], unit.get(charter.range)[0]
            too_far = REASONS[bar - 1] is Reason.OUT_OF_RANGE
            yield Obstacle.of(REASONS[bar - 1], f": {sectors} sectors against {reach}" * too_far)
        ready = int(unit.get(heading.calculated_at)[0])
        if controller is None and ready == NOT_BEGUN:
            route, aided = unit.get(heading.route), unit.get(charter.aided)
            low, high = calculation_minutes(state.rules.jump, route, aided, np.array([1, 6]))
            yield Obstacle(f"its navigator needs {low} to {high} minutes to calculate", "5.1", "L")
        elif controller is None and ready > state.now:
            yield Obstacle.of(Reason.NOT_CALCULATED, f", with {amount(ready - state.now, 'impulse')} to go")


def _plot(state: State, row: int) -> Iterator[Obstacle]:
    plot, link = state[Plot], int(state[Orders].link[row, 0])
    if link != NOBODY:
        yield Obstacle(f"it must be ready, and face as {state.roster.names[link]} does", "3.14", "B")
    elif state.rules.plot_phases:
        done, length = plot.done[row, 0], state[Condition].phases[row, 0]
        modified = f" (the usual {state.rules.plot_phases}, with our modifiers)"
        text = f"its plot has done {done} of {length} phases"
        yield Obstacle(text + modified * int(length != state.rules.plot_phases), "3.6", "B")


def _piloting(state: State, unit: Pairs) -> Iterator[Obstacle]:
    if not state.rules.drift_and_dice:
        return
    if not unit.get(state[Position].drifting)[0]:
        yield Obstacle("it must drift, or else make a Pilot roll to cut its engines", "3.10", "D")
    if (flying := maneuver(state, unit))[0] == Maneuver.DISABLED:
        modifier = pilot_modifier(state.rules.jump, flying)[0]
        yield Obstacle(f"it cannot manoeuvre, so its pilot rolls at {modifier:+}", "4.3", "D")
    if levels := int(unit.get(state[Wear].untuned)[0] + damage_levels(state, unit)[0]):
        yield Obstacle(f"its worn drive makes the pilot's result {amount(levels, 'level')} worse", "4.5", "D")
