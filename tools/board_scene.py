"""A made-up melee with everything that the board can show, for its tests and its benchmark."""

import random
import tomllib
from pathlib import Path

import numpy as np

from game.battle.declaring.events import Event
from game.battle.mechanics.combat.damage import Struck
from game.battle.mechanics.combat.guns import Fired, FiredAtMissile
from game.battle.mechanics.combat.leaving import WRECKED, Destroyed
from game.battle.mechanics.combat.missiles import MissileHit
from game.battle.mechanics.escape.jumping import Jumped
from game.battle.views.picture import Contact, Damage, Missile, Picture, Secrets, Sheet
from game.content.bundled import ASSETS
from game.content.maps import load_board, load_scenery
from game.content.rules import load_rules
from game.core.hexes import STEP_Q, STEP_R
from game.definitions.board import Board
from game.definitions.classes import ShipClass, Weapon
from game.hotseat.planning.preview import Place
from game.ui.board.overlays import areas
from game.ui.board.overlays.shapes import (
    Arc,
    DashedLine,
    Overlays,
    PlannedPath,
    Ring,
    Zone,
)
from game.ui.board.units.looks import Looks
from game.ui.board.units.sprites import ShipDesign
from game.ui.board.view import BoardView
from game.ui.drawing import colours, theme


def _table(path: Path, key: str) -> dict[str, dict]:
    return tomllib.loads(path.read_text(encoding="utf-8"))[key]


FLEETS = {
    side: {name: ShipClass(**keys) for name, keys in _table(ASSETS / "classes" / file, "classes").items()}
    for side, file in (("blue", "lantern-compact.toml"), ("red", "shrike-clans.toml"))
}
WEAPONS = {name: Weapon(**keys) for name, keys in _table(ASSETS / "weapons.toml", "weapons").items()}


def sheet(side: str, made: ShipClass, place: tuple[int, int], facing: int = 0, speed: int = 0) -> Sheet:
    """An undamaged unit with a cold drive, as the referee sees it."""
    hit_points = made.hit_points if made.kind == "craft" else sum(made.boxes)
    return Sheet(
        side,
        Contact("on-board", place, facing, speed, False, None),
        Damage(made.boxes, made.shields, hit_points, False, False),
        Secrets(True, 0, 0, 0, 0, None, None, 0, ()),
    )


