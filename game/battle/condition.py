"""What damage means: crippled (rule 2.5), eligible (3.1, 3.13), and the length of a plot (3.6)."""

import numpy as np

from game.battle.aborts import break_links, stop_jump
from game.battle.components import Boxes, Condition, HitPoints
from game.battle.events.combat import Crippled
from game.battle.events.jumps import EligibilityLost
from game.battle.events.reasons import Reason, code
from game.battle.leaving import destroy
from game.battle.state import State
from game.core.lanes import Ints, Pairs, choose
from game.definitions.classes import Box


def reassess(state: State, units: Pairs) -> None:
    """After these units' boxes or hit points have changed, apply all that follows from it."""
    condition = state[Condition]
    was_crippled, was_eligible = units.get(condition.crippled), units.get(condition.eligible)
    assess(state, units)
    wrecked = units.get(condition.health) <= 0
    state.record(Crippled, units.keep(units.get(condition.crippled) & ~was_crippled & ~wrecked))
    barred = units.keep(was_eligible & ~units.get(condition.eligible) & ~wrecked)
    if len(barred):
        state.explain(EligibilityLost, barred, barred.get(condition.bar))
        stop_jump(state, barred, barred.get(condition.bar))
    destroy(state, units.keep(wrecked), Reason.WRECKED)
    break_links(state)


def assess(state: State, units: Pairs) -> None:
    is_ship = units.get(state.specs.is_ship)
    _assess_ships(state, units.keep(is_ship))
    for hit_points in state.each(HitPoints):
        _assess_craft(state, units.keep(~is_ship), hit_points)


def _assess_ships(state: State, ships: Pairs) -> None:
    if not len(ships):
        return
    rules, specs, condition = state.rules, state.specs, state[Condition]
    boxes = ships.get(state[Boxes].left)
    health = boxes.sum(axis=0, dtype=np.int32)
    warp, warp_when_new = boxes[Box.WARP].astype(np.int32), ships.get(specs.boxes[Box.WARP]).astype(np.int32)
    crippled = (warp_when_new > 0) & (warp * 100 <= warp_when_new * rules.crippled_warp_percent)
    crippled |= health * 100 <= ships.get(specs.health).astype(np.int32) * rules.crippled_boxes_percent
    has_control = boxes[Box.BRIDGE] + boxes[Box.AUXILIARY] + boxes[Box.FLAG_BRIDGE] > 0
    bar = choose(warp == 0, code(Reason.NO_WARP), choose(has_control, 0, code(Reason.NO_CONTROL)))
    delay = (
        crippled * rules.plot_modifiers.crippled + (boxes[Box.BRIDGE] == 0) * rules.plot_modifiers.no_bridge
    )
    ships.set(condition.health, health)
    ships.set(condition.crippled, crippled)
    ships.set(condition.steerable, boxes[Box.THRUSTERS] > 0)
    ships.set(condition.blind, (boxes[Box.SENSORS] == 0) & (ships.get(specs.boxes[Box.SENSORS]) > 0))
    ships.set(condition.weapons, boxes[Box.WEAPONS])
    _assess_drive(state, ships, bar, delay)
    ships.set(condition.can_lead, ships.get(condition.eligible) & (boxes[Box.FLAG_BRIDGE] > 0))


def _assess_craft(state: State, craft: Pairs, hit_points: HitPoints) -> None:
    left = craft.shifted(-state.roster.craft.start).get(hit_points.left).astype(np.int32)
    crippled = left * state.rules.craft_crippled_divisor < craft.get(state.specs.health)
    craft.set(state[Condition].health, left)
    craft.set(state[Condition].crippled, crippled)
    _assess_drive(state, craft, choose(crippled, code(Reason.CRAFT_CRIPPLED), 0), 0)


def _assess_drive(state: State, units: Pairs, bar: Ints, delay: Ints | int) -> None:
    rules, condition = state.rules, state[Condition]
    bar = choose(units.get(state.specs.hyperdrive), bar, code(Reason.NO_HYPERDRIVE))
    units.set(condition.bar, bar)
    units.set(condition.eligible, bar == 0)
    phases = rules.plot_phases + units.get(state.specs.crew_phases) + delay
    shortest = min(rules.shortest_plot, rules.plot_phases)
    units.set(condition.phases, np.maximum(phases, shortest) if rules.plot_phases else 1)
