"""Checks a tileset's XML, and rewrites what pytmx would misread."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element

from game.content.tiled.cells import MAX_GID
from game.content.tiled.properties import element_for_pytmx
from game.content.tiled.xml_files import ANY, COUNT, Allowed, Node, Number

MAX_TILE_PIXELS = 16_384
MAX_TILE_NUMBER = MAX_GID >> 4
ANCHORS = {"unspecified": 1j} | {
    (row + column) or "center": complex(x, y)
    for row, y in (("top", 0), ("", 0.5), ("bottom", 1))
    for column, x in (("left", 0), ("", 0.5), ("right", 1))
}
"""Where a tile object's position is, in shares of its width and height from its top left."""

_TILE_SIDE = Number(None, 1, MAX_TILE_PIXELS, whole=True)
_TILESET: Allowed = {
    "objectalignment": tuple(ANCHORS),
    "tilerendersize": ("tile", "grid"),
    "fillmode": ("stretch", "preserve-aspect-fit"),
}
_TILE: Allowed = {"id": Number(None, 0, MAX_TILE_NUMBER, whole=True)}
_SIZE = {"width", "height"}
_SHEET: Allowed = {"tilewidth": _TILE_SIDE, "tileheight": _TILE_SIDE, "margin": COUNT, "spacing": COUNT}


def repaired_tileset(node: Node, first: int, used: set[int]) -> Element:
    """With only the tiles that are used, and without their collision shapes and animations."""
    values, contents = node.attributes(_TILESET) | {"firstgid": first}, []
    if shift := node.child("tileoffset"):
        contents.append(Element("tileoffset", shift.attributes({"x": ANY, "y": ANY})))
    if (sheet := node.child("image")) and (path := _image_file(sheet)) and used:
        values |= node.attributes(_SHEET)
        contents.append(_image(sheet, path, COUNT))
    for tile in node.children("tile"):
        own = tile.attributes(_TILE)
        if first + own["id"] not in used:
            continue
        images = []
        if not sheet and (image := tile.child("image")):
            # A tile may be a part of its image, but pytmx gives it the size of the whole.
            image.element.attrib |= {key: size for key, size in tile.element.items() if key in _SIZE}
            own |= tile.attributes({"x": COUNT, "y": COUNT})
            images.append(_image(image, _image_file(image), _TILE_SIDE))
        contents.append(element_for_pytmx("tile", tile, own, *images))
    return element_for_pytmx("tileset", node, values, *contents)


def _image_file(image: Node) -> Path:
    if "source" not in image.element.attrib:
        raise image.error("an embedded image cannot be read; keep the image in a file of its own")
    return image.file("source", "image")


def _image(image: Node, path: Path, side: Number) -> Element:
    """With its size, which the format makes optional and pytmx needs."""
    colour = image.element.get("trans", "").removeprefix("#")
    if not re.fullmatch("([0-9a-fA-F]{6})?", colour):
        raise image.error(f"trans: must be a colour such as ff00ff, not {colour!r:.80}")
    if not _SIZE.issubset(image.element.attrib):
        from PIL import Image

        try:
            with Image.open(path) as opened:
                size = {"width": str(opened.width), "height": str(opened.height)}
        except (OSError, ValueError, Image.DecompressionBombError):
            raise image.error(f"it has no width and height, and they cannot be read from {path}") from None
        image.element.attrib = size | image.element.attrib
    return Element("image", image.attributes({"width": side, "height": side}), source=str(path), trans=colour)
