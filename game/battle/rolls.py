"""Every roll that a battle makes. A referee can force any of them by name."""

from game.jump import rolls
from game.jump.rolls import Roll

_BETWEEN_BATTLES = ("window-hold", "jury-rig", "retuning")

ROLLS = {
    "to-hit": Roll("2.3", "ours", 1),
    "cut-engines": Roll("3.10", "D", 3),
    **{name: roll for name, roll in rolls.ROLLS.items() if name not in _BETWEEN_BATTLES},
}
REDONE = ("calculation", "navigator", "looks-safe")
"""Made again when a failure is noticed (rule 5.3), as `navigator-2`, `navigator-3` and so on."""
