"""Lays out the bundled maps and writes them into maps/. Run: python tools/build_maps.py"""

import math
import sys
import zlib
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent, parse

from game.content.bundled import MAPS
from game.content.tiled.grid import Grid

Hex = tuple[int, int]

TILESETS = ("terrain", "nebula", "bodies")
LAYERS = ("nebula", "busy", "jump-point", "asteroids")
HEX_WIDTH, HEX_HEIGHT = 128, 110
FLIPS = {"nebula": 4, "busy": 4}
"""How many of the four mirrorings a kind may take. Rocks take none, so that all are lit from one side."""


def chance(*key: object) -> float:
    """A number from 0 to 1 that depends on nothing but the key."""
    return zlib.crc32(repr(key).encode()) ** 2 % 1_000_003 / 1_000_003


def add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


class Chart:
    """A map being laid out. On a mirrored one, all that is placed is placed again, turned 180°."""

    def __init__(self, name: str, columns: int, rows: int, mirrored: bool = False) -> None:
        self.name, self.mirrored = name, mirrored
        self.grid = Grid(columns, rows, HEX_WIDTH, HEX_HEIGHT, HEX_WIDTH // 2, "x", "odd")
        self.hexes = list(product(range(columns), range(rows)))
        self.terrain: dict[str, set[Hex]] = {kind: set() for kind in LAYERS}
        self.bodies: list[tuple[str, str, int, Hex, float]] = []

    def place(self, spot: Hex) -> complex:
        """A hex's middle, where neighbours are 1 apart."""
        return complex(*self.grid.middle(*spot)) / HEX_HEIGHT

    def with_mirror(self, hexes: Iterable[Hex]) -> set[Hex]:
        found = set(hexes)
        turned = {(self.grid.columns - 1 - column, self.grid.rows - 1 - row) for column, row in found}
        return found | turned if self.mirrored else found

    def disc(self, centre: Hex, radius: int) -> set[Hex]:
        def cube(column: int, row: int) -> tuple[int, int, int]:
            return column, row - column // 2, column + row - column // 2

        return {
            spot
            for spot in self.hexes
            if all(abs(a - b) <= radius for a, b in zip(cube(*spot), cube(*centre), strict=True))
        }

    def band(self, start: Hex, end: Hex, reach: float, ragged: float = 0) -> set[Hex]:
        """The hexes within reach of a line, give or take a ragged share of it."""
        first, along = self.place(start), self.place(end) - self.place(start)
        found = set()
        for spot in self.hexes:
            point = self.place(spot) - first
            share = min(max((point / along).real, 0), 1) if along else 0
            swell = math.sin(point.real * 0.8 + start[0]) * math.cos(point.imag * 0.7 + start[1])
            if abs(point - share * along) <= reach * (1 + ragged * (swell + chance(spot, start) - 0.5)):
                found.add(spot)
        return found

    def paint(self, kind: str, hexes: Iterable[Hex]) -> None:
        self.terrain[kind] |= self.with_mirror(hexes)

    def rocks(self, start: Hex, end: Hex, reach: float) -> None:
        field = self.band(start, end, reach, ragged=0.5)
        self.paint("asteroids", (spot for spot in field if chance(spot, "gap") > 0.12))

    def cloud(self, start: Hex, end: Hex, reach: float) -> None:
        self.paint("nebula", self.band(start, end, reach, ragged=0.25))

    def clear(self, hexes: Iterable[Hex]) -> None:
        gone = self.with_mirror(hexes)
        self.terrain["asteroids"] -= gone
        self.terrain["nebula"] -= gone

    def body(self, name: str, kind: str, radius_km: int, centre: Hex, rings: int = 0) -> None:
        """A body that fills its own hex and this many rings round it."""
        self.bodies.append((name, kind, radius_km, centre, HEX_HEIGHT * (1 + 1.8 * rings)))
        for hexes in self.terrain.values():
            hexes -= self.with_mirror(self.disc(centre, rings))

    def write(self, folder: Path) -> None:
        size = {"width": self.grid.columns, "height": self.grid.rows}
        root = add(
            Element("file"), "map", version="1.8", orientation="hexagonal", renderorder="right-down", **size,
            tilewidth=HEX_WIDTH, tileheight=HEX_HEIGHT, infinite=0, hexsidelength=self.grid.side,
            staggeraxis="x", staggerindex="odd", backgroundcolor="#080c18",
            nextlayerid=len(LAYERS) + 2, nextobjectid=len(self.bodies) + 1,
        )  # fmt: skip
        add(add(root, "properties"), "property", name="hex_km", type="float", value=10_000)
        gids: dict[str, list[int]] = {}
        first = 1
        for name in TILESETS:
            add(root, "tileset", firstgid=first, source=f"tiles/{name}.tsx")
            tiles = parse(MAPS / "tiles" / f"{name}.tsx").findall("tile")
            for number, tile in enumerate(tiles, first):
                gids.setdefault(tile.attrib["type"], []).append(number)
            first += len(tiles)
        for number, kind in enumerate(LAYERS, 1):
            layer = add(root, "layer", id=number, name=kind, **size)
            add(layer, "data", encoding="csv").text = self._cells(kind, gids[kind])
        group = add(root, "objectgroup", id=len(LAYERS) + 1, name="bodies")
        for number, (name, kind, radius_km, centre, width) in enumerate(self.bodies, 1):
            x, y = self.grid.middle(*centre)
            gid = gids[kind][-1 - number % 2]  # The last two of a kind are the large ones.
            box = {"x": x - width / 2, "y": y + width / 2, "width": width, "height": width}
            body = add(group, "object", id=number, name=name, type=kind, gid=gid)
            body.attrib |= {key: f"{value:g}" for key, value in box.items()}
            add(add(body, "properties"), "property", name="radius_km", type="float", value=radius_km)
        indent(root, " ")
        ElementTree(root).write(folder / f"{self.name}.tmx", "UTF-8", xml_declaration=True)

    def _cells(self, kind: str, gids: list[int]) -> str:
        def cell(spot: Hex) -> int:
            if spot not in self.terrain[kind]:
                return 0
            flips = int(chance(spot, "flip") * FLIPS.get(kind, 1))
            pick = chance(spot, kind)
            if kind == "nebula":  # Its tiles run from cool to warm, and change slowly across a cloud.
                point = self.place(spot)
                drift = math.sin(point.real * 0.55 + 1.5 * math.sin(point.imag * 0.5))
                pick = 0.43 + 0.42 * drift + 0.14 * pick
            return gids[int(pick * len(gids))] | flips << 30

        columns, rows = range(self.grid.columns), range(self.grid.rows)
        return "\n" + ",\n".join(",".join(str(cell((c, r))) for c in columns) for r in rows) + "\n"


def cinder_belt() -> Chart:
    chart = Chart("cinder-belt", 48, 32, mirrored=True)
    chart.rocks((4, 5), (11, 8), 1.8)
    chart.rocks((17, 11), (19, 12), 1.4)
    chart.rocks((22, 27), (25, 29), 1.5)
    chart.rocks((2, 14), (4, 15), 1.1)
    chart.cloud((17, 4), (19, 5), 2.4)
    chart.clear(chart.disc((10, 24), 5) | chart.band((10, 24), (37, 7), 2))
    return chart


def open_reach() -> Chart:
    chart = Chart("open-reach", 60, 40, mirrored=True)
    chart.rocks((6, 8), (11, 6), 1.8)
    chart.rocks((21, 4), (24, 5), 1.5)
    chart.rocks((2, 15), (3, 16), 1.2)
    chart.clear(chart.disc((15, 27), 8) | chart.band((15, 27), (44, 12), 8))
    return chart


def harrow_gate() -> Chart:
    chart = Chart("harrow-gate", 70, 46)
    chart.paint("busy", chart.disc((7, 41), 3))
    chart.body("Harrow", "moon", 500, (7, 41))
    chart.paint("jump-point", chart.disc((50, 17), 5))
    chart.cloud((44, 34), (44, 34), 4.8)
    chart.rocks((24, 12), (32, 9), 3.2)
    chart.rocks((11, 17), (15, 15), 1.4)
    chart.clear(chart.band((14, 35), (50, 17), 6.1) | chart.disc((62, 38), 6))
    return chart


def last_harbour() -> Chart:
    chart = Chart("last-harbour", 120, 80)
    chart.paint("busy", chart.disc((10, 70), 5))
    chart.body("Tern", "moon", 2400, (10, 70), rings=1)
    chart.body("Old Mother", "planet", 3000, (-60, 150), rings=4)
    chart.cloud((12, 24), (26, 18), 6)
    chart.cloud((54, 6), (62, 5), 3.5)
    chart.cloud((101, 43), (110, 48), 5)
    chart.cloud((56, 73), (60, 74), 3.5)
    chart.rocks((4, 41), (40, 25), 2.2)
    chart.rocks((30, 8), (44, 14), 1.8)
    chart.rocks((88, 49), (116, 32), 2)
    chart.rocks((104, 62), (114, 74), 2.2)
    starts = {*product(range(12, 37), range(48, 73)), *product(range(68, 98), range(53, 78))}
    chart.clear(chart.band((24, 60), (119, 13), 14) | starts)
    return chart


def moon_shadow() -> Chart:
    chart = Chart("moon-shadow", 40, 30)
    chart.body("Pale", "moon", 500, (20, 22))
    return chart


def shoals() -> Chart:
    chart = Chart("shoals", 60, 40, mirrored=True)
    chart.rocks((3, 4), (13, 9), 2.2)
    chart.rocks((27, 15), (28, 17), 1.6)
    chart.rocks((28, 3), (35, 2), 1.8)
    chart.rocks((2, 17), (9, 16), 1.7)
    chart.rocks((2, 33), (7, 38), 1.6)
    chart.rocks((26, 25), (28, 29), 1.5)
    chart.rocks((15, 15), (18, 16), 1.3)
    chart.cloud((16, 4), (21, 4), 3.2)
    chart.cloud((30, 9), (32, 10), 2.6)
    chart.cloud((2, 23), (2, 26), 2.4)
    chart.cloud((29, 19), (30, 20), 1.5)
    chart.clear(chart.disc((15, 27), 8))
    chart.body("Cockle", "moon", 300, (22, 12), rings=1)
    chart.body("Whelk", "moon", 300, (37, 27), rings=1)
    return chart


def main(folder: Path) -> None:
    for lay_out in (cinder_belt, open_reach, harrow_gate, last_harbour, moon_shadow, shoals):
        lay_out().write(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else MAPS)
