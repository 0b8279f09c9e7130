"""Rule 2.3: missiles are launched at ships, seek, hit or run out of fuel."""

from collections.abc import Sequence

import numpy as np

from game.battle.components import Position, Presence, Ranks
from game.battle.declaring.components import Component, Per, column
from game.battle.declaring.events import Event, Explained, Known
from game.battle.declaring.holds import AXIAL, COUNT, FACING, UNIT
from game.battle.declaring.reasons import Reason
from game.battle.mechanics.combat import gunner, weapons
from game.battle.mechanics.combat.aiming import GIVEN, SHIP
from game.battle.mechanics.combat.damage import Hits
from game.battle.mechanics.combat.weapons import Readiness
from game.battle.mechanics.flight.movement import BODY_IN_THE_WAY
from game.battle.mechanics.flight.speed import moves_now
from game.battle.orders import Fire, Orders, order
from game.battle.setup.armoury import MissilePool, Mounts, Racks
from game.battle.sight import NEBULA, last_known, seen_in_nebula
from game.battle.state import Rule, State
from game.core import hexes
from game.core.lanes import Ints, Mask, Selection, both
from game.definitions.board import Terrain

ENDURANCE = Reason("endurance", "it ran out of fuel", "2.3")
TARGET_GONE = Reason("target-gone", "its target is gone", "2.3")

_TURNS_AT_HOUR = np.array([*hexes.SHIELD_AT_HOUR.tolist(), 0])
_FACING = np.arange(12, dtype=np.int16) % 6


class MissileOrders(Orders):
    missile_range: Ints = order(
        100,
        COUNT,
        "Hold missiles until the target is this near.",
        given_with="target",
        at_random=lambda dice: dice.below("missile range", 25),
    )


class Missiles(Component, per=Per.MISSILE, known=Known.IF_SEEN):
    flying: Mask = column(False)
    q: Ints = column(0, AXIAL)
    r: Ints = column(0, AXIAL)
    facing: Ints = column(0, FACING)
    target: Ints = column(0, UNIT)
    expires_at: Ints = column()

    def seen_by(self, state: State, side: int) -> Mask:
        if not state.grid.features & Terrain.NEBULA:
            return self.flying
        visible = self.flying.copy()
        theirs = Selection.where(both(visible, state.setup.armoury.pool.side != side))
        hiding = theirs.keep(state.grid.terrain_at(theirs.get(self.q), theirs.get(self.r)) & NEBULA != 0)
        hiding.set(visible, seen_in_nebula(state, side, hiding, self.q, self.r))
        return visible


class MissileRanks(Ranks, per=Per.MISSILE, known=Known.TO_REFEREE, columns=Ranks.COLUMNS):
    pass


class MissileLaunched(Event, known=Known.IF_SEEN):
    """It launches a missile."""

    TEXT = "{unit} launches a {weapon} at {target}"
    TONE, SOUND, ALIKE_IN = "fire", "missile", ("target",)
    target: str
    weapon: str

    @staticmethod
    def line(events: Sequence["MissileLaunched"]) -> str:
        return f"{weapons.using(events, 'launches', 'launch')} at {events[0].target}"


class MissileHit(Event, known=Known.IF_SEEN):
    """A missile hits it."""

    TEXT = "A {weapon} hits {unit} for {damage}"
    TONE, SOUND, ALIKE_IN, DAMAGE_FROM = "fire", "impact", ("unit",), "weapon"
    weapon: str
    damage: int

    @staticmethod
    def line(events: Sequence["MissileHit"]) -> str:
        damage = sum(hit.damage for hit in events)
        return f"{events[0].unit} is hit by {weapons.weapons_used(events)} for {damage}"


class MissileLost(Explained, known=Known.TO_OWNER):
    """A missile that it launched is lost."""

    TEXT = "A missile from {unit} is lost"
    TOGETHER = "each lose a missile"
    hex: tuple[int, int]


