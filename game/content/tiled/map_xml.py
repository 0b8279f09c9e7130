"""Checks a map's XML, and rewrites what pytmx would misread.

pytmx sets any attribute that it meets on its own objects, and its errors name no place. So it is given only
the attributes listed here, checked.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from game.content.tiled.cells import MAX_GID, checked_cells
from game.content.tiled.properties import class_of, element_for_pytmx, repaired_properties
from game.content.tiled.tileset_xml import MAX_TILE_NUMBER, MAX_TILE_PIXELS
from game.content.tiled.xml_files import ANY, COUNT, Allowed, Node, Number, XmlFiles
from game.core.problems import Problems
from game.definitions.base import MAX_BOARD, tidy

MAX_LAYERS = 1000
MAX_TILESETS = 100
MAX_OBJECTS = 10_000
MAX_CELLS = 8_000_000
MAX_POINTS = 100_000

_LENGTH, _SHOWN = Number(low=0), Number(1, 0, whole=True)
_MAP: Allowed = {
    **dict.fromkeys(("width", "height"), Number(None, 1, MAX_BOARD, whole=True)),
    **dict.fromkeys(("tilewidth", "tileheight"), Number(None, 2, MAX_TILE_PIXELS, whole=True)),
    "hexsidelength": Number(0, 0, MAX_TILE_PIXELS, whole=True),
    "staggeraxis": ("y", "x"),
    "staggerindex": ("odd", "even"),
}
_LAYER: Allowed = {
    "opacity": Number(1, 0, 1),
    "visible": _SHOWN,
    "offsetx": ANY,
    "offsety": ANY,
    "draworder": ("topdown", "index"),
}
_OBJECT: Allowed = {
    "x": ANY,
    "y": ANY,
    "rotation": ANY,
    "width": _LENGTH,
    "height": _LENGTH,
    "id": COUNT,
    "visible": _SHOWN,
    "gid": COUNT._replace(high=MAX_GID),
}
_LAYER_TAGS = ("layer", "objectgroup", "group", "imagelayer")
_SHAPES = ("point", "ellipse", "polygon", "polyline", "text", "capsule")


def _map_settings(root: Node) -> dict[str, Any]:
    problems, advice = Problems(), "in Tiled, open Map > Map Properties and"
    if (orientation := root.element.get("orientation", "not hexagonal")) != "hexagonal":
        problems.add(f"{root.where}: the map is {orientation:.80}; {advice} set Orientation to Hexagonal")
    if root.attributes({"infinite": COUNT})["infinite"]:
        problems.add(f"{root.where}: the map is infinite; {advice} untick Infinite")
    problems.report()
    settings = root.attributes(_MAP)
    for things, tags, each, limit in (
        ("tilesets", ["tileset"], 1, MAX_TILESETS),
        ("layers", _LAYER_TAGS, 1, MAX_LAYERS),
        ("objects", ["object"], 1, MAX_OBJECTS),
        ("cells in its tile layers", ["layer"], settings["width"] * settings["height"], MAX_CELLS),
    ):
        if (found := sum(each for tag in tags for _ in root.element.iter(tag))) > limit:
            raise root.error(f"{found:,} {things} is more than the limit of {limit:,}")
    return settings


class MapXml:
    """A map's files: a `tree` with its templates applied and its groups flattened, and its `tilesets`."""

    def __init__(self, path: Path) -> None:
        self._files, self._problems, self._points = XmlFiles(), Problems(), 0
        self._root = self._files.open(path, "map")
        self._settings = _map_settings(self._root)
        self.tilesets: dict[int, Node] = {}
        """By their first numbers. Those of templates are numbered above any that a map can use."""
        self._template_starts: dict[tuple[object, ...], int] = {}
        for node in self._root.children("tileset"):
            with self._problems.gathered():
                self._add_tileset(node)
        layers = list(self._layers(self._root.element, 1, 0))
        self._problems.report()
        for order, layer in enumerate(layers):
            layer.set("id", str(order))  # pytmx lists layers by their kind.
        self.tree = element_for_pytmx("map", self._root, self._settings, *layers)

    def _add_tileset(self, node: Node, start: int = 0) -> None:
        first = start + node.attributes({"firstgid": Number(None, 1, MAX_TILE_NUMBER, True)})["firstgid"]
        if "source" in node.element.attrib:
            node = self._files.open(node.file("source", "tileset"), "tileset")
        self.tilesets[first] = node

    def _layers(self, group: Element, opacity: float, offset: complex) -> Iterator[Element]:
        """The layers in a group, at any depth. pytmx ignores their groups, and offsets of part of a pixel."""
        for element in (element for element in group if element.tag in _LAYER_TAGS):
            tag, node = element.tag, self._root.inner(element, "group" if element.tag == "group" else "layer")
            if tag == "imagelayer":  # It is not drawn, so it is no more than an empty group.
                tag, element.attrib = "group", {"class": class_of(node)}
            with self._problems.gathered():
                values, contents = node.attributes(_LAYER), []
                shift = offset + complex(values.pop("offsetx"), values.pop("offsety"))
                shown = opacity * values["opacity"] * bool(values.pop("visible"))
                values |= {"name": element.get("name", ""), "opacity": shown, "shift": shift}
                if tag == "layer":
                    values["width"] = self._settings["width"]
                    contents.append(checked_cells(node, values["width"], self._settings["height"]))
                for thing in node.children("object") if tag == "objectgroup" else ():
                    with self._problems.gathered():
                        contents.append(self._object(thing, shift))
                yield element_for_pytmx(tag, node, values, *contents)
                if tag == "group":
                    yield from self._layers(element, shown, shift)

    def _object(self, own: Node, shift: complex) -> Element:
        """pytmx ignores its template, its layer's offset, and all shapes but lines and polygons."""
        base, start = self._template(own)
        node = Node(Element("object", base.element.attrib | own.element.attrib), own.path, own.where)
        values = node.attributes(_OBJECT)
        if values["gid"] and "gid" not in own.element.attrib:
            values["gid"] += start
        outline = next(filter(None, (one.child(tag) for one in (own, base) for tag in _SHAPES)), None)
        shape = "tile" if values["gid"] else outline.element.tag if outline else "rectangle"
        values |= {"x": values["x"] + shift.real, "y": values["y"] + shift.imag, "shape": shape}
        values |= {"name": tidy(node.element.get("name", "")), "visible": bool(values["visible"])}
        points = [self._outline(own.inner(outline.element))] if outline and shape.startswith("poly") else []
        inherited = repaired_properties(base)
        return element_for_pytmx("object", own, values, inherited, *points, kind=class_of(node))

    def _template(self, user: Node) -> tuple[Node, int]:
        """The object in its template, and where the numbers of that one's tiles start."""
        if not user.element.get("template"):
            return Node(Element("object"), user.path, user.where), 0
        template = self._files.open(user.file("template", "template"), "template")
        base, tileset = template.child("object"), template.child("tileset")
        if base is None:
            raise template.error("it holds no object")
        named = tileset.element.attrib if tileset else {}
        key = (template.path.parent if "source" in named else template.path, *named.items())
        if key not in self._template_starts:
            self._template_starts[key] = (len(self._template_starts) + 1) * (MAX_GID + 1)
            if tileset:
                self._add_tileset(tileset, self._template_starts[key])
        return base, self._template_starts[key]

    def _outline(self, node: Node) -> Element:
        if not (pairs := node.element.get("points", "").split(maxsplit=MAX_POINTS)):
            raise node.error("it has no points")
        self._points += len(pairs)
        if self._points > MAX_POINTS:
            raise node.error(f"the map's lines and polygons pass the limit of {MAX_POINTS:,} points")
        for pair in pairs:
            for text in pair.partition(",")[::2]:
                ANY.read(text, node.where)
        return Element(node.element.tag, points=" ".join(pairs))
