"""Makes the scenery of a board, from its map's own tiles or else from the bundled ones."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.content.boards.meanings import TERRAINS, terrains_of
from game.content.boards.shapes import covered_hexes
from game.content.boards.terrain import terrain_flags
from game.content.bundled import MAPS
from game.content.scenery import Layer, Scenery, Tile
from game.content.tiled.grid import Grid
from game.content.tiled.parts import HexMap, MapLayer
from game.content.tiled.reader import read_tileset
from game.core.hexes import distance
from game.definitions.board import Board, Body, Terrain

BUNDLED_HEX = (128, 110)
"""The width and height of the flat-topped hex that the bundled tiles are painted for."""

Flags = NDArray[np.uint8]
Placed = tuple[int, int, Tile]


def map_scenery(hexmap: HexMap, board: Board) -> Scenery:
    """The map as Tiled draws it, and over that any terrain that only shapes and hidden layers give."""
    grid, undrawn = hexmap.grid, _terrain(board)
    layers = [
        Layer(layer.name, layer.opacity, tuple(_drawn(layer, grid, undrawn)))
        for layer in hexmap.layers
        if layer.opacity
    ]
    return _scenery(grid, [*layers, *_bundled_layers(board, grid, undrawn)])


def plain_scenery(board: Board) -> Scenery:
    width, height = BUNDLED_HEX if board.stagger_axis == "x" else BUNDLED_HEX[::-1]
    side = BUNDLED_HEX[0] // 2
    grid = Grid(board.columns, board.rows, width, height, side, board.stagger_axis, board.stagger_index)
    return _scenery(grid, list(_bundled_layers(board, grid, _terrain(board))))


def _scenery(grid: Grid, layers: list[Layer]) -> Scenery:
    return Scenery(grid.step, tuple(layer for layer in layers if layer.tiles))


def _terrain(board: Board) -> Flags:
    return np.array(board.terrain or np.zeros((board.rows, board.columns)), np.uint8)


def _drawn(layer: MapLayer, grid: Grid, undrawn: Flags) -> Iterator[Placed]:
    """A layer's pictures. The terrain that they show is removed from `undrawn`."""
    cells: list[Placed] = []
    for painted in layer.tiles:
        columns, rows = painted.columns, painted.rows
        undrawn[rows, columns] &= ~np.uint8(terrain_flags(terrains_of(painted)))
        cells += [(c, r, painted.picture) for c, r in zip(columns.tolist(), rows.tolist(), strict=True)]
    yield from sorted(cells, key=lambda cell: grid.middle(cell[0], cell[1])[::-1])
    for thing in sorted(layer.objects, key=lambda thing: thing.position.imag * layer.top_down):
        if thing.picture:
            if shown := terrain_flags(terrains_of(thing)):
                columns, rows = covered_hexes(thing, grid)
                undrawn[rows, columns] &= ~np.uint8(shown)
            column, row = grid.hex_at(thing.middle)
            offset = thing.middle - grid.point(column, row)
            yield column, row, replace(thing.picture, offset=(offset.real, offset.imag))


def _bundled_layers(board: Board, grid: Grid, undrawn: Flags) -> Iterator[Layer]:
    """Bundled tiles for the terrain in `undrawn`."""
    pointed = grid.stagger_axis == "y"
    scale = grid.size[0 if pointed else 1] / BUNDLED_HEX[1]
    bodies = [picture for body in board.bodies if (picture := _body_picture(board, body, undrawn, scale))]
    for kind in ("nebula", "busy", "jump-point", "asteroids", "moon"):
        variants = [
            replace(tile, size=(tile.size[0] * scale, tile.size[1] * scale), rotation=-30 * pointed)
            for tile in _bundled_tiles("nebula" if kind == "nebula" else "terrain")[kind]
        ]
        if kind == "nebula":
            variants = variants[2:-2]  # The rest are too unlike each other to mix at random.
        tiles = (
            (column, row, variants[zlib.crc32(b"%d %d" % (column, row)) % 1009 % len(variants)])
            for row, column in np.argwhere(undrawn & int(TERRAINS[kind])).tolist()
        )
        yield Layer(kind, 1, tuple(tiles))
    yield Layer("bodies", 1, tuple(bodies))


def _body_picture(board: Board, body: Body, undrawn: Flags, scale: float) -> Placed | None:
    """One picture for the whole rings of hexes that a body fills, which are removed from `undrawn`."""
    column, row = body.hex
    solid = (undrawn & int(Terrain.BODY)).astype(bool)
    if not (board.contains(column, row) and solid[row, column]):
        return None
    grid = np.indices(undrawn.shape)
    (q, r), (centre_q, centre_r) = board.to_axial(grid[1], grid[0]), board.to_axial(column, row)
    away = distance(q - centre_q, r - centre_r)
    rings = int(away.min(where=~solid, initial=away.max() + 1)) - 1
    undrawn[away <= rings] &= ~np.uint8(Terrain.BODY)
    width = scale * BUNDLED_HEX[1] * (1 + math.sqrt(3) * rings)
    variants = _bundled_tiles("bodies")["moon" if body.kind == "moon" else "planet"]
    return column, row, replace(variants[body.kind == "star"], size=(width, width))


@cache
def _bundled_tiles(name: str) -> dict[str, list[Tile]]:
    """A bundled tileset's pictures by terrain, each centred on its hex."""
    pictures: dict[str, list[Tile]] = {}
    for tile, picture in read_tileset(MAPS / "tiles" / f"{name}.tsx"):
        pictures.setdefault(tile.kind, []).append(replace(picture, offset=(0, 0)))
    return pictures
