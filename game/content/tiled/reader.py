"""Has pytmx read a hexagonal map, and places its tiles and objects where Tiled draws them."""

import cmath
import math
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from game.content.scenery import Tile
from game.content.tiled.grid import Grid
from game.content.tiled.map_xml import MAX_OBJECTS, MapXml
from game.content.tiled.parts import HexMap, MapLayer, MapObject, MapPart, PaintedTile
from game.content.tiled.properties import Properties, custom_properties
from game.content.tiled.tileset_xml import ANCHORS, MAX_TILE_NUMBER, MAX_TILE_PIXELS, repaired_tileset
from game.content.tiled.xml_files import Node, XmlFiles
from game.core.problems import BadInput, Problems

MAX_VARIETY = 50_000
"""Different tiles, counted again for each layer and each way that they are flipped or turned."""
_FLIP_X, _FLIP_Y, _TURN_60, _TURN_120 = (1 << bit for bit in (31, 30, 29, 28))
_FLAGS = _FLIP_X | _FLIP_Y | _TURN_60 | _TURN_120


def read_map(path: Path) -> HexMap:
    xml = MapXml(path)
    tiled, problems, layers = _read_with_pytmx(xml.tree, xml.tilesets), Problems(), list[MapLayer]()
    sizes = (tiled.width, tiled.height, tiled.tilewidth, tiled.tileheight, int(tiled.hexsidelength))
    grid = Grid(*sizes, tiled.staggeraxis, tiled.staggerindex)
    for layer in sorted(tiled.layers, key=lambda layer: layer.id):
        layers.append(read := MapLayer(*_part(layer), layer.name, layer.opacity, layer.draworder != "index"))
        with problems.gathered():
            read.tiles.extend(_painted(tiled, layer, grid) if hasattr(layer, "data") else ())
        _check_variety(sum(len(one.tiles) for one in layers), layer.where)
        for thing in layer if isinstance(layer, list) else ():
            with problems.gathered():
                read.objects.append(_object(tiled, thing))
    problems.report()
    return HexMap(*_part(tiled), grid, [MapPart(*_part(tileset)) for tileset in tiled.tilesets], layers)


def read_tileset(path: Path) -> list[tuple[MapPart, Tile]]:
    """Each tile that a tileset describes, and its picture."""
    node = XmlFiles().open(path, "tileset")
    tiled = _read_with_pytmx(Element("map"), {1: node}, range(1, int(node.element.attrib["tilecount"]) + 1))
    return [_tile(tiled, gid, str(path))[:2] for gid in tiled.tile_properties]


def _read_with_pytmx(root: Element, tilesets: dict[int, Node], also_used: Iterable[int] = ()) -> Any:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pytmx  # Slow, as it imports pygame.

    @cache
    def register(number: int) -> Any:
        """pytmx knows three flags, and takes the fourth, a turn of 120°, for a part of the tile's number."""
        _check_variety(tiled.maxgid - MAX_OBJECTS, tiled.where)
        gid = tiled.register_gid(number & ~_FLAGS, number & _FLAGS)
        tiled.flags[gid] = number & _FLAGS
        return gid

    tiled = pytmx.TiledMap(invert_y=False)
    tiled.register_gid_check_flags, tiled.flags = register, {}
    tiled.parse_xml(root)
    left, problems = {*tiled.gidmap, *also_used}, Problems()
    for first in sorted(tilesets, reverse=True):
        left -= (used := {number for number in left if number >= first})
        with problems.gathered():
            tiled.add_tileset(pytmx.TiledTileset(tiled, repaired_tileset(tilesets[first], first, used)))
    problems.report()
    return tiled


def _check_variety(count: int, where: str) -> None:
    if count > MAX_VARIETY:
        raise BadInput(f"{where}: the map uses more than the limit of {MAX_VARIETY:,} different tiles")


def _part(element: Any) -> tuple[str, str, Properties]:
    return element.where, element.type, custom_properties(element.properties)


