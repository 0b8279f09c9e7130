"""All that changes in a battle. Every field is shaped `(rows, lanes)` unless it says otherwise.

Each component says who knows it. Views and forks are built from that, so a new one cannot leak.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, ClassVar, TypeAlias, get_args

from game.battle.events.event import Known
from game.battle.events.reasons import REASONS
from game.battle.values import Axials, Facings, Speeds, UnitRows, Words
from game.core.dice import Keys
from game.core.lanes import Ints, Mask
from game.core.world import Laned
from game.definitions.scenario import StatusName

STATUS_NAMES: tuple[StatusName, ...] = get_args(StatusName)
Statuses: TypeAlias = Annotated[Ints, Words(STATUS_NAMES)]


class Status:
    """Plain numbers, because numpy widens an array that meets an enum member."""

    ON_BOARD, LANDED, JUMPED, LOST, DESTROYED = range(5)


class Use(IntEnum):
    """What power is spent on. When it runs short, the last of these goes first."""

    LIFE_SUPPORT = 0
    HYPERDRIVE = 1
    MOVEMENT = 2
    SHIELDS = 3
    WEAPONS = 4
    REINFORCE = 5
    REPAIR = 6


class Component(Laned):
    KNOWN: ClassVar[Known] = Known.TO_OWNER
    DERIVED: ClassVar[tuple[str, ...]] = ()
    """Fields that a save leaves out, as the scenario, the seed, the outcome or the other fields give them."""


@dataclass(frozen=True)
class Rows:
    """Marks an entity whose rows are these units."""

    units: slice


# The battle itself: an entry per lane.


@dataclass
class Lanes(Component):
    KNOWN = Known.TO_REFEREE
    DERIVED = "start", "key"
    start: Ints
    """The lane that this battle began in, before any were dropped."""
    key: Keys


@dataclass
class Verdict(Component):
    KNOWN = Known.TO_ALL
    DERIVED = "over", "time", "winner", "ending", "decider", "points"
    over: Mask
    time: Ints
    winner: Ints
    ending: Ints
    decider: Ints
    points: Ints
    """By side, in hundredths."""


# Every unit.


@dataclass
class Presence(Component):
    KNOWN = Known.IF_SEEN
    DERIVED = ("active",)
    status: Statuses
    active: Mask
    """On the board, in a battle that is not over. Rules touch no other unit."""
    left_at: Ints
    broke_regulations: Mask


@dataclass
class Position(Component):
    KNOWN = Known.IF_SEEN
    DERIVED = "terrain", "turn_mode"
    q: Axials
    r: Axials
    terrain: Ints
    facing: Facings
    speed: Speeds
    drifting: Mask
    stopped: Mask
    turn_mode: Ints
    straight: Ints
    """Straight hexes since it last turned."""
    since_slip: Ints


@dataclass
class Condition(Component):
    """What a unit's damage means. `game.battle.condition` keeps it true."""

    KNOWN = Known.IF_SCANNED
    DERIVED = "health", "crippled", "steerable", "blind", "weapons", "eligible", "bar", "can_lead", "phases"
    health: Ints
    crippled: Mask
    steerable: Mask
    blind: Mask
    weapons: Ints
    eligible: Mask
    bar: Ints
    """The code of the reason why it is not eligible."""
    can_lead: Mask
    phases: Ints
    """How long a plot begun now would take."""


@dataclass
class Plot(Component):
    done: Ints
    length: Ints
    """0 with no plot running."""
    ready_at: Ints
    """When the drive can first jump, if it is paid all that it can be."""
    following: UnitRows
    """The controller whose running plot this unit was linked to in time."""
    last_phase: Mask
    left_behind: Annotated[Ints, Words(("", *(reason.value for reason in REASONS)))]
    """On its controller's last phase: the code of the reason why it cannot go too."""


@dataclass
class Wear(Component):
    untuned: Ints
    harmed: Mask
    damaged_jumps: Ints


@dataclass
class Ranks(Component):
    """An order drawn by lot, which breaks ties so that names and rows never do."""

    KNOWN = Known.TO_REFEREE
    DERIVED = "rank", "row"
    rank: Ints
    row: Ints
    """By rank."""


@dataclass
class Sightings(Component):
    """What each side last saw of each unit, by side. Only a board with a nebula has this."""

    KNOWN = Known.TO_REFEREE
    seen: Mask
    status: Statuses
    q: Axials
    r: Axials
    facing: Facings
    speed: Speeds


@dataclass
class Quarry(Component):
    DERIVED = ("nearest",)
    nearest: Ints
    """The nearest enemy ship in sight, or else the nearest craft."""


@dataclass
class Solution(Component):
    """Where one choice of target lies. Its entity's `Aim` says which choice."""

    DERIVED = "range", "hour"
    target: UnitRows
    range: Ints
    hour: Ints
    """A single bit, to test against an arc."""


@dataclass(frozen=True)
class Aim:
    name: str


@dataclass
class ForcedRoll(Component):
    KNOWN = Known.TO_REFEREE
    total: Ints
    """0 to leave it to the dice."""


@dataclass(frozen=True)
class RollName:
    name: str


# Ships.


@dataclass
class Boxes(Component):
    KNOWN = Known.IF_SCANNED
    left: Ints
    """By `Box`."""
    shields: Ints
    """By shield."""


@dataclass
class Scars(Component):
    KNOWN = Known.IF_SEEN
    struck: Ints
    """By shield: all the damage that was aimed at it in plain sight."""


@dataclass
class Power(Component):
    paid: Ints
    """By `Use`, this turn."""
    shields_up: Mask
    reinforcement: Ints


@dataclass
class Charge(Component):
    points: Ints
    spin_up: Ints


# Craft.


@dataclass
class HitPoints(Component):
    KNOWN = Known.IF_SCANNED
    left: Ints


@dataclass
class Berth(Component):
    KNOWN = Known.IF_SEEN
    aboard: UnitRows
    rearmed_at: Ints


# Mounts and missiles.


@dataclass
class Readiness(Component):
    armed: Ints
    reloaded_at: Ints
    shots: Ints
    """Fired since it was last rearmed."""


@dataclass
class Flashes(Component):
    """The shots that a mount fired in plain sight."""

    KNOWN = Known.IF_SEEN
    last_at: Ints
    shots: Ints


@dataclass
class Missiles(Component):
    KNOWN = Known.IF_SEEN
    flying: Mask
    q: Axials
    r: Axials
    facing: Facings
    target: UnitRows
    expires_at: Ints


class MissileRanks(Ranks):
    pass
