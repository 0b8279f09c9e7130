"""What must hold after every impulse of every battle. The tests and tools/soak.py both watch for it."""

import numpy as np

from game.battle import components as has
from game.battle import energy
from game.battle.components import Status
from game.battle.events.jumps import Jumped
from game.core import hexes


class Watch:
    """Call it after each impulse. As the state's log, it also checks each event as it happens."""

    def __init__(self, state):
        state.log = self
        self.before = self._remember(state)
        self.power = energy.power(state, state.roster.ships)

    def _remember(self, state):
        position = state[has.Position]
        fields = (
            state[has.Presence].status,
            position.q,
            position.r,
            position.facing,
            state[has.Condition].health,
        )
        return state[has.Lanes].start, [field.copy() for field in fields]

    def record(self, state, kind, units, details):
        left_at = units.get(state[has.Presence].left_at)
        if kind.slug() not in {"missile-lost", "emerged", "trail-read"}:
            assert ((left_at == 0) | (left_at == state.now)).all(), f"{kind.slug()} after leaving"
        if kind is Jumped:
            _check_ready(state, units)

    def __call__(self, state):
        starts, fields = self.before
        kept = np.searchsorted(starts, state[has.Lanes].start)
        status, q, r, facing, health = (field[:, kept] for field in fields)
        position, presence, boxes = state[has.Position], state[has.Presence], state[has.Boxes]
        ships, specs = state.roster.ships, state.specs

        assert ((boxes.left >= 0) & (boxes.left <= specs.boxes[:, ships])).all(), (
            "a box count is out of range"
        )
        assert ((boxes.shields >= 0) & (boxes.shields <= specs.shields[:, ships])).all(), (
            "a shield is out of range"
        )
        charge = state[has.Charge].points
        assert ((charge >= 0) & (charge <= specs.charge_required[ships])).all(), "a charge is out of range"
        reach = 1 + (presence.status != Status.ON_BOARD) * ~specs.is_ship * state.rules.landing_range
        assert (hexes.distance(position.q - q, position.r - r) <= reach).all(), "a unit moved two hexes"
        assert not state.chart.blocked[state.chart.cell(position.q, position.r)].any(), (
            "a unit is off the board"
        )
        assert ((position.speed >= 0) & (position.speed <= specs.top_speed)).all(), "a speed is out of range"

        gone = status > Status.LANDED
        now = presence.status, position.q, position.r, position.facing, state[has.Condition].health
        for was, field in zip((status, q, r, facing, health), now, strict=True):
            assert (was == field)[gone].all(), "a unit changed after leaving"

        if (state.now - 2) % state.rules.impulses == 0:  # The impulse just played opened a turn.
            paid, verdict = state[has.Power].paid, state[has.Verdict]
            flew = (status[ships] == Status.ON_BOARD) & (~verdict.over | (verdict.time == state.now - 1))
            assert (paid >= 0).all(), "negative power was paid"
            assert (paid.sum(axis=0) <= self.power[:, kept])[flew].all(), "more power was paid than made"
        assert state.now <= state.setup.last or state[has.Verdict].over.all(), (
            "a battle ran past its last turn"
        )
        self.before, self.power = self._remember(state), energy.power(state, ships)


def _check_ready(state, units):
    """Worked out from the rules again, not from the engine's forecast."""
    rules, position = state.rules, state[has.Position]
    assert units.get(state[has.Condition].eligible).all(), "an ineligible unit jumped"
    cell = state.chart.cell(units.get(position.q), units.get(position.r))
    assert not state.chart.in_gravity[cell].any(), "a unit jumped from a gravity shadow"
    ships, charge = units.keep(units.get(state.specs.is_ship)), state[has.Charge]
    assert (ships.get(charge.points) == ships.get(state.specs.charge_required)).all(), (
        "a ship jumped uncharged"
    )
    turns = rules.spin_up_turns and rules.spin_up_turns + (state.impulse < rules.impulses)
    assert (ships.get(charge.spin_up) >= turns).all(), "a ship jumped before it had spun up"
