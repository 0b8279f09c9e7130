"""Reads a hexagonal map: checks its tree, has pytmx unpack the tile layers, and returns plain data."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from game.content.scenery import Tile
from game.content.tiled.cells import checked_cells
from game.content.tiled.grid import Grid, Whole
from game.content.tiled.markup import Files, Node
from game.content.tiled.objects import MapObject, ObjectReader
from game.content.tiled.tilesets import (
    FLIP_X,
    FLIP_Y,
    MAX_GID,
    MAX_TILE_PIXELS,
    NUMBER,
    TURN_60,
    Shelf,
    Stamp,
    Tileset,
    oriented,
)
from game.core.problems import Problems
from game.definitions.base import MAX_BOARD

MAX_LAYERS = 1000
MAX_TILESETS = 100
MAX_OBJECTS = 10_000
MAX_CELLS = 8_000_000
"""In all tile layers together."""
MAX_VARIETY = 50_000
"""Different tiles, counted again for each layer and each way that they are flipped or turned."""
_SETTINGS = "in Tiled, open Map > Map Properties and"


@dataclass(frozen=True)
class Painted:
    """The hexes of a layer that hold one tile, flipped and turned one way."""

    stamp: Stamp
    picture: Tile
    columns: Whole
    rows: Whole


@dataclass(frozen=True)
class MapLayer:
    """A tile layer, object layer or group, with the opacity, visibility and offsets of its groups."""

    where: str
    name: str = ""
    kind: str = ""
    properties: dict[str, str] = field(default_factory=dict)
    opacity: float = 1
    visible: bool = True
    offset: complex = 0
    painted: tuple[Painted, ...] = ()
    """Each tile counts as in the hex where it is seen, so an offset can move it to another or off the map."""
    objects: tuple[MapObject, ...] = ()
    top_down: bool = True
    """Whether objects are drawn from the top of the map down, rather than in their order."""


@dataclass(frozen=True)
class HexMap:
    path: Path
    grid: Grid
    properties: dict[str, str]
    layers: tuple[MapLayer, ...]
    """Lowest first."""


def read_map(path: Path) -> HexMap:
    files, problems = Files(), Problems()
    root = files.open(path, "map")
    grid = _grid(root)
    _check_counts(root, grid)
    tilesets: dict[Path, Tileset] = {}
    shelf = Shelf(files, tilesets)
    for element in root.element.iterfind("tileset"):
        with problems.gathered():
            shelf.add(root.inner(element, "tileset"))
    found = list(_layers(root, root.element, MapLayer(root.where), problems))
    cells = {}
    for node, _ in found:
        if node.element.tag == "layer":
            with problems.gathered():
                cells[node.element] = checked_cells(node, grid)
    problems.report()
    layers: list[MapLayer] = []
    objects = ObjectReader(files, shelf, tilesets)
    for node, layer in found:
        if node.element in cells:
            with problems.gathered():
                room = MAX_VARIETY - sum(len(lower.painted) for lower in layers)
                painted = _painted(node, cells[node.element], grid, shelf, layer.offset, room)
                layers.append(replace(layer, painted=tuple(painted)))
        else:
            placed = []
            for element in node.element.iterfind("object"):
                with problems.gathered():
                    placed.append(objects.read(node.inner(element, "object"), layer.offset))
            layers.append(replace(layer, objects=tuple(placed)))
    problems.report()
    return HexMap(path, grid, root.properties, tuple(layers))


def _grid(root: Node) -> Grid:
    problems = Problems()
    with problems.gathered():
        if (orientation := root.text("orientation")) != "hexagonal":
            raise root.fault(f"the map is {orientation:.80}; {_SETTINGS} set Orientation to Hexagonal")
    with problems.gathered():
        if root.whole("infinite", 0):
            raise root.fault(f"the map is infinite; {_SETTINGS} untick Infinite")
    problems.report()
    return Grid(
        columns=root.whole("width", None, 1, MAX_BOARD),
        rows=root.whole("height", None, 1, MAX_BOARD),
        tile_width=root.whole("tilewidth", None, 2, MAX_TILE_PIXELS),
        tile_height=root.whole("tileheight", None, 2, MAX_TILE_PIXELS),
        side=root.whole("hexsidelength", 0, 0, MAX_TILE_PIXELS),
        stagger_axis=root.word("staggeraxis", ("y", "x")),
        stagger_index=root.word("staggerindex", ("odd", "even")),
    )


def _check_counts(root: Node, grid: Grid) -> None:
    def count(tag: str) -> int:
        return sum(1 for _ in root.element.iter(tag))

    for things, found, limit in (
        ("tilesets", count("tileset"), MAX_TILESETS),
        ("layers", count("layer") + count("group") + count("objectgroup"), MAX_LAYERS),
        ("objects", count("object"), MAX_OBJECTS),
        ("cells in its tile layers", count("layer") * grid.columns * grid.rows, MAX_CELLS),
    ):
        if found > limit:
            raise root.fault(f"{found:,} {things} is more than the limit of {limit:,}")


def _layers(
    root: Node, group: Element, outer: MapLayer, problems: Problems
) -> Iterator[tuple[Node, MapLayer]]:
    """The layers in a group, at any depth, still empty."""
    for element in group:
        if element.tag not in ("group", "layer", "objectgroup"):
            continue
        node, layer = root.inner(element, "group" if element.tag == "group" else "layer"), outer
        with problems.gathered():
            layer = MapLayer(
                where=node.where,
                name=node.text("name", ""),
                kind=node.kind,
                properties=node.properties,
                opacity=outer.opacity * node.number("opacity", 1, 0, 1),
                visible=outer.visible and bool(node.whole("visible", 1)),
                offset=outer.offset + complex(node.number("offsetx", 0), node.number("offsety", 0)),
                top_down=node.word("draworder", ("topdown", "index")) == "topdown",
            )
        yield node, layer
        if element.tag == "group":
            yield from _layers(root, element, layer, problems)


def _unpack(data: Element, grid: Grid) -> tuple[Whole, dict[int, int]]:
    """A layer's cells as pytmx numbers them, and Tiled's number, flags and all, for each of those."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pytmx  # Slow, as it imports pygame.

    size = {"width": str(grid.columns), "height": str(grid.rows)}
    tree = Element("map", size)
    SubElement(tree, "layer", size).append(data)
    tiled = pytmx.TiledMap().parse_xml(tree)
    gids = {
        renumbered: gid | FLIP_X * flags[0] | FLIP_Y * flags[1] | TURN_60 * flags[2]
        for gid, uses in tiled.gidmap.items()
        for renumbered, flags in uses
    }
    return np.array(tiled.layers[0].data, np.int64), gids


