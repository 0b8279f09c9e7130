"""Rules 3.8, 3.10, 3.14, 4.3 and 4.5: those on their last phase leave, if their pilots and drives allow."""

import numpy as np

from game.battle.components import Position, Presence, Status
from game.battle.declaring.events import Event, Explained, Known
from game.battle.declaring.reasons import Reason
from game.battle.declaring.rolls import declare_roll
from game.battle.mechanics.combat.leaving import destroy, leave, stop_jump
from game.battle.mechanics.escape import travelling
from game.battle.mechanics.escape.jump_dice import dice_of, tell_skill_roll
from game.battle.mechanics.escape.links import Following, LinkOrders, break_links, followers_of
from game.battle.mechanics.escape.plotting import Plot, lose_plot
from game.battle.mechanics.escape.voyages import Wear, as_piloted, damage_levels
from game.battle.state import Rule, State
from game.core.lanes import Ints, Mask, Selection
from game.jump.crew import skill
from game.jump.drive.wear import Disaster
from game.jump.voyage import Fate, enters, fly, pilot_skill, risk_disaster

ENGINES_NOT_CUT = Reason("engines-not-cut", "the pilot did not cut the engines in time", "3.10", "D")
DRIVE_DISASTER = Reason("disaster", "its worn drive failed", "4.5", "D")
CUT_ENGINES = declare_roll("cut-engines", 3, "Cutting the engines, for a jump under power.", "3.10", "D")

_DISASTERS = {
    Disaster.NEVER_EMERGES: "it never emerges",
    Disaster.FAILS_TO_ENTER: "it fails to enter hyperspace",
    Disaster.EXPLODES_ENTERING: "it fails to enter hyperspace, and explodes",
    Disaster.EXPLODES_EMERGING: "it emerges, and explodes",
}


class LeftBehind(Explained, known=Known.TO_OWNER):
    """Its controller jumps without it."""

    TEXT = "{unit} is left behind"
    TONE, SOUND, TOGETHER = "setback", "abort", "are left behind"


class DisasterStruck(Event, known=Known.TO_OWNER):
    """Its worn drive fails."""

    TONE = "loss"
    disaster: Disaster

    def what(self) -> str:
        return f"{self.unit}'s worn drive fails (rule 4.5, source D): {_DISASTERS[self.disaster]}"


class Jumped(Event, known=Known.TO_ALL):
    """It enters hyperspace, whether or not it comes out."""

    TEXT = "{unit} jumps"
    TONE, SOUND, TOGETHER = "jump", "jump", "jump"


class RegulationsBroken(Event, known=Known.IF_SEEN):
    """It jumps too near a planet or star."""

    TEXT = "{unit} breaks regulations by jumping so near a planet or star (rule 3.11, source D)"
    TOGETHER = "break regulations by jumping so near a body (rule 3.11, source D)"


class Jumping(Rule):
    def process(self, state: State, plot: Plot, links: LinkOrders) -> None:
        if not plot.last_phase.any():
            return
        leaders = Selection.where(plot.last_phase & (plot.length > 0))
        cut = _cut_engines(state, leaders)
        lose_plot(state, leaders.keep(~cut), ENGINES_NOT_CUT)
        leaders = leaders.keep(cut)
        followers = _followers_that_go(state, plot)
        controllers = followers.named_by(links.link)
        units = leaders.followed_by(followers)
        if len(units):
            leader = np.searchsorted(leaders.index, leaders.followed_by(controllers).index)
            _jump(state, units, leader)
        break_links(state)


def _followers_that_go(state: State, plot: Plot) -> Selection:
    leading = plot.last_phase & (plot.length > 0)
    followers = followers_of(state, leading)
    followers = followers.keep(~followers.get(leading))
    state.explain(LeftBehind, followers, followers.get(state[Following].left_behind))
    followers = followers.keep(followers.get(plot.last_phase))
    cut = _cut_engines(state, followers)
    state.record(LeftBehind, followers.keep(~cut), reason=ENGINES_NOT_CUT)
    return followers.keep(cut)


def _cut_engines(state: State, units: Selection) -> Mask:
    cut: Mask = units.get(state[Position].drifting) | (not state.rules.drift_and_dice)
    powered = units.keep(~cut)
    if len(powered):
        level, total = powered.get(state.specs.pilot), state.roll(CUT_ENGINES, powered)
        tell_skill_roll(state, CUT_ENGINES, powered, level, total)
        cut[~cut] = skill.succeeds(state.rules.jump, level, total)
    return cut


def _jump(state: State, units: Selection, leader: Ints) -> None:
    """`leader` is the place among `units` of each one's controller, or its own."""
    damaged, worn = damage_levels(state, units) > 0, state[Wear]
    fate = travelling.travel(state, units, leader) if state.setup.has_voyages else _enter(state, units)
    whole, struck = fate >= Fate.MISJUMPS, fate < Fate.GONE_FOR_GOOD
    units.set(worn.untuned, units.get(worn.untuned) + 1)
    units.set(worn.damaged_jumps, units.get(worn.damaged_jumps) + (damaged & whole))
    state.record(DisasterStruck, units.keep(struck), disaster=fate[struck])

    stalled = units.keep(fate == Fate.FAILS_TO_ENTER)
    stop_jump(state, stalled, DRIVE_DISASTER)
    gone = units.keep(enters(fate))
    state.record(Jumped, gone)
    too_near = gone.keep(state.grid.regulated.take(state.cells_of(gone)))
    too_near.set(state[Presence].broke_regulations, True)
    state.record(RegulationsBroken, too_near)
    if state.setup.has_voyages and state.log:
        travelling.report(state, gone)
    leave(state, units.keep(whole), Status.JUMPED)
    leave(state, units.keep((fate == Fate.NEVER_EMERGES) | (fate == Fate.GONE_FOR_GOOD)), Status.LOST)
    exploded = (fate == Fate.EXPLODES_ENTERING) | (fate == Fate.EXPLODES_EMERGING)
    destroy(state, units.keep(exploded), DRIVE_DISASTER)


def _enter(state: State, units: Selection) -> Ints:
    """With no destination, a unit's `Fate` rests on its pilot and its drive alone."""
    ship = as_piloted(state, units)
    throw = dice_of(state, units, pilot=pilot_skill(state.rules, ship))
    return np.broadcast_to(risk_disaster(state.rules, fly(state.rules, ship, throw), throw), len(units))
