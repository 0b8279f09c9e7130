"""The state that every mechanic shares. Each mechanic declares the rest in its own module."""

from typing import Any, get_args

import numpy as np

from game.battle.declaring.components import Component, Per, column
from game.battle.declaring.events import Known
from game.battle.declaring.holds import AXIAL, FACING, SPEED, Words
from game.battle.setup.setup import Setup
from game.core.dice import Keys
from game.core.lanes import Ints, Mask, Selection
from game.definitions.classes import SHIELD_NAMES, Box
from game.definitions.scenario import StatusName

STATUS_NAMES: tuple[StatusName, ...] = get_args(StatusName)
STATUS = Words(STATUS_NAMES)


class Status:
    """Plain numbers, because numpy widens an array that meets an enum member."""

    ON_BOARD, LANDED, JUMPED, LOST, DESTROYED = range(5)


def side_count(setup: Setup) -> int:
    return len(setup.sides)


class Lanes(Component, per=Per.BATTLE, known=Known.TO_REFEREE):
    start: Ints = column(dtype=np.intp, derived=True)
    """The lane that this battle began in, before any were dropped."""
    key: Keys = column(dtype=np.uint64, derived=True)
    """All its dice come from this."""


class Verdict(Component, per=Per.BATTLE, known=Known.TO_ALL):
    over: Mask = column(False, derived=True)
    time: Ints = column(derived=True)
    winner: Ints = column(derived=True)
    ending: Ints = column(derived=True)
    decider: Ints = column(derived=True)
    points: Ints = column(layers=side_count, dtype=np.int32, derived=True)
    """In hundredths."""


class Presence(Component, per=Per.UNIT, known=Known.IF_SEEN):
    status: Ints = column(0, STATUS, dtype=np.int8)
    active: Mask = column(True, derived=True)
    """On the board, in a battle that is not over. Rules touch no other unit."""
    left_at: Ints = column()
    broke_regulations: Mask = column(False)

    def on_sheets(self, setup: Setup, lane: int) -> dict[str, list[Any]]:
        return {"status": [STATUS_NAMES[status] for status in self.status[:, lane].tolist()]}


class Position(Component, per=Per.UNIT, known=Known.IF_SEEN):
    q: Ints = column(0, AXIAL)
    r: Ints = column(0, AXIAL)
    terrain: Ints = column(dtype=np.int8, derived=True)
    facing: Ints = column(0, FACING)
    speed: Ints = column(0, SPEED)
    drifting: Mask = column(False)
    stopped: Mask = column(False)
    turn_mode: Ints = column(derived=True)
    straight: Ints = column()
    """Straight hexes since it last turned."""
    since_slip: Ints = column()

    def offset(self, units: Selection, others: Selection) -> tuple[Ints, Ints]:
        """From each of `units` to its counterpart in `others`."""
        return others.get(self.q) - units.get(self.q), others.get(self.r) - units.get(self.r)

    def on_sheets(self, setup: Setup, lane: int) -> dict[str, list[Any]]:
        columns, rows = setup.scenario.board.to_hex(self.q[:, lane], self.r[:, lane])
        hexes = list(zip(columns.tolist(), rows.tolist(), strict=True))
        return {"hex": hexes} | self.in_lane(lane, "facing", "speed", "drifting")


class Boxes(Component, per=Per.SHIP, known=Known.IF_SCANNED):
    left: Ints = column(lambda setup: setup.roster.specs.boxes[:, setup.roster.ships], layers=len(Box))
    shields: Ints = column(
        lambda setup: setup.roster.specs.shields[:, setup.roster.ships], layers=len(SHIELD_NAMES)
    )

    def on_sheets(self, setup: Setup, lane: int) -> dict[str, list[Any]]:
        left, shields = self.in_lane(lane, "left", "shields").values()
        return {"boxes": list(map(tuple, left)), "shields": list(map(tuple, shields))}


class HitPoints(Component, per=Per.CRAFT, known=Known.IF_SCANNED, shown=False):
    left: Ints = column(lambda setup: setup.roster.specs.health[setup.roster.craft])


class Condition(Component, per=Per.UNIT, known=Known.IF_SCANNED):
    """What a unit's boxes or hit points mean. `mechanics.combat.condition` keeps it true."""

    health: Ints = column(derived=True)
    crippled: Mask = column(False, derived=True)
    steerable: Mask = column(True, derived=True)
    blind: Mask = column(False, derived=True)
    weapons: Ints = column(lambda setup: [[len(one.mounts)] for one in setup.roster.classes], derived=True)
    eligible: Mask = column(False, derived=True)
    """Whether it is able to jump (rule 3.1)."""
    bar: Ints = column(derived=True)
    """The code of the reason why it is not."""
    can_lead: Mask = column(False, derived=True)
    phases: Ints = column(derived=True)
    """How long a plot begun now would take."""

    def on_sheets(self, setup: Setup, lane: int) -> dict[str, list[Any]]:
        return {"hit_points": self.health[:, lane].tolist()} | self.in_lane(lane, "crippled", "eligible")


class Ranks(Component, per=Per.UNIT, known=Known.TO_REFEREE, shown=False):
    """An order drawn by lot, which breaks ties so that names and rows never do."""

    rank: Ints = column(derived=True)
    row: Ints = column(derived=True)
    """By rank."""


class ForcedRoll(Component, per=Per.FORCED_ROLL, known=Known.TO_REFEREE):
    total: Ints = column()
    """0 to leave it to the dice."""