def _tile(tiled: Any, gid: int, user: str) -> tuple[MapPart, Tile, Any]:
    """A tile, its picture at its own size, and its tileset, whose properties it inherits."""
    number, own = tiled.tiledgidmap.get(gid, 0), tiled.get_tile_properties_by_gid(gid) or {}
    missing = f"{user}: tile number {number & MAX_TILE_NUMBER} is in none of the tilesets"
    try:
        tileset = tiled.get_tileset_from_gid(gid)
    except ValueError:
        raise BadInput(missing) from None
    number -= tileset.firstgid
    if tileset.source:  # pytmx would cut up the whole sheet, however large, and miscounts if it has a margin.
        image, margin, gap = vars(tileset), tileset.margin, tileset.spacing
        size = width, height = tileset.tilewidth, tileset.tileheight
        columns = (tileset.width - margin + gap) // (width + gap)
        if columns < 1 or number // columns >= (tileset.height - margin + gap) // (height + gap):
            raise BadInput(missing)
        corner = margin + number % columns * (width + gap), margin + number // columns * (height + gap)
    elif "source" in own:
        image, corner, size = own, (int(own["x"]), int(own["y"])), (own["width"], own["height"])
    else:
        raise BadInput(missing)
    key: Any = tuple(bytes.fromhex(image["trans"])) or None
    picture = Tile(Path(image["source"]), (*corner, *size), size, tileset.offset, colour_key=key)
    where = own.get("where", f"{tileset.where}: tile {number}")
    return MapPart(where, own.get("type", ""), custom_properties(tileset.properties | own)), picture, tileset


def _fitted(picture: Tile, tileset: Any, width: float, height: float, flags: int) -> Tile:
    """The picture as Tiled draws it in a box of this size, flipped and turned."""
    (own_width, own_height), (x, y) = picture.size, picture.offset
    across, down = width / own_width, height / own_height
    if tileset.fillmode != "stretch":
        across = down = min(across, down)
    picture = replace(picture, size=(own_width * across, own_height * down), offset=(x * across, y * down))
    rotation = 60 * bool(flags & _TURN_60) + 120 * bool(flags & _TURN_120)
    return replace(picture, flip_x=bool(flags & _FLIP_X), flip_y=bool(flags & _FLIP_Y), rotation=rotation)


def _painted(tiled: Any, layer: Any, grid: Grid) -> Iterator[PaintedTile]:
    rows, columns = np.nonzero(cells := np.array(layer.data, np.int64))
    gids, shift = cells[rows, columns], complex(layer.shift)
    # An offset moves all tiles by the same whole hexes, which odd and even lines number differently.
    whole = grid.point(*grid.hex_at(grid.point(0, 0) + shift)) - grid.point(0, 0)
    moves = np.array([np.subtract(grid.hex_at(grid.point(n, n) + whole), n) for n in (0, 1)])
    columns, rows = np.array([columns, rows]) + moves[(columns if grid.stagger_axis == "x" else rows) % 2].T
    kept = np.flatnonzero((columns >= 0) & (columns < grid.columns) & (rows >= 0) & (rows < grid.rows))
    kept = kept[np.argsort(gids[kept], kind="stable")]
    used, starts = np.unique(gids[kept], return_index=True)
    for gid, spots in zip(used.tolist(), np.split(kept, starts)[1:], strict=True):
        tile, picture, tileset = _tile(tiled, gid, layer.where)
        box = (grid.tile_width, grid.tile_height) if tileset.tilerendersize == "grid" else picture.size
        picture = _fitted(picture, tileset, box[0], box[1], tiled.flags[gid])
        # Tiled lines up the bottom left corners of a tile and its hex.
        aligned = complex(box[0] - grid.size[0], grid.size[1] - box[1]) / 2
        offset = complex(*picture.offset) + (shift - whole) + aligned
        picture = replace(picture, offset=(offset.real, offset.imag))
        yield PaintedTile(tile.where, tile.kind, tile.properties, picture, columns[spots], rows[spots])


def _object(tiled: Any, thing: Any) -> MapObject:
    where, kind, properties = _part(thing)
    origin, width, height, corner, picture = complex(thing.x, thing.y), thing.width, thing.height, 0j, None
    if thing.shape == "tile":
        tile, picture, tileset = _tile(tiled, thing.gid, where)
        kind, properties = kind or tile.kind, tile.properties | properties
        width, height = width or picture.size[0], height or picture.size[1]
        if max(width, height) > MAX_TILE_PIXELS:
            raise BadInput(f"{where}: larger than the limit of {MAX_TILE_PIXELS:,} pixels for a tile")
        picture = _fitted(picture, tileset, width, height, tiled.flags[thing.gid])
        anchor = ANCHORS[tileset.objectalignment]
        corner = complex(*picture.offset) - complex(anchor.real * width, anchor.imag * height)
        picture = replace(picture, offset=(0, 0), rotation=thing.rotation) if thing.visible else None
    box = [corner + step for step in (0, width, complex(width, height), height * 1j)]
    outline = [complex(*point) - origin for point in getattr(thing, "points", ())] or box
    points = tuple(origin + cmath.rect(1, math.radians(thing.rotation)) * point for point in outline)
    return MapObject(where, kind, properties, thing.id, thing.name, thing.shape, origin, points, picture)
