"""A battle's dice, in the form in which the rules of `game.jump` ask for them."""

from collections.abc import Sequence

import numpy as np

from game.battle.declaring.events import Event, Known
from game.battle.declaring.reasons import citation
from game.battle.declaring.rolls import ROLLS
from game.battle.state import State
from game.core.dice import Keys
from game.core.lanes import Ints, Selection
from game.core.names import in_runs
from game.core.words import spoken
from game.jump.crew import skill
from game.jump.crew.skill import SkillResult
from game.jump.rolls import Throw, plain_name


class SkillRolled(Event, known=Known.TO_OWNER):
    """It rolls to cut its engines, to pilot a jump or to read a trail."""

    TONE, ALIKE_IN = "drive", ("purpose",)
    purpose: str
    """The roll's name, as `force` spells it."""
    roll: int
    skill: int
    """With its modifiers."""
    result: SkillResult

    def what(self) -> str:
        purpose, result = spoken(self.purpose), spoken(self.result.name)
        return f"{self.unit} rolls {self.roll} against {self.skill} ({purpose}): {result}"

    @staticmethod
    def line(events: Sequence["SkillRolled"]) -> str:
        if len(events) == 1:
            return events[0].text()
        results = "; ".join(
            f"{spoken(result.name)} for " + in_runs(roll.unit for roll in events if roll.result is result)
            for result in sorted({roll.result for roll in events})
        )
        return f"Rolls ({spoken(events[0].purpose)}): {results}"


class DiceRolled(Event, known=Known.TO_REFEREE):
    """Any other roll of rules 4 to 6 is made for it."""

    purpose: str
    dice: int
    sides: int
    roll: int

    def what(self) -> str:
        rule, source, *_ = ROLLS[plain_name(self.purpose)]
        dice = f"{self.dice}d{self.sides}"
        return f"{self.unit} rolls {self.roll} on {dice} for {self.purpose} {citation(rule, source)}"


def dice_of(state: State, units: Selection, keys: Keys | None = None, **skills: Ints) -> Throw:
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


def tell_skill_roll(state: State, name: str, units: Selection, level: Ints, total: Ints) -> None:
    result = skill.result(state.rules.jump, level, total)
    state.record(SkillRolled, units, purpose=name, roll=total, skill=level, result=result)
