"""Rules 6.1 to 6.3: pushing a drive past its range, and what goes wrong."""

import numpy as np

from game.core.lanes import Ints, Mask
from game.definitions.jump_rules import JumpRules
from game.jump.choices import WordEnum
from game.jump.rolls import Throw, rolled

NEVER_FAILED = -1
"""The value of `failed_at_level` for an engineer who has not failed with this drive."""


class TunnelProblem(WordEnum):
    NONE = 0
    POWER_PLANT = 1
    MANEUVER_DRIVE = 2
    JUMP_DRIVE = 3
    COMPUTER = 4
    DRIVE_FAILURE = 5
    HULL = 6
    HOLD = 7
    FUEL = 8
    MISJUMP = 9
    TURRET = 10


def reach(rating: Ints, modules: Ints, tunnel: Ints | int = 0) -> Ints:
    """A drive's range in sectors. Tunnel N goes N sectors."""
    return np.asarray(np.maximum(np.asarray(rating, np.int64) * modules, tunnel))


def fuel_sectors(rating: Ints, sectors: Ints, tunnel: Ints) -> Ints:
    """How many sectors' worth of fuel a jump takes."""
    return np.where(tunnel > 0, np.minimum(rating, sectors), sectors)


def may_recalibrate(engineering: Ints, failed_at_level: Ints) -> Mask:
    return engineering > failed_at_level


def recalibrates(rules: JumpRules, engineering: Ints, total: Ints) -> Mask:
    """`total` is 2d6."""
    return total + engineering * rules.tunnel.per_level >= rules.tunnel.needed


def tunnel_problem(rules: JumpRules, tunnel: Ints, throw: Throw, where: Mask | bool = True) -> Ints:
    """The `TunnelProblem` that each ship arrives with."""
    tunnels = (tunnel > 0) & where
    goes_wrong = tunnels & (rolled(throw, "tunnel", tunnels) <= tunnel)
    table = [TunnelProblem.named(word) for word in rules.tunnel.problems]
    return np.where(
        goes_wrong, np.take(table, rolled(throw, "tunnel-problem", goes_wrong) - 2), TunnelProblem.NONE
    )


def harms_drive(problem: Ints) -> Mask:
    return np.isin(problem, (TunnelProblem.JUMP_DRIVE, TunnelProblem.DRIVE_FAILURE))


def jury_rigs(rules: JumpRules, engineering: Ints, total: Ints) -> Mask:
    """One day's try after a drive failure. `total` is 2d6."""
    return total + engineering >= rules.tunnel.jury_rig


def misjump(throw: Throw, where: Mask | bool = True) -> tuple[Ints, Ints]:
    """A direction, from A = 0 to F = 5, and how many sectors that way from where the jump began."""
    direction = rolled(throw, "misjump-direction", where) - 1
    sectors = rolled(throw, "misjump-sectors", where, count=rolled(throw, "misjump-dice", where))
    return direction, sectors * where
