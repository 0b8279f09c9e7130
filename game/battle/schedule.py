"""The order of an impulse (rule 1.2)."""

import esper

from game.battle.state import Rule, State
from game.battle.systems.aiming import Aiming
from game.battle.systems.allocation import Allocation
from game.battle.systems.direct_fire import DirectFire
from game.battle.systems.hangars import Hangars
from game.battle.systems.jumping import Jumps
from game.battle.systems.launching import MissileLaunch
from game.battle.systems.missiles import MissileFlight
from game.battle.systems.movement import Movement
from game.battle.systems.navigation import Navigation
from game.battle.systems.plotting import Plots
from game.battle.systems.script import Script
from game.battle.systems.tracking import Tracking
from game.battle.systems.victory import Victory

SCHEDULE: dict[str, tuple[type[Rule], ...]] = {
    "orders": (Script, Navigation, Allocation),
    "plots": (Plots,),
    "movement": (Movement,),
    "missiles": (MissileFlight,),
    "jumps": (Jumps,),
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
    for rule in SCHEDULE[PARTS[state.part]]:
        state.enter()
        processor = esper.get_processor(rule)
        assert processor is not None
        processor.process(state)
    state.part = (state.part + 1) % len(PARTS)
    state.now += state.part == 0


def play_impulse(state: State) -> None:
    """Play the impulse, or the rest of it."""
    play_part(state)
    while state.part:
        play_part(state)
