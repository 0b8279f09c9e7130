"""Objects on a map: their templates, their shapes and the hexes that they cover. A point is x + yj."""

import cmath
import math
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from game.content.scenery import Tile
from game.content.tiled.grid import Grid, Whole
from game.content.tiled.markup import MAX_PIXELS, Files, Node, number
from game.content.tiled.tilesets import (
    FLIP_X,
    FLIP_Y,
    MAX_GID,
    MAX_TILE_PIXELS,
    Shelf,
    Stamp,
    Tileset,
    oriented,
)
from game.definitions.base import tidy

MAX_POINTS = 100_000
_SHAPES = ("point", "ellipse", "polygon", "polyline", "text", "capsule")


@dataclass(frozen=True)
class MapObject:
    """An object, with its template, its tile's class and properties, its rotation and all offsets applied."""

    where: str
    id: int
    name: str
    kind: str
    properties: dict[str, str]
    shape: str
    """point, ellipse, polygon, polyline, text, capsule, rectangle or tile."""
    position: complex
    """Its X and Y in Tiled."""
    points: tuple[complex, ...]
    """The points of a line or polygon. For the rest, the corners of its box, clockwise from top left."""
    picture: Tile | None = None
    """How a visible tile object is drawn about its `middle`."""

    @property
    def middle(self) -> complex:
        return sum(self.points) / len(self.points)

    def window(self, grid: Grid) -> tuple[range, range]:
        """The columns and rows of the map that it might touch."""
        xs, ys = [point.real for point in self.points], [point.imag for point in self.points]
        columns, rows = (
            range(max(int(min(values) // step) - 1, 0), min(int(max(values) // step) + 2, count))
            for values, step, count in zip((xs, ys), grid.step, (grid.columns, grid.rows), strict=True)
        )
        return columns, rows

    def covers(self, grid: Grid) -> tuple[Whole, Whole]:
        """The columns and rows of the map's hexes whose middles it holds, or else of the one under its own.

        A line covers the hexes that it runs through, and a tile those in the ellipse that fits its box.
        """
        across, down = (np.arange(span.start, span.stop) for span in self.window(grid))
        columns, rows = (axis.ravel() for axis in np.meshgrid(across, down))
        x, y = grid.middle(columns, rows)
        inside = self._holds(x + 1j * y, reach=min(grid.size) / 2)
        if not inside.any():
            column, row = grid.hex_at(self.middle)
            inside = (columns == column) & (rows == row)
        return columns[inside], rows[inside]

    def _holds(self, spots: NDArray[np.complex128], reach: float) -> NDArray[np.bool_]:
        inside = np.zeros(len(spots), bool)
        if self.shape == "polyline":
            for start, end in pairwise(self.points):
                share = ((spots - start) / (end - start)).real.clip(0, 1) if abs(end - start) > 1e-6 else 0
                inside |= abs(spots - start - share * (end - start)) <= reach * 1.01
        elif self.shape in ("ellipse", "tile"):
            axes = [(self.points[corner] - self.points[0]) / 2 for corner in (1, 3)]
            if min(map(abs, axes)) > 1e-6:
                inside = np.hypot(*(((spots - self.middle) / axis).real for axis in axes)) <= 1
        else:
            for start, end in pairwise((*self.points, self.points[0])):
                level = (start.imag > spots.imag) != (end.imag > spots.imag)
                side = ((spots - start) * (end - start).conjugate()).imag
                inside ^= level & (side * (end.imag - start.imag) > 0)
        return inside


class ObjectReader:
    """Reads objects. pytmx is not asked for them: it ignores templates, `class`, anchors and offsets."""

    def __init__(self, files: Files, shelf: Shelf, tilesets: dict[Path, Tileset]) -> None:
        self._files, self._shelf, self._tilesets = files, shelf, tilesets
        self._points_read = 0

    def read(self, own: Node, shift: complex) -> MapObject:
        base, inherited, base_shelf = self._template(own)
        node = replace(own, element=Element("object", base.attrib | own.element.attrib))
        outlines = (element.find(tag) for element in (own.element, base) for tag in _SHAPES)
        outline = next((element for element in outlines if element is not None), Element("rectangle"))
        origin = complex(node.number("x", 0), node.number("y", 0)) + shift
        rotation = node.number("rotation", 0)
        width, height = node.number("width", 0, low=0), node.number("height", 0, low=0)
        shape, corner, picture = outline.tag, 0j, None
        kind, properties = own.kind or node.kind, inherited | own.properties
        if gid := node.whole("gid", 0, high=MAX_GID):
            stamp = (self._shelf if "gid" in own.element.attrib else base_shelf).stamp(gid, node)
            width, height = width or stamp.picture.size[0], height or stamp.picture.size[1]
            if max(width, height) > MAX_TILE_PIXELS:
                raise node.fault(f"larger than the limit of {MAX_TILE_PIXELS:,} pixels for a tile")
            corner, picture = _placed(stamp, gid, width, height, rotation)
            shape, kind, properties = "tile", kind or stamp.kind, stamp.properties | properties
        if shape in ("polygon", "polyline"):
            points = self._points(node.inner(outline, shape))
        else:
            points = [corner + step for step in (0, width, complex(width, height), height * 1j)]
        turn = cmath.rect(1, math.radians(rotation))
        return MapObject(
            where=node.where,
            id=node.whole("id", 0),
            name=tidy(node.text("name", "")),
            kind=kind,
            properties=properties,
            shape=shape,
            position=origin,
            points=tuple(origin + turn * point for point in points),
            picture=picture if node.whole("visible", 1) else None,
        )

    def _template(self, user: Node) -> tuple[Element, dict[str, str], Shelf]:
        if not user.text("template", ""):
            return Element("object"), {}, self._shelf
        template = self._files.open(user.file("template", "template"), "template")
        base, tileset = template.child("object"), template.child("tileset")
        if base is None:
            raise template.fault("it holds no object")
        shelf = Shelf(self._files, self._tilesets)
        if tileset:
            shelf.add(tileset)
        return base.element, base.properties, shelf

    def _points(self, outline: Node) -> list[complex]:
        pairs = outline.text("points").split(maxsplit=MAX_POINTS)
        if not pairs:
            raise outline.fault("it has no points")
        self._points_read += len(pairs)
        if self._points_read > MAX_POINTS:
            raise outline.fault(f"the map's lines and polygons pass the limit of {MAX_POINTS:,} points")
        parts = (pair.partition(",")[::2] for pair in pairs)
        return [
            complex(*(number(part, -MAX_PIXELS, MAX_PIXELS, outline.where) for part in xy)) for xy in parts
        ]


def _placed(stamp: Stamp, gid: int, width: float, height: float, rotation: float) -> tuple[complex, Tile]:
    """A tile object's top left corner from its position, and its picture."""
    picture, anchor = oriented(stamp.fitted(width, height), gid & (FLIP_X | FLIP_Y)), stamp.tileset.anchor
    corner = complex(*picture.offset) - complex(anchor.real * width, anchor.imag * height)
    return corner, replace(picture, offset=(0, 0), rotation=rotation)
