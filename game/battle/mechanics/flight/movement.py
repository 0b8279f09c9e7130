"""Rules 1.3 to 1.6: ships and craft move, and asteroids hit them."""

from typing import Annotated

import numpy as np
from pydantic import Field

from game.battle.components import Position, Presence
from game.battle.declaring.events import Event, Explained, Known
from game.battle.declaring.reasons import Reason
from game.battle.mechanics.combat.damage import Hits
from game.battle.mechanics.escape.plotting import Plot
from game.battle.mechanics.flight.courses import Movers
from game.battle.mechanics.flight.hangars import carry_craft
from game.battle.mechanics.flight.helm import steer, turned
from game.battle.mechanics.flight.speed import moves_now
from game.battle.setup.grid import OFF_BOARD
from game.battle.sight import refresh_sightings
from game.battle.state import Rule, State
from game.core import hexes
from game.core.lanes import Selection, choose, divide_up
from game.definitions.base import Count, Positive, Speed
from game.definitions.board import Terrain
from game.definitions.rules import RuleNumbers, number

_OBSTACLE = int(Terrain.BODY) | OFF_BOARD
_ASTEROIDS = int(Terrain.ASTEROIDS)


BOARD_EDGE = Reason("board-edge", "it reached the edge of the board", "1.5")
BODY_IN_THE_WAY = Reason("body", "a planet or moon is in the way", "1.6")


class MovementRules(RuleNumbers):
    slip_hexes: Annotated[Count, Field(le=100)] = number(1, "Straight hexes before a sideslip (1.4).")
    asteroid_safe_speed: Speed = number(4, "Asteroids do no damage up to this speed (1.6).")
    asteroid_speed_step: Positive = number(
        4, "They do a point a hex for each such step, or part of one, above it (1.6)."
    )


class Stopped(Explained, known=Known.IF_SEEN):
    """It stops for the rest of the turn."""

    TEXT = "{unit} stops for the rest of the turn"
    TONE, TOGETHER = "hitch", "stop for the rest of the turn"


class AsteroidsHit(Event, known=Known.IF_SEEN):
    """Asteroids hit it."""

    TEXT = "Asteroids hit {unit} for {damage}"
    TONE, SOUND, DAMAGE_FROM = "fire", "impact", "asteroids"
    damage: int


class Movement(Rule):
    def process(self, state: State, position: Position, plot: Plot, rules: MovementRules) -> None:
        free = state[Presence].active & ~plot.last_phase
        moving = Selection.where(free & ~position.stopped & moves_now(state, position.speed))
        _move(state, moving, position, rules)
        if state.impulse == state.rules.impulses:
            _turn_in_place(state, Selection.where(free & (position.stopped | (position.speed == 0))))
        carry_craft(state)
        refresh_sightings(state)
        if state.grid.features & Terrain.ASTEROIDS:
            entered = ~moving.get(position.stopped) & (moving.get(position.terrain) & _ASTEROIDS != 0)
            _hit_asteroids(state, moving.keep(entered), rules)


def _move(state: State, units: Selection, position: Position, rules: MovementRules) -> None:
    if not len(units):
        return
    movers = Movers.of(state, units)
    straight, since_slip = units.get(position.straight), units.get(position.since_slip)
    may_turn, may_slip = straight >= units.get(position.turn_mode), since_slip >= rules.slip_hexes
    turn, slip = steer(state, movers, may_turn, may_slip)
    facing = turned(movers.facing, turn)
    way = turned(facing, slip).astype(np.intp)
    q, r = movers.q + hexes.STEP_Q.take(way), movers.r + hexes.STEP_R.take(way)
    terrain = state.grid.terrain_at(q, r)
    after = {"q": q, "r": r, "terrain": terrain, "facing": facing}
    # The hex entered on a turn is the first straight one; a slip is no straight hex, but breaks no run.
    after["straight"] = straight * (turn == 0) + (slip == 0)
    after["since_slip"] = (since_slip * (turn == 0) + 1) * (slip == 0)

    blocked = terrain & _OBSTACLE != 0
    if blocked.any():
        stopped, units = units.keep(blocked), units.keep(~blocked)
        stopped.set(position.stopped, True)
        at_edge = terrain[blocked] & OFF_BOARD != 0
        state.explain(Stopped, stopped, choose(at_edge, BOARD_EDGE.code, BODY_IN_THE_WAY.code))
        after = {name: values.compress(~blocked) for name, values in after.items()}
    units.update(position, **after)


def _turn_in_place(state: State, units: Selection) -> None:
    position, movers, always = state[Position], Movers.of(state, units), np.ones(len(units), bool)
    turn, _ = steer(state, movers, always, ~always)
    units.set(position.facing, turned(movers.facing, turn))
    units.keep(turn != 0).update(position, straight=0, since_slip=0)


def _hit_asteroids(state: State, units: Selection, rules: MovementRules) -> None:
    if not len(units):
        return
    too_fast = units.get(state[Position].speed) - rules.asteroid_safe_speed
    damage = divide_up(too_fast, rules.asteroid_speed_step)
    units, damage = units.keep(damage > 0), damage[damage > 0]
    state.record(AsteroidsHit, units, damage=damage)
    hits = Hits(state, "asteroids")
    hits.add(units, np.zeros_like(damage), damage)
    hits.land()
