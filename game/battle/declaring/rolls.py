"""How a mechanic declares a roll. A referee can force any of them by name."""

from game.jump import rolls
from game.jump.rolls import Roll

_BETWEEN_BATTLES = ("window-hold", "jury-rig", "retuning")

ROLLS = {name: roll for name, roll in rolls.ROLLS.items() if name not in _BETWEEN_BATTLES}
"""Those of rules 4 to 6, and those that mechanics declare."""
DECLARED_ROLLS: dict[str, str] = {}
"""What each of the latter decides."""
REDONE = ("calculation", "navigator", "looks-safe")
"""Made again when a failure is noticed (rule 5.3), as `navigator-2`, `navigator-3` and so on."""


def declare_roll(name: str, dice: int, description: str, rule: str, source: str = "ours") -> str:
    """Of so many six-sided dice. Returns the name, for `State.roll`."""
    ROLLS[name], DECLARED_ROLLS[name] = Roll(rule, source, dice), description
    return name
