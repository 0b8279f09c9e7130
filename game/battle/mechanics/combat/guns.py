"""Rule 2.3: guns and point defence fire, all at once."""

from collections.abc import Sequence

import numpy as np

from game.battle.components import Condition, Position
from game.battle.declaring.events import Event, Known
from game.battle.declaring.rolls import declare_roll
from game.battle.mechanics.combat import gunner, weapons
from game.battle.mechanics.combat.aiming import CRAFT, GIVEN, SHIP, hour_of
from game.battle.mechanics.combat.damage import Hits
from game.battle.mechanics.combat.missiles import MissileRanks, Missiles
from game.battle.mechanics.combat.nearest import Candidates, RangeRankPacker
from game.battle.mechanics.combat.weapons import Readiness
from game.battle.orders import Fire
from game.battle.setup.armoury import Guns, Mounts
from game.battle.sight import NEBULA
from game.battle.state import Rule, State
from game.core import hexes
from game.core.lanes import Ints, Mask, Selection
from game.core.words import amount
from game.definitions.base import Modifier
from game.definitions.board import Terrain
from game.definitions.rules import RuleNumbers, number

TO_HIT = declare_roll("to-hit", 1, "A shot. Low hits.", "2.3")


class GunRules(RuleNumbers):
    nebula_to_hit: Modifier = number(-1, "To hit, if either end of a shot is in a nebula (1.6).")
    blind_to_hit: Modifier = number(-1, "To hit, for a ship that has lost all its sensors (2.3).")
    craft_to_hit: Modifier = number(-2, "To hit a craft, except with point defence (2.4).")
    drift_to_hit: Modifier = number(1, "To hit a drifting unit (3.9).")


class Fired(Event, known=Known.IF_SEEN):
    """It fires at a unit."""

    TONE, STEP, ALIKE_IN, DAMAGE_FROM = "fire", "fire", ("flight", "target"), "weapon"
    target: str
    weapon: str
    range: int
    roll: int
    needed: int
    damage: int
    """0 for a miss."""

    def what(self) -> str:
        result = f"hits for {self.damage}" if self.roll <= self.needed else "misses"
        shot = f"{self.unit} fires its {self.weapon} at {self.target}, range {self.range}"
        return f"{shot}, and {result} (rolled {self.roll}, needing {self.needed} or less)"

    @staticmethod
    def line(events: Sequence["Fired"]) -> str:
        hits, ranges = sum(shot.roll <= shot.needed for shot in events), sorted(shot.range for shot in events)
        result = f"{amount(hits, 'hit')} for {sum(shot.damage for shot in events)}" if hits else "no hit"
        span = ranges[0] if ranges[0] == ranges[-1] else f"{ranges[0]} to {ranges[-1]}"
        return f"{weapons.using(events, 'fires', 'fire')} at {events[0].target}, range {span}: {result}"


class FiredAtMissile(Event, known=Known.IF_SEEN):
    """It fires at a missile."""

    TONE, STEP, SOUND, ALIKE_IN = "fire", "fire", "flak", ("flight",)
    weapon: str
    hex: tuple[int, int]
    roll: int
    needed: int

    def what(self) -> str:
        result = "shoots down" if self.roll <= self.needed else "misses"
        return f"{self.unit} {result} a missile (rolled {self.roll}, needing {self.needed} or less)"

    @staticmethod
    def line(events: Sequence["FiredAtMissile"]) -> str:
        hits = sum(shot.roll <= shot.needed for shot in events)
        result = amount(hits, "hit") if hits else "no hit"
        return f"{weapons.using(events, 'fires', 'fire')} at missiles: {result}"


class DirectFire(Rule):
    """Point defence turns first to missiles, then to craft. Guns take their given target, then ships."""

    def process(
        self, state: State, groups: list[tuple[Mounts, Guns, Readiness]], orders: gunner.FireOrders
    ) -> None:
        defending = gunner.may_fire(state, Fire.DEFEND)
        attack = gunner.target_choices(state, gunner.may_fire(state, Fire.FREE), orders.fire_range)
        for_guns = [attack[at] for at in (GIVEN, SHIP, CRAFT) if at in attack]
        for_defence = [attack[GIVEN], attack[SHIP]]
        if CRAFT in attack:
            craft, _ = attack[CRAFT]
            for_defence.insert(0, (craft, craft.hour * defending))
        hits, shot_down = Hits(state, "direct fire"), []
        for mounts, guns, readiness in groups:
            ready = weapons.can_fire(state, mounts, readiness)
            if guns.point_defence:
                ready &= defending.take(mounts.units, axis=0)
                shot_down += _fire_at_missiles(state, mounts, readiness, ready)
            choices = for_defence if guns.point_defence else for_guns
            for shots in gunner.choose_shots(state, mounts, ready, choices):
                _fire(state, mounts, readiness, shots, hits)
        for missiles in shot_down:
            missiles.set(state[Missiles].flying, False)
        hits.land()


