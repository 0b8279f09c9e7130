"""Copies what a picture shows into the state."""

import numpy as np

from game.battle.components import STATUS_NAMES, Boxes, HitPoints, Position, Presence, Status
from game.battle.mechanics.combat.missiles import Missiles
from game.battle.mechanics.combat.weapons import Readiness, SeenShots
from game.battle.mechanics.escape.charging import Charge, ChargeRules
from game.battle.mechanics.escape.links import LinkOrders
from game.battle.mechanics.escape.plotting import Plot
from game.battle.mechanics.flight.hangars import Berth
from game.battle.mechanics.power import Power
from game.battle.setup.armoury import MissilePool, Mounts
from game.battle.sight import Sightings
from game.battle.state import State
from game.battle.views.picture import Contact, Picture, Secrets, Sheet
from game.core.lanes import NOBODY, Mask


def secrets_of(sheet: Sheet) -> Secrets:
    assert sheet.secrets
    return sheet.secrets


def copy_picture(state: State, picture: Picture, before: Picture | None) -> None:
    for name, sheet in picture.units.items():
        _copy_sheet(state, state.roster.row[name], sheet, before.units[name] if before else None)
    if sightings := state.find(Sightings):
        _copy_sightings(state, sightings, picture)
    for pool, missiles in state.each_with(MissilePool, Missiles):
        missiles.flying[:] = False
        for missile in picture.missiles:
            row, expires_at = map(int, missile.name.split("/"))
            if pool.weapons[row] != missile.weapon:
                raise ValueError("a missile is of another weapon than its rack")
            missiles.flying[row], missiles.expires_at[row] = True, expires_at
            missiles.q[row], missiles.r[row] = state.grid.board.to_axial(*missile.hex)
            missiles.facing[row], missiles.target[row] = missile.facing, state.roster.row[missile.target]


def _copy_sheet(state: State, row: int, sheet: Sheet, before: Sheet | None) -> None:
    contact, damage, secrets, rows = sheet.contact, sheet.damage, secrets_of(sheet), state.roster.row
    assert damage
    presence, position, plot = state[Presence], state[Position], state[Plot]
    presence.status[row] = status = STATUS_NAMES.index(contact.status)
    if status <= Status.LANDED or (before and before.contact.status != contact.status):
        presence.left_at[row] = state.now * (status > Status.LANDED)
    position.q[row], position.r[row], position.facing[row], position.speed[row] = _place(state, contact)
    position.drifting[row] = contact.drifting
    plot.done[row], plot.length[row] = secrets.plot, secrets.plot_length
    state[LinkOrders].link[row] = rows[secrets.link] if secrets.link else NOBODY
    if (craft := row - state.roster.craft.start) >= 0:
        state[HitPoints].left[craft] = damage.hit_points
        state[Berth].aboard[craft] = rows[contact.carrier] if contact.carrier else NOBODY
        return
    boxes, power, charge = state[Boxes], state[Power], state[Charge]
    boxes.left[:, row, 0], boxes.shields[:, row, 0] = damage.boxes, damage.shields
    power.paid[:, row, 0], power.reinforcement[row] = secrets.allocation or 0, secrets.reinforcement
    charge.points[row] = secrets.charge
    if secrets.spin_up < state.rules.of(ChargeRules).spin_up_turns or not secrets.charge:
        charge.spin_up[row] = secrets.spin_up


def _place(state: State, contact: Contact) -> tuple[int, int, int, int]:
    return (*state.grid.board.to_axial(*contact.hex), contact.facing, contact.speed)


def _copy_sightings(state: State, sightings: Sightings, picture: Picture) -> None:
    fields = sightings.status, sightings.q, sightings.r, sightings.facing, sightings.speed
    for name, sheet in picture.units.items():
        row, lost = state.roster.row[name], dict(sheet.last_seen)
        for side, watcher in enumerate(state.roster.sides):
            contact = lost.get(watcher, sheet.contact)
            sightings.seen[side, row] = watcher not in lost
            values = STATUS_NAMES.index(contact.status), *_place(state, contact)
            for field, value in zip(fields, values, strict=True):
                field[side, row] = value


def copy_weapons(state: State, picture: Picture, rearmed: Mask, in_plain_sight: Mask) -> None:
    """A mount has fired if it will be reloaded later than it was to be."""
    for mounts, readiness, seen_shots in state.each_with_all(Mounts, Readiness, SeenShots):
        places = zip(mounts.units.tolist(), mounts.place.ravel().tolist(), strict=True)
        shown = [secrets_of(picture.units[state.roster.names[unit]]).weapons[place] for unit, place in places]
        armed, reloaded_at = np.array([(one.armed, one.reloaded_at) for one in shown]).T[..., None]
        fired = reloaded_at != readiness.reloaded_at
        seen = fired & in_plain_sight[mounts.units]
        readiness.armed[:], readiness.reloaded_at[:] = armed, reloaded_at
        readiness.shots[:] = readiness.shots * ~rearmed[mounts.units] + fired
        seen_shots.shots[:] = seen_shots.shots * ~rearmed[mounts.units] + seen
        seen_shots.last_at[seen] = state.now
