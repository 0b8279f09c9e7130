"""What the jump tests share: the rules, ships, scripted dice, and the rulebook written again in icepool."""

import icepool
import numpy as np

from game.content.rules import load_rules
from game.core.dice import battle_keys
from game.definitions.destination import Destination
from game.jump.course import Course, Traveller
from game.jump.rolls import hashed

RULES = load_rules()
JUMP = RULES.jump
THREE_D6 = 3 @ icepool.d6
RESULTS = ("critical_success", "success", "failure", "critical_failure", "natural_critical_failure")


def course(**keys):
    return Course.to(Destination(**keys))


def ship(navigator=12, pilot=12, **keys):
    keys |= {"navigator": navigator, "pilot": pilot}
    return Traveller(**{key: np.array(value) for key, value in keys.items()})


def scripted(**totals):
    """Dice that show these totals. Any other roll is an error."""
    return lambda name, count, sides: np.array(totals[name.replace("-", "_")])


def many(battles, seed=1):
    return hashed(battle_keys(seed, np.arange(battles)))


def by_the_book(skill, total):
    if total == 18:
        return 4
    if skill >= 3 and (total <= 4 or (total == 5 and skill >= 15) or (total == 6 and skill >= 16)):
        return 0
    if skill >= 3 and total <= skill and total != 17:
        return 1
    return 3 if (total == 17 and skill <= 15) or total - skill >= 10 else 2


def skill_die(skill):
    return THREE_D6.map(lambda total: by_the_book(skill, total))


def resisted(skill, resistance):
    def wins(own, theirs):
        return by_the_book(skill, own) <= 1 and skill - own > resistance - theirs

    return chance(icepool.map(wins, THREE_D6, THREE_D6), True)


def chance(die, outcome):
    return float(die.probability(outcome))