def to_hit(state: State, mounts: Mounts, shooters: Selection, distance: Ints, target_terrain: Ints) -> Ints:
    """The d6 to roll at or under, before what the target itself adds."""
    rules = state.rules.of(GunRules)
    needed = mounts.to_hit.take(distance) + shooters.get(state[Condition].blind) * rules.blind_to_hit
    in_nebula = (shooters.get(state[Position].terrain) | target_terrain) & NEBULA != 0
    return np.asarray(needed + in_nebula * rules.nebula_to_hit)


def to_hit_unit(
    state: State, mounts: Mounts, shooters: Selection, targets: Selection, distance: Ints
) -> Ints:
    rules, position = state.rules.of(GunRules), state[Position]
    needed = to_hit(state, mounts, shooters, distance, targets.get(position.terrain))
    needed += targets.get(position.drifting) * rules.drift_to_hit
    if mounts.weapon.kind != "point-defence":
        needed += ~targets.get(state.specs.is_ship) * rules.craft_to_hit
    return needed


def shield_facing(state: State, shooters: Selection, targets: Selection) -> Ints:
    position = state[Position]
    dq, dr = position.offset(targets, shooters)
    return hexes.shield_struck(dq, dr, targets.get(position.facing), shooters.get(position.facing))


def _fire(state: State, mounts: Mounts, readiness: Readiness, shots: gunner.Shots, hits: Hits) -> None:
    needed = to_hit_unit(state, mounts, shots.shooters, shots.targets, shots.range)
    if not (possible := needed > 0).all():  # A gunner holds a shot that cannot hit.
        shots, needed = shots.keep(possible), needed[possible]
    roll = state.roll(TO_HIT, shots.shooters, shots.mounts.get(mounts.key))
    hit = roll <= needed
    damage = mounts.damage.take(shots.range) * hit
    weapons.discharge(state, mounts, readiness, shots.mounts)
    details = {"range": shots.range, "roll": roll, "needed": needed, "damage": damage}
    state.record(Fired, shots.shooters, target=shots.targets.row, weapon=mounts.name, **details)
    victims = shots.targets.keep(hit)
    hits.add(victims, shield_facing(state, shots.shooters.keep(hit), victims), damage.compress(hit))


def _fire_at_missiles(state: State, mounts: Mounts, readiness: Readiness, ready: Mask) -> list[Selection]:
    """Each ready mount fires on the nearest enemy missile, if that is in its arc. Returns those hit."""
    missiles, position, grid = state.find(Missiles), state[Position], state.grid
    if not (missiles and missiles.flying.any()):
        return []
    shots = _at_nearest_missiles(state, mounts, missiles, ready)
    if not len(shots.mounts):
        return []
    q, r = shots.targets.get(missiles.q), shots.targets.get(missiles.r)
    dq, dr = q - shots.shooters.get(position.q), r - shots.shooters.get(position.r)
    hour = hour_of(dq, dr, shots.shooters.get(position.facing))
    needed = to_hit(state, mounts, shots.shooters, shots.range, grid.terrain_at(q, r))
    possible = gunner.in_arc(shots.mounts.get(mounts.arc), hour) & (needed > 0)
    if grid.features & Terrain.BODY:
        possible &= gunner.clear_line(state, shots.shooters, q, r)
    shots, needed, where = shots.keep(possible), needed[possible], np.stack([q[possible], r[possible]])
    roll = state.roll(TO_HIT, shots.shooters, shots.mounts.get(mounts.key))
    weapons.discharge(state, mounts, readiness, shots.mounts)
    shots.mounts.set(ready, False)
    state.record(FiredAtMissile, shots.shooters, weapon=mounts.name, hex=where, roll=roll, needed=needed)
    return [shots.targets.keep(roll <= needed)]


def _at_nearest_missiles(state: State, mounts: Mounts, missiles: Missiles, ready: Mask) -> gunner.Shots:
    """For each ready mount that has an enemy missile within its reach."""
    pool, ranks, position = state.setup.armoury.pool, state[MissileRanks], state[Position]
    packer = RangeRankPacker(state.grid.board, len(pool.units))
    best, q, r = packer.blank(ready.shape), position.q[mounts.units], position.r[mounts.units]
    for block in state.roster.blocks:
        ours = slice(*np.searchsorted(mounts.units, (block.rows.start, block.rows.stop)))
        theirs = np.flatnonzero(pool.side != block.side)
        if ours.stop > ours.start and len(theirs):
            tag = packer.tag(ranks.rank[theirs], missiles.seen_by(state, block.side)[theirs])
            targets = Candidates(missiles.q[theirs], missiles.r[theirs], tag)
            packer.find_nearest(Candidates(q[ours], r[ours], tag), targets, best[ours])
    distance = packer.range(best)
    firing = Selection.where(ready & gunner.in_reach(mounts, distance))
    nearest = firing.in_rows(packer.rank(firing.get(best))).named_by(ranks.row)
    return gunner.Shots(firing, firing.owners(mounts.units), nearest, firing.get(distance))
