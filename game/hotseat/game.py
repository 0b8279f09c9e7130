"""A game in progress: people plan in turn, and then everyone watches until orders are needed."""

from itertools import groupby

from game.api import new_battle
from game.battle.battle import GivenOrder, Refused
from game.battle.declaring.events import Event
from game.battle.mechanics.combat.damage import BoxesLost
from game.battle.mechanics.combat.leaving import Destroyed
from game.battle.mechanics.escape.jumping import LeftBehind
from game.battle.mechanics.escape.links import LinkBroken
from game.battle.mechanics.flight.movement import Stopped
from game.battle.orders import decode
from game.battle.views.picture import Picture
from game.definitions.orders import Order
from game.definitions.scenario import Scenario
from game.hotseat.breaks import Stop, breaks, next_move
from game.hotseat.common_knowledge import ShownImpulse, common_events, common_picture
from game.hotseat.planning.draft_orders import units_in_play
from game.hotseat.planning.fleet_jump import fleet_jump_orders
from game.hotseat.planning.session import PlanningSession
from game.hotseat.players import PERSON, HotseatState
from game.records.recorder import Recorder

_SLOWING = (BoxesLost, Destroyed, Stopped, LinkBroken, LeftBehind)


class HotseatGame:
    def __init__(self, recorder: Recorder, hotseat_state: HotseatState) -> None:
        """The battle must be between impulses, with a captain for each side, as `new` gives it."""
        self.recorder, battle = recorder, recorder.battle
        self.battle, self.setup = battle, battle.state.setup
        self.players, self.open_information = hotseat_state.players, hotseat_state.open_information
        self.people = [side for side in battle.sides if self.players[side] == PERSON]
        self.notes, self.ordered_at = dict(hotseat_state.notes), dict(hotseat_state.ordered_at)
        self.waiting = (
            self.people_with_units() if hotseat_state.waiting is None else list(hotseat_state.waiting)
        )
        """The sides that must plan, in order, before play goes on."""
        self.stops: list[Stop] = []
        """Why play should stop now."""
        self.planning: PlanningSession | None = None
        """The planning that is under way. A save holds its draft."""
        recorder.people = tuple(self.people)
        self._breaks_fired = set(hotseat_state.spent)
        self._watchers = [] if self.open_information else self.people
        self.picture = self._common(battle.picture())
        """What the shared screen shows."""
        self.events = self._common_history()
        self._events_seen = len(battle.events)

    @classmethod
    def new(cls, scenario: Scenario, hotseat_state: HotseatState, seed: int = 0) -> "HotseatGame":
        """A person's side has the standard captain, for any units that they hand over."""
        captains = {side: "standard" if one == PERSON else one for side, one in hotseat_state.players.items()}
        return cls(Recorder(new_battle(scenario, seed, captains=captains), captains), hotseat_state)

    @property
    def has_secrets(self) -> bool:
        """Whether people have secrets from each other."""
        return len(self._watchers) > 1

    @property
    def hotseat_state(self) -> HotseatState:
        return HotseatState(
            players=self.players,
            open_information=self.open_information,
            notes=self.notes,
            ordered_at=self.ordered_at,
            waiting=tuple(self.waiting),
            spent=tuple(sorted(self._breaks_fired)),
        )

    def people_with_units(self) -> list[str]:
        """The sides that people play and that have units left to order."""
        battle = self.battle
        return [side for side in self.people if not battle.over and units_in_play(battle.state, side)]

    def ask_to_plan(self, side: str) -> None:
        """This player wants to change orders before play goes on."""
        if side not in self.waiting:
            self.waiting.append(side)

    def start_planning(self, side: str) -> PlanningSession:
        return PlanningSession(self.battle, side, self.notes.get(side), sees_all=self.open_information)

    def commit(self, planning: PlanningSession) -> None:
        if planning.overspent:
            raise Refused(*(f"{name} is overspent by {over}" for name, over in planning.overspent.items()))
        for name, order in planning.orders_to_give().items():
            self.battle.do(GivenOrder(name, order))
        self.notes[planning.side], self.ordered_at[planning.side] = planning.notes, planning.picture.time
        self.planning = None
        if planning.side in self.waiting:
            self.waiting.remove(planning.side)

    def step(self) -> ShownImpulse:
        """Play one impulse. Afterwards see `waiting` and `stops`."""
        if self.waiting:
            raise Refused(f"{self.waiting[0]} has yet to give orders")
        battle, before = self.battle, self.picture
        battle.step()
        self.recorder.keep_up()
        self.picture = self._common(battle.film[-1])
        hurt = {event.unit for event in battle.events[self._events_seen :] if isinstance(event, _SLOWING)}
        events = common_events(battle.events[self._events_seen :], self._watchers, before, self.picture)
        self._events_seen = len(battle.events)
        self.events += events
        impulse = ShownImpulse(before, self.picture, events, progress=0)
        self.stops = []
        if battle.impulse == 1:
            self.waiting = self.people_with_units()
            self._breaks_fired.clear()
        else:
            for side in self.people_with_units():
                self._look_for_stops(side, impulse)
                if not hurt.isdisjoint(self.notes[side].paced):
                    self._keep_pace(side)
        return impulse

    def _keep_pace(self, side: str) -> None:
        """Under "align and jump", a controller gives up on a follower without waiting for its player."""
        battle = self.battle
        for name, keys in fleet_jump_orders(battle.state, side, self.notes[side].paced).items():
            standing = decode(battle.state, self.setup.roster.row[name], keys=keys)
            if changed := {key: value for key, value in keys.items() if value != getattr(standing, key)}:
                battle.do(GivenOrder(name, Order(**changed)))

    def _look_for_stops(self, side: str, impulse: ShownImpulse) -> None:
        notes = self.notes[side]
        for stop in breaks(self.setup, side, notes, impulse):
            if (side, stop.kind) not in self._breaks_fired:
                self._breaks_fired.add((side, stop.kind))
                self.stops.append(stop)
        if notes.breaks.each_move:
            self.stops += list(next_move(self.battle.state, side, self.picture))[:1]

    def _common(self, picture: Picture) -> Picture:
        return common_picture(self.setup, picture, self._watchers)

    def _common_history(self) -> list[Event]:
        film, time, events = self.battle.film, self.setup.scenario.time, []
        for when, told in groupby(self.battle.events, lambda event: time(event.turn, event.impulse)):
            frame = min(when - film[0].time, len(film) - 1)
            before, after = self._common(film[max(frame - 1, 0)]), self._common(film[frame])
            events += common_events(told, self._watchers, before, after)
        return events
