"""Rule 2.3: racks launch missiles at ships."""

import numpy as np

from game.battle.armoury import Mounts, Racks
from game.battle.components import Missiles, Position, Readiness
from game.battle.events.combat import MissileLaunched
from game.battle.orders import Fire, Orders
from game.battle.state import Rule, State
from game.battle.systems import arming, gunner
from game.battle.systems.aiming import GIVEN, SHIP


class MissileLaunch(Rule):
    def process(self, state: State) -> None:
        groups = state.each_with_all(Mounts, Racks, Readiness)
        if not groups:
            return
        choices = gunner.bearings(state, gunner.may_fire(state, Fire.FREE), state[Orders].missile_range)
        given, hour = choices[GIVEN]
        at_ships = [(given, hour * (given.target < state.roster.ships.stop)), choices[SHIP]]
        for mounts, racks, readiness in groups:
            for shots in gunner.choose_shots(
                state, mounts, arming.can_fire(state, mounts, readiness), at_ships
            ):
                _launch(state, mounts, racks, readiness, shots)


def _launch(state: State, mounts: Mounts, racks: Racks, readiness: Readiness, shots: gunner.Shots) -> None:
    missiles, position = state[Missiles], state[Position]
    slots = racks.first_slot.take(shots.mounts.row) + np.arange(racks.slots)[:, None]
    free = missiles.flying[slots, shots.mounts.lane].argmin(axis=0)
    launched = shots.mounts.in_rows(slots[0] + free)
    launched.set(missiles.flying, True)
    for field, origin in (
        (missiles.q, position.q),
        (missiles.r, position.r),
        (missiles.facing, position.facing),
    ):
        launched.set(field, shots.shooters.get(origin))
    launched.set(missiles.target, shots.targets.row)
    launched.set(missiles.expires_at, state.now + mounts.weapon.endurance)
    arming.discharge(state, mounts, readiness, shots.mounts)
    state.record(MissileLaunched, shots.shooters, target=shots.targets.row, weapon=mounts.name)
