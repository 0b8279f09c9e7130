"""Possible battles, built from what one side knows, for odds and look-ahead.

A fork starts from new units and takes only what `Component.KNOWN` allows, so it holds no secret. The rest
is guessed, differently in each lane, and the dice are fresh, so it does not hold the real future either.
"""

from typing import Any

import numpy as np

from game.battle import components as has
from game.battle import sight
from game.battle.armoury import MissilePool, Mounts
from game.battle.building import build
from game.battle.condition import assess
from game.battle.damage import strike_ships
from game.battle.events.event import Known
from game.battle.orders import Fire, Orders
from game.battle.state import State
from game.battle.systems import charging
from game.battle.systems.aiming import aim
from game.battle.systems.allocation import turn_mode
from game.core import dice
from game.core.lanes import Ints, Mask, Pairs, any_row, divide_up


def fork(state: State, side: int, copies: int, *, repeats: int = 1) -> State:
    """For each lane of `state` in turn, `repeats` runs of the same `copies` possible battles.

    Repeats share their dice and their guesses, so that plans tried in them can be compared in pairs.
    """
    if state.part:
        raise ValueError("a battle can be forked only between impulses")
    source = np.repeat(np.arange(state.lanes), copies * repeats)
    guess = np.tile(np.arange(copies, dtype=np.uint64), state.lanes * repeats)
    twin = build(state.setup, dice.mix(dice.throw(state[has.Lanes].key, "fork", state.now)[source] + guess))
    twin.now, twin.refereed = state.now, False
    twin.scripted_sides = state.scripted_sides & {side}

    everyone = Pairs.where(np.ones_like(state[has.Presence].active))
    shape = state[has.Presence].active.shape
    known = {kind: sight.knows(state, side, kind, everyone).reshape(shape) for kind in Known}
    known[Known.IF_SEEN] |= state[has.Presence].status > has.Status.LANDED
    for real, blank in zip(state.entities(), twin.entities(), strict=False):
        for component, copy in zip(real, blank, strict=True):
            if isinstance(component, has.Component) and component.KNOWN is not Known.TO_REFEREE:
                mask = _known_rows(state, side, real, known[component.KNOWN])
                for name, array in vars(component).items():
                    np.copyto(
                        getattr(copy, name), array.take(source, axis=-1), where=mask.take(source, axis=-1)
                    )

    _place_the_hidden(state, twin, side, source, ~known[Known.IF_SEEN][:, source])
    _guess_damage(twin, ~known[Known.IF_SCANNED][:, source])
    unscanned = ~known[Known.IF_SCANNED][state.roster.ships]
    seen_charging = (state[has.Charge].points > 0) & ~unscanned
    _guess_drives(twin, side, seen_charging[:, source], unscanned[:, source])
    _guess_orders(twin, side)
    _guess_weapons(twin, side)
    sight.refresh_sightings(twin)
    aim(twin)
    return twin


def _known_rows(state: State, side: int, entity: list[Any], known: Mask) -> Mask:
    for part in entity:
        if isinstance(part, MissilePool):
            return sight.missiles_seen(state, side)
        if isinstance(part, has.Rows | Mounts):
            return known[part.units]
    return np.ones(state.lanes, bool)


def _place_the_hidden(state: State, twin: State, side: int, source: Ints, hidden: Mask) -> None:
    position, presence = twin[has.Position], twin[has.Presence]
    for real, believed in zip(state.each(has.Sightings), twin.each(has.Sightings), strict=True):
        for name in ("q", "r", "facing", "speed"):
            last = getattr(real, name)[side][:, source]
            np.copyto(getattr(position, name), last, where=hidden)
            getattr(believed, name)[:] = getattr(position, name)
        believed.status[:] = presence.status
        position.terrain[:] = twin.chart.terrain.take(twin.chart.cell(position.q, position.r))
        position.turn_mode[:] = turn_mode(position.speed, twin.specs.speed_per_turn_hex)
    presence.active &= ~twin[has.Verdict].over


