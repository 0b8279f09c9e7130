"""Rule 2.2: all of a step's hits land at once, on shields, then reinforcement, then boxes drawn by lot."""

from collections.abc import Sequence

import numpy as np

from game.battle.components import Boxes, HitPoints, Position
from game.battle.declaring.components import Component, Per, column
from game.battle.declaring.events import Event, Known
from game.battle.mechanics.combat.condition import reassess
from game.battle.mechanics.power import Power
from game.battle.sight import NEBULA
from game.battle.state import State
from game.core import dice
from game.core.lanes import Ints, Selection
from game.core.names import joined
from game.core.words import spoken
from game.definitions.classes import SHIELD_NAMES, Box


class SeenDamage(Component, per=Per.SHIP, known=Known.IF_SEEN, shown=False):
    struck: Ints = column(layers=len(SHIELD_NAMES))
    """All that was aimed at each shield in plain sight."""


class Harm(Event):
    """All the harm that one step does to a ship shares a line of the log."""

    STEP, ALIKE_IN = "harm", ("unit",)

    @staticmethod
    def line(events: Sequence[Event]) -> str:
        unit = events[0].unit
        blows = [one.text().removeprefix(f"{unit} is struck ") for one in events if isinstance(one, Struck)]
        losses = [one.text().removeprefix(f"{unit} ") for one in events if not isinstance(one, Struck)]
        return f"{unit} " + ", and ".join([f"is struck {joined(blows)}", *losses] if blows else losses)


class Struck(Harm, known=Known.IF_SEEN):
    """Damage strikes one of its six sides."""

    TONE, SOUND = "fire", "shield"
    shield: int
    damage: int

    def what(self) -> str:
        return f"{self.unit} is struck for {self.damage} on the {SHIELD_NAMES[self.shield]}"


class BoxesLost(Harm, known=Known.IF_SCANNED):
    """It loses boxes."""

    TONE = "harm"
    boxes: tuple[int, ...]
    """How many of each `Box`."""

    def what(self) -> str:
        lost = [f"{count} {spoken(Box(box).key)}" for box, count in enumerate(self.boxes) if count]
        return f"{self.unit} loses {', '.join(lost)}"


class Hits:
    """Gathers one step's hits. `step` names the step, so that its dice differ from the other steps'."""

    def __init__(self, state: State, step: str) -> None:
        self._state = state
        self._step = step
        self._hits: list[tuple[Ints, Ints, Ints]] = []

    def add(self, victims: Selection, shields: Ints, damage: Ints) -> None:
        if len(victims):
            self._hits.append((victims.index, shields, damage))

    def land(self) -> None:
        if not self._hits:
            return
        state = self._state
        index, shields, damage = map(np.concatenate, zip(*self._hits, strict=True))
        index, victim = np.unique(index, return_inverse=True)  # Add up the hits by victim and shield.
        struck = np.zeros((6, len(index)), np.int32)
        np.add.at(struck.reshape(-1), shields.astype(np.intp) * len(index) + victim, damage.astype(np.int32))
        victims = Selection(index, state.lanes)
        is_ship = victims.get(state.specs.is_ship)
        ships, on_ships = victims.keep(is_ship), struck.compress(is_ship, axis=1)
        if state.log:
            for shield, points in enumerate(on_ships):
                state.record(Struck, ships.keep(points > 0), shield=shield, damage=points[points > 0])
        hurt = strike_ships(state, ships, on_ships, self._step)
        if hit_points := state.find(HitPoints):
            craft = victims.keep(~is_ship)
            rows = craft.shifted(-state.roster.craft.start)
            rows.set(hit_points.left, np.maximum(rows.get(hit_points.left) - struck.sum(0)[~is_ship], 0))
            hurt = hurt.followed_by(craft)
        if len(hurt):
            reassess(state, hurt)


def strike_ships(state: State, ships: Selection, struck: Ints, step: str) -> Selection:
    """Apply damage, given by shield and ship. Returns the ships that lost boxes."""
    if not len(ships):
        return ships
    boxes, power, seen_damage = state[Boxes], state[Power], state[SeenDamage]
    in_plain_sight = ships.get(state[Position].terrain) & NEBULA == 0
    ships.set(
        seen_damage.struck, np.minimum(ships.get(seen_damage.struck) + struck * in_plain_sight, 2**15 - 1)
    )
    shields = ships.get(boxes.shields)
    held = np.minimum(struck, shields * ships.get(power.shields_up))
    ships.set(boxes.shields, shields - held)
    through = (struck - held).sum(axis=0)
    reinforcement = ships.get(power.reinforcement)
    stopped = np.minimum(through, reinforcement)
    ships.set(power.reinforcement, reinforcement - stopped)
    holed = through > stopped
    return _destroy_boxes(state, ships.keep(holed), (through - stopped).compress(holed), step)


def _destroy_boxes(state: State, ships: Selection, points: Ints, step: str) -> Selection:
    """Each point destroys one of the boxes that are left, all of them equally likely."""
    if not len(ships):
        return ships
    left = state[Boxes].left
    points = np.minimum(points, ships.get(left).sum(axis=0)).astype(np.int16)
    worst_first = np.argsort(-points, kind="stable")
    ships, points = ships.take(worst_first), points[worst_first]
    before = ships.get(left)
    after = _draw_boxes(before, points, state.throw(step, ships))
    ships.set(left, after)
    state.record(BoxesLost, ships, boxes=before - after)
    return ships


def _draw_boxes(boxes: Ints, points: Ints, keys: dice.Keys) -> Ints:
    """What is left of each kind of box, for ships that are sorted by their `points`, with the most first."""
    ends = boxes.copy()  # With a ship's boxes in a line, where each kind ends.
    for kind in range(1, len(ends)):  # Far quicker than `cumsum` down a short axis.
        ends[kind] += ends[kind - 1]
    still_hit = np.searchsorted(-points, -np.arange(points[0]))  # How many take a first point, a second...
    starts = still_hit.cumsum() - still_hit
    point = np.repeat(np.arange(len(still_hit)), still_hit)
    ship = np.arange(len(point)) - starts[point]
    drawn = dice.below(keys[ship], ends[-1][ship] - point, point).astype(np.int16)
    for start, count in zip(starts.tolist(), still_hit.tolist(), strict=True):
        hit = ends[:, :count]
        hit -= hit > drawn[start : start + count]
    ends[1:] -= ends[:-1].copy()
    return ends
