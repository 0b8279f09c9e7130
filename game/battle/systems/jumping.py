"""Rules 3.8, 3.10, 3.14, 4.3 and 4.5: those on their last phase leave, if their pilots and drives allow."""

import numpy as np

from game.battle.aborts import because, break_links, lose_plot, stop_jump
from game.battle.components import Boxes, Condition, Plot, Position, Presence, Status, Wear
from game.battle.events.jumps import DisasterStruck, Jumped, LeftBehind, RegulationsBroken, SkillRolled
from game.battle.events.reasons import Reason
from game.battle.leaving import destroy, leave
from game.battle.orders import Orders
from game.battle.state import Rule, State
from game.core.lanes import NOBODY, Ints, Mask, Pairs, of_unit
from game.definitions.classes import Box
from game.jump import skill, wear
from game.jump.pilot import Maneuver, pilot_modifier
from game.jump.skill import Result
from game.jump.wear import Disaster


class Jumps(Rule):
    def process(self, state: State) -> None:
        plot = state[Plot]
        if not plot.last_phase.any():
            return
        leaders = Pairs.where(plot.last_phase & (plot.length > 0))
        cut = _cut_engines(state, leaders)
        lose_plot(state, leaders.keep(~cut), because(Reason.ENGINES_NOT_CUT, leaders)[~cut])
        leaders = leaders.keep(cut)
        units = Pairs(np.concatenate([leaders.index, _followers(state, leaders).index]), state.lanes)
        _jump(state, units)
        break_links(state)


def _followers(state: State, leaders: Pairs) -> Pairs:
    """The followers that go with these controllers."""
    plot, link = state[Plot], state[Orders].link
    going = np.zeros_like(plot.last_phase)
    linked = (link != NOBODY) & state[Presence].active
    if not linked.any():
        return Pairs.where(going)
    leaders.set(going, True)
    followers = Pairs.where(linked & of_unit(going, link))
    state.explain(LeftBehind, followers, followers.get(plot.left_behind))
    followers = followers.keep(followers.get(plot.last_phase))
    cut = _cut_engines(state, followers)
    state.record(LeftBehind, followers.keep(~cut), reason=Reason.ENGINES_NOT_CUT)
    return followers.keep(cut)


def _cut_engines(state: State, units: Pairs) -> Mask:
    cut: Mask = units.get(state[Position].drifting) | (not state.rules.drift_and_dice)
    powered = units.keep(~cut)
    if len(powered):
        cut[~cut] = (
            roll_skill(state, "cut_engines", powered, powered.get(state.specs.pilot)) <= Result.SUCCESS
        )
    return cut


def roll_skill(state: State, name: str, units: Pairs, level: Ints) -> Ints:
    """Each unit's `Result` on one of the 3d6 `ROLLS`."""
    total = state.roll(name, units)
    result = skill.result(state.rules.jump, level, total)
    state.record(SkillRolled, units, purpose=name, roll=total, skill=level, result=result)
    return result


def _jump(state: State, units: Pairs) -> None:
    fate = _risk_disaster(state, units) if state.rules.drift_and_dice else np.full(len(units), NOBODY)
    stalled = units.keep(fate == Disaster.FAILS_TO_ENTER)
    stop_jump(state, stalled, because(Reason.DISASTER, stalled))
    gone = units.keep((fate != Disaster.FAILS_TO_ENTER) & (fate != Disaster.EXPLODES_ENTERING))
    state.record(Jumped, gone)
    position = state[Position]
    offenders = gone.keep(
        state.chart.regulated.take(state.chart.cell(gone.get(position.q), gone.get(position.r)))
    )
    offenders.set(state[Presence].broke_regulations, True)
    state.record(RegulationsBroken, offenders)
    leave(state, units.keep(fate == NOBODY), Status.JUMPED)
    leave(state, units.keep(fate == Disaster.NEVER_EMERGES), Status.LOST)
    exploded = (fate == Disaster.EXPLODES_ENTERING) | (fate == Disaster.EXPLODES_EMERGING)
    destroy(state, units.keep(exploded), Reason.DISASTER)


def maneuver(state: State, units: Pairs) -> Ints:
    """The worst that applies. Nobody on the board is out of combat."""
    flying = np.where(units.get(state[Position].drifting), Maneuver.DRIFT, Maneuver.OTHER)
    return np.where(units.get(state[Condition].steerable), flying, Maneuver.DISABLED)


def damage_levels(state: State, units: Pairs) -> Ints:
    """How many levels worse a damaged drive makes each pilot's result."""
    is_ship = units.get(state.specs.is_ship)
    ships, damaged = units.keep(is_ship), units.get(state[Wear].harmed)
    warp = ships.get(state[Boxes].left[Box.WARP]), ships.get(state.specs.boxes[Box.WARP])
    damaged[is_ship] |= wear.drive_damaged(state.rules.jump, *warp)
    return np.asarray(damaged * (1 + units.get(state[Wear].damaged_jumps)))


def _risk_disaster(state: State, units: Pairs) -> Ints:
    """Each unit's `Disaster`, or `NOBODY` for none."""
    rules, worn = state.rules.jump, state[Wear]
    level = units.get(state.specs.pilot) + pilot_modifier(rules, maneuver(state, units))
    untuned, damaged = units.get(worn.untuned), damage_levels(state, units)
    struck = wear.worn(roll_skill(state, "pilot", units, level), untuned, damaged) == Result.DISASTER
    units.set(worn.untuned, untuned + 1)
    fate = np.full(len(units), NOBODY)
    fate[struck] = wear.disaster(rules, state.roll("disaster", units.keep(struck)))
    state.record(DisasterStruck, units.keep(struck), disaster=fate[struck])
    units.set(worn.damaged_jumps, units.get(worn.damaged_jumps) + ((damaged > 0) & (fate == NOBODY)))
    return fate
