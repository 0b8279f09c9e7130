"""The one way in for orders, whoever gives them. One that cannot be obeyed is refused, with its reason."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.battle import energy
from game.battle.components import Condition, Plot, Presence, Status, Verdict
from game.battle.events.jumps import Linked
from game.battle.events.reasons import Reason, code
from game.battle.events.ships import OrderRefused
from game.battle.orders import Changes, Orders, Plotting
from game.battle.state import State
from game.battle.systems import navigation
from game.core.lanes import NOBODY, Ints, Mask, Pairs, choose, of_unit
from game.definitions.orders import ENERGY_KEYS


class Refusal(NamedTuple):
    order: str
    keys: tuple[str, ...]
    codes: Ints
    """Of the reason, by row and lane; 0 where the order is accepted."""


def give(state: State, units: slice, where: Mask, changes: Changes) -> None:
    """Change the orders of these rows, which are all ships or all craft, in the cells that `where` marks."""
    if not where.any():
        return
    orders, accepted = state[Orders], dict.fromkeys(changes, where)
    for refusal in refusals(state, units, changes):
        refused = where & (refusal.codes != 0)
        if refused.any():
            who = Pairs.where(refused)
            codes = np.broadcast_to(refusal.codes, where.shape)[refused]
            state.explain(OrderRefused, who.shifted(units.start), codes, order=refusal.order)
            accepted |= {key: accepted[key] & ~refused for key in refusal.keys if key in accepted}
    if "link" in changes and state.log:
        link = np.broadcast_to(changes["link"], where.shape)
        new = accepted["link"] & (link != NOBODY) & (link != orders.link[units])
        state.record(Linked, Pairs.where(new).shifted(units.start), controller=link[new])
    obey(state, units, accepted, changes)


def obey(state: State, units: slice, accepted: dict[str, Mask], changes: Changes) -> None:
    """Write each of the changes where it has been accepted."""
    orders = state[Orders]
    for key, value in changes.items():
        field, mask = getattr(orders, key)[..., units, :], accepted[key]
        if field.dtype == bool:
            field ^= (field ^ np.broadcast_to(value, field.shape).astype(bool)) & mask
        else:
            field += (np.asarray(value, np.int16) - field) * mask
    # A ship follows a link or its own plot, whichever it took up last (rule 3.14).
    if "plot" in changes:
        orders.link[units][accepted["plot"] & (orders.plot[units] == Plotting.START)] = NOBODY
    if "link" in changes:
        orders.plot[units][accepted["link"] & (orders.link[units] != NOBODY)] = Plotting.CARRY_ON


def in_play(state: State, units: slice) -> Mask:
    """On the board or in a bay, in a battle that is not over."""
    return np.asarray((state[Presence].status[units] <= Status.LANDED) & ~state[Verdict].over)


def refusals(state: State, units: slice, changes: Changes) -> Iterator[Refusal]:
    specs, orders = state.specs, state[Orders]
    shape, is_ship = orders.speed[units].shape, units.start < state.roster.ships.stop
    bar = state[Condition].bar[units]

    def asked(key: str) -> Ints:
        return np.broadcast_to(np.asarray(changes[key], np.int16), shape)

    def refuse(key: str, when: Mask, reason: Reason | Ints) -> Refusal:
        return Refusal(key, (key,), choose(when, code(reason) if isinstance(reason, Reason) else reason, 0))

    gone = state[Presence].status[units] > Status.LANDED
    yield Refusal("new", tuple(changes), choose(gone, code(Reason.OFF_BOARD), 0))
    if is_ship and not changes.keys().isdisjoint(ENERGY_KEYS):
        cost = energy.ordered_cost(state, units, changes)
        overspent = cost > energy.power(state, units)
        if overspent.any():  # A damaged ship may still cut back by steps.
            overspent &= cost > energy.ordered_cost(state, units, {})
            yield Refusal("energy", ENERGY_KEYS, choose(overspent, code(Reason.OVERSPENT), 0))
    for key in ("hyperdrive", "jump"):
        if key in changes:
            yield refuse(key, asked(key) > 0, bar)
    if "plot" in changes:
        starts = asked("plot") == Plotting.START
        yield refuse("plot", starts, bar)
        yield refuse("plot", starts & (state[Plot].length[units] > 0), Reason.ALREADY_PLOTTING)
        yield refuse("plot", starts & (state[Presence].status[units] == Status.LANDED), Reason.OFF_BOARD)
    for key, codes in navigation.objections(state, units, changes):
        yield Refusal(key, (key,), codes)
    if "link" in changes:
        link = asked("link")
        leads = of_unit(state[Condition].can_lead, link) & of_unit(state[Presence].active, link)
        leads &= (specs.side.take(link) == specs.side[units]) & (
            link != np.arange(len(specs.side))[units, None]
        )
        yield refuse("link", (link != NOBODY) & ~leads, Reason.NOT_A_CONTROLLER)
        yield refuse("link", (link != NOBODY) & leads, bar)
    if "target" in changes:
        target = asked("target")
        friendly = (target != NOBODY) & (specs.side.take(target) == specs.side[units])
        yield refuse("target", friendly, Reason.NOT_AN_ENEMY)
    if is_ship and "launch" in changes:
        yield refuse("launch", asked("launch") == 0, Reason.NOT_A_CRAFT)
    if "carrier" in changes:
        carrier = asked("carrier")
        fits = (specs.berths.take(carrier) > 0) & (specs.side.take(carrier) == specs.side[units])
        reason = Reason.NOT_A_CRAFT if is_ship else Reason.NOT_A_CARRIER
        yield refuse("carrier", (carrier != NOBODY) & (is_ship | ~fits), reason)
