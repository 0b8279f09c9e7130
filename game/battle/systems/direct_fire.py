"""Rule 2.3: guns and point defence fire, all at once."""

import numpy as np

from game.battle.armoury import Guns, MissilePool, Mounts
from game.battle.components import Condition, MissileRanks, Missiles, Position, Readiness
from game.battle.damage import Hits
from game.battle.events.combat import Fired, FiredAtMissile
from game.battle.orders import Fire, Orders
from game.battle.sight import NEBULA, missiles_seen
from game.battle.state import Rule, State
from game.battle.systems import arming, gunner
from game.battle.systems.aiming import CRAFT, GIVEN, SHIP
from game.battle.systems.nearest import Crowd, Scale
from game.core import hexes
from game.core.lanes import Ints, Mask, Pairs
from game.definitions.board import Terrain


class DirectFire(Rule):
    """Point defence turns first to missiles, then to craft. Guns take their given target, then ships."""

    def process(self, state: State) -> None:
        groups = state.each_with_all(Mounts, Guns, Readiness)
        if not groups:
            return
        defending = gunner.may_fire(state, Fire.DEFEND)
        attack = gunner.bearings(state, gunner.may_fire(state, Fire.FREE), state[Orders].fire_range)
        for_guns = [attack[at] for at in (GIVEN, SHIP, CRAFT) if at in attack]
        for_defence = [attack[GIVEN], attack[SHIP]]
        if CRAFT in attack:
            craft, _ = attack[CRAFT]
            for_defence.insert(0, (craft, craft.hour * defending))
        hits, shot_down = Hits(state, "direct fire"), []
        for mounts, guns, readiness in groups:
            ready = arming.can_fire(state, mounts, readiness)
            if guns.point_defence:
                ready &= defending.take(mounts.units, axis=0)
                shot_down += _fire_at_missiles(state, mounts, readiness, ready)
            for shots in gunner.choose_shots(
                state, mounts, ready, for_defence if guns.point_defence else for_guns
            ):
                _fire(state, mounts, readiness, shots, hits)
        for missiles in shot_down:
            missiles.set(state[Missiles].flying, False)
        hits.land()


def to_hit(state: State, mounts: Mounts, shooters: Pairs, distance: Ints, target_terrain: Ints) -> Ints:
    """The d6 to roll at or under, before what the target itself adds."""
    rules = state.rules
    needed = mounts.to_hit.take(distance) + shooters.get(state[Condition].blind) * rules.blind_to_hit
    clouded = (shooters.get(state[Position].terrain) | target_terrain) & NEBULA != 0
    return np.asarray(needed + clouded * rules.nebula_to_hit)


def to_hit_unit(state: State, mounts: Mounts, shooters: Pairs, targets: Pairs, distance: Ints) -> Ints:
    rules, position = state.rules, state[Position]
    needed = to_hit(state, mounts, shooters, distance, targets.get(position.terrain))
    needed += targets.get(position.drifting) * rules.drift_to_hit
    if mounts.weapon.kind != "point-defence":
        needed += ~targets.get(state.specs.is_ship) * rules.craft_to_hit
    return needed


def shield_facing(state: State, shooters: Pairs, targets: Pairs) -> Ints:
    position = state[Position]
    dq, dr = (
        shooters.get(position.q) - targets.get(position.q),
        shooters.get(position.r) - targets.get(position.r),
    )
    return hexes.shield_struck(dq, dr, targets.get(position.facing), shooters.get(position.facing))


def _fire(state: State, mounts: Mounts, readiness: Readiness, shots: gunner.Shots, hits: Hits) -> None:
    needed = to_hit_unit(state, mounts, shots.shooters, shots.targets, shots.range)
    if not (hopeful := needed > 0).all():  # A gunner holds a shot that cannot hit.
        shots = shots.keep(hopeful)
        needed = needed[hopeful]
    roll = state.roll("to-hit", shots.shooters, shots.mounts.get(mounts.key))
    hit = roll <= needed
    damage = mounts.damage.take(shots.range) * hit
    arming.discharge(state, mounts, readiness, shots.mounts)
    details = {"range": shots.range, "roll": roll, "needed": needed, "damage": damage}
    state.record(Fired, shots.shooters, target=shots.targets.row, weapon=mounts.name, **details)
    victims = shots.targets.keep(hit)
    hits.add(victims, shield_facing(state, shots.shooters.keep(hit), victims), damage.compress(hit))


def _fire_at_missiles(state: State, mounts: Mounts, readiness: Readiness, ready: Mask) -> list[Pairs]:
    """Each ready mount fires on the nearest enemy missile, if that is in its arc. Returns those hit."""
    position, chart = state[Position], state.chart
    for pool, missiles, ranks in state.each_with_all(MissilePool, Missiles, MissileRanks):
        if not missiles.flying.any():
            break
        scale = Scale(chart.board, len(pool.units))
        best, q, r = scale.blank(ready.shape), position.q[mounts.units], position.r[mounts.units]
        for block in state.roster.blocks:
            ours = slice(*np.searchsorted(mounts.units, (block.rows.start, block.rows.stop)))
            theirs = np.flatnonzero(pool.side != block.side)
            if ours.stop > ours.start and len(theirs):
                tag = scale.tag(ranks.rank[theirs], missiles_seen(state, block.side)[theirs])
                scale.meet(
                    Crowd(q[ours], r[ours], tag),
                    Crowd(missiles.q[theirs], missiles.r[theirs], tag),
                    best[ours],
                )
        distance = scale.range(best)
        firing = Pairs.where(ready & (distance <= mounts.weapon.reach))
        if not len(firing):
            break
        shooters = firing.in_rows(mounts.units.take(firing.row))
        targets = firing.in_rows(firing.in_rows(scale.rank(firing.get(best))).get(ranks.row))
        at_q, at_r = targets.get(missiles.q), targets.get(missiles.r)
        hour = hexes.bearing(at_q - firing.get(q), at_r - firing.get(r), shooters.get(position.facing))
        needed = to_hit(
            state, mounts, shooters, firing.get(distance), chart.terrain.take(chart.cell(at_q, at_r))
        )
        bears = (firing.get(mounts.arc) >> hour & 1 != 0) & (needed > 0)
        if chart.features & Terrain.BODY:
            bears &= gunner.clear_line(state, shooters, at_q, at_r)
        firing, shooters, targets, needed = (
            firing.keep(bears),
            shooters.keep(bears),
            targets.keep(bears),
            needed[bears],
        )
        roll = state.roll("to-hit", shooters, firing.get(mounts.key))
        arming.discharge(state, mounts, readiness, firing)
        firing.set(ready, False)
        where = np.stack([at_q[bears], at_r[bears]])
        state.record(FiredAtMissile, shooters, weapon=mounts.name, hex=where, roll=roll, needed=needed)
        return [targets.keep(roll <= needed)]
    return []
