"""Rules 3.8, 3.10, 3.14, 4.3 and 4.5: those on their last phase leave, if their pilots and drives allow."""

import numpy as np

from game.battle.aborts import because, break_links, lose_plot, stop_jump
from game.battle.components import Plot, Position, Presence, Status, Wear
from game.battle.events.jumps import DisasterStruck, Jumped, LeftBehind, RegulationsBroken
from game.battle.events.reasons import Reason
from game.battle.leaving import destroy, leave
from game.battle.orders import Orders
from game.battle.state import Rule, State
from game.battle.systems import travelling
from game.battle.throws import dice_of, tell_skill_roll
from game.battle.travellers import at_the_helm, damage_levels
from game.core.lanes import NOBODY, Ints, Mask, Pairs, of_unit
from game.jump.crew import skill
from game.jump.voyage import Fate, enters, fly, pilot_skill, risk_disaster


class Jumps(Rule):
    def process(self, state: State) -> None:
        plot = state[Plot]
        if not plot.last_phase.any():
            return
        leaders = Pairs.where(plot.last_phase & (plot.length > 0))
        cut = _cut_engines(state, leaders)
        lose_plot(state, leaders.keep(~cut), because(Reason.ENGINES_NOT_CUT, leaders)[~cut])
        leaders = leaders.keep(cut)
        followers = _followers(state, leaders)
        controllers = followers.in_rows(followers.get(state[Orders].link))
        units = Pairs(np.concatenate([leaders.index, followers.index]), state.lanes)
        if len(units):
            leader = np.searchsorted(leaders.index, np.concatenate([leaders.index, controllers.index]))
            _jump(state, units, leader)
        break_links(state)


def _followers(state: State, leaders: Pairs) -> Pairs:
    """The followers that go with these controllers."""
    plot, link = state[Plot], state[Orders].link
    going = np.zeros_like(plot.last_phase)
    linked = (link != NOBODY) & state[Presence].active
    if not linked.any():
        return Pairs.where(going)
    leaders.set(going, True)
    followers = Pairs.where(linked & of_unit(going, link) & ~going)
    state.explain(LeftBehind, followers, followers.get(plot.left_behind))
    followers = followers.keep(followers.get(plot.last_phase))
    cut = _cut_engines(state, followers)
    state.record(LeftBehind, followers.keep(~cut), reason=Reason.ENGINES_NOT_CUT)
    return followers.keep(cut)


def _cut_engines(state: State, units: Pairs) -> Mask:
    cut: Mask = units.get(state[Position].drifting) | (not state.rules.drift_and_dice)
    powered = units.keep(~cut)
    if len(powered):
        level, total = powered.get(state.specs.pilot), state.roll("cut-engines", powered)
        tell_skill_roll(state, "cut-engines", powered, level, total)
        cut[~cut] = skill.succeeds(state.rules.jump, level, total)
    return cut


def _jump(state: State, units: Pairs, leader: Ints) -> None:
    """`leader` is the place among `units` of each one's controller, or its own."""
    damaged, worn = damage_levels(state, units) > 0, state[Wear]
    fate = travelling.set_out(state, units, leader) if state.setup.charter else _enter(state, units)
    whole, struck = fate >= Fate.MISJUMPS, fate < Fate.GONE_FOR_GOOD
    units.set(worn.untuned, units.get(worn.untuned) + 1)
    units.set(worn.damaged_jumps, units.get(worn.damaged_jumps) + (damaged & whole))
    state.record(DisasterStruck, units.keep(struck), disaster=fate[struck])

    stalled = units.keep(fate == Fate.FAILS_TO_ENTER)
    stop_jump(state, stalled, because(Reason.DISASTER, stalled))
    gone, position = units.keep(enters(fate)), state[Position]
    state.record(Jumped, gone)
    offenders = gone.keep(
        state.chart.regulated.take(state.chart.cell(gone.get(position.q), gone.get(position.r)))
    )
    offenders.set(state[Presence].broke_regulations, True)
    state.record(RegulationsBroken, offenders)
    if state.setup.charter and state.log:
        travelling.report(state, gone)
    leave(state, units.keep(whole), Status.JUMPED)
    leave(state, units.keep((fate == Fate.NEVER_EMERGES) | (fate == Fate.GONE_FOR_GOOD)), Status.LOST)
    exploded = (fate == Fate.EXPLODES_ENTERING) | (fate == Fate.EXPLODES_EMERGING)
    destroy(state, units.keep(exploded), Reason.DISASTER)


def _enter(state: State, units: Pairs) -> Ints:
    """With no destination, a unit's `Fate` rests on its pilot and its drive alone."""
    ship = at_the_helm(state, units)
    throw = dice_of(state, units, pilot=pilot_skill(state.rules, ship))
    return np.broadcast_to(risk_disaster(state.rules, fly(state.rules, ship, throw), throw), len(units))
