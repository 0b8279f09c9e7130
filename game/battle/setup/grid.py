"""The board as lookup tables: terrain, obstacles, and where a jump is possible (rules 1.5, 1.6 and 3.11).

A table has an entry per cell: a hex of the board, or of a margin round it, at a flat index.
"""

from functools import cached_property

import numpy as np

from game.battle.declaring.reasons import Reason
from game.core import hexes
from game.core.lanes import NEVER, Ints, Mask
from game.definitions.board import Board, Terrain
from game.definitions.rules import Rules

GRAVITY = Reason("gravity", "it is too near a planet or moon", "3.11", "D")
NO_JUMP_POINT = Reason("no-jump-point", "it is not on a jump point", "3.11")

OFF_BOARD = 32
"""A flag beside those of `Terrain`."""
_MARGIN = 2
_WELL_INSIDE = 3


class BoardGrid:
    def __init__(self, board: Board, rules: Rules) -> None:
        self.board = board
        rows, columns = np.indices((board.rows, board.columns))
        q, r = board.to_axial(columns, rows)
        self._stride = int(r.max() - r.min()) + 1 + 2 * _MARGIN
        self._origin = (_MARGIN - int(q.min())) * self._stride + _MARGIN - int(r.min())
        self.size = (int(q.max() - q.min()) + 1 + 2 * _MARGIN) * self._stride
        self.step = hexes.STEP_Q.astype(np.intp) * self._stride + hexes.STEP_R
        self.cell_of_hex = self.cell(q, r)
        """By row, then column."""

        self.terrain = np.full(self.size, OFF_BOARD, np.int8)
        self.terrain[self.cell_of_hex] = board.terrain or 0
        self.features = Terrain(int(np.bitwise_or.reduce(self.terrain)) & ~OFF_BOARD)
        self.blocked = self.has(Terrain.BODY | OFF_BOARD)
        self.in_gravity = np.zeros(self.size, bool)
        self.regulated = np.zeros(self.size, bool)
        for body in board.bodies:
            body_q, body_r = board.to_axial(*body.hex)
            km = hexes.distance(q - body_q, r - body_r) * board.hex_km
            if body.kind == "star":
                self.regulated[self.cell_of_hex] |= km <= rules.star_safe_radii * body.radius_km
            else:
                self.in_gravity[self.cell_of_hex] |= km <= rules.gravity_radii * body.radius_km
            if body.kind == "planet":
                self.regulated[self.cell_of_hex] |= km <= rules.planet_regulation_km

    def cell(self, q: Ints, r: Ints) -> Ints:
        cell: Ints = q.astype(np.intp) * self._stride + (r + np.intp(self._origin))
        return cell

    def terrain_at(self, q: Ints, r: Ints) -> Ints:
        return self.terrain.take(self.cell(q, r))

    def has(self, terrain: int) -> Mask:
        return np.asarray(self.terrain & int(terrain) != 0)

    @cached_property
    def room(self) -> Ints:
        """By facing and cell: how many hexes a unit can fly straight before something stops it."""
        return self._room(self.blocked)

    @cached_property
    def safe_room(self) -> Ints:
        """As `room`, but asteroids count as well, except to a unit that is among them already."""
        rocks = self.has(Terrain.ASTEROIDS)
        return np.where(rocks, self.room, self._room(self.blocked | rocks))

    @cached_property
    def least_room(self) -> Ints:
        return np.asarray(self.safe_room.min(axis=0))

    @cached_property
    def body_distance(self) -> Ints:
        return self.flood(self.has(Terrain.BODY), np.ones(self.size, bool))

    def _room(self, obstacles: Mask) -> Ints:
        from_next_hex = [np.roll(self.steps_to(obstacles, way), -step) for way, step in enumerate(self.step)]
        return np.stack(from_next_hex)

    def steps_to(self, goal: Mask, facing: int) -> Ints:
        """From each cell, the steps along `facing` to the first cell of `goal`, or about `NEVER`."""
        step = abs(int(self.step[facing]))
        way = slice(None, None, -1 if self.step[facing] > 0 else 1)
        lines = np.pad(goal[way], (0, -self.size % step)).reshape(-1, step)
        place = np.arange(len(lines), dtype=np.int32)[:, None]
        steps = place - np.maximum.accumulate(np.where(lines, place, -NEVER), axis=0)
        return np.minimum(steps, NEVER).astype(np.int16).ravel()[: self.size][way]

    def flood(self, start: Mask, within: Mask) -> Ints:
        """Each cell's steps from `start`, moving only `within`; `NEVER` where there is no way."""
        steps = np.where(start, 0, NEVER).astype(np.int16)
        edge, taken = np.flatnonzero(start), 0
        while len(edge) and taken < NEVER - 1:
            taken += 1
            beyond = (edge[:, None] + self.step).ravel()
            beyond = beyond[(beyond >= 0) & (beyond < self.size)]
            edge = np.unique(beyond[within[beyond] & (steps[beyond] == NEVER)])
            steps[edge] = taken
        return steps


class JumpZone:
    """Where one side can jump, and the way there."""

    def __init__(self, grid: BoardGrid, *, needs_jump_point: bool) -> None:
        self._grid = grid
        self.bar = np.zeros(grid.size, np.int8)
        """The code of the reason why a cell is no place to jump from, or 0."""
        if needs_jump_point:
            self.bar[~grid.has(Terrain.JUMP_POINT)] = NO_JUMP_POINT.code
        self.bar[grid.in_gravity] = GRAVITY.code
        self.legal: Mask = (self.bar == 0) & ~grid.blocked

    @cached_property
    def approach(self) -> Ints:
        """By facing and cell: the straight hexes to a legal one, or `NEVER`."""
        steps = np.stack([self._grid.steps_to(self.legal, facing) for facing in range(6)])
        return np.where(steps <= self._grid.room, steps, NEVER).astype(np.int16)

    @cached_property
    def distance(self) -> Ints:
        """Hexes, round any obstacle, to a cell well inside the zone."""
        grid = self._grid
        depth = grid.flood(~self.legal & ~grid.blocked, self.legal)
        inner = self.legal & (depth >= min(_WELL_INSIDE, depth[self.legal].max(initial=0)))
        return grid.flood(inner, ~grid.blocked)

    @cached_property
    def way_in(self) -> Ints:
        """For each cell, an offset (q, r) that points the way along `distance`."""
        nearer = np.stack([np.roll(self.distance, -step) < self.distance for step in self._grid.step])
        return np.asarray(np.stack([hexes.STEP_Q, hexes.STEP_R]) @ nearer.astype(np.int16))
