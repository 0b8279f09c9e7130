"""Which enemy a side concentrates on."""

import numpy as np

from game.battle.components import Position, Presence
from game.battle.views.view import View
from game.captains.tactics import Tactics
from game.core import hexes
from game.core.lanes import Ints, both, greater, lesser
from game.definitions.classes import Box

_MOST_FOR_WOUNDS = 15
_MOST_BULK = 1000
_FOR_THE_OBJECTIVE = 12
_FOR_A_BROKEN_DRIVE = 20


def is_hunting(view: View) -> bool:
    return any(objective.jumped for objective in view.enemy_objectives)


def choose_target(view: View, tactics: Tactics) -> Ints:
    """In each lane, the ship nearest the middle of the fleet, after allowing for what each is worth."""
    enemies, squad = view.enemies, view.ships or view.craft
    assert squad
    position, active = squad.of(Position), squad.of(Presence).active
    count = greater(active.sum(axis=0, dtype=np.int32), 1)
    # Scaled up by the count, as rounding the middle to a hex would favour one corner of the board.
    dq = enemies.q * count - (position.q * active).sum(axis=0, dtype=np.int32)
    dr = enemies.r * count - (position.r * active).sum(axis=0, dtype=np.int32)
    hexes_off = (hexes.distance(dq, dr) / count).astype(np.int32)
    wounds = enemies.struck // greater(tactics.finish_wounded, 1) * (tactics.finish_wounded > 0)
    bulk = enemies.specs.health + enemies.specs.shields.sum(axis=0, dtype=np.int32)
    prefer_weak = tactics.prefer_weak + tactics.hunt_weak * is_hunting(view)
    hexes_off += np.minimum(bulk, _MOST_BULK) * prefer_weak // 100 - lesser(wounds, _MOST_FOR_WOUNDS)
    if view.objective.destroy:
        wanted = [view.unit_called[name] for name in view.objective.destroy]
        hexes_off -= np.isin(enemies.units, wanted) * _FOR_THE_OBJECTIVE
    if is_hunting(view):
        has_flag_bridge = enemies.specs.boxes[Box.FLAG_BRIDGE] > 0
        leads = np.where(enemies.scanned, enemies.condition.can_lead, has_flag_bridge)
        hexes_off -= leads * tactics.hunt_controllers + enemies.charging * tactics.hunt_charging
        hexes_off -= enemies.lots("whim", tactics.hunt_whim + 1)
        hexes_off += (enemies.scanned & ~enemies.condition.eligible) * _FOR_A_BROKEN_DRIVE
    ships = both(enemies.on_board, enemies.specs.is_ship)
    return enemies.lowest(hexes_off, ships | (enemies.on_board & ~ships.any(axis=0)))
