"""Makes the scenery of a board, from its map's own tiles or else from the bundled ones."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.content.boards.meanings import TERRAINS, terrains_named
from game.content.boards.terrain import flags
from game.content.bundled import MAPS
from game.content.scenery import Layer, Scenery, Tile
from game.content.tiled.grid import Grid
from game.content.tiled.markup import Files
from game.content.tiled.reader import HexMap, MapLayer
from game.content.tiled.tilesets import Tileset
from game.core.hexes import distance
from game.definitions.board import Board, Body, Terrain

BUNDLED_HEX = (128, 110)
"""The width and height of the flat-topped hex that the bundled tiles are painted for."""

Flags = NDArray[np.uint8]
Placed = tuple[int, int, Tile]


def map_scenery(hexmap: HexMap, board: Board) -> Scenery:
    """The map as Tiled draws it, and over that any terrain that only shapes and hidden layers give."""
    grid, unseen = hexmap.grid, _terrain(board)
    layers = [
        Layer(layer.name, layer.opacity, tuple(_drawn(layer, grid, unseen)))
        for layer in hexmap.layers
        if layer.visible and layer.opacity
    ]
    return _scenery(grid, [*layers, *_stand_ins(board, grid, unseen)])


def plain_scenery(board: Board) -> Scenery:
    width, height = BUNDLED_HEX if board.stagger_axis == "x" else BUNDLED_HEX[::-1]
    side = BUNDLED_HEX[0] // 2
    grid = Grid(board.columns, board.rows, width, height, side, board.stagger_axis, board.stagger_index)
    return _scenery(grid, list(_stand_ins(board, grid, _terrain(board))))


def _scenery(grid: Grid, layers: list[Layer]) -> Scenery:
    return Scenery(grid.step, tuple(layer for layer in layers if layer.tiles))


def _terrain(board: Board) -> Flags:
    return np.array(board.terrain or np.zeros((board.rows, board.columns)), np.uint8)


def _drawn(layer: MapLayer, grid: Grid, unseen: Flags) -> Iterator[Placed]:
    """A layer's pictures. The terrain that they show is struck from `unseen`."""
    cells: list[Placed] = []
    for painted in layer.painted:
        stamp, columns, rows = painted.stamp, painted.columns, painted.rows
        unseen[rows, columns] &= ~np.uint8(flags(terrains_named(stamp.kind, stamp.properties, stamp.where)))
        cells += [(c, r, painted.picture) for c, r in zip(columns.tolist(), rows.tolist(), strict=True)]
    yield from sorted(cells, key=lambda cell: grid.middle(cell[0], cell[1])[::-1])
    for thing in sorted(layer.objects, key=lambda thing: thing.position.imag * layer.top_down):
        if thing.picture:
            if shown := flags(terrains_named(thing.kind, thing.properties, thing.where)):
                columns, rows = thing.covers(grid)
                unseen[rows, columns] &= ~np.uint8(shown)
            column, row = grid.hex_at(thing.middle)
            offset = thing.middle - complex(*grid.middle(column, row))
            yield column, row, replace(thing.picture, offset=(offset.real, offset.imag))


def _stand_ins(board: Board, grid: Grid, unseen: Flags) -> Iterator[Layer]:
    """Bundled tiles for the terrain in `unseen`."""
    pointed = grid.stagger_axis == "y"
    scale = grid.size[0 if pointed else 1] / BUNDLED_HEX[1]
    globes = [globe for body in board.bodies if (globe := _globe(board, body, unseen, scale))]
    for kind in ("nebula", "busy", "jump-point", "asteroids", "moon"):
        variants = [
            replace(tile, size=(tile.size[0] * scale, tile.size[1] * scale), rotation=-30 * pointed)
            for tile in _bundled("nebula" if kind == "nebula" else "terrain")[kind]
        ]
        if kind == "nebula":
            variants = variants[2:-2]  # The rest are too unlike each other to mix at random.
        tiles = (
            (column, row, variants[zlib.crc32(b"%d %d" % (column, row)) % 1009 % len(variants)])
            for row, column in np.argwhere(unseen & int(TERRAINS[kind])).tolist()
        )
        yield Layer(kind, 1, tuple(tiles))
    yield Layer("bodies", 1, tuple(globes))


def _globe(board: Board, body: Body, unseen: Flags, scale: float) -> Placed | None:
    """One picture for the whole rings of hexes that a body fills, which are struck from `unseen`."""
    column, row = body.hex
    solid = (unseen & int(Terrain.BODY)).astype(bool)
    if not (board.contains(column, row) and solid[row, column]):
        return None
    grid = np.indices(unseen.shape)
    (q, r), (centre_q, centre_r) = board.to_axial(grid[1], grid[0]), board.to_axial(column, row)
    away = distance(q - centre_q, r - centre_r)
    rings = int(away.min(where=~solid, initial=away.max() + 1)) - 1
    unseen[away <= rings] &= ~np.uint8(Terrain.BODY)
    width = scale * BUNDLED_HEX[1] * (1 + math.sqrt(3) * rings)
    variants = _bundled("bodies")["moon" if body.kind == "moon" else "planet"]
    return column, row, replace(variants[body.kind == "star"], size=(width, width))


@cache
def _bundled(name: str) -> dict[str, list[Tile]]:
    """A bundled tileset's pictures by terrain, each centred on its hex."""
    tileset = Tileset(Files().open(MAPS / "tiles" / f"{name}.tsx", "tileset"))
    pictures: dict[str, list[Tile]] = {}
    for stamp in filter(None, map(tileset.stamp, tileset.numbers())):
        pictures.setdefault(stamp.kind, []).append(replace(stamp.picture, offset=(0, 0)))
    return pictures
