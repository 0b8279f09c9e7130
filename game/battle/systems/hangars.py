"""Rule 2.4: craft launch, land and rearm. Each bay box handles one craft at a time."""

import numpy as np

from game.battle import energy
from game.battle.aborts import because, lose_plot
from game.battle.components import Berth, Boxes, Plot, Position, Presence, Ranks, Status
from game.battle.events.reasons import Reason
from game.battle.events.ships import Landed, Launched
from game.battle.orders import Orders
from game.battle.state import Rule, State
from game.battle.systems import arming
from game.battle.systems.allocation import turn_mode
from game.battle.systems.movement import carry_craft
from game.core import hexes
from game.core.lanes import NOBODY, Ints, Mask, Pairs
from game.definitions.classes import Box


class Hangars(Rule):
    def process(self, state: State) -> None:
        if state.now % state.rules.launch_interval:
            return
        for berth in state.each(Berth):
            landing, onto = _wanting_to_land(state, berth)
            launching, off = _wanting_to_launch(state, berth)
            craft = Pairs(np.concatenate([landing.index, launching.index]), state.lanes)
            if len(craft):
                carriers = craft.in_rows(np.concatenate([onto, off]))
                served = _open(state, carriers) & (
                    _place_in_queue(state, craft, carriers) < carriers.get(state[Boxes].left[Box.BAYS])
                )
                lands, launches = served[: len(landing)], served[len(landing) :]
                _land(state, berth, landing.keep(lands), onto[lands])
                _launch(state, berth, launching.keep(launches), off[launches])


def _open(state: State, units: Pairs) -> Mask:
    return np.asarray(units.get(state[Presence].active) & ~units.get(state[Plot].last_phase))


def _wanting_to_land(state: State, berth: Berth) -> tuple[Pairs, Ints]:
    orders, position, rows = state[Orders], state[Position], state.roster.craft
    recalled = ~orders.launch[rows] & (orders.carrier[rows] != NOBODY) & state[Presence].active[rows]
    craft = Pairs.where(recalled & ~state[Plot].last_phase[rows]).shifted(rows.start)
    carriers = craft.in_rows(craft.get(orders.carrier))
    dq, dr = (
        craft.get(position.q) - carriers.get(position.q),
        craft.get(position.r) - carriers.get(position.r),
    )
    near = hexes.distance(dq, dr) <= state.rules.landing_range
    craft, carriers = craft.keep(near), carriers.keep(near)
    aboard = (berth.aboard[:, craft.lane] == carriers.row) & (
        state[Presence].status[rows][:, craft.lane] == Status.LANDED
    )
    has_room = aboard.sum(axis=0) + _place_in_queue(state, craft, carriers) < carriers.get(state.specs.berths)
    return craft.keep(has_room), carriers.row[has_room]


def _wanting_to_launch(state: State, berth: Berth) -> tuple[Pairs, Ints]:
    rows = state.roster.craft
    landed = state[Presence].status[rows] == Status.LANDED
    ready = Pairs.where(landed & state[Orders].launch[rows] & (berth.rearmed_at <= state.now))
    return ready.shifted(rows.start), ready.get(berth.aboard)


def _place_in_queue(state: State, craft: Pairs, carriers: Pairs) -> Ints:
    """How many of these craft are ahead of each one at its carrier."""
    order = np.lexsort((craft.get(state[Ranks].rank), carriers.index))
    queues = carriers.index[order]
    place = np.empty(len(craft), np.intp)
    place[order] = np.arange(len(craft)) - np.searchsorted(queues, queues)
    return place


def _land(state: State, berth: Berth, craft: Pairs, carriers: Ints) -> None:
    state.record(Landed, craft, carrier=carriers)
    lose_plot(state, craft, because(Reason.OFF_BOARD, craft))
    rows, presence = craft.shifted(-state.roster.craft.start), state[Presence]
    rows.set(berth.aboard, carriers)
    rows.set(berth.rearmed_at, state.now + state.rules.rearm_impulses)
    craft.set(presence.status, Status.LANDED)
    craft.set(presence.active, False)
    for field in (state[Position].speed, state[Position].drifting):
        craft.set(field, 0)
    for field in (state[Orders].link, state[Plot].following):
        craft.set(field, NOBODY)
    carry_craft(state)


def _launch(state: State, berth: Berth, craft: Pairs, carriers: Ints) -> None:
    """A craft leaves facing as its carrier does, and can gain speed on the carrier's as if in a new turn."""
    if not len(craft):
        return
    position, presence, specs = state[Position], state[Presence], state.specs
    craft.shifted(-state.roster.craft.start).set(berth.aboard, NOBODY)
    craft.set(presence.status, Status.ON_BOARD)
    craft.set(presence.active, True)
    limit = energy.fastest(state, craft.in_rows(carriers).get(position.speed), craft.get(specs.top_speed))
    speed = np.minimum(craft.get(state[Orders].speed), limit)
    craft.set(position.speed, speed)
    craft.set(position.turn_mode, turn_mode(speed, craft.get(specs.speed_per_turn_hex)))
    for field in (position.straight, position.since_slip, position.stopped):
        craft.set(field, 0)
    launched = np.zeros_like(presence.active)
    craft.set(launched, True)
    arming.rearm(state, launched)
    state.record(Launched, craft, carrier=carriers)