class Melee:
    """Two fleets milling about in the middle of a board, as blue sees them."""

    def __init__(self, board: Board | str, units: int, scale: float = 1) -> None:
        self.board = load_board(board, Path()) if isinstance(board, str) else board
        self._dice = random.Random(1)
        self.classes: dict[str, ShipDesign] = {}
        sheets = {}
        for number in range(units):
            side = ("blue", "red")[number % 2]
            kinds = list(FLEETS[side].items())
            kind, made = kinds[number // 2 % len(kinds)]
            name = f"{kind.capitalize()} {number // 2 // len(kinds) + 1}"
            self.classes[name] = ShipDesign(kind, made)
            sheets[name] = self._battered(side, made, round(1.6 * units**0.5))
        self.picture = Picture(0, 1, 0, sheets, ())
        scenery, look = load_scenery(self.board), theme.Theme(scale)
        self.view = BoardView(
            self.board, scenery, Looks.of(self.classes, FLEETS, load_rules()), WEAPONS, look
        )
        well = Ring((((self.board.columns // 4, self.board.rows // 3), 9),))
        self._gravity = np.array(areas.covered(self.board, well))

    def _battered(self, side: str, made: ShipClass, spread: int) -> Sheet:
        dice, board = self._dice, self.board
        column = board.columns // 2 + dice.randint(-spread, 2) * (1 if side == "blue" else -1)
        row = board.rows // 2 + dice.randint(-spread, spread) * 2 // 3
        place = column % board.columns, row % board.rows
        new = sheet(side, made, place, dice.choice((1, 2)) + 3 * (side == "red"), dice.randint(4, 24))
        health, charge = dice.choice((1, 1, 1, 0.7, 0.4)), dice.choice((0, 0, 0.6, 1)) * made.warp / 2
        plotting = 0 < charge == made.warp / 2
        drive = {"charge": round(charge), "spin_up": 3 if plotting else int(charge > 0)}
        left = round(new.damage.hit_points * health)
        return new._replace(
            contact=new.contact._replace(drifting=plotting and side == "blue"),
            damage=new.damage._replace(hit_points=left, crippled=health < 0.5, charging=charge > 0),
            secrets=new.secrets._replace(**drive, plot=11 * plotting, plot_length=16 * plotting),
            scanned_by=("blue",) * (dice.random() < 0.7),
            last_seen=(("blue", new.contact),) * (side == "red" and dice.random() < 0.1),
        )

    def _ahead(self, place: tuple[int, int], facing: int) -> tuple[int, int]:
        q, r = self.board.to_axial(*place)
        moved = self.board.to_hex(q + int(STEP_Q[facing]), r + int(STEP_R[facing]))
        return moved if self.board.contains(*moved) else place

    def advance(self) -> tuple[Picture, Picture, list[Event]]:
        """One more impulse, in which a sixth of the units fire, one blows up and one jumps."""
        dice, before = self._dice, self.picture
        units = {}
        for name, one in before.units.items():
            place, facing = one.contact.hex, (one.contact.facing + (dice.random() < 0.15)) % 6
            if dice.random() < one.contact.speed / 32:
                place = self._ahead(place, facing)
            units[name] = one._replace(
                contact=one.contact._replace(status="on-board", hex=place, facing=facing)
            )
        time = before.time + 1
        when = {"turn": 1, "impulse": time, "seen_by": ("blue", "red")}
        events: list[Event] = []
        missiles = [one._replace(hex=self._ahead(one.hex, one.facing)) for one in before.missiles]
        for name in dice.sample(sorted(units), len(units) // 6):
            side, (place, facing) = units[name].side, units[name].contact[1:3]
            enemies = [other for other in units if units[other].side != side]
            target = min(
                dice.sample(enemies, min(12, len(enemies))),
                key=lambda other: abs(complex(*units[other].contact.hex) - complex(*place)),
            )
            weapon, roll = dice.choice(("battery", "lance", "flak")), dice.randint(1, 6)
            events.append(
                Fired(**when, unit=name, target=target, weapon=weapon, range=5, roll=roll, needed=4, damage=4)
            )
            if roll <= 4:
                events.append(Struck(**when, unit=target, shield=dice.randrange(6), damage=4))
            if side == "red":
                missiles.append(Missile(f"{name}/{time}", side, "harpoon", place, facing, target))
        while len(missiles) > len(units) // 3:
            spent = missiles.pop(0)
            events.append(
                FiredAtMissile(**when, unit=spent.target, weapon="flak", hex=spent.hex, roll=5, needed=3)
            )
            events.append(MissileHit(**when, unit=spent.target, weapon="harpoon", damage=8))
        wreck, leaver = dice.sample(sorted(units), 2)
        for name, status in ((wreck, "destroyed"), (leaver, "jumped")):
            units[name] = units[name]._replace(contact=units[name].contact._replace(status=status))
        events += [Destroyed(**when, unit=wreck, reason=WRECKED), Jumped(**when, unit=leaver)]
        self.picture = Picture(time, 1, time, units, tuple(missiles))
        return before.seen_by("blue"), self.picture.seen_by("blue"), events

    def overlays(self) -> Overlays:
        """Every kind at once, about blue's first ship."""
        units = self.picture.units
        leader, enemy, follower = list(units)[:3]
        place, facing = start = units[leader].contact[1:3]
        steps = []
        for step in range(10):
            facing = (facing + 5 * (step in (3, 7))) % 6
            place = self._ahead(place, facing)
            steps.append(Place(place, facing, 2 + 3 * step))
        scanners = tuple((one.contact.hex, 10) for one in units.values() if one.side == "blue")
        return Overlays(
            selected=(leader,),
            hovered=enemy,
            hover_hex=steps[5].hex,
            areas=(
                Zone(self._gravity, label="No jump: gravity"),
                Ring(scanners, colours.SHIELD, "Intelligence"),
                Arc(*start, "forward", 8, label="Battery"),
            ),
            paths=(PlannedPath(leader, steps),),
            waypoints=(steps[3].hex, steps[9].hex),
            ghosts=((leader, steps[6]),),
            lines=(DashedLine(leader, enemy), DashedLine(follower, leader, colours.DRIVE, sights=False)),
        )
