"""Makes a board from a Tiled map."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from game.content.boards.meanings import (
    TERRAINS,
    has_property,
    kilometres,
    known_word,
    refuse_misplaced,
    terrains_of,
)
from game.content.boards.shapes import bounds, covered_hexes
from game.content.tiled.grid import Grid
from game.content.tiled.parts import HexMap, MapObject, MapPart, PaintedTile
from game.core.hexes import STEP_Q, STEP_R, distance
from game.core.problems import BadInput, Problems
from game.definitions.board import MAX_BODIES, Board, Body, Terrain
from game.definitions.checking import checked

MAX_COVERAGE = 100_000_000
"""The hexes in each terrain object's bounding box times its corners, over all objects."""

Hex = tuple[int, int]


def make_board(hexmap: HexMap, name: str) -> Board:
    grid, where, problems = hexmap.grid, hexmap.where, Problems()
    facts: dict[str, Any] = {"name": name, "columns": grid.columns, "rows": grid.rows}
    facts |= {"stagger_axis": grid.stagger_axis, "stagger_index": grid.stagger_index}
    with problems.gathered():
        if hex_km := kilometres("hex_km", hexmap):
            facts["hex_km"] = hex_km
    found = _FoundTerrain(grid, checked(Board, facts, where))
    with problems.gathered():
        _check_placing(hexmap)
    for layer in hexmap.layers:
        for painted in layer.tiles:
            with problems.gathered():
                found.add_tiles(painted)
        for thing in layer.objects:
            with problems.gathered():
                found.add_object(thing)
    problems.report()
    bodies = [*found.bodies, *islice(found.painted_bodies(), MAX_BODIES + 1)]
    if len(bodies) > MAX_BODIES:
        raise BadInput(f"{where}: more than the limit of {MAX_BODIES} planets, moons and stars")
    return checked(Board, facts | {"terrain": found.terrain.tolist(), "bodies": bodies}, where)


def terrain_flags(words: list[str]) -> int:
    return sum({int(TERRAINS[word]) for word in words})


def _check_placing(hexmap: HexMap) -> None:
    """A word that is set where it does nothing is an error."""
    for tileset in hexmap.tilesets:
        if known_word(tileset.kind, TERRAINS):
            raise BadInput(f"{tileset.where}: its class gives its tiles no terrain; use the property terrain")
    for layer in hexmap.layers:
        if known_word(layer.kind, TERRAINS) or has_property("terrain", layer):
            raise BadInput(f"{layer.where}: a layer has no terrain of its own; give it to tiles or objects")
    for part in (hexmap, *hexmap.layers):
        refuse_misplaced(part, ["terrain", "radius_km"], "tiles or objects")
    for part in (*hexmap.tilesets, *hexmap.layers):
        refuse_misplaced(part, ["hex_km"], "the map")


def _checked_terrains(part: MapPart) -> list[str]:
    refuse_misplaced(part, ["hex_km"], "the map")
    words = terrains_of(part)
    if not words and has_property("radius_km", part) and not has_property("terrain", part):
        raise BadInput(f"{part.where}: it has a radius_km, so set its Class to planet, moon or star")
    return words


class _FoundTerrain:
    """The terrain and bodies found so far."""

    def __init__(self, grid: Grid, board: Board) -> None:
        self._grid, self._board = grid, board
        self.terrain = np.zeros((grid.rows, grid.columns), np.uint8)
        self.bodies: list[Body] = []
        self._under_body_object = np.zeros_like(self.terrain, bool)
        self._body_tiles: dict[Hex, tuple[str, float]] = {}
        self._coverage = 0

    def add_tiles(self, painted: PaintedTile) -> None:
        words = _checked_terrains(painted)
        self.terrain[painted.rows, painted.columns] |= terrain_flags(words)
        if (kind := _body_kind(words)) and (radius := kilometres("radius_km", painted)):
            spots = zip(painted.columns.tolist(), painted.rows.tolist(), strict=True)
            self._body_tiles |= dict.fromkeys(spots, (kind, radius))

    def add_object(self, thing: MapObject) -> None:
        if not (words := _checked_terrains(thing)):
            return
        if thing.shape in ("text", "capsule"):
            raise BadInput(f"{thing.where}: a {thing.shape} cannot be terrain; use an ellipse or a polygon")
        across, down = bounds(thing, self._grid)
        self._coverage += len(across) * len(down) * len(thing.points)
        if self._coverage > MAX_COVERAGE:
            raise BadInput(f"{thing.where}: objects this large and many pass the limit; paint tiles instead")
        columns, rows = covered_hexes(thing, self._grid)
        self.terrain[rows, columns] |= terrain_flags(words)
        if kind := _body_kind(words):
            self._under_body_object[rows, columns] = True
            self._add_body(thing, kind)
        elif not len(columns):
            raise BadInput(f"{thing.where}: it lies off the map, where only a planet, moon or star may")

    def _add_body(self, thing: MapObject, kind: str) -> None:
        radius = kilometres("radius_km", thing)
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
        self._under_body_object[rows[inside], columns[inside]] = True

    def painted_bodies(self) -> Iterator[Body]:
        """A body for each patch of tiles that have a radius, unless an object on the patch stands for it."""
        for start in sorted(self._body_tiles):
            if start not in self._body_tiles:
                continue
            kind, radius = self._body_tiles[start]
            patch = self._take_patch(start)
            if not any(self._under_body_object[row, column] for column, row in patch):
                middle = sum(self._grid.point(*spot) for spot in patch) / len(patch)
                facts = {"name": kind.title(), "kind": kind, "radius_km": radius}
                yield Body.model_validate(facts | {"hex": self._grid.hex_at(middle)})

    def _take_patch(self, start: Hex) -> list[Hex]:
        patch, alike = [start], self._body_tiles.pop(start)
        steps = list(zip(STEP_Q.tolist(), STEP_R.tolist(), strict=True))
        for spot in patch:
            q, r = self._board.to_axial(*spot)
            for neighbour in (self._board.to_hex(q + dq, r + dr) for dq, dr in steps):
                if self._body_tiles.get(neighbour) == alike:
                    del self._body_tiles[neighbour]
                    patch.append(neighbour)
        return patch


def _body_kind(words: list[str]) -> str:
    return next((word for word in words if TERRAINS[word] == Terrain.BODY), "")
