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
        landing, onto = _wanting_to_land(state, berth, rules)
        launching, off = _wanting_to_launch(state, berth)
        craft, carriers = landing.followed_by(launching), onto.followed_by(off)
        if len(craft):
            bay_free = _place_in_queue(state, craft, carriers) < carriers.get(boxes.left[Box.BAYS])
            served = bay_free & carriers.get(state[Presence].active) & ~carriers.get(state[Plot].last_phase)
            lands, launches = served[: len(landing)], served[len(landing) :]
            _land(state, berth, landing.keep(lands), onto.keep(lands), rules)
            _launch(state, berth, launching.keep(launches), off.keep(launches))


def craft_in_bays(state: State, berth: Berth) -> tuple[Selection, Selection]:
    """The landed craft, and the carrier of each."""
    landed = Selection.where(state[Presence].status[state.roster.craft] == Status.LANDED)
    return landed.shifted(state.roster.craft.start), landed.named_by(berth.aboard)


def carry_craft(state: State) -> None:
    """Landed craft are wherever their carriers are."""
    if berth := state.find(Berth):
        position, (craft, carriers) = state[Position], craft_in_bays(state, berth)
        for field in (position.q, position.r, position.terrain, position.facing):
            craft.set(field, carriers.get(field))


def _wanting_to_land(state: State, berth: Berth, rules: HangarRules) -> tuple[Selection, Selection]:
    orders, position, rows = state[HangarOrders], state[Position], state.roster.craft
    recalled = ~orders.launch[rows] & (orders.carrier[rows] != NOBODY) & state[Presence].active[rows]
    craft = Selection.where(recalled & ~state[Plot].last_phase[rows]).shifted(rows.start)
    carriers = craft.named_by(orders.carrier)
    near = hexes.distance(*position.offset(craft, carriers)) <= rules.landing_range
    craft, carriers = craft.keep(near), carriers.keep(near)
    landed = state[Presence].status[rows, craft.lane] == Status.LANDED
    aboard = (landed & (berth.aboard[:, craft.lane] == carriers.row)).sum(axis=0)
    has_room = aboard + _place_in_queue(state, craft, carriers) < carriers.get(state.specs.berths)
    return craft.keep(has_room), carriers.keep(has_room)


def _wanting_to_launch(state: State, berth: Berth) -> tuple[Selection, Selection]:
    rows = state.roster.craft
    landed = state[Presence].status[rows] == Status.LANDED
    ready = Selection.where(landed & state[HangarOrders].launch[rows] & (berth.rearmed_at <= state.now))
    return ready.shifted(rows.start), ready.named_by(berth.aboard)


def _place_in_queue(state: State, craft: Selection, carriers: Selection) -> Ints:
    """How many of these craft are ahead of each one at its carrier."""
    order = np.lexsort((craft.get(state[Ranks].rank), carriers.index))
    queues = carriers.index[order]
    place = np.empty(len(craft), np.intp)
    place[order] = np.arange(len(craft)) - np.searchsorted(queues, queues)
    return place


def _land(state: State, berth: Berth, craft: Selection, carriers: Selection, rules: HangarRules) -> None:
    state.record(Landed, craft, carrier=carriers.row)
    lose_plot(state, craft, NOT_ON_BOARD)
    rows = craft.shifted(-state.roster.craft.start)
    rows.update(berth, aboard=carriers.row, rearmed_at=state.now + rules.rearm_impulses)
    craft.update(state[Presence], status=Status.LANDED, active=False)
    craft.update(state[Position], speed=0, drifting=False)
    unlink(state, craft)
    carry_craft(state)


def _launch(state: State, berth: Berth, craft: Selection, carriers: Selection) -> None:
    """A craft leaves facing as its carrier does, and can gain speed on the carrier's as if in a new turn."""
    if not len(craft):
        return
    position, presence, specs = state[Position], state[Presence], state.specs
    craft.shifted(-state.roster.craft.start).set(berth.aboard, NOBODY)
    craft.update(presence, status=Status.ON_BOARD, active=True)
    limit = fastest(state, carriers.get(position.speed), craft.get(specs.top_speed))
    speed = np.minimum(craft.get(state[SpeedOrders].speed), limit)
    craft.update(position, speed=speed, straight=0, since_slip=0, stopped=False)
    craft.set(position.turn_mode, turn_mode(speed, craft.get(specs.speed_per_turn_hex)))
    launched = np.zeros_like(presence.active)
    craft.set(launched, True)
    weapons.rearm(state, launched)
    state.record(Launched, craft, carrier=carriers.row)