def _guess_damage(twin: State, unscanned: Mask) -> None:
    """Put the hits that were seen through the damage rule again. No ship still flying was wrecked by them."""
    ships = Pairs.where(unscanned[twin.roster.ships])
    struck, left = ships.get(twin[has.Scars].struck), twin[has.Boxes].left
    strike_ships(twin, ships, struck.astype(np.int32), "guess")
    ships.set(twin[has.Scars].struck, struck)
    wrecked = ships.keep(~any_row(ships.get(left) > 0))
    left[wrecked.get(twin.specs.boxes).argmax(axis=0), wrecked.row, wrecked.lane] = 1
    assess(twin, Pairs.where(unscanned))


def _guess_drives(twin: State, side: int, seen_charging: Mask, unscanned: Mask) -> None:
    """A drive that is seen charging, or that belongs to a fleet out to escape, is some way along."""
    ships, rules, charge = twin.roster.ships, twin.rules, twin[has.Charge]
    fleeing = twin.specs.fleeing[ships]
    turns_paid = twin.turn - (twin.impulse == 1)
    likely = (seen_charging | (unscanned & fleeing & (turns_paid > 0))) & (twin.specs.side[ships] != side)
    drives = Pairs.where(likely & twin[has.Condition].eligible[ships])
    turns = np.where(
        drives.get(fleeing),
        max(turns_paid, 1),
        1 + dice.below(twin.throw("guess drive", drives), max(turns_paid, 1)),
    )
    required = drives.get(twin.specs.charge_required).astype(np.int64)
    drives.set(charge.points, np.minimum(-(-required * turns // max(rules.spin_up_turns, 1)), required))
    drives.set(charge.spin_up, np.minimum(turns, rules.spin_up_turns + 1))
    drives.set(twin[Orders].jump, True)
    own = twin.roster.rows_of_side[side]
    ready_at = twin[has.Plot].ready_at[own]
    charging.forecast(twin, turns_paid)
    twin[has.Plot].ready_at[own] = ready_at
    _guess_plots(twin, drives)


def _guess_plots(twin: State, ships: Pairs) -> None:
    """One that drifts with its drive charging means to jump as the turn ends."""
    plot, phases = twin[has.Plot], ships.get(twin[has.Condition].phases)
    done = phases - (twin.rules.impulses - twin.impulse + 1)
    under_way = ships.get(twin[has.Position].drifting) & (done > 0) & (twin.impulse > 1)
    ships.keep(under_way).set(plot.length, phases[under_way])
    ships.keep(under_way).set(plot.done, done[under_way])


def _guess_orders(twin: State, side: int) -> None:
    """Until their captain next decides, enemies fly on, and fire what they have armed."""
    orders, enemy = twin[Orders], np.flatnonzero(twin.specs.side != side)
    orders.speed[enemy], orders.fire[enemy] = twin[has.Position].speed[enemy], Fire.FREE
    for berth in twin.each(has.Berth):
        craft = enemy[enemy >= twin.roster.craft.start]
        orders.carrier[craft] = berth.aboard[craft - twin.roster.craft.start]


def _guess_weapons(twin: State, side: int) -> None:
    """Enemy weapons have been armed in every turn since they were last seen to fire."""
    impulses = twin.rules.impulses
    turns_paid = twin.turn - (twin.impulse == 1)
    for mounts, readiness, flashes in twin.each_with_all(Mounts, has.Readiness, has.Flashes):
        theirs, weapon = np.flatnonzero(twin.specs.side[mounts.units] != side), mounts.weapon
        last_at = flashes.last_at[theirs]
        turns_armed = turns_paid - divide_up(last_at, impulses)
        readiness.armed[theirs] = np.clip(turns_armed, 0, weapon.arming_turns) if weapon.arming_turns else 1
        readiness.reloaded_at[theirs] = (last_at + weapon.reload) * (last_at > 0)
        readiness.shots[theirs] = flashes.shots[theirs]
