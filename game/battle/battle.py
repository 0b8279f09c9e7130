"""One battle, in the players' words. It is a world with a single lane that records all that happens."""

import copy
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from game.battle import schedule
from game.battle.components import Verdict
from game.battle.declaring.events import Event
from game.battle.declaring.reasons import reason_of
from game.battle.giving_orders import give_to, refusals
from game.battle.mechanics.script import apply_edit
from game.battle.orders import ORDER_KEYS, OrderRequest, decode, encode, order_arrays, row_of
from game.battle.saving.past import PastStates
from game.battle.saving.values import SavedState
from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy, deploy_saved
from game.battle.starting.scenario_checks import ScenarioChecker
from game.battle.state import State
from game.battle.views.fork import fork
from game.battle.views.logs import EventLog
from game.battle.views.outcome import Outcome, outcome, restore_outcome
from game.battle.views.picture import Picture
from game.battle.views.taking_pictures import take_picture
from game.battle.views.view import Captain, consult, decides_now
from game.core.problems import BadInput, suggest
from game.definitions.checking import checked
from game.definitions.orders import Order
from game.definitions.scenario import Edit, Scenario


class Refused(BadInput):
    """An order that the rules do not allow. Nothing has changed."""


class GivenOrder(NamedTuple):
    ship: str
    order: Order


class JournalEntry(NamedTuple):
    """Something that a player, a captain or the referee did, before this part of this impulse."""

    time: int
    part: int
    action: GivenOrder | Edit
    by_captain: bool = False
    why: str = ""
    """A captain's reason."""


class Battle:
    def __init__(
        self,
        scenario: Scenario,
        seed: int = 0,
        number: int = 0,
        captains: Mapping[str, Captain] | None = None,
    ) -> None:
        self.scenario, self.seed, self.number = scenario, seed, number
        self.captains = dict(captains or {})
        self.state = deploy(Setup(scenario), seed, [number])
        self.state.log = log = EventLog()
        self.events = log.events
        self.journal: list[JournalEntry] = []
        """With the scenario, the seed and the number, this is enough to play the battle again."""
        self.film = [take_picture(self.state)]
        """The referee's picture at the start, and after each impulse."""
        self.past = PastStates()
        """The state behind each of those pictures."""
        self.past.add(self.state)

    def go_on_from(
        self, values: SavedState, now: int, part: int, events: list[Event], ended: Outcome | None
    ) -> None:
        """Take up a saved state, and the events that led to it. Raises `BadState`."""
        self.state = deploy_saved(self.state.setup, self.seed, self.number, values, now, part)
        if ended:
            restore_outcome(self.state, ended)
        self.state.log = log = EventLog()
        self.events = log.events = events

    @property
    def sides(self) -> tuple[str, ...]:
        return self.state.roster.sides

    @property
    def turn(self) -> int:
        """Of the impulse that is next to be played."""
        return self.state.turn

    @property
    def impulse(self) -> int:
        return self.state.impulse

    @property
    def over(self) -> bool:
        return bool(self.state[Verdict].over[0])

    @property
    def outcome(self) -> Outcome | None:
        return outcome(self.state)

    def picture(self, side: str | None = None) -> Picture:
        """The present moment as `side` knows it, or with None as the referee does."""
        if side is not None:
            self.side_number(side)
        return take_picture(self.state, previous=self.film[-1]).seen_by(side)

    def orders_of(self, ship: str) -> Order:
        return decode(self.state, row_of(self.state.setup, ship))

    def objections(self, ship: str, order: Order) -> list[str]:
        """Why this order would be refused."""
        row = row_of(self.state.setup, ship)
        found = refusals(OrderRequest(self.state, slice(row, row + 1), encode(self.state.setup, order)))
        codes = {refusal.order: code for refusal in found if (code := int(refusal.codes.max()))}
        return [f"{ship} refuses its {name} order: {reason_of(code).cited}" for name, code in codes.items()]

    def order(self, ship: str, **keys: Any) -> None:
        """Give an order with the keys of `Order`. Its captain then leaves the ship alone."""
        order = checked(Order, {"autopilot": False} | keys, f"order to {ship}")
        if objections := self.objections(ship, order):
            raise Refused(*objections)
        self.do(GivenOrder(ship, order))

    def edit(self, ship: str, **keys: Any) -> None:
        """As the referee, with the keys of `Edit`: change a unit's damage, or force its next roll."""
        edit = checked(Edit, {"ship": ship} | keys, f"edit of {ship}")
        if problems := list(ScenarioChecker(self.scenario).edit(edit)):
            raise BadInput(*(f"edit of {ship}: {key}: {cause}" for key, cause in problems))
        self.do(edit)

    def do(self, action: GivenOrder | Edit) -> None:
        """Carry out an action and write it in the journal."""
        if self.over:
            raise Refused("the battle is over")
        if isinstance(action, Edit):
            apply_edit(self.state, action)
        else:
            give_to(self.state, *action)
        self.journal.append(JournalEntry(self.state.now, self.state.part, action))

    def step_part(self) -> list[Event]:
        """Play one of `schedule.PARTS`, and return what happened."""
        if self.over:
            return []
        logged = len(self.events)
        if self.state.part == 0:
            self._consult_captains()
        schedule.play_part(self.state)
        if self.state.part == 0:
            self.film.append(take_picture(self.state, previous=self.film[-1]))
            self.past.add(self.state)
        return self.events[logged:]

    def step(self) -> list[Event]:
        """Play an impulse, or the rest of one, and return what happened."""
        events = self.step_part()
        while self.state.part:
            events += self.step_part()
        return events

    def play(self) -> Outcome:
        """Play on to the end."""
        while (result := self.outcome) is None:
            self.step()
        return result

    def fork(self, side: str, copies: int) -> State:
        """Battles that `side` could be in, for all it knows, a lane each."""
        return fork(self.state, self.side_number(side), copies)

    def side_number(self, side: str) -> int:
        if side not in self.sides:
            raise BadInput(f"no side is called '{side}'{suggest(side, self.sides)}")
        return self.sides.index(side)

    def _consult_captains(self) -> None:
        """Their orders go in the journal too, so that a record never depends on a captain's code."""
        state = self.state
        if not any(decides_now(state, captain) for captain in self.captains.values()):
            return
        before = copy.deepcopy(now := order_arrays(state))
        reasons: dict[int, str] = {}
        consult(state, self.captains, reasons)
        changed: dict[int, list[str]] = {}
        for key in ORDER_KEYS:
            for row in np.flatnonzero(before[key] != now[key]).tolist():
                changed.setdefault(row, []).append(key)
        for row, keys in sorted(changed.items()):
            given = GivenOrder(state.roster.names[row], decode(state, row, keys))
            self.journal.append(JournalEntry(state.now, 0, given, by_captain=True, why=reasons.get(row, "")))
