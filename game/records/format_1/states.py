"""Follows a record impulse by impulse, and writes down what each one did to the state."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile

import numpy as np

from game.battle import components as has
from game.battle.battle import Entry, Given
from game.battle.deploy import deploy
from game.battle.events import combat, jumps, ships
from game.battle.events.event import Event
from game.battle.giving import give, obey
from game.battle.orders import Course, Orders, Plotting, Steer, encode
from game.battle.past import Past
from game.battle.picture import Picture
from game.battle.saving import SavedState, derive, saved
from game.battle.schedule import PARTS
from game.battle.setup import Setup
from game.battle.sight import NEBULA
from game.battle.state import State
from game.battle.systems import charging, courses
from game.battle.systems.aiming import aim
from game.battle.systems.allocation import turn_mode
from game.battle.systems.script import apply_edit
from game.core import hexes
from game.core.lanes import NEVER, NOBODY, Pairs
from game.definitions.scenario import Edit
from game.records.format_1 import sheets, voyages
from game.records.format_1.events import Happened
from game.records.record import Record

_TRACKING_ROLLS = ("sensors", "analysis")


def recover(record: Record) -> tuple[Past, SavedState, int]:
    """The past; the state as the last impulse began, with its first orders; and its count of deeds."""
    film, journal = record.film, record.journal
    state, past = deploy(Setup(record.scenario), record.seed, [record.number]), Past()
    deeds = defaultdict(list)
    for entry in journal:
        deeds[entry.time, PARTS[entry.part]].append(entry)
    before = film.picture(film.first)
    sheets.copy_picture(state, before, None)
    derive(state)
    past.add(state)
    for time in range(film.first + 1, film.last + 1):
        after = film.picture(time)
        impulse = _Impulse(state, before, after, Happened(state, film.events(time)))
        for part in PARTS:
            _do(state, deeds[time, part], impulse.happened)
            impulse.follow(part)
        state.now, before = time + 1, after
        past.add(state)
    given = list(takewhile(lambda entry: isinstance(entry.deed, Given), deeds[state.now, PARTS[0]]))
    _do(state, given, Happened(state, film.events(state.now)))
    return past, saved(state), sum(entry.time < state.now for entry in journal) + len(given)


def _do(state: State, entries: Iterable[Entry], happened: Happened) -> None:
    for entry in entries:
        if isinstance(entry.deed, Edit):
            apply_edit(state, entry.deed)
        else:
            _give(state, entry.deed, happened, accepted=entry.by_captain)


def _give(state: State, given: Given, happened: Happened, *, accepted: bool = False) -> None:
    """An order stands as it was written, unless the log shows that the ship refused one just then."""
    row, changes = state.roster.row[given.ship], encode(state.setup, given.order)
    unit, lane = slice(row, row + 1), np.ones((1, 1), bool)
    if not accepted and row in happened.rows(ships.OrderRefused):
        give(state, unit, lane, changes)
    else:
        obey(state, unit, dict.fromkeys(changes, lane), changes)


class _Impulse:
    def __init__(self, state: State, before: Picture, after: Picture, happened: Happened) -> None:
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
            self._use_forced_rolls(
                (row, "to-hit") for row in happened.rows(combat.Fired, combat.FiredAtMissile)
            )
        elif part == "victory":
            voyages.follow_tracking(state, happened)
            self._use_forced_rolls(one for one in happened.rolls() if one[1].startswith(_TRACKING_ROLLS))
            self._end()

    def _script(self) -> None:
        setup = self.state.setup
        for edit in setup.edits.get(self.state.now, ()):
            apply_edit(self.state, edit)
        for order in setup.orders.get(self.state.now, ()):
            _give(self.state, Given(order.ship, order), self.happened)

    def _allocation(self) -> None:
        """The sheets show a spin-up only as far as the turns that it needs, and it counts one more."""
        state, position, charge = self.state, self.state[has.Position], self.state[has.Charge]
        for row in np.flatnonzero(state[has.Presence].active).tolist():
            contact, secrets = self.sheets[row].contact, sheets.secrets_of(self.sheets[row])
            position.speed[row], position.stopped[row] = contact.speed, False
            if secrets.allocation:
                charge.points[row] = secrets.charge
                charge.spin_up[row] = min(charge.spin_up[row, 0], state.rules.spin_up_turns) + 1
                charge.spin_up[row] *= secrets.spin_up > 0 or (
                    secrets.charge > 0 == state.rules.spin_up_turns
                )
                paid = secrets.allocation.shields >= state.specs.shield_cost[row]
                state[has.Power].shields_up[row] = state[Orders].shields[row] & paid
        position.turn_mode[:] = turn_mode(position.speed, state.specs.speed_per_turn_hex)
        charging.forecast(state, state.turn, self.happened.mask(jumps.Charged)[state.roster.ships])

    def _plot_orders(self) -> None:
        """With no plot in the rules, an order to start one waits for the drive, and ends in a jump or not."""
        plot, active = self.state[Orders].plot, self.state[has.Presence].active
        tried = self.happened.mask(jumps.PlotLost, jumps.Jumped, jumps.DisasterStruck)
        plot *= ~(active & (tried | (plot == Plotting.CANCEL) | (self.state.rules.plot_phases > 0)))

    def _links(self) -> None:
        """A follower is in time for a plot if it was linked on the plot's first phase."""
        plot, link = self.state[has.Plot], self.state[Orders].link
        done = np.array([sheets.secrets_of(sheet).plot for sheet in self.sheets]).take(link)
        in_time = (done == 1) | ((done > 0) & (plot.following == link))
        plot.following[:] = np.where(in_time & self.state[has.Presence].active, link, NOBODY)

    def _moves(self) -> None:
        state, position, orders = self.state, self.state[has.Position], self.state[Orders]
        flying = state[has.Presence].active & ~self.happened.mask(ships.Landed)
        columns, rows, facing = np.array([(*one.contact.hex, one.contact.facing) for one in self.sheets]).T[
            ..., None
        ]
        q, r = state.chart.board.to_axial(columns, rows)
        moved, turned = flying & ((q != position.q) | (r != position.r)), flying & (facing != position.facing)
        position.stopped |= (blocked := self.happened.mask(ships.Stopped))
        in_place = (
            flying & (position.stopped | (position.speed == 0)) & (state.impulse == state.rules.impulses)
        )
        in_place &= ~self.happened.mask(jumps.Jumped, jumps.DisasterStruck)
        in_place[[row for row, name in self.happened.rolls() if name == "cut-engines"]] = False

        homing = ~orders.launch & (orders.carrier != NOBODY)
        for steered in (moved | blocked, in_place):
            units = Pairs.where(steered & (orders.course == Course.WAYPOINTS) & ~homing)
            where = (units.get(field) for field in (position.q, position.r, position.facing))
            courses.waypoints(state, courses.Movers(units, *where))
            orders.steer[steered] = Steer.NONE
        ahead = moved & (q - position.q == hexes.STEP_Q[facing]) & (r - position.r == hexes.STEP_R[facing])
        position.straight[:] = position.straight * ~turned + ahead
        position.since_slip[:] = (position.since_slip * ~turned + moved) * (ahead | ~moved)

    def _use_forced_rolls(self, rolls: Iterable[tuple[int, str]]) -> None:
        forced = {named.name: roll for named, roll in self.state.each_with(has.RollName, has.ForcedRoll)}
        for row, name in rolls:
            if name in forced:
                forced[name].total[row] = 0

    def _end(self) -> None:
        state, happened, position = self.state, self.happened, self.state[has.Position]
        launched, first_craft = happened.mask(ships.Launched), state.roster.craft.start
        for field in (position.straight, position.since_slip, position.stopped):
            field[launched] = 0
        for row in happened.rows(ships.Landed):
            state[has.Berth].rearmed_at[row - first_craft] = state.now + state.rules.rearm_impulses
        state[has.Presence].broke_regulations |= happened.mask(jumps.RegulationsBroken)
        stopped = happened.mask(jumps.EligibilityLost, combat.Destroyed) | voyages.stalled(happened)
        state[Orders].plot[stopped] = Plotting.CARRY_ON
        state[has.Plot].ready_at[:first_craft][stopped[:first_craft]] = NEVER

        sheets.copy_picture(state, self.after, self.before)
        derive(state)
        in_plain_sight = position.terrain & NEBULA == 0
        sheets.copy_weapons(state, self.after, launched, in_plain_sight)
        for row, struck in happened.of(combat.Struck):
            scars = state[has.Scars].struck[struck.shield, row]
            scars[:] = min(int(scars[0]) + struck.damage * int(in_plain_sight[row, 0]), 2**15 - 1)
        state[has.Plot].following[happened.mask(jumps.LinkBroken, ships.Landed)] = NOBODY
        self._aim()

    def _aim(self) -> None:
        """Targets were picked before the guns fired, so among the units that they then destroyed."""
        active = self.state[has.Presence].active
        shot = Happened(self.state, _since_the_guns(self.happened.events)).mask(combat.Destroyed)
        for berth in self.state.each(has.Berth):
            shot[self.state.roster.craft] &= berth.aboard == NOBODY
        active |= shot
        aim(self.state)
        active &= ~shot


def _since_the_guns(events: list[Event]) -> list[Event]:
    return events[len(list(takewhile(lambda event: not isinstance(event, combat.Fired), events))) :]
