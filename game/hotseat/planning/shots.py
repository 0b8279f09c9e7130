"""What each of a unit's weapons could do to a target, by the gunner's own rules."""

from typing import NamedTuple

import numpy as np

from game.battle import sight
from game.battle.components import Position, Presence
from game.battle.declaring.rolls import ROLLS
from game.battle.mechanics.combat import gunner, weapons
from game.battle.mechanics.combat.aiming import hour_of
from game.battle.mechanics.combat.guns import shield_facing, to_hit_unit
from game.battle.mechanics.combat.weapons import Readiness
from game.battle.setup.armoury import Mounts
from game.battle.state import State
from game.core import hexes
from game.core.lanes import Selection
from game.core.words import amount
from game.definitions.classes import SHIELD_NAMES


class WeaponShot(NamedTuple):
    weapon: str
    arc: str
    why_not: str = ""
    chance: float = 0
    damage: int = 0


class ShotPreview(NamedTuple):
    shooter: str
    range: int
    shield: str
    """The one that guns would strike. Empty for a craft."""
    shots: list[WeaponShot]

    @property
    def expected(self) -> float:
        return sum(shot.chance * shot.damage for shot in self.shots)


def preview_shots(state: State, shooter: str, target: str) -> ShotPreview:
    """`state` is a moment of a draft's preview. A missile counts as a hit, though it may be shot down."""
    roster, position = state.roster, state[Position]
    gun, foe = (Selection(np.array([roster.row[name]]), 1) for name in (shooter, target))
    dq, dr = (foe.get(field) - gun.get(field) for field in (position.q, position.r))
    distance, hour = hexes.distance(dq, dr), hour_of(dq, dr, gun.get(position.facing))
    at_ship = bool(foe.get(state.specs.is_ship)[0])
    shots = {}
    for mounts, readiness in state.each_with(Mounts, Readiness):
        for row in np.flatnonzero(mounts.units == gun.row[0]).tolist():
            place, weapon = int(mounts.place[row, 0]), mounts.weapon
            shot = WeaponShot(mounts.name, roster.classes[gun.row[0]].mounts[place].arc)
            if why_not := _unready(state, mounts, readiness, row) or _unseen(state, gun, foe):
                shots[place] = shot._replace(why_not=why_not)
            elif weapon.kind == "missile" and not at_ship:
                shots[place] = shot._replace(why_not="cannot seek a craft")
            elif not gunner.in_reach(mounts, distance)[0]:
                shots[place] = shot._replace(why_not=f"out of range: reaches {weapon.reach}")
            elif not gunner.in_arc(mounts.arc[row], hour)[0]:
                shots[place] = shot._replace(why_not="outside its arc")
            else:
                sides = ROLLS["to-hit"].sides
                assert sides
                seeks = weapon.kind == "missile"
                needed = (
                    sides if seeks else min(int(to_hit_unit(state, mounts, gun, foe, distance)[0]), sides)
                )
                hit = shot._replace(chance=needed / sides, damage=int(mounts.damage[distance[0]]))
                shots[place] = hit if needed > 0 else shot._replace(why_not="no roll could hit")
    shield = SHIELD_NAMES[shield_facing(state, gun, foe)[0]] if at_ship else ""
    return ShotPreview(shooter, int(distance[0]), shield, [shots[place] for place in sorted(shots)])


def _unready(state: State, mounts: Mounts, readiness: Readiness, row: int) -> str:
    if weapons.can_fire(state, mounts, readiness)[row, 0]:
        return ""
    if not weapons.usable(state, mounts, readiness)[row, 0]:
        return "out of ammunition" if readiness.shots[row, 0] == mounts.weapon.ammunition else "knocked out"
    if (wait := int(readiness.reloaded_at[row, 0]) - state.now) > 0:
        return f"reloads in {amount(wait, 'impulse')}"
    turns = mounts.weapon.arming_turns
    return f"armed {readiness.armed[row, 0]} of {amount(turns, 'turn')}" if turns else "has no power"


def _unseen(state: State, gun: Selection, foe: Selection) -> str:
    position = state[Position]
    if not gun.get(state[Presence].active)[0]:
        return "not on the board"
    if not foe.get(sight.targetable(state, int(gun.get(state.specs.side)[0])))[0]:
        return "target out of sight"
    clear = gunner.clear_line(state, gun, foe.get(position.q), foe.get(position.r))[0]
    return "" if clear else "a planet or moon is in the way"
