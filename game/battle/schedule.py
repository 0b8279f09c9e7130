"""The order of an impulse (rule 1.2). A mechanic is in the game once its rule is listed here."""

import esper

from game.battle.mechanics.allocation import EnergyAllocation
from game.battle.mechanics.combat.aiming import Aiming
from game.battle.mechanics.combat.guns import DirectFire
from game.battle.mechanics.combat.missiles import MissileFlight, MissileLaunch
from game.battle.mechanics.escape.jumping import Jumping
from game.battle.mechanics.escape.navigation import Navigation
from game.battle.mechanics.escape.plotting import PlotCommands, Plotting
from game.battle.mechanics.escape.timing import JumpTiming
from game.battle.mechanics.escape.tracking import Tracking
from game.battle.mechanics.flight.hangars import Hangars
from game.battle.mechanics.flight.movement import Movement
from game.battle.mechanics.script import Script
from game.battle.mechanics.victory import Victory
from game.battle.state import Rule, State

SCHEDULE: dict[str, tuple[type[Rule], ...]] = {
    "orders": (Script, Navigation, EnergyAllocation),
    "plots": (PlotCommands, JumpTiming, Plotting),
    "movement": (Movement,),
    "missiles": (MissileFlight,),
    "jumps": (Jumping,),
    "launch and recovery": (Hangars, Aiming, MissileLaunch),
    "direct fire": (DirectFire,),
    "victory": (Victory, Tracking),
}
PARTS = tuple(SCHEDULE)


def add_rules(state: State) -> None:
    state.enter()
    for rules in SCHEDULE.values():
        for rule in rules:
            esper.add_processor(rule())


def play_part(state: State) -> None:
    """Play the next part of the impulse."""
    for kind in SCHEDULE[PARTS[state.part]]:
        state.enter()
        rule = esper.get_processor(kind)
        assert isinstance(rule, Rule)
        rule.run(state)
    state.part = (state.part + 1) % len(PARTS)
    state.now += state.part == 0


def play_impulse(state: State) -> None:
    """Play the impulse, or the rest of it."""
    play_part(state)
    while state.part:
        play_part(state)
