"""Makes a board from a Tiled map."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from game.content.boards.meanings import TERRAINS, kilometres, spelt, terrains_named
from game.content.tiled.grid import Grid
from game.content.tiled.objects import MapObject
from game.content.tiled.reader import HexMap, MapLayer, Painted
from game.core.hexes import STEP_Q, STEP_R, distance
from game.core.problems import BadInput, Problems
from game.definitions.board import MAX_BODIES, Board, Body, Terrain
from game.definitions.checking import checked

MAX_COVERAGE = 100_000_000
"""The hexes in each terrain object's bounding box times its corners, over all objects."""

Hex = tuple[int, int]


def make_board(hexmap: HexMap, name: str) -> Board:
    grid, where, problems = hexmap.grid, str(hexmap.path), Problems()
    facts: dict[str, Any] = {"name": name, "columns": grid.columns, "rows": grid.rows}
    facts |= {"stagger_axis": grid.stagger_axis, "stagger_index": grid.stagger_index}
    with problems.gathered():
        if hex_km := kilometres("hex_km", hexmap.properties, where):
            facts["hex_km"] = hex_km
    survey = _Survey(grid, checked(Board, facts, where))
    for layer in hexmap.layers:
        with problems.gathered():
            _check_layer(layer)
        for painted in layer.painted:
            with problems.gathered():
                survey.add_tiles(painted)
        for thing in layer.objects:
            with problems.gathered():
                survey.add_object(thing)
    problems.report()
    bodies = [*survey.bodies, *islice(survey.painted_bodies(), MAX_BODIES + 1)]
    if len(bodies) > MAX_BODIES:
        raise BadInput(f"{where}: more than the limit of {MAX_BODIES} planets, moons and stars")
    return checked(Board, facts | {"terrain": survey.terrain.tolist(), "bodies": bodies}, where)


def flags(words: list[str]) -> int:
    return sum({int(TERRAINS[word]) for word in words})


def _check_layer(layer: MapLayer) -> None:
    if spelt(layer.kind, TERRAINS) or "terrain" in layer.properties:
        raise BadInput(f"{layer.where}: a layer has no terrain of its own; give it to the tiles or objects")


class _Survey:
    """The terrain and bodies found so far."""

    def __init__(self, grid: Grid, board: Board) -> None:
        self._grid, self._board = grid, board
        self.terrain = np.zeros((grid.rows, grid.columns), np.uint8)
        self.bodies: list[Body] = []
        self._claimed = np.zeros_like(self.terrain, bool)
        self._massive: dict[Hex, tuple[str, float]] = {}
        self._coverage = 0

    def add_tiles(self, painted: Painted) -> None:
        stamp = painted.stamp
        words = terrains_named(stamp.kind, stamp.properties, stamp.where)
        self.terrain[painted.rows, painted.columns] |= flags(words)
        if (kind := _body_kind(words)) and (radius := kilometres("radius_km", stamp.properties, stamp.where)):
            spots = zip(painted.columns.tolist(), painted.rows.tolist(), strict=True)
            self._massive |= dict.fromkeys(spots, (kind, radius))

    def add_object(self, thing: MapObject) -> None:
        words = terrains_named(thing.kind, thing.properties, thing.where)
        if not words:
            if "radius_km" in thing.properties and "terrain" not in thing.properties:
                raise BadInput(f"{thing.where}: it has a radius_km, so set its Class to planet, moon or star")
            return
        if thing.shape in ("text", "capsule"):
            raise BadInput(f"{thing.where}: a {thing.shape} cannot be terrain; use an ellipse or a polygon")
        across, down = thing.window(self._grid)
        self._coverage += len(across) * len(down) * len(thing.points)
        if self._coverage > MAX_COVERAGE:
            raise BadInput(f"{thing.where}: objects this large and many pass the limit; paint tiles instead")
        columns, rows = thing.covers(self._grid)
        self.terrain[rows, columns] |= flags(words)
        if kind := _body_kind(words):
            self._claimed[rows, columns] = True
            self._add_body(thing, kind)
        elif not len(columns):
            raise BadInput(f"{thing.where}: it lies off the map, where only a planet, moon or star may")

    def _add_body(self, thing: MapObject, kind: str) -> None:
        radius = kilometres("radius_km", thing.properties, thing.where)
        if radius is None:
            raise BadInput(f"{thing.where}: a {kind} needs the custom property radius_km")
        centre = self._grid.hex_at(thing.middle)
        facts = {"name": thing.name or kind.title(), "kind": kind, "radius_km": radius, "hex": centre}
        self.bodies.append(checked(Body, facts, thing.where))
        if len(self.bodies) <= MAX_BODIES:
            self._fill(centre, int(radius // self._board.hex_km))

    def _fill(self, centre: Hex, rings: int) -> None:
        """However small it is drawn, a body fills every hex that is truly inside it."""
        board = self._board
        across, down = (
            np.arange(max(middle - rings, 0), min(middle + rings + 1, count), dtype=np.int64)
            for middle, count in zip(centre, (board.columns, board.rows), strict=True)
        )
        columns, rows = np.meshgrid(across, down)
        (q, r), (centre_q, centre_r) = board.to_axial(columns, rows), board.to_axial(*centre)
        inside = distance(q - centre_q, r - centre_r) <= rings
        self.terrain[rows[inside], columns[inside]] |= int(Terrain.BODY)
        self._claimed[rows[inside], columns[inside]] = True

    def painted_bodies(self) -> Iterator[Body]:
        """A body for each patch of tiles that have a radius, unless an object on the patch stands for it."""
        for start in sorted(self._massive):
            if start not in self._massive:
                continue
            kind, radius = self._massive[start]
            patch = self._take_patch(start)
            if not any(self._claimed[row, column] for column, row in patch):
                middle = sum(complex(*self._grid.middle(*spot)) for spot in patch) / len(patch)
                facts = {"name": kind.title(), "kind": kind, "radius_km": radius}
                yield Body.model_validate(facts | {"hex": self._grid.hex_at(middle)})

    def _take_patch(self, start: Hex) -> list[Hex]:
        patch, alike = [start], self._massive.pop(start)
        steps = list(zip(STEP_Q.tolist(), STEP_R.tolist(), strict=True))
        for spot in patch:
            q, r = self._board.to_axial(*spot)
            for neighbour in (self._board.to_hex(q + dq, r + dr) for dq, dr in steps):
                if self._massive.get(neighbour) == alike:
                    del self._massive[neighbour]
                    patch.append(neighbour)
        return patch


def _body_kind(words: list[str]) -> str:
    return next((word for word in words if TERRAINS[word] == Terrain.BODY), "")