class MissileLaunch(Rule):
    def process(
        self, state: State, groups: list[tuple[Mounts, Racks, Readiness]], orders: MissileOrders
    ) -> None:
        choices = gunner.target_choices(state, gunner.may_fire(state, Fire.FREE), orders.missile_range)
        given, hour = choices[GIVEN]
        at_ships = [(given, hour * (given.target < state.roster.ships.stop)), choices[SHIP]]
        for mounts, racks, readiness in groups:
            ready = weapons.can_fire(state, mounts, readiness)
            for shots in gunner.choose_shots(state, mounts, ready, at_ships):
                _launch(state, mounts, racks, readiness, shots)


def _launch(state: State, mounts: Mounts, racks: Racks, readiness: Readiness, shots: gunner.Shots) -> None:
    missiles, position = state[Missiles], state[Position]
    slots = racks.first_slot.take(shots.mounts.row) + np.arange(racks.slots)[:, None]
    free = missiles.flying[slots, shots.mounts.lane].argmin(axis=0)
    launched = shots.mounts.in_rows(slots[0] + free)
    q, r, facing = (shots.shooters.get(field) for field in (position.q, position.r, position.facing))
    launched.update(missiles, flying=True, q=q, r=r, facing=facing, target=shots.targets.row)
    launched.set(missiles.expires_at, state.now + mounts.weapon.endurance)
    weapons.discharge(state, mounts, readiness, shots.mounts)
    state.record(MissileLaunched, shots.shooters, target=shots.targets.row, weapon=mounts.name)


class MissileFlight(Rule):
    """Missiles seek, and then hit or are lost. They can hit a ship on its last phase (rule 3.8)."""

    def process(self, state: State, pool: MissilePool, missiles: Missiles, position: Position) -> None:
        if not len(flying := Selection.where(missiles.flying)):
            return
        targets = flying.named_by(missiles.target)
        target_q, target_r = targets.get(position.q), targets.get(position.r)
        q, r, facing = flying.get(missiles.q), flying.get(missiles.r), flying.get(missiles.facing)

        # Each turns towards where its side believes the target to be, and moves a hex.
        known_q, known_r, _ = last_known(state, flying.get(pool.side), targets)
        hour = hexes.bearing(known_q - q, known_r - r, facing)
        arrived = (q == target_q) & (r == target_r) | (hour == hexes.SAME_HEX)
        moving = flying.get(moves_now(state, pool.speed)) & ~arrived
        facing = _FACING.take(facing + _TURNS_AT_HOUR.take(hour) * moving)
        q, r = q + hexes.STEP_Q.take(facing) * moving, r + hexes.STEP_R.take(facing) * moving
        flying.update(missiles, q=q, r=r, facing=facing)

        seeking = targets.get(state[Presence].active)
        ended = hit = seeking & (q == target_q) & (r == target_r)
        lost = {TARGET_GONE: ~seeking}
        if state.grid.features & Terrain.BODY:
            lost[BODY_IN_THE_WAY] = state.grid.terrain_at(q, r) & int(Terrain.BODY) != 0
        lost[ENDURANCE] = flying.get(missiles.expires_at) <= state.now
        for reason, these in lost.items():
            if state.log:
                launchers, where = flying.keep(these & ~ended).owners(pool.units), np.stack([q, r])
                state.record(MissileLost, launchers, hex=where[:, these & ~ended], reason=reason)
            ended = ended | these
        flying.keep(ended).set(missiles.flying, False)
        if hit.any():
            _strike(state, pool, missiles, flying.keep(hit))


def _strike(state: State, pool: MissilePool, missiles: Missiles, striking: Selection) -> None:
    victims, damage = striking.named_by(missiles.target), striking.get(pool.damage)
    if state.log:
        names = np.take(pool.weapons, striking.row)
        for weapon in sorted(set(names.tolist())):
            these = names == weapon
            state.record(MissileHit, victims.keep(these), weapon=weapon, damage=damage[these])
    same_hex, facing = np.zeros_like(damage), victims.get(state[Position].facing)
    shields = hexes.shield_struck(same_hex, same_hex, facing, striking.get(missiles.facing))
    hits = Hits(state, "missiles")
    hits.add(victims, shields, damage)
    hits.land()
