"""Checks that a scenario's parts agree with each other and with its board."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from game.battle.declaring.events import EVENTS, Explained
from game.battle.declaring.reasons import REASONS
from game.battle.declaring.rolls import REDONE, ROLLS
from game.battle.mechanics.escape.links import NOT_A_CONTROLLER
from game.battle.mechanics.flight.hangars import NOT_A_CARRIER, NOT_A_CRAFT
from game.battle.orders import unit_keys
from game.battle.setup.grid import BoardGrid, JumpZone
from game.core.problems import suggest
from game.definitions.base import MAX_MISSILES
from game.definitions.board import Terrain
from game.definitions.classes import Box, ShipClass
from game.definitions.orders import Order
from game.definitions.scenario import VOYAGE_FACTS, Edit, Scenario, Ship
from game.jump.rolls import plain_name

KeyProblems: TypeAlias = Iterator[tuple[str, str]]
"""Each is a key and a cause."""


_ROLLED_WITH_NO_DESTINATION = ("to-hit", "cut-engines", "pilot", "disaster")


class NotFound(str):
    """A name or a hex that is not there. It is reported even if other parts of the file are unreadable."""


def scenario_problems(scenario: Scenario) -> KeyProblems:
    check = ScenarioChecker(scenario)
    yield from _under("start", check.moment(scenario.start.turn, scenario.start.impulse))
    for name, ship_class in scenario.classes.items():
        for number, mount in enumerate(ship_class.mounts, 1):
            key = f"classes.{name}.mounts[{number}].weapon"
            yield from _unknown(key, "weapon", mount.weapon, scenario.weapons)
    for name, weapon in scenario.weapons.items():
        if weapon.speed > scenario.rules.impulses:
            yield f"weapons.{name}.speed", f"cannot be above the {scenario.rules.impulses} impulses of a turn"
    if (flying := check.most_missiles()) > MAX_MISSILES:
        yield "ships", f"could have {flying:,} missiles in flight at once; the limit is {MAX_MISSILES:,}"
    for name, count in Counter(ship.name for ship in scenario.ships).items():
        if count > 1:
            yield "ships", f"{count} ships are called '{name}'"
    for ship in scenario.ships:
        yield from _under(f"ships[{ship.name}]", check.ship(ship))
    for name in scenario.sides:
        yield from _under(f"sides.{name}", check.side(name))
    for table in ("missiles", "orders", "referee", "expect"):
        for number in range(len(getattr(scenario, table))):
            yield from _under(f"{table}[{number + 1}]", getattr(check, table)(number))


def _under(key: str, problems: KeyProblems) -> KeyProblems:
    return ((f"{key}.{inner}".rstrip("."), cause) for inner, cause in problems)


def _unknown(key: str, what: str, name: str | None, known: Iterable[str]) -> KeyProblems:
    if name and name not in known:
        yield key, NotFound(f"no {what} is called '{name}'{suggest(name, known)}")


class ScenarioChecker:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.units = {ship.name: ship for ship in scenario.ships}
        self.has_voyages = scenario.has_voyages
        self.aboard = Counter(ship.carrier for ship in scenario.ships if not ship.hex)
        self.looked_up: dict[tuple[str, str | None], list[tuple[str, str]]] = {}
        """Finding the nearest of thousands of names is slow, and each unit of an entry asks the same."""

    def class_of(self, name: str | None) -> ShipClass | None:
        return self.scenario.classes.get(self.units[name].ship_class) if name in self.units else None

    def most_missiles(self) -> int:
        scenario = self.scenario
        by_weapon = Counter({name: weapon.most_in_flight for name, weapon in scenario.weapons.items()})
        classes = filter(None, (scenario.classes.get(ship.ship_class) for ship in scenario.ships))
        return len(scenario.missiles) + sum(by_weapon[one.weapon] for own in classes for one in own.mounts)

    def unit(self, key: str, name: str | None) -> KeyProblems:
        if (key, name) not in self.looked_up:
            self.looked_up[key, name] = list(_unknown(key, "ship", name, self.units))
        yield from self.looked_up[key, name]

    def moment(self, turn: int, impulse: int, *, played: bool = False) -> KeyProblems:
        scenario, start = self.scenario, self.scenario.start
        if turn > scenario.turns:
            yield "turn", f"is after the last turn, {scenario.turns}; raise `turns`"
        if impulse > scenario.rules.impulses:
            yield "impulse", f"a turn has {scenario.rules.impulses} impulses"
        if played and (turn, impulse) < (start.turn, start.impulse):
            yield "turn", f"is before the scenario starts, on turn {start.turn}, impulse {start.impulse}"

    def hex(self, key: str, where: tuple[int, int] | None, *, open_space: bool = False) -> KeyProblems:
        board = self.scenario.board
        if where and not board.contains(*where):
            last = [board.columns - 1, board.rows - 1]
            yield key, NotFound(f"{list(where)} is off the board, whose last hex is {last}")
        elif where and open_space and board.terrain_at(*where) & Terrain.BODY:
            yield key, f"{list(where)} is inside a planet or moon"

    def ship(self, ship: Ship) -> KeyProblems:
        yield from _unknown("class", "class", ship.ship_class, self.scenario.classes)
        yield from _unknown("side", "side", ship.side, self.scenario.sides)
        yield from self.hex("hex", ship.hex, open_space=True)
        yield from self.unit("carrier", ship.carrier)
        yield from self.unit("link", ship.link)
        if not ship.hex and not ship.carrier:
            yield "hex", "is missing"
        if own := self.class_of(ship.name):
            if ship.speed > (top := min(own.top_speed, self.scenario.rules.top_speed)):
                yield "speed", f"is above its top speed of {top}"
            yield from self.berth(ship, own)
            yield from self.damage(ship, own)
            yield from self.drive(ship, own)
            if ship.side in self.scenario.sides:
                yield from self.voyage(ship, own)

    def berth(self, ship: Ship, own: ShipClass) -> KeyProblems:
        carrier = self.class_of(ship.carrier)
        if ship.carrier and own.kind != "craft":
            yield "carrier", NOT_A_CRAFT.text
        elif ship.carrier and carrier and not (carrier.berths and self.units[ship.carrier].side == ship.side):
            yield "carrier", NOT_A_CARRIER.text
        if self.aboard[ship.name] > own.berths > 0:
            yield "", f"has {own.berths} berths, but {self.aboard[ship.name]} craft start aboard it"

    def damage(self, ship: Ship, own: ShipClass) -> KeyProblems:
        lost = ship.destroyed.by_box()
        if own.kind == "craft":
            if any(lost) or ship.shields or ship.charge or ship.spin_up:
                yield "", "a craft has no boxes, shields, charge or spin-up; its `damage` is in hit points"
            if ship.damage >= own.hit_points:
                yield "damage", f"leaves none of its {own.hit_points} hit points"
            return
        if ship.damage:
            yield "damage", "is for craft; a ship loses boxes, as in destroyed = { warp = 10 }"
        for box, gone, built in zip(Box, lost, own.boxes, strict=True):
            if gone > built:
                yield f"destroyed.{box.key}", f"is more than the {built} that it was built with"
        if sum(lost) >= sum(own.boxes):
            yield "destroyed", "leaves it no box at all"
        if ship.shields and any(now > new for now, new in zip(ship.shields, own.shields, strict=True)):
            yield "shields", f"cannot be above its class's {list(own.shields)}"

    def drive(self, ship: Ship, own: ShipClass) -> KeyProblems:
        if ship.plot and ship.link:
            yield "link", "a ship follows a link or its own plot, so give only one of them"
        if ship.link and (leader := self.class_of(ship.link)):
            other = self.units[ship.link]
            if other is ship or other.side != ship.side or leader.flag_bridge <= other.destroyed.flag_bridge:
                yield "link", NOT_A_CONTROLLER.text
        if not ship.hex and (ship.plot or ship.link):
            yield "", "a craft in a bay has no plot and no link"

    def voyage(self, ship: Ship, own: ShipClass) -> KeyProblems:
        tunnels, destination = self.scenario.rules.jump.tunnel, self.scenario.destination_of(ship)
        for key, most, what in (
            ("engineering", tunnels.top_level, "the top level"),
            ("tunnel", tunnels.longest, "the longest tunnel"),
            ("spare_modules", own.modules - 1, "one less than its class's modules"),
        ):
            if getattr(ship, key) > most:
                yield key, f"must be at most {most}, {what}"
        if ship.tunnel:
            yield from self.needs_destination("tunnel")
        if ship.plot and (destination.minutes_left or not destination.calculated):
            yield "plot", "cannot have begun before its destination is calculated (rule 5.2)"

    def side(self, name: str) -> KeyProblems:
        scenario, side = self.scenario, self.scenario.sides[name]
        own = [self.class_of(ship.name) for ship in scenario.ships if ship.side == name]
        if not own:
            yield "", f"no ship is on this side{suggest(name, {ship.side for ship in scenario.ships})}"
        for other in scenario.sides:
            if other < name and sorted(other.casefold()) == sorted(name.casefold()):
                yield "", f"differs from the side '{other}' only in the case or order of its letters"
        if name.casefold() == "none":
            yield "", "'none' stands for a draw, so a side needs another name"
        for target in side.objective.destroy:
            yield from self.unit("objective.destroy", target)
            if target in self.units and self.units[target].side == name:
                yield "objective.destroy", f"'{target}' is on this side"
        if side.objective.jumped:
            able = sum(one is None or (one.kind == "ship" and one.hyperdrive) for one in own)
            if side.objective.jumped > able:
                yield "objective.jumped", f"is more than the {able} ships with hyperdrives that the side has"
            zone = JumpZone(BoardGrid(scenario.board, scenario.rules), needs_jump_point=side.jump_point)
            if not zone.legal.any():
                where = "no jump point" if side.jump_point else "no hex"
                yield "objective.jumped", f"the map has {where} clear of gravity to jump from (rule 3.11)"

    def missiles(self, number: int) -> KeyProblems:
        missile, weapons = self.scenario.missiles[number], self.scenario.weapons
        yield from self.unit("launcher", missile.launcher)
        yield from self.unit("target", missile.target)
        yield from self.hex("hex", missile.hex, open_space=True)
        missile_names = [name for name in weapons if weapons[name].speed]
        yield from _unknown("weapon", "missile", missile.weapon, missile_names)
        if missile.weapon in weapons and missile.age >= weapons[missile.weapon].endurance > 0:
            yield "age", f"must be under its endurance of {weapons[missile.weapon].endurance}"
        target = self.class_of(missile.target)
        if target and missile.launcher in self.units:
            friendly = self.units[missile.launcher].side == self.units[missile.target].side
            if friendly or target.kind == "craft":
                yield "target", "a missile seeks an enemy ship"

    def orders(self, number: int) -> KeyProblems:
        order = self.scenario.orders[number]
        yield from self.unit("ship", order.ship)
        yield from self.names_and_hexes(order)
        if order.tunnel:
            yield from self.needs_destination("tunnel")
        if not order.given():
            yield "", "gives no order, such as speed, hyperdrive, plot or jump"
        yield from self.moment(order.turn, order.impulse, played=True)

    def names_and_hexes(self, order: Order) -> KeyProblems:
        for key in unit_keys():
            yield from self.unit(key, getattr(order, key))
        for waypoint in order.waypoints or ():
            yield from self.hex("waypoints", waypoint)

    def referee(self, number: int) -> KeyProblems:
        edit = self.scenario.referee[number]
        yield from self.edit(edit)
        yield from self.moment(edit.turn, edit.impulse, played=True)

    def edit(self, edit: Edit) -> KeyProblems:
        yield from self.unit("ship", edit.ship)
        boxes = any(edit.destroy.by_box() + edit.restore.by_box())
        if not (boxes or edit.damage or edit.force):
            yield "", "does nothing; give destroy, restore, damage or force"
        if own := self.class_of(edit.ship):
            if own.kind == "craft" and boxes:
                yield "", "a craft has no boxes; give its `damage` in hit points"
            if own.kind == "ship" and edit.damage:
                yield "damage", "is for craft; a ship loses boxes, as in destroy = { warp = 10 }"
        for name, total in edit.force.items():
            yield from self.forced(name, total)

    def forced(self, name: str, total: int) -> KeyProblems:
        attempts = range(2, self.scenario.rules.jump.uncharted.most_plots + 1)
        if name not in {*ROLLS, *(f"{roll}-{attempt}" for roll in REDONE for attempt in attempts)}:
            yield from _unknown("force", "roll", name, ROLLS)
            return
        *_, count, sides = ROLLS[plain_name(name)]
        if count and sides and not count <= total <= count * sides:
            yield f"force.{name}", f"{count}d{sides} comes to between {count} and {count * sides}"
        if name not in _ROLLED_WITH_NO_DESTINATION:
            yield from self.needs_destination(f"force.{name}")

    def needs_destination(self, key: str) -> KeyProblems:
        if not self.has_voyages:
            yield key, "needs a destination; add a [destination] table, which may be empty"

    def expect(self, number: int) -> KeyProblems:
        expected = self.scenario.expect[number]
        yield from self.unit("ship", expected.ship)
        yield from self.hex("hex", expected.hex)
        yield from _unknown("winner", "side", expected.winner, [*self.scenario.sides, "none"])
        yield from _unknown("event", "event", expected.event, EVENTS)
        yield from _unknown("reason", "reason", expected.reason, REASONS)
        if expected.reason and not issubclass(EVENTS.get(str(expected.event), Explained), Explained):
            yield "reason", f"the event '{expected.event}' never has a reason"
        for key in expected.of_ship():
            if key in VOYAGE_FACTS:
                yield from self.needs_destination(key)
        if expected.turn:  # Past the last turn is allowed: it reads the end.
            turn = min(expected.turn, self.scenario.turns)
            impulse = expected.impulse or self.scenario.rules.impulses
            yield from self.moment(turn, impulse, played=turn == expected.turn)
