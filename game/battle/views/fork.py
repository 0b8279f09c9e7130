"""Possible battles, built from what one side knows, for odds and look-ahead.

A fork starts from new units and takes only what `Knowledge` allows, so it holds no secret. The rest is
guessed, differently in each lane, and the dice are fresh, so it does not hold the real future either.
"""

import numpy as np

from game.battle import sight
from game.battle.components import Boxes, Condition, Lanes, Position, Presence, Verdict
from game.battle.declaring.events import Known
from game.battle.mechanics.combat.aiming import aim
from game.battle.mechanics.combat.condition import assess
from game.battle.mechanics.combat.damage import SeenDamage, strike_ships
from game.battle.mechanics.combat.gunner import FireOrders
from game.battle.mechanics.combat.weapons import Readiness, SeenShots
from game.battle.mechanics.escape import charging
from game.battle.mechanics.escape.charging import Charge, ChargeRules, DriveOrders, DriveReady
from game.battle.mechanics.escape.plotting import Plot
from game.battle.mechanics.flight.hangars import Berth, HangarOrders
from game.battle.mechanics.flight.speed import SpeedOrders, derive_terrain_and_turn_modes
from game.battle.orders import Fire
from game.battle.setup.armoury import Mounts
from game.battle.sight import Knowledge, Sightings
from game.battle.starting.building import build
from game.battle.state import State
from game.core import dice
from game.core.lanes import Ints, Mask, Selection, any_row, divide_up


def fork(state: State, side: int, copies: int, *, repeats: int = 1) -> State:
    """For each lane of `state` in turn, `repeats` runs of the same `copies` possible battles.

    Repeats share their dice and their guesses, so that plans tried in them can be compared in pairs.
    """
    if state.part:
        raise ValueError("a battle can be forked only between impulses")
    source = np.repeat(np.arange(state.lanes), copies * repeats)
    guess = np.tile(np.arange(copies, dtype=np.uint64), state.lanes * repeats)
    twin = build(state.setup, dice.mix(dice.throw(state[Lanes].key, "fork", state.now)[source] + guess))
    twin.now, twin.refereed = state.now, False
    twin.scripted_sides = state.scripted_sides & {side}

    knowledge = Knowledge(state, side)
    for (rows, real), (_, blank) in zip(state.components(), twin.components(), strict=False):
        if (known := knowledge.rows(rows, real)).any():
            known = known.take(source, axis=-1)
            for name, array in vars(real).items():
                np.copyto(getattr(blank, name), array.take(source, axis=-1), where=known)

    _place_the_hidden(state, twin, side, source, ~knowledge.units(Known.IF_SEEN)[:, source])
    unscanned = ~knowledge.units(Known.IF_SCANNED)
    _guess_damage(twin, unscanned[:, source])
    seen_charging = (state[Charge].points > 0) & ~unscanned[state.roster.ships]
    _guess_drives(twin, side, seen_charging[:, source], unscanned[state.roster.ships, source])
    _guess_orders(twin, side)
    _guess_weapons(twin, side)
    sight.refresh_sightings(twin)
    aim(twin)
    return twin


def _place_the_hidden(state: State, twin: State, side: int, source: Ints, hidden: Mask) -> None:
    position, presence = twin[Position], twin[Presence]
    if real := state.find(Sightings):
        believed = twin[Sightings]
        for name in ("q", "r", "facing", "speed"):
            last = getattr(real, name)[side][:, source]
            np.copyto(getattr(position, name), last, where=hidden)
            getattr(believed, name)[:] = getattr(position, name)
        believed.status[:] = presence.status
        derive_terrain_and_turn_modes(twin)
    presence.active &= ~twin[Verdict].over


def _guess_damage(twin: State, unscanned: Mask) -> None:
    """Put the hits that were seen through the damage rule again. No ship still flying was wrecked by them."""
    ships = Selection.where(unscanned[twin.roster.ships])
    struck, left = ships.get(twin[SeenDamage].struck), twin[Boxes].left
    strike_ships(twin, ships, struck.astype(np.int32), "guess")
    ships.set(twin[SeenDamage].struck, struck)
    wrecked = ships.keep(~any_row(ships.get(left) > 0))
    left[wrecked.get(twin.specs.boxes).argmax(axis=0), wrecked.row, wrecked.lane] = 1
    assess(twin, Selection.where(unscanned))


def _guess_drives(twin: State, side: int, seen_charging: Mask, unscanned: Mask) -> None:
    """A drive that is seen charging, or that belongs to a fleet out to escape, is partly charged."""
    ships, rules, charge = twin.roster.ships, twin.rules.of(ChargeRules), twin[Charge]
    fleeing, turns_paid = twin.specs.fleeing[ships], twin.turns_paid
    likely = (seen_charging | (unscanned & fleeing & (turns_paid > 0))) & (twin.specs.side[ships] != side)
    drives = Selection.where(likely & twin[Condition].eligible[ships])
    most = max(turns_paid, 1)
    turns = np.where(drives.get(fleeing), most, 1 + dice.below(twin.throw("guess drive", drives), most))
    required = drives.get(twin.specs.charge_required).astype(np.int64)
    drives.set(charge.points, np.minimum(divide_up(required * turns, max(rules.spin_up_turns, 1)), required))
    drives.set(charge.spin_up, np.minimum(turns, rules.spin_up_turns + 1))
    drives.set(twin[DriveOrders].jump, True)
    own = twin.roster.rows_of_side[side]
    ready_at = twin[DriveReady].at[own]
    charging.forecast(twin, turns_paid)
    twin[DriveReady].at[own] = ready_at
    _guess_plots(twin, drives)


def _guess_plots(twin: State, ships: Selection) -> None:
    """One that drifts with its drive charging means to jump as the turn ends."""
    plot, phases = twin[Plot], ships.get(twin[Condition].phases)
    done = phases - (twin.rules.impulses - twin.impulse + 1)
    under_way = ships.get(twin[Position].drifting) & (done > 0) & (twin.impulse > 1)
    ships.keep(under_way).update(plot, length=phases[under_way], done=done[under_way])


def _guess_orders(twin: State, side: int) -> None:
    """Until their captain next decides, enemies fly on, and fire what they have armed."""
    enemy = np.flatnonzero(twin.specs.side != side)
    twin[SpeedOrders].speed[enemy], twin[FireOrders].fire[enemy] = twin[Position].speed[enemy], Fire.FREE
    if berth := twin.find(Berth):
        craft = enemy[enemy >= twin.roster.craft.start]
        twin[HangarOrders].carrier[craft] = berth.aboard[craft - twin.roster.craft.start]


def _guess_weapons(twin: State, side: int) -> None:
    """Enemy weapons have been armed in every turn since they were last seen to fire."""
    for mounts, readiness, seen_shots in twin.each_with_all(Mounts, Readiness, SeenShots):
        theirs, weapon = np.flatnonzero(twin.specs.side[mounts.units] != side), mounts.weapon
        last_at = seen_shots.last_at[theirs]
        turns_armed = twin.turns_paid - divide_up(last_at, twin.rules.impulses)
        readiness.armed[theirs] = np.clip(turns_armed, 0, weapon.arming_turns) if weapon.arming_turns else 1
        readiness.reloaded_at[theirs] = (last_at + weapon.reload) * (last_at > 0)
        readiness.shots[theirs] = seen_shots.shots[theirs]
