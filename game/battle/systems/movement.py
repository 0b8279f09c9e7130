"""Rules 1.3 to 1.6: ships and craft move, and asteroids hit them."""

import numpy as np

from game.battle.chart import OFF_BOARD
from game.battle.components import Berth, Plot, Position, Presence, Status
from game.battle.damage import Hits
from game.battle.events.combat import AsteroidsHit
from game.battle.events.reasons import Reason, code
from game.battle.events.ships import Stopped
from game.battle.sight import refresh_sightings
from game.battle.state import Rule, State
from game.battle.systems.courses import Movers
from game.battle.systems.helm import steer, turned
from game.core import hexes
from game.core.lanes import Ints, Mask, Pairs, choose, divide_up
from game.definitions.board import Terrain

_OBSTACLE = int(Terrain.BODY) | OFF_BOARD
_ASTEROIDS = int(Terrain.ASTEROIDS)


def moves_now(state: State, speed: Ints) -> Mask:
    impulse, impulses = state.impulse, state.rules.impulses
    return speed * impulse // impulses > speed * (impulse - 1) // impulses


class Movement(Rule):
    def process(self, state: State) -> None:
        position = state[Position]
        free = state[Presence].active & ~state[Plot].last_phase
        moved = _move(state, Pairs.where(free & ~position.stopped & moves_now(state, position.speed)))
        if state.impulse == state.rules.impulses:
            _turn_in_place(state, Pairs.where(free & (position.stopped | (position.speed == 0))))
        carry_craft(state)
        refresh_sightings(state)
        if state.chart.features & Terrain.ASTEROIDS:
            _hit_asteroids(state, moved.keep(moved.get(position.terrain) & _ASTEROIDS != 0))


def _movers(state: State, units: Pairs) -> Movers:
    position = state[Position]
    return Movers(units, units.get(position.q), units.get(position.r), units.get(position.facing))


def _move(state: State, units: Pairs) -> Pairs:
    """Returns the units that entered a new hex."""
    if not len(units):
        return units
    position, movers = state[Position], _movers(state, units)
    straight, since_slip = units.get(position.straight), units.get(position.since_slip)
    turn, slip = steer(
        state, movers, straight >= units.get(position.turn_mode), since_slip >= state.rules.slip_hexes
    )
    facing = turned(movers.facing, turn)
    way = turned(facing, slip).astype(np.intp)
    q, r = movers.q + hexes.STEP_Q.take(way), movers.r + hexes.STEP_R.take(way)
    terrain = state.chart.terrain.take(state.chart.cell(q, r))
    # The hex entered on a turn is the first straight one; a slip is no straight hex, but breaks no run.
    straight = straight * (turn == 0) + (slip == 0)
    since_slip = (since_slip * (turn == 0) + 1) * (slip == 0)
    after = {
        "q": q,
        "r": r,
        "terrain": terrain,
        "facing": facing,
        "straight": straight,
        "since_slip": since_slip,
    }

    blocked = terrain & _OBSTACLE != 0
    if blocked.any():
        stopped, units = units.keep(blocked), units.keep(~blocked)
        stopped.set(position.stopped, True)
        at_edge = terrain[blocked] & OFF_BOARD != 0
        state.explain(Stopped, stopped, choose(at_edge, code(Reason.BOARD_EDGE), code(Reason.BODY)))
        after = {name: values.compress(~blocked) for name, values in after.items()}
    for name, values in after.items():
        units.set(getattr(position, name), values)
    return units


def _turn_in_place(state: State, units: Pairs) -> None:
    position, movers, always = state[Position], _movers(state, units), np.ones(len(units), bool)
    turn, _ = steer(state, movers, always, ~always)
    units.set(position.facing, turned(movers.facing, turn))
    for count in (position.straight, position.since_slip):
        units.keep(turn != 0).set(count, 0)


def carry_craft(state: State) -> None:
    """Landed craft are wherever their carriers are."""
    position, first = state[Position], state.roster.craft.start
    for berth in state.each(Berth):
        landed = Pairs.where(state[Presence].status[first:] == Status.LANDED)
        craft = landed.shifted(first)
        carriers = craft.in_rows(landed.get(berth.aboard))
        for field in (position.q, position.r, position.terrain, position.facing):
            craft.set(field, carriers.get(field))


def _hit_asteroids(state: State, units: Pairs) -> None:
    if not len(units):
        return
    rules = state.rules
    damage = divide_up(
        units.get(state[Position].speed) - rules.asteroid_safe_speed, rules.asteroid_speed_step
    )
    units, damage = units.keep(damage > 0), damage[damage > 0]
    state.record(AsteroidsHit, units, damage=damage)
    hits = Hits(state, "asteroids")
    hits.add(units, np.zeros_like(damage), damage)
    hits.land()
