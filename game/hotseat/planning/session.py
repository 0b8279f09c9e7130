"""One player's turn at the keyboard: a draft of orders that can be undone until it is committed."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from game.battle.battle import Battle
from game.battle.declaring.events import Event
from game.battle.giving_orders import refusals
from game.battle.mechanics.allocation import ordered_cost
from game.battle.mechanics.power import power_made
from game.battle.orders import OrderRequest, decode, encode, energy_keys
from game.battle.starting.building import duplicate
from game.battle.state import State
from game.definitions.orders import Order
from game.hotseat.planning.draft_orders import OrderKeys, OrdersByUnit, give_in_fork, merged, units_in_play
from game.hotseat.planning.fleet_jump import FLEET_JUMP_KEYS, fleet_jump_orders
from game.hotseat.planning.preview import DraftPreview, preview_fork
from game.hotseat.players import PlayerNotes, first_notes

_ENDS_FLEET_JUMP = {*FLEET_JUMP_KEYS, "waypoints", "drift", "plot", "autopilot"}
_REPEATED_KEYS = {"speed", "range", "fire_range"}
"""Changing one of these several times in a row is a single step to undo."""


class PlayerDraft(NamedTuple):
    plan: OrdersByUnit
    notes: PlayerNotes


class PlanningSession:
    def __init__(
        self, battle: Battle, side: str, notes: PlayerNotes | None, *, sees_all: bool = False
    ) -> None:
        """`notes` is None the first time that a player plans."""
        self.side, self.setup, self.first = side, battle.state.setup, notes is None
        self.picture = battle.picture(None if sees_all else side)
        self.events: Sequence[Event] = [one for one in battle.events if sees_all or side in one.seen_by]
        self.turn, self.impulse = battle.turn, battle.impulse
        self._battle = battle
        self._fork = preview_fork(battle, side)
        self.units = units_in_play(self._fork, side)
        roster = self.setup.roster
        self.ships = [name for name in self.units if roster.row[name] < roster.ships.stop]
        self._standing = {name: decode(self._fork, roster.row[name]) for name in self.units}
        opening = fleet_jump_orders(self._fork, side, notes.paced) if notes else self._taking_command()
        self._drafts = [PlayerDraft(opening, notes or first_notes(self.setup.roster, side))]
        self._undone: list[PlayerDraft] = []
        self._repeating: object = None
        self._orders: dict[str, Order] = {}

    @property
    def draft(self) -> PlayerDraft:
        return self._drafts[-1]

    @property
    def notes(self) -> PlayerNotes:
        return self.draft.notes

    @property
    def allocating(self) -> bool:
        """Power and speed are settled only as a turn opens."""
        return self.impulse == 1

    @cached_property
    def drafted(self) -> State:
        """The fork with the draft's orders given. Copy it before playing it."""
        return self._with(self.draft.plan)

    @cached_property
    def preview(self) -> DraftPreview:
        return DraftPreview(self.drafted, self.side, self._battle.captains.get(self.side), self.notes.paced)

    @cached_property
    def overspent(self) -> dict[str, int]:
        """By how much, for each ship whose energy orders the rules would refuse."""
        fork, found = self._fork, {}
        for name, keys in self.draft.plan.items():
            row = self.setup.roster.row[name]
            asked = {key: keys[key] for key in energy_keys() if key in keys}
            obeyed = decode(self.drafted, row, keys=energy_keys()) if asked else None
            if any(getattr(obeyed, key) != value for key, value in asked.items()):
                ship, changes = slice(row, row + 1), encode(self.setup, Order(**asked))
                if any(one.codes.any() for one in refusals(OrderRequest(fork, ship, changes))):
                    found[name] = (ordered_cost(fork, ship, changes) - power_made(fork, ship)).item()
        return found

    def orders_of(self, name: str) -> Order:
        """Its standing orders with the draft laid over them."""
        if name not in self._orders:
            self._orders[name] = self._standing[name].model_copy(update=self.draft.plan.get(name, {}))
        return self._orders[name]

    def reallocated(self, name: str) -> bool:
        """Whether the player has changed how its power is spent."""
        opening, now = (draft.plan.get(name, {}) for draft in (self._drafts[0], self.draft))
        return any(opening.get(key) != now.get(key) for key in (*energy_keys(), "jump"))

    def order(self, names: Collection[str], **keys: Any) -> list[str]:
        """The same order to each unit. Returns the objections of those that refuse it."""
        return self.change(dict.fromkeys(names, keys))

    def change(self, plan: OrdersByUnit, *, paced: bool = False, asking: bool = False) -> list[str]:
        """Add to the draft, as one step to undo. Overspending is accepted, and shown in the table."""
        objections = {name: self._objections(name, keys) for name, keys in plan.items()}
        plan = {name: keys for name, keys in plan.items() if not objections[name]}
        steered = {name for name, keys in plan.items() if keys.keys() & _ENDS_FLEET_JUMP}
        told_to_fire = {name for name, keys in plan.items() if keys.keys() & {"fire", "autopilot"}}
        marks = {
            "paced": _marked(self.notes.paced, steered, paced),
            "asking": _marked(self.notes.asking, told_to_fire, asking),
        }
        keys = {key for one in plan.values() for key in one}
        repeating = (tuple(plan), keys) if keys <= _REPEATED_KEYS else None
        self.push(PlayerDraft(self._by_hand(plan), self.notes.model_copy(update=marks)), repeating)
        return [line for lines in objections.values() for line in lines]

    def note(self, notes: PlayerNotes) -> None:
        self.push(self.draft._replace(notes=notes))

    @property
    def can_undo(self) -> bool:
        return len(self._drafts) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        if self.can_undo:
            self._undone.append(self._drafts.pop())
            self._clear_cache()

    def redo(self) -> None:
        if self.can_redo:
            self._drafts.append(self._undone.pop())
            self._clear_cache()

    def preview_with(self, changes: OrdersByUnit, *, paced: bool) -> DraftPreview:
        """How the draft would go with these changes, which are not kept."""
        state = self._with(self._by_hand(changes))
        pacing = _marked(self.notes.paced, set(changes), paced)
        return DraftPreview(state, self.side, self._battle.captains.get(self.side), pacing).finish()

    def orders_to_give(self) -> dict[str, Order]:
        """Only what differs from the standing orders, to keep the record short."""
        changed = {
            name: {
                key: value
                for key, value in keys.items()
                if value != getattr(self._standing[name], key) or (key == "course" and "waypoints" in keys)
            }
            for name, keys in self.draft.plan.items()
        }
        return {name: Order(**keys) for name, keys in changed.items() if keys}

    def _taking_command(self) -> OrdersByUnit:
        """Units that no script commands come off autopilot, ready to fire."""
        return {
            name: {"autopilot": False, "fire": "free"}
            for name, orders in self._standing.items()
            if orders.autopilot
        }

    def _objections(self, name: str, keys: OrderKeys) -> list[str]:
        checked = {key: value for key, value in keys.items() if key not in energy_keys()}
        return self._battle.objections(name, Order(**checked)) if checked else []

    def _by_hand(self, changes: OrdersByUnit) -> OrdersByUnit:
        """The draft's plan with these changes. Any order takes a unit back from the captain."""
        return merged(self.draft.plan, {name: {"autopilot": False} | keys for name, keys in changes.items()})

    def _with(self, plan: OrdersByUnit) -> State:
        state = duplicate(self._fork)
        give_in_fork(state, plan)
        return state

    def push(self, draft: PlayerDraft, repeating: object = None) -> None:
        """Makes it the draft, as one step to undo."""
        if draft == self.draft:
            return
        replanned = (draft.plan, draft.notes.paced) != (self.draft.plan, self.notes.paced)
        if repeating is not None and repeating == self._repeating:
            self._drafts.pop()
        self._drafts.append(draft)
        self._undone.clear()
        if replanned:
            self._clear_cache()
        self._repeating = repeating

    def _clear_cache(self) -> None:
        self._repeating = None
        self._orders.clear()
        for worked_out in ("drafted", "preview", "overspent"):
            vars(self).pop(worked_out, None)


def _marked(names: tuple[str, ...], changed: set[str], mark: bool) -> tuple[str, ...]:
    return tuple(sorted({*names, *changed} if mark else set(names) - changed))
