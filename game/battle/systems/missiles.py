"""Rule 2.3: missiles seek, hit, and run out of fuel. They can hit a ship on its last phase (rule 3.8)."""

import numpy as np

from game.battle.armoury import MissilePool
from game.battle.components import Missiles, Position, Presence
from game.battle.damage import Hits
from game.battle.events.combat import MissileHit, MissileLost
from game.battle.events.reasons import Reason
from game.battle.sight import last_known
from game.battle.state import Rule, State
from game.battle.systems.movement import moves_now
from game.core import hexes
from game.core.lanes import Mask, Pairs
from game.definitions.board import Terrain

_TURNS_AT_HOUR = np.array([*hexes.SHIELD_AT_HOUR.tolist(), 0])
_FACING = np.arange(12, dtype=np.int16) % 6


class MissileFlight(Rule):
    def process(self, state: State) -> None:
        for pool, missiles in state.each_with(MissilePool, Missiles):
            flying = Pairs.where(missiles.flying)
            if len(flying):
                _fly(state, pool, missiles, flying)


def _fly(state: State, pool: MissilePool, missiles: Missiles, flying: Pairs) -> None:
    position = state[Position]
    targets = flying.in_rows(flying.get(missiles.target))
    q, r, facing = flying.get(missiles.q), flying.get(missiles.r), flying.get(missiles.facing)
    target_q, target_r = targets.get(position.q), targets.get(position.r)
    seeking = targets.get(state[Presence].active)

    known_q, known_r, _ = last_known(state, flying.get(pool.side), targets)
    hour = hexes.bearing(known_q - q, known_r - r, facing)
    met = (q == target_q) & (r == target_r)
    moving = flying.get(moves_now(state, pool.speed)) & ~met & (hour != hexes.SAME_HEX)
    facing = _FACING.take(facing + _TURNS_AT_HOUR.take(hour) * moving)
    q, r = q + hexes.STEP_Q.take(facing) * moving, r + hexes.STEP_R.take(facing) * moving
    for field, values in ((missiles.q, q), (missiles.r, r), (missiles.facing, facing)):
        flying.set(field, values)

    hit = seeking & (q == target_q) & (r == target_r)
    lost = {Reason.TARGET_GONE: ~seeking}
    if state.chart.features & Terrain.BODY:
        lost[Reason.BODY] = state.chart.terrain.take(state.chart.cell(q, r)) & int(Terrain.BODY) != 0
    lost[Reason.ENDURANCE] = flying.get(missiles.expires_at) <= state.now
    ended = hit
    for reason, these in lost.items():
        if state.log:
            _report_lost(state, pool, missiles, flying.keep(these & ~ended), reason)
        ended = ended | these
    flying.keep(ended).set(missiles.flying, False)
    if hit.any():
        _strike(state, pool, missiles, flying, hit)


def _strike(state: State, pool: MissilePool, missiles: Missiles, flying: Pairs, hit: Mask) -> None:
    striking = flying.keep(hit)
    victims, damage = striking.in_rows(striking.get(missiles.target)), striking.get(pool.damage)
    if state.log:
        weapons = np.take(pool.weapons, striking.row)
        for weapon in sorted(set(weapons.tolist())):
            these = weapons == weapon
            state.record(MissileHit, victims.keep(these), weapon=weapon, damage=damage[these])
    here = np.zeros_like(damage)
    shields = hexes.shield_struck(
        here, here, victims.get(state[Position].facing), striking.get(missiles.facing)
    )
    hits = Hits(state, "missiles")
    hits.add(victims, shields, damage)
    hits.land()


def _report_lost(state: State, pool: MissilePool, missiles: Missiles, lost: Pairs, reason: Reason) -> None:
    where = np.stack([lost.get(missiles.q), lost.get(missiles.r)])
    state.record(MissileLost, lost.in_rows(pool.units[lost.row]), hex=where, reason=reason)
