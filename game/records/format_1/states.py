"""Follows a record impulse by impulse, and writes down what each one did to the state."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile

import numpy as np

from game.battle.battle import GivenOrder, JournalEntry
from game.battle.components import Position, Presence
from game.battle.declaring.events import Event
from game.battle.giving_orders import OrderRefused, give_to, obey
from game.battle.mechanics.allocation import EnergyOrders
from game.battle.mechanics.combat.aiming import aim
from game.battle.mechanics.combat.condition import EligibilityLost
from game.battle.mechanics.combat.damage import SeenDamage, Struck
from game.battle.mechanics.combat.guns import Fired, FiredAtMissile
from game.battle.mechanics.combat.leaving import Destroyed
from game.battle.mechanics.escape import charging
from game.battle.mechanics.escape.charging import Charge, Charged, ChargeRules, DriveReady
from game.battle.mechanics.escape.jumping import DisasterStruck, Jumped, RegulationsBroken
from game.battle.mechanics.escape.links import Following, LinkBroken, LinkOrders
from game.battle.mechanics.escape.plotting import PlotCommand, PlotLost, PlotOrders, PlotRules
from game.battle.mechanics.flight import courses
from game.battle.mechanics.flight.courses import CourseOrders
from game.battle.mechanics.flight.hangars import Berth, HangarOrders, HangarRules, Landed, Launched
from game.battle.mechanics.flight.helm import Steer, SteerOrders
from game.battle.mechanics.flight.movement import Stopped
from game.battle.mechanics.flight.speed import turn_mode
from game.battle.mechanics.power import Power
from game.battle.mechanics.script import apply_edit
from game.battle.orders import Course, OrderRequest, encode
from game.battle.saving.past import PastStates
from game.battle.saving.values import SavedState, derive_unsaved, saved
from game.battle.schedule import PARTS
from game.battle.setup.setup import Setup
from game.battle.sight import NEBULA
from game.battle.starting.deploy import deploy
from game.battle.state import State
from game.battle.views.picture import Picture
from game.core import hexes
from game.core.lanes import NEVER, NOBODY, Selection
from game.definitions.scenario import Edit
from game.records.format_1 import sheets, voyages
from game.records.format_1.events import ImpulseEvents
from game.records.record import Record

_TRACKING_ROLLS = ("sensors", "analysis")


def recover(record: Record) -> tuple[PastStates, SavedState, int]:
    """The past; the state as the last impulse began, with its first orders; and its count of actions."""
    film, journal = record.film, record.journal
    state, past = deploy(Setup(record.scenario), record.seed, [record.number]), PastStates()
    actions = defaultdict(list)
    for entry in journal:
        actions[entry.time, PARTS[entry.part]].append(entry)
    before = film.picture(film.first)
    sheets.copy_picture(state, before, None)
    derive_unsaved(state)
    past.add(state)
    for time in range(film.first + 1, film.last + 1):
        after = film.picture(time)
        impulse = _Impulse(state, before, after, ImpulseEvents(state, film.events(time)))
        for part in PARTS:
            _do(state, actions[time, part], impulse.happened)
            impulse.follow(part)
        state.now, before = time + 1, after
        past.add(state)
    given = list(takewhile(lambda entry: isinstance(entry.action, GivenOrder), actions[state.now, PARTS[0]]))
    _do(state, given, ImpulseEvents(state, film.events(state.now)))
    return past, saved(state), sum(entry.time < state.now for entry in journal) + len(given)


def _do(state: State, entries: Iterable[JournalEntry], happened: ImpulseEvents) -> None:
    for entry in entries:
        if isinstance(entry.action, Edit):
            apply_edit(state, entry.action)
        else:
            _give(state, entry.action, happened, accepted=entry.by_captain)


def _give(state: State, given: GivenOrder, happened: ImpulseEvents, *, accepted: bool = False) -> None:
    """An order stands as it was written, unless the log shows that the ship refused one just then."""
    row = state.roster.row[given.ship]
    if not accepted and row in happened.rows(OrderRefused):
        give_to(state, *given)
    else:
        asked = OrderRequest(state, slice(row, row + 1), encode(state.setup, given.order))
        obey(asked, dict.fromkeys(asked.changes, np.ones((1, 1), bool)))


class _Impulse:
    def __init__(self, state: State, before: Picture, after: Picture, happened: ImpulseEvents) -> None:
        self.state, self.before, self.after, self.happened = state, before, after, happened
        self.sheets = [after.units[name] for name in state.roster.names]

    def follow(self, part: str) -> None:
        state, happened = self.state, self.happened
        if part == "orders":
            self._script()
            voyages.follow_navigation(state, happened)
            if state.impulse == 1:
                self._allocation()
        elif part == "plots":
            self._plot_orders()
            self._links()
        elif part == "movement":
            self._moves()
        elif part == "jumps":
            voyages.follow_jumps(state, happened, self.after)
            self._use_forced_rolls(one for one in happened.rolls() if not one[1].startswith(_TRACKING_ROLLS))
        elif part == "direct fire":
            self._use_forced_rolls((row, "to-hit") for row in happened.rows(Fired, FiredAtMissile))
        elif part == "victory":
            voyages.follow_tracking(state, happened)
            self._use_forced_rolls(one for one in happened.rolls() if one[1].startswith(_TRACKING_ROLLS))
            self._end()

    def _script(self) -> None:
        setup = self.state.setup
        for edit in setup.edits.get(self.state.now, ()):
            apply_edit(self.state, edit)
        for order in setup.orders.get(self.state.now, ()):
            _give(self.state, GivenOrder(order.ship, order), self.happened)

    def _allocation(self) -> None:
        """The sheets show a spin-up only as far as the turns that it needs, and it counts one more."""
        state, position, charge = self.state, self.state[Position], self.state[Charge]
        spin_up_turns = state.rules.of(ChargeRules).spin_up_turns
        for row in np.flatnonzero(state[Presence].active).tolist():
            contact, secrets = self.sheets[row].contact, sheets.secrets_of(self.sheets[row])
            position.speed[row], position.stopped[row] = contact.speed, False
            if secrets.allocation:
                charge.points[row] = secrets.charge
                spinning = secrets.spin_up > 0 or (secrets.charge > 0 and not spin_up_turns)
                charge.spin_up[row] = (min(charge.spin_up[row, 0], spin_up_turns) + 1) * spinning
                paid = secrets.allocation.shields >= state.specs.shield_cost[row]
                state[Power].shields_up[row] = state[EnergyOrders].shields[row] & paid
        position.turn_mode[:] = turn_mode(position.speed, state.specs.speed_per_turn_hex)
        charging.forecast(state, state.turn, self.happened.mask(Charged)[state.roster.ships])

    def _plot_orders(self) -> None:
        """With no plot in the rules, an order to start one waits for the drive, and ends in a jump or not."""
        plot, active = self.state[PlotOrders].plot, self.state[Presence].active
        tried = self.happened.mask(PlotLost, Jumped, DisasterStruck)
        has_plots = self.state.rules.of(PlotRules).plot_phases > 0
        plot *= ~(active & (tried | (plot == PlotCommand.CANCEL) | has_plots))

    def _links(self) -> None:
        """A follower is in time for a plot if it was linked on the plot's first phase."""
        following, link = self.state[Following], self.state[LinkOrders].link
        done = np.array([sheets.secrets_of(sheet).plot for sheet in self.sheets]).take(link)
        in_time = (done == 1) | ((done > 0) & (following.controller == link))
        following.controller[:] = np.where(in_time & self.state[Presence].active, link, NOBODY)

    def _moves(self) -> None:
        state, position, orders = self.state, self.state[Position], self.state[HangarOrders]
        flying = state[Presence].active & ~self.happened.mask(Landed)
        places = np.array([(*one.contact.hex, one.contact.facing) for one in self.sheets])
        columns, rows, facing = places.T[..., None]
        q, r = state.grid.board.to_axial(columns, rows)
        moved, turned = flying & ((q != position.q) | (r != position.r)), flying & (facing != position.facing)
        position.stopped |= (blocked := self.happened.mask(Stopped))
        in_place = flying & (position.stopped | (position.speed == 0))
        in_place &= ~self.happened.mask(Jumped, DisasterStruck) & (state.impulse == state.rules.impulses)
        in_place[[row for row, name in self.happened.rolls() if name == "cut-engines"]] = False

        homing = ~orders.launch & (orders.carrier != NOBODY)
        for steered in (moved | blocked, in_place):
            units = Selection.where(steered & (state[CourseOrders].course == Course.WAYPOINTS) & ~homing)
            courses.waypoints(state, courses.Movers.of(state, units))
            state[SteerOrders].steer[steered] = Steer.NONE
        ahead = moved & (q - position.q == hexes.STEP_Q[facing]) & (r - position.r == hexes.STEP_R[facing])
        position.straight[:] = position.straight * ~turned + ahead
        position.since_slip[:] = (position.since_slip * ~turned + moved) * (ahead | ~moved)

    def _use_forced_rolls(self, rolls: Iterable[tuple[int, str]]) -> None:
        forced = self.state.forced_rolls()
        for row, name in rolls:
            if name in forced:
                forced[name].total[row] = 0

    def _end(self) -> None:
        state, happened, position = self.state, self.happened, self.state[Position]
        launched, first_craft = happened.mask(Launched), state.roster.craft.start
        for field in (position.straight, position.since_slip, position.stopped):
            field[launched] = 0
        rearmed_at = state.now + state.rules.of(HangarRules).rearm_impulses
        for row in happened.rows(Landed):
            state[Berth].rearmed_at[row - first_craft] = rearmed_at
        state[Presence].broke_regulations |= happened.mask(RegulationsBroken)
        stopped = happened.mask(EligibilityLost, Destroyed) | voyages.stalled(happened)
        state[PlotOrders].plot[stopped] = PlotCommand.CARRY_ON
        state[DriveReady].at[:first_craft][stopped[:first_craft]] = NEVER

        sheets.copy_picture(state, self.after, self.before)
        derive_unsaved(state)
        in_plain_sight = position.terrain & NEBULA == 0
        sheets.copy_weapons(state, self.after, launched, in_plain_sight)
        for row, struck in happened.of(Struck):
            seen_damage = state[SeenDamage].struck[struck.shield, row]
            seen_damage[:] = min(int(seen_damage[0]) + struck.damage * int(in_plain_sight[row, 0]), 2**15 - 1)
        state[Following].controller[happened.mask(LinkBroken, Landed)] = NOBODY
        self._aim()

    def _aim(self) -> None:
        """Targets were picked before the guns fired, so the units that the guns destroyed still count."""
        active = self.state[Presence].active
        shot = ImpulseEvents(self.state, _since_the_guns(self.happened.events)).mask(Destroyed)
        if berth := self.state.find(Berth):
            shot[self.state.roster.craft] &= berth.aboard == NOBODY
        active |= shot
        aim(self.state)
        active &= ~shot


def _since_the_guns(events: list[Event]) -> list[Event]:
    return events[len(list(takewhile(lambda event: not isinstance(event, Fired), events))) :]
