"""A scenario with everything that it names read in, so that it stands alone in a record."""

from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import AfterValidator, ConfigDict, FailFast, Field, model_validator

from game.definitions.base import (
    MAX_SIDES,
    MAX_TURNS,
    MAX_UNITS,
    AnyCase,
    Count,
    Facing,
    Flag,
    Hex,
    Line,
    Model,
    Name,
    OneOrMore,
    Prose,
    Skill,
    Speed,
    Word,
)
from game.definitions.board import Board
from game.definitions.classes import MAX_DESIGNS, Box, ShipClass, Weapon
from game.definitions.destination import Destination
from game.definitions.jump_rules import DisasterWord, ProblemWord
from game.definitions.limits import AtMost, values_at_most
from game.definitions.orders import Order
from game.definitions.rules import Rules

MAX_ENTRIES = 20_000

Turn: TypeAlias = Annotated[int, Field(strict=True, ge=1, le=MAX_TURNS)]
Impulse: TypeAlias = Annotated[int, Field(strict=True, ge=1, le=32)]
Names: TypeAlias = Annotated[tuple[Name, ...], FailFast(), OneOrMore]
StatusName: TypeAlias = Literal["on-board", "landed", "jumped", "lost", "destroyed"]
FateName: TypeAlias = Annotated[
    Literal["arrives", "pulled-out", "misjumps", "gone-for-good", DisasterWord], AnyCase
]
_Winner: TypeAlias = Annotated[Name, AfterValidator(lambda name: "none" if name.lower() == "none" else name)]
_Figure: TypeAlias = Annotated[float, Field(strict=True, ge=0)]
_Share: TypeAlias = Annotated[float, Field(strict=True, ge=0, le=1)]


class Moment(Model):
    turn: Turn = 1
    impulse: Impulse = 1


class Objective(Model):
    """Meeting any one of these wins the battle."""

    jumped: Annotated[int, Field(strict=True, ge=1, le=MAX_UNITS)] | None = None
    """This many of the side's ships jump. Craft do not count."""
    destroy: Names = ()
    """All of these enemies are destroyed."""
    points: Annotated[int, Field(strict=True, ge=1, le=4_000_000)] | None = None


class Side(Model):
    captain: Annotated[Name, AnyCase] = "standard"
    """An AI captain, or "none" for ships that carry on as they are."""
    title: Line = ""
    briefing: Prose = ""
    objective: Objective = Objective()
    jump_point: Flag = False
    """Whether its units can jump only from a jump point."""
    destination: Destination | None = None


class BoxCounts(Model):
    warp: Count = 0
    reactor: Count = 0
    thrusters: Count = 0
    bridge: Count = 0
    auxiliary: Count = 0
    flag_bridge: Count = 0
    sensors: Count = 0
    weapons: Count = 0
    bays: Count = 0
    hull: Count = 0

    def by_box(self) -> list[int]:
        return [getattr(self, box.key) for box in Box]


class Ship(Model):
    """A ship or a craft, as the battle finds it."""

    model_config = ConfigDict(populate_by_name=True)

    name: Name
    side: Name
    ship_class: Name = Field(alias="class")
    hex: Hex | None = None
    """Left out for a craft that starts aboard its carrier."""
    facing: Facing = "A"
    speed: Speed = 0
    carrier: Name | None = None
    crew: Annotated[Literal["poor", "average", "outstanding"], AnyCase] = "average"
    navigator: Skill = 12
    pilot: Skill = 12
    engineer: Skill = 12
    untuned: Annotated[int, Field(strict=True, ge=0, le=100)] = 0
    """Jumps attempted since the drive was last tuned."""
    drive_harmed: Flag = False
    damaged_jumps: Annotated[int, Field(strict=True, ge=0, le=100)] = 0
    """Jumps already made with a damaged drive."""

    destination: Destination | None = None
    gifted: Flag = False
    """Whether its navigator can do without a navicomputer."""
    tunes: Flag = False
    """Whether its engineer tries to shorten the trip."""
    spare_modules: Annotated[int, Field(strict=True, ge=0, le=50)] = 0
    engineering: Skill = 0
    tunnel: Count = 0
    """The tunnel that its drive is already recalibrated for."""
    hops_used: Count = 0
    sensors: Skill = 12
    analysis: Skill = 12

    destroyed: BoxCounts = BoxCounts()
    """Boxes that a ship has already lost."""
    damage: Count = 0
    """Hit points that a craft has already lost."""
    shields: tuple[Count, Count, Count, Count, Count, Count] | None = None
    charge: Annotated[int, Field(strict=True, ge=0, le=10_000)] = 0
    spin_up: Count = 0
    """Turns of sufficient power so far, counting a turn that the scenario starts in the middle of."""
    plot: Count = 0
    """Phases done."""
    link: Name | None = None
    drifting: Flag = False
    state: Annotated[dict[Line, Any], AtMost(500), values_at_most(20_000)] = Field({})
    """What a save held of it that no other key says, by the names that saves use."""


