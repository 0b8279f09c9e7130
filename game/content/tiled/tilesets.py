"""Tilesets, and the tile that a cell's number stands for.

pytmx is not asked for these: it drops the class of a tile turned 120°, reads external files unchecked, and
takes a tile's collision shapes for objects on the map.
"""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from game.content.scenery import Tile
from game.content.tiled.markup import Files, Node

FLIP_X, FLIP_Y, TURN_60, TURN_120 = (1 << bit for bit in (31, 30, 29, 28))
NUMBER = TURN_120 - 1
MAX_GID = (1 << 32) - 1
MAX_TILE_PIXELS = 16_384

_ANCHORS = {
    "unspecified": 1j,
    "topleft": 0j,
    "top": 0.5 + 0j,
    "topright": 1 + 0j,
    "left": 0.5j,
    "center": 0.5 + 0.5j,
    "right": 1 + 0.5j,
    "bottomleft": 1j,
    "bottom": 0.5 + 1j,
    "bottomright": 1 + 1j,
}


@dataclass(frozen=True, eq=False)
class Stamp:
    """A tile of a tileset: its picture, at its own size with the tileset's offset, and what it means."""

    tileset: "Tileset"
    picture: Tile
    where: str
    kind: str = ""
    properties: dict[str, str] = field(default_factory=dict)

    def fitted(self, width: float, height: float) -> Tile:
        """The picture as Tiled draws it in a box of this size."""
        (own_width, own_height), (x, y) = self.picture.size, self.picture.offset
        across, down = width / own_width, height / own_height
        if self.tileset.keeps_aspect:
            across = down = min(across, down)
        return replace(
            self.picture, size=(own_width * across, own_height * down), offset=(x * across, y * down)
        )


class Tileset:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.anchor = _ANCHORS[node.word("objectalignment", tuple(_ANCHORS))]
        """Where a tile object's position is, in shares of its width and height from its top left."""
        self.fills_hex = node.word("tilerendersize", ("tile", "grid")) == "grid"
        self.keeps_aspect = node.word("fillmode", ("stretch", "preserve-aspect-fit")) != "stretch"
        shift = node.child("tileoffset")
        self._offset = (shift.number("x", 0), shift.number("y", 0)) if shift else (0, 0)
        tiles = (node.inner(element, "tile") for element in node.element.iterfind("tile"))
        self._tiles = {tile.whole("id", high=NUMBER): tile for tile in tiles}
        self._sheet = node.child("image")
        self._sheet_file = _image_file(self._sheet) if self._sheet else None

    def numbers(self) -> list[int]:
        """The tiles that have a class or properties, or an image of their own."""
        return list(self._tiles)

    def stamp(self, number: int) -> Stamp | None:
        tile = self._tiles.get(number)
        picture = self._cut(number) if self._sheet else self._single(tile) if tile else None
        if picture is None:
            return None
        if tile is None:
            return Stamp(self, picture, f"{self._node.where}: tile {number}")
        return Stamp(self, picture, tile.where, tile.kind, tile.properties)

    def _cut(self, number: int) -> Tile | None:
        assert self._sheet
        assert self._sheet_file
        node = self._node
        width, height = (node.whole(key, None, 1, MAX_TILE_PIXELS) for key in ("tilewidth", "tileheight"))
        margin, gap = node.whole("margin", 0), node.whole("spacing", 0)
        columns = (self._sheet.whole("width") - margin + gap) // (width + gap)
        rows = (self._sheet.whole("height") - margin + gap) // (height + gap)
        if columns < 1 or number >= columns * rows:
            return None
        row, column = divmod(number, columns)
        rect = (margin + column * (width + gap), margin + row * (height + gap), width, height)
        return Tile(self._sheet_file, rect, (width, height), self._offset, colour_key=_key(self._sheet))

    def _single(self, tile: Node) -> Tile | None:
        """A tile in a collection of images."""
        image = tile.child("image")
        if image is None:
            return None
        path = _image_file(image)
        width, height = (
            (tile if key in tile.element.attrib else image).whole(key, None, 1, MAX_TILE_PIXELS)
            for key in ("width", "height")
        )
        rect = (tile.whole("x", 0), tile.whole("y", 0), width, height)
        return Tile(path, rect, (width, height), self._offset, colour_key=_key(image))


class Shelf:
    """The tilesets of a map or a template, by their first numbers."""

    def __init__(self, files: Files, opened: dict[Path, Tileset]) -> None:
        self._files, self._opened = files, opened
        self._tilesets: dict[int, Tileset] = {}
        self._stamps: dict[int, Stamp] = {}

    def add(self, node: Node) -> None:
        first = node.whole("firstgid", None, 1, NUMBER)
        if "source" not in node.element.attrib:
            self._tilesets[first] = Tileset(node)
            return
        path = node.file("source", "tileset")
        if path not in self._opened:
            self._opened[path] = Tileset(self._files.open(path, "tileset"))
        self._tilesets[first] = self._opened[path]

    def stamp(self, gid: int, user: Node) -> Stamp:
        number = gid & NUMBER
        if number not in self._stamps:
            first = max((first for first in self._tilesets if first <= number), default=0)
            stamp = self._tilesets[first].stamp(number - first) if first else None
            if stamp is None:
                raise user.fault(f"tile number {number} is in none of the tilesets")
            self._stamps[number] = stamp
        return self._stamps[number]


def oriented(picture: Tile, gid: int) -> Tile:
    """The picture flipped and turned as the top four bits of a cell's number say."""
    rotation = 60 * bool(gid & TURN_60) + 120 * bool(gid & TURN_120)
    return replace(picture, flip_x=bool(gid & FLIP_X), flip_y=bool(gid & FLIP_Y), rotation=rotation)


def _image_file(image: Node) -> Path:
    if "source" not in image.element.attrib:
        raise image.fault("an embedded image cannot be read; keep the image in a file of its own")
    return image.file("source", "image")


def _key(image: Node) -> tuple[int, int, int] | None:
    colour = image.text("trans", "").removeprefix("#")
    if not colour:
        return None
    if not re.fullmatch("[0-9a-fA-F]{6}", colour):
        raise image.fault(f"trans: must be a colour such as ff00ff, not {colour!r:.80}")
    red, green, blue = bytes.fromhex(colour)
    return red, green, blue