def _painted(
    node: Node, data: Element, grid: Grid, shelf: Shelf, shift: complex, room: int
) -> Iterator[Painted]:
    cells, gids = _unpack(data, grid)
    if max(gids.values(), default=0) > MAX_GID:
        raise node.fault(f"{max(gids.values())} is too large for a tile's number")
    if len(gids) > room:
        raise node.fault(f"the map uses more than the limit of {MAX_VARIETY:,} different tiles")
    rows, columns = np.nonzero(cells)
    numbers = cells[rows, columns]
    # An offset moves all tiles by the same whole hexes, which odd and even lines number differently.
    whole = _middle(grid, *grid.hex_at(_middle(grid, 0, 0) + shift)) - _middle(grid, 0, 0)
    moves = np.array([np.subtract(grid.hex_at(_middle(grid, n, n) + whole), n) for n in (0, 1)])
    columns, rows = np.array([columns, rows]) + moves[(columns if grid.stagger_axis == "x" else rows) % 2].T
    kept = np.flatnonzero((columns >= 0) & (columns < grid.columns) & (rows >= 0) & (rows < grid.rows))
    kept = kept[np.argsort(numbers[kept], kind="stable")]
    used, starts = np.unique(numbers[kept], return_index=True)
    for number, spots in zip(used.tolist(), np.split(kept, starts)[1:], strict=True):
        if not gids[number] & NUMBER:
            continue
        stamp = shelf.stamp(gids[number], node)
        picture = oriented(_in_hex(stamp, grid, shift - whole), gids[number])
        yield Painted(stamp, picture, columns[spots], rows[spots])


def _middle(grid: Grid, column: int, row: int) -> complex:
    return complex(*grid.middle(column, row))


def _in_hex(stamp: Stamp, grid: Grid, slack: complex) -> Tile:
    """A tile's picture with its offset from its hex's middle. Tiled lines up their bottom left corners."""
    box = (grid.tile_width, grid.tile_height) if stamp.tileset.fills_hex else stamp.picture.size
    picture = stamp.fitted(*box)
    offset = complex(*picture.offset) + slack + complex(box[0] - grid.size[0], grid.size[1] - box[1]) / 2
    return replace(picture, offset=(offset.real, offset.imag))
