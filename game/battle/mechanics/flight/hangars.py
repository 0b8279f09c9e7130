"""Rule 2.4: craft launch, land and rearm. Each bay box handles one craft at a time."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from game.battle.components import Boxes, Position, Presence, Ranks, Status
from game.battle.declaring.components import Component, Per, column
from game.battle.declaring.events import Event, Known
from game.battle.declaring.holds import FLAG, UNIT
from game.battle.declaring.reasons import Reason
from game.battle.giving_orders import NOT_ON_BOARD
from game.battle.mechanics.combat import weapons
from game.battle.mechanics.escape.links import unlink
from game.battle.mechanics.escape.plotting import Plot, lose_plot
from game.battle.mechanics.flight.speed import SpeedOrders, fastest, turn_mode
from game.battle.orders import OrderRequest, Orders, Refusal, order, refuse
from game.battle.setup.setup import Setup
from game.battle.state import Rule, State
from game.core import hexes
from game.core.lanes import NOBODY, Ints, Mask, Selection
from game.definitions.base import Count, Positive
from game.definitions.classes import Box
from game.definitions.rules import RuleNumbers, number

NOT_A_CARRIER = Reason("not-a-carrier", "only a ship of its own side with berths can carry it", "2.4")
NOT_A_CRAFT = Reason("not-a-craft", "only craft launch and land", "2.4")


class HangarRules(RuleNumbers):
    launch_interval: Positive = number(4, "Impulses between a bay box's launches or recoveries (2.4).")
    landing_range: Count = number(1, "How near its carrier a craft must be to land (2.4).")
    rearm_impulses: Count = number(16, "How long a craft takes to rearm (2.4).")


class HangarOrders(Orders):
    launch: Mask = order(
        True,
        FLAG,
        "A craft launches, or with false returns to its carrier and lands.",
        given_with="hangar",
        at_random=lambda dice: 1 - dice.seldom("launch", 3),
    )
    carrier: Ints = order(NOBODY, UNIT, "The ship that a craft lands on.", given_with="hangar")

    def refusals(self, asked: OrderRequest) -> Iterator[Refusal]:
        if asked.of_ships and "launch" in asked:
            yield refuse("launch", asked["launch"] == 0, NOT_A_CRAFT)
        if "carrier" in asked:
            carrier, specs = asked["carrier"], asked.state.specs
            fits = (specs.berths.take(carrier) > 0) & (specs.side.take(carrier) == specs.side[asked.rows])
            reason = NOT_A_CRAFT if asked.of_ships else NOT_A_CARRIER
            yield refuse("carrier", (carrier != NOBODY) & (asked.of_ships | ~fits), reason)


class Berth(Component, per=Per.CRAFT, known=Known.IF_SEEN):
    aboard: Ints = column(NOBODY, UNIT)
    rearmed_at: Ints = column()

    def on_sheets(self, setup: Setup, lane: int) -> dict[str, list[Any]]:
        return {"carrier": setup.roster.names_of(self.aboard[:, lane])}


class Launched(Event, known=Known.IF_SEEN):
    """A craft launches."""

    TEXT = "{unit} launches from {carrier}"
    SOUND, TOGETHER = "launch", "launch from {carrier}"
    carrier: str


class Landed(Event, known=Known.IF_SEEN):
    """A craft lands."""

    TEXT = "{unit} lands on {carrier}"
    TOGETHER = "land on {carrier}"
    carrier: str


class Hangars(Rule):
    def process(self, state: State, berth: Berth, boxes: Boxes, rules: HangarRules) -> None:
        if state.now % rules.launch_interval:
            return
        landing, onto = _wanting_to_land(state, berth)
        launching, off = _wanting_to_launch(state, berth)
        craft = Selection(np.concatenate([landing.index, launching.index]), state.lanes)
        if len(craft):
            carriers = craft.in_rows(np.concatenate([onto, off]))
            bay_free = _place_in_queue(state, craft, carriers) < carriers.get(boxes.left[Box.BAYS])
            served = _can_use_bays(state, carriers) & bay_free
            lands, launches = served[: len(landing)], served[len(landing) :]
            _land(state, berth, landing.keep(lands), onto[lands])
            _launch(state, berth, launching.keep(launches), off[launches])


def carry_craft(state: State) -> None:
    """Landed craft are wherever their carriers are."""
    position, first = state[Position], state.roster.craft.start
    if berth := state.find(Berth):
        landed = Selection.where(state[Presence].status[first:] == Status.LANDED)
        craft = landed.shifted(first)
        carriers = craft.in_rows(landed.get(berth.aboard))
        for field in (position.q, position.r, position.terrain, position.facing):
            craft.set(field, carriers.get(field))


def _can_use_bays(state: State, units: Selection) -> Mask:
    return np.asarray(units.get(state[Presence].active) & ~units.get(state[Plot].last_phase))


def _wanting_to_land(state: State, berth: Berth) -> tuple[Selection, Ints]:
    orders, position, rows = state[HangarOrders], state[Position], state.roster.craft
    recalled = ~orders.launch[rows] & (orders.carrier[rows] != NOBODY) & state[Presence].active[rows]
    craft = Selection.where(recalled & ~state[Plot].last_phase[rows]).shifted(rows.start)
    carriers = craft.named_by(orders.carrier)
    dq, dr = (
        craft.get(position.q) - carriers.get(position.q),
        craft.get(position.r) - carriers.get(position.r),
    )
    near = hexes.distance(dq, dr) <= state.rules.of(HangarRules).landing_range
    craft, carriers = craft.keep(near), carriers.keep(near)
    aboard = (berth.aboard[:, craft.lane] == carriers.row) & (
        state[Presence].status[rows][:, craft.lane] == Status.LANDED
    )
    has_room = aboard.sum(axis=0) + _place_in_queue(state, craft, carriers) < carriers.get(state.specs.berths)
    return craft.keep(has_room), carriers.row[has_room]


def _wanting_to_launch(state: State, berth: Berth) -> tuple[Selection, Ints]:
    rows = state.roster.craft
    landed = state[Presence].status[rows] == Status.LANDED
    ready = Selection.where(landed & state[HangarOrders].launch[rows] & (berth.rearmed_at <= state.now))
    return ready.shifted(rows.start), ready.get(berth.aboard)


def _place_in_queue(state: State, craft: Selection, carriers: Selection) -> Ints:
    """How many of these craft are ahead of each one at its carrier."""
    order = np.lexsort((craft.get(state[Ranks].rank), carriers.index))
    queues = carriers.index[order]
    place = np.empty(len(craft), np.intp)
    place[order] = np.arange(len(craft)) - np.searchsorted(queues, queues)
    return place


def _land(state: State, berth: Berth, craft: Selection, carriers: Ints) -> None:
    state.record(Landed, craft, carrier=carriers)
    lose_plot(state, craft, NOT_ON_BOARD)
    rows, presence = craft.shifted(-state.roster.craft.start), state[Presence]
    rows.set(berth.aboard, carriers)
    rows.set(berth.rearmed_at, state.now + state.rules.of(HangarRules).rearm_impulses)
    craft.set(presence.status, Status.LANDED)
    craft.set(presence.active, False)
    for field in (state[Position].speed, state[Position].drifting):
        craft.set(field, 0)
    unlink(state, craft)
    carry_craft(state)


def _launch(state: State, berth: Berth, craft: Selection, carriers: Ints) -> None:
    """A craft leaves facing as its carrier does, and can gain speed on the carrier's as if in a new turn."""
    if not len(craft):
        return
    position, presence, specs = state[Position], state[Presence], state.specs
    craft.shifted(-state.roster.craft.start).set(berth.aboard, NOBODY)
    craft.set(presence.status, Status.ON_BOARD)
    craft.set(presence.active, True)
    limit = fastest(state, craft.in_rows(carriers).get(position.speed), craft.get(specs.top_speed))
    speed = np.minimum(craft.get(state[SpeedOrders].speed), limit)
    craft.set(position.speed, speed)
    craft.set(position.turn_mode, turn_mode(speed, craft.get(specs.speed_per_turn_hex)))
    for field in (position.straight, position.since_slip, position.stopped):
        craft.set(field, 0)
    launched = np.zeros_like(presence.active)
    craft.set(launched, True)
    weapons.rearm(state, launched)
    state.record(Launched, craft, carrier=carriers)
