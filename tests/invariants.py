"""What must hold after every impulse of every battle. The tests and tools/soak.py both watch for it."""

import numpy as np

from game.battle.components import Boxes, Condition, Lanes, Position, Presence, Status, Verdict
from game.battle.mechanics.escape.charging import Charge
from game.battle.mechanics.escape.jumping import Jumped
from game.battle.mechanics.power import Power, power_made
from game.core import hexes


class Watch:
    """Call it after each impulse. As the state's log, it also checks each event as it happens."""

    def __init__(self, state):
        state.log = self
        self.before = self._remember(state)
        self.power = power_made(state, state.roster.ships)

    def _remember(self, state):
        position = state[Position]
        fields = (
            state[Presence].status,
            position.q,
            position.r,
            position.facing,
            state[Condition].health,
        )
        return state[Lanes].start, [field.copy() for field in fields]

    def record(self, state, kind, units, details):
        left_at = units.get(state[Presence].left_at)
        if kind.slug() not in {"missile-lost", "emerged", "trail-read"}:
            assert ((left_at == 0) | (left_at == state.now)).all(), f"{kind.slug()} after leaving"
        if kind is Jumped:
            _check_ready(state, units)

    def __call__(self, state):
        starts, fields = self.before
        kept = np.searchsorted(starts, state[Lanes].start)
        status, q, r, facing, health = (field[:, kept] for field in fields)
        position, presence, boxes = state[Position], state[Presence], state[Boxes]
        ships, specs = state.roster.ships, state.specs

        assert ((boxes.left >= 0) & (boxes.left <= specs.boxes[:, ships])).all(), (
            "a box count is out of range"
        )
        assert ((boxes.shields >= 0) & (boxes.shields <= specs.shields[:, ships])).all(), (
            "a shield is out of range"
        )
        charge = state[Charge].points
        assert ((charge >= 0) & (charge <= specs.charge_required[ships])).all(), "a charge is out of range"
        reach = 1 + (presence.status != Status.ON_BOARD) * ~specs.is_ship * state.rules.landing_range
        assert (hexes.distance(position.q - q, position.r - r) <= reach).all(), "a unit moved two hexes"
        assert not state.grid.blocked[state.grid.cell(position.q, position.r)].any(), (
            "a unit is off the board"
        )
        assert ((position.speed >= 0) & (position.speed <= specs.top_speed)).all(), "a speed is out of range"

        gone = status > Status.LANDED
        now = presence.status, position.q, position.r, position.facing, state[Condition].health
        for was, field in zip((status, q, r, facing, health), now, strict=True):
            assert (was == field)[gone].all(), "a unit changed after leaving"

        if (state.now - 2) % state.rules.impulses == 0:  # The impulse just played opened a turn.
            paid, verdict = state[Power].paid, state[Verdict]
            flew = (status[ships] == Status.ON_BOARD) & (~verdict.over | (verdict.time == state.now - 1))
            assert (paid >= 0).all(), "negative power was paid"
            assert (paid.sum(axis=0) <= self.power[:, kept])[flew].all(), "more power was paid than made"
        assert state.now <= state.setup.last or state[Verdict].over.all(), "a battle ran past its last turn"
        self.before, self.power = self._remember(state), power_made(state, ships)


def _check_ready(state, units):
    """Worked out from the rules again, not from the engine's forecast."""
    rules, position = state.rules, state[Position]
    assert units.get(state[Condition].eligible).all(), "an ineligible unit jumped"
    cell = state.grid.cell(units.get(position.q), units.get(position.r))
    assert not state.grid.in_gravity[cell].any(), "a unit jumped from a gravity shadow"
    ships, charge = units.keep(units.get(state.specs.is_ship)), state[Charge]
    assert (ships.get(charge.points) == ships.get(state.specs.charge_required)).all(), (
        "a ship jumped uncharged"
    )
    turns = rules.spin_up_turns and rules.spin_up_turns + (state.impulse < rules.impulses)
    assert (ships.get(charge.spin_up) >= turns).all(), "a ship jumped before it had spun up"
