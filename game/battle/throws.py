"""A battle's dice, in the form in which the rules of `game.jump` ask for them."""

import numpy as np

from game.battle.events.jumps import DiceRolled, SkillRolled
from game.battle.state import State
from game.core.dice import Keys
from game.core.lanes import Ints, Pairs
from game.jump.crew import skill
from game.jump.rolls import Throw


def dice_of(state: State, units: Pairs, keys: Keys | None = None, **skills: Ints) -> Throw:
    """Only the referee sees these dice, except that a unit's side sees its rolls against `skills`."""

    def throw(name: str, count: Ints, sides: int) -> Ints:
        total = state.total(name, units, count, sides, keys)
        if state.log:
            count = np.broadcast_to(count, total.shape)
            made = count > 0
            if name in skills:
                tell_skill_roll(state, name, units.keep(made), skills[name][made], total[made])
            else:
                details = {"purpose": name, "dice": count[made], "sides": sides, "roll": total[made]}
                state.record(DiceRolled, units.keep(made), **details)
        return total

    return throw


def tell_skill_roll(state: State, name: str, units: Pairs, level: Ints, total: Ints) -> None:
    result = skill.result(state.rules.jump, level, total)
    state.record(SkillRolled, units, purpose=name, roll=total, skill=level, result=result)
