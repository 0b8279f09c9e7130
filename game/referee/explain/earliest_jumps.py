"""How soon each unit could be gone, if nobody stood in its way."""

import numpy as np

from game.battle.components import Condition, Position, Status
from game.battle.orders import Course, Fire
from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy
from game.battle.views.view import View
from game.captains import power
from game.core.lanes import NEVER
from game.definitions.base import MAX_TURNS
from game.definitions.scenario import Objective, Scenario, Ship
from game.lab.batch import chunk_lanes, play_out

_TRIES = 100
"""Battles flown unopposed, so that at least one is likely to have good dice."""
_EXTRA_TURNS = 10


class _FleeingCaptain:
    """Every ship makes for the nearest legal hex, and jumps."""

    interval = 1000

    def command(self, view: View) -> None:
        for squad in filter(None, (view.ships, view.craft)):
            position, able = squad.of(Position), squad.of(Condition).eligible
            far = ~view.zone.legal.take(view.grid.cell(position.q, position.r))
            distance = view.zone.distance.take(view.grid.cell(position.q, position.r))
            speed = np.minimum(distance, squad.specs.top_speed) * far
            if squad is view.ships:
                spare = power.spare_power(view, squad, able)
                power.allocate(squad, np.minimum(speed, power.speed_for(squad, spare)))
            else:
                squad.give(speed=speed)
            squad.give(jump=able, course=Course.JUMP_RUN, fire=Fire.HOLD)


def _alone(ship: Ship, enemies: set[str]) -> Ship:
    """The ship without what its saved `state` says of the enemy or of being ordered by hand."""
    kept = {
        key: value
        for key, value in ship.state.items()
        if not key.startswith(("sightings.", "trails.", "orders.autopilot")) and str(value) not in enemies
    }
    return ship.model_copy(update={"state": kept})


def earliest_jumps(scenario: Scenario, side: str, seed: int) -> dict[str, int]:
    """When the side's units can leave with no enemy, script or referee, up to `_EXTRA_TURNS` past the end."""
    enemies = {ship.name for ship in scenario.ships if ship.side != side}
    alone = {
        "sides": {side: scenario.sides[side].model_copy(update={"objective": Objective()})},
        "ships": tuple(_alone(ship, enemies) for ship in scenario.ships if ship.side == side),
        "turns": min(scenario.turns + _EXTRA_TURNS, MAX_TURNS),
    }
    setup = Setup(scenario.model_copy(update=alone | {"orders": (), "referee": (), "missiles": ()}))
    tries = min(_TRIES, chunk_lanes(setup))
    results = play_out(deploy(setup, seed, range(tries)), {side: _FleeingCaptain()})
    times = np.where(results.status == Status.JUMPED, results.left_at, NEVER).min(axis=1)
    return dict(zip(setup.roster.names, times.tolist(), strict=True))
