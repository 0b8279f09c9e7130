"""Plays a draft ahead, by the battle's own rules, on a fork made from what its side knows.

Nobody fires, enemies hold their course, and every pilot makes the roll, so luck plays no part.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from game.battle import schedule
from game.battle.battle import Battle
from game.battle.components import Position, Presence, Status, Verdict
from game.battle.declaring.events import Event
from game.battle.mechanics.combat.gunner import FireOrders
from game.battle.mechanics.combat.missiles import Missiles
from game.battle.mechanics.escape.charging import DriveOrders
from game.battle.mechanics.escape.plotting import Plot
from game.battle.mechanics.flight.courses import CourseOrders
from game.battle.orders import CaptainOrders, Course, Fire
from game.battle.starting.building import duplicate
from game.battle.state import State
from game.battle.views.logs import EventLog
from game.battle.views.view import Captain, consult
from game.hotseat.planning.draft_orders import give_in_fork
from game.hotseat.planning.fleet_jump import fleet_jump_orders

TURNS_AHEAD = 5
_BEST_ROLL = 3


class Place(NamedTuple):
    hex: tuple[int, int]
    facing: int
    time: int


def preview_fork(battle: Battle, side: str) -> State:
    state = battle.fork(side, 1)
    state[DriveOrders].jump[state.specs.side != battle.side_number(side)] = False
    if missiles := state.find(Missiles):
        missiles.flying[:] = False
    for roll in ("cut-engines", "pilot"):
        state.force(roll).total[:] = _BEST_ROLL
    return state


class DraftPreview:
    """It starts with only the orders and the allocation played. `advance` it a little in each frame."""

    def __init__(self, drafted: State, side: str, captain: Captain | None, paced: Collection[str]) -> None:
        self._state = state = duplicate(drafted)
        self._side, self._paced = side, paced
        self._ours = state.specs.side == state.roster.sides.index(side)
        self._captains = {side: captain} if captain else {}
        state.log = self._transcript = EventLog()
        self.start = state.now - 1
        self.turn = state.turn
        self.finished = False
        self._places: list[list[list[int]]] = []
        self.states: list[State] = []
        """Before anything has moved, and then after each impulse."""
        self._give_orders()
        self._keep()

    @property
    def events(self) -> list[Event]:
        """What happens to the side's own units."""
        row = self._state.roster.row
        return [event for event in self._transcript.events if self._ours[row[event.unit], 0]]

    def advance(self) -> None:
        """By one part of an impulse."""
        state = self._state
        if not state.part:
            if state.impulse == 1:
                give_in_fork(state, fleet_jump_orders(state, self._side, self._paced))
            self._give_orders()
            return
        schedule.play_part(state)
        if state.part:
            return
        self._keep()
        turns = state.turn - self.turn
        self.finished = bool(state[Verdict].over[0]) or (
            state.impulse == 1 and (turns >= TURNS_AHEAD or not self._has_more_to_show())
        )

    def finish(self, *, this_turn_only: bool = False) -> "DraftPreview":
        while not (self.finished or (this_turn_only and self._state.turn > self.turn)):
            self.advance()
        return self

    def place(self, name: str, played: int) -> Place | None:
        """Where a unit is after so many impulses, if it is on the board."""
        column, row, facing, status = self._places[played][self._state.roster.row[name]]
        return Place((column, row), facing, self.start + played) if status == Status.ON_BOARD else None

    def path(self, name: str) -> list[Place]:
        return [place for played in range(1, len(self.states)) if (place := self.place(name, played))]

    def _give_orders(self) -> None:
        state = self._state
        if (state[CaptainOrders].autopilot & self._ours).any():
            consult(state, self._captains)
        schedule.play_part(state)
        state[FireOrders].fire[:] = Fire.HOLD

    def _keep(self) -> None:
        state = self._state
        position = state[Position]
        columns, rows = state.grid.board.to_hex(position.q, position.r)
        self._places.append(np.hstack([columns, rows, position.facing, state[Presence].status]).tolist())
        self.states.append(duplicate(state))

    def _has_more_to_show(self) -> bool:
        state, routed = self._state, self._state[CourseOrders].course == Course.WAYPOINTS
        under_way = state[DriveOrders].jump | (state[Plot].length > 0) | routed
        return bool((under_way & self._ours & state[Presence].active).any())