class MissileInFlight(Model):
    launcher: Name
    target: Name
    weapon: Name
    hex: Hex
    age: Count = 0
    """Impulses of its endurance already used."""
    facing: Facing | None = None
    """Left out, it points at its target."""


class ScriptedOrder(Order):
    ship: Name
    turn: Turn
    impulse: Impulse = 1


class Edit(Model):
    """What a referee does to a unit."""

    ship: Name
    destroy: BoxCounts = BoxCounts()
    restore: BoxCounts = BoxCounts()
    damage: Annotated[int, Field(strict=True, ge=-1000, le=1000)] = 0
    """To a craft. Below 0, it mends."""
    force: Annotated[dict[Word, Annotated[int, Field(strict=True, ge=1, le=120)]], AtMost(50)] = Field({})
    """The total that the unit's next roll of each name comes to."""


class ScriptedEdit(Edit):
    turn: Turn
    impulse: Impulse = 1


class Expectation(Model):
    ship: Name | None = None
    turn: Turn | None = None
    impulse: Impulse | None = None
    status: Annotated[StatusName, AnyCase] | None = None
    charge: Annotated[int, Field(strict=True, ge=0, le=10_000)] | None = None
    spin_up: Count | None = None
    plot: Count | None = None
    hex: Hex | None = None
    facing: Facing | None = None
    speed: Speed | None = None
    fate: FateName | None = None
    problem: Annotated[Literal["none", ProblemWord], AnyCase] | None = None
    sectors: Count | None = None
    hours: tuple[_Figure, _Figure] | None = None
    distance_au: tuple[_Figure, _Figure] | None = None
    winner: _Winner | None = None
    """A side, or "none" for a draw."""
    event: Word | None = None
    """Has happened by then, to `ship` if one is named."""
    reason: Word | None = None
    """The event's."""
    chance: tuple[_Share, _Share] | None = None

    @model_validator(mode="after")
    def _checks_something(self) -> Self:
        if not (self.of_ship() or self.winner or self.event):
            raise ValueError(f"checks nothing; give {', '.join(_SHIP_FACTS)}, winner or event")
        if self.of_ship() and not self.ship:
            raise ValueError(f"needs a ship whose {next(iter(self.of_ship()))} to check")
        if self.reason and not self.event:
            raise ValueError("a reason needs an event")
        if self.impulse and not self.turn:
            raise ValueError("an impulse needs a turn")
        for key in ("chance", "hours", "distance_au"):
            if (span := getattr(self, key)) and span[0] > span[1]:
                raise ValueError(f"{key} is [low, high], with the lower figure first")
        if self.chance == (0, 1):
            raise ValueError("checks nothing, as every share is within chance = [0, 1]")
        return self

    def of_ship(self) -> dict[str, Any]:
        """What it expects of its ship."""
        return {key: value for key in _SHIP_FACTS if (value := getattr(self, key)) is not None}


VOYAGE_FACTS = ("fate", "problem", "sectors", "hours", "distance_au")
_SHIP_FACTS = ("status", "charge", "spin_up", "plot", "hex", "facing", "speed", *VOYAGE_FACTS)


class Situation(Model):
    """The keys that a scenario has both in its file and once it is loaded."""

    title: Line = ""
    briefing: Prose = ""
    turns: Turn = 10
    """The last turn."""
    start: Moment = Moment()
    """The first impulse to be played."""
    regulation_penalty: Count = 0
    """Points that a side loses for each of its jumps that breaks regulations."""
    destination: Destination | None = None
    sides: Annotated[dict[Name, Side], AtMost(MAX_SIDES)] = Field({})
    missiles: Annotated[tuple[MissileInFlight, ...], AtMost(MAX_UNITS)] = ()
    orders: Annotated[tuple[ScriptedOrder, ...], AtMost(MAX_ENTRIES)] = ()
    referee: Annotated[tuple[ScriptedEdit, ...], AtMost(MAX_ENTRIES)] = ()
    expect: Annotated[tuple[Expectation, ...], AtMost(MAX_ENTRIES)] = ()


class Scenario(Situation):
    rules: Rules
    board: Board
    classes: Annotated[dict[Name, ShipClass], AtMost(MAX_DESIGNS)]
    weapons: Annotated[dict[Name, Weapon], AtMost(MAX_DESIGNS)]
    ships: Annotated[tuple[Ship, ...], Field(min_length=1), AtMost(MAX_UNITS)]

    @property
    def has_voyages(self) -> bool:
        """Whether it names any destination, so that rules 4 to 6 follow each jump to its end."""
        parts: tuple[Situation | Side | Ship, ...] = (self, *self.sides.values(), *self.ships)
        return any(part.destination for part in parts)

    def destination_of(self, ship: Ship) -> Destination:
        return ship.destination or self.sides[ship.side].destination or self.destination or Destination()

    def time(self, turn: int, impulse: int) -> int:
        """Impulses from the start of turn 1 to the end of this one."""
        return (turn - 1) * self.rules.impulses + impulse

    def clock(self, time: int) -> tuple[int, int]:
        """The turn and the impulse that end at this time."""
        turn, impulse = divmod(time - 1, self.rules.impulses)
        return turn + 1, impulse + 1
