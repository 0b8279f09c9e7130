"""What damage means: crippled (rule 2.5), eligible (3.1, 3.13), and the length of a plot (3.6)."""

import numpy as np

from game.battle.components import Boxes, Condition, HitPoints
from game.battle.declaring.events import Event, Explained, Known
from game.battle.declaring.reasons import Reason
from game.battle.mechanics.combat.leaving import WRECKED, destroy, stop_jump
from game.battle.mechanics.escape.links import break_links
from game.battle.mechanics.escape.plotting import PlotRules
from game.battle.state import State
from game.core.lanes import Ints, Selection, choose
from game.definitions.base import Percent, Positive
from game.definitions.classes import Box
from game.definitions.rules import RuleNumbers, number

NO_HYPERDRIVE = Reason("no-hyperdrive", "it has no hyperdrive", "3.1")
NO_WARP = Reason("no-warp", "it has no warp box left", "3.1")
NO_CONTROL = Reason("no-control", "it has no bridge, auxiliary or flag bridge box left", "3.1")
CRAFT_CRIPPLED = Reason("craft-crippled", "it has too few hit points left", "3.13", "B")


class CrippleRules(RuleNumbers):
    crippled_warp_percent: Percent = number(10, "A ship is crippled with this much of its warp left (2.5).")
    crippled_boxes_percent: Percent = number(50, "A ship is crippled with this much of its boxes left (2.5).")
    craft_crippled_divisor: Positive = number(
        3, "A craft is crippled below its hit points divided by this (2.5, 3.13)."
    )


class Crippled(Event, known=Known.IF_SCANNED):
    """It is crippled."""

    TEXT = "{unit} is crippled"
    TONE, TOGETHER = "harm", "are crippled"


class EligibilityLost(Explained, known=Known.IF_SCANNED):
    """It can no longer jump."""

    TEXT = "{unit} can no longer jump"
    TONE = "setback"


def reassess(state: State, units: Selection) -> None:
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
    destroy(state, units.keep(wrecked), WRECKED)
    break_links(state)


def assess(state: State, units: Selection) -> None:
    is_ship = units.get(state.specs.is_ship)
    _assess_ships(state, units.keep(is_ship))
    if hit_points := state.find(HitPoints):
        _assess_craft(state, units.keep(~is_ship), hit_points)


def _assess_ships(state: State, ships: Selection) -> None:
    if not len(ships):
        return
    rules, specs, condition = state.rules.of(CrippleRules), state.specs, state[Condition]
    boxes = ships.get(state[Boxes].left)
    health = boxes.sum(axis=0, dtype=np.int32)
    warp, warp_when_new = boxes[Box.WARP].astype(np.int32), ships.get(specs.boxes[Box.WARP]).astype(np.int32)
    crippled = (warp_when_new > 0) & (warp * 100 <= warp_when_new * rules.crippled_warp_percent)
    crippled |= health * 100 <= ships.get(specs.health).astype(np.int32) * rules.crippled_boxes_percent
    has_control = boxes[Box.BRIDGE] + boxes[Box.AUXILIARY] + boxes[Box.FLAG_BRIDGE] > 0
    bar = choose(warp == 0, NO_WARP.code, choose(has_control, 0, NO_CONTROL.code))
    slower = state.rules.plot_modifiers
    delay = crippled * slower.crippled + (boxes[Box.BRIDGE] == 0) * slower.no_bridge
    blind = (boxes[Box.SENSORS] == 0) & (ships.get(specs.boxes[Box.SENSORS]) > 0)
    ships.update(condition, health=health, crippled=crippled, blind=blind)
    ships.update(condition, steerable=boxes[Box.THRUSTERS] > 0, weapons=boxes[Box.WEAPONS])
    _assess_drive(state, ships, bar, delay)
    ships.set(condition.can_lead, ships.get(condition.eligible) & (boxes[Box.FLAG_BRIDGE] > 0))


def _assess_craft(state: State, craft: Selection, hit_points: HitPoints) -> None:
    left = craft.shifted(-state.roster.craft.start).get(hit_points.left).astype(np.int32)
    crippled = left * state.rules.of(CrippleRules).craft_crippled_divisor < craft.get(state.specs.health)
    craft.update(state[Condition], health=left, crippled=crippled)
    _assess_drive(state, craft, choose(crippled, CRAFT_CRIPPLED.code, 0), 0)


def _assess_drive(state: State, units: Selection, bar: Ints, delay: Ints | int) -> None:
    rules, condition = state.rules.of(PlotRules), state[Condition]
    bar = choose(units.get(state.specs.hyperdrive), bar, NO_HYPERDRIVE.code)
    units.update(condition, bar=bar, eligible=bar == 0)
    phases = rules.plot_phases + units.get(state.specs.crew_phases) + delay
    shortest = min(rules.shortest_plot, rules.plot_phases)
    units.set(condition.phases, np.maximum(phases, shortest) if rules.plot_phases else 1)
