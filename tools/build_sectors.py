"""Lays out the campaign's sectors and its systems' battle maps. Run: python -m tools.build_sectors"""

import sys
from pathlib import Path
from xml.etree.ElementTree import Element, indent, parse

from game.content.bundled import MAPS
from tools.build_maps import Chart, Hex, add

_TYPES = {bool: "bool", int: "int", str: "string"}


class Marked(Chart):
    """A map with a layer of objects of its own, in a folder beside the tiles'."""

    def __init__(self, name: str, columns: int, rows: int, **properties: object) -> None:
        super().__init__(name, columns, rows)
        self.properties = properties
        self.marks: list[tuple[str, str, list[Hex], dict[str, object]]] = []

    def mark(self, name: str, kind: str, *hexes: Hex, **properties: object) -> None:
        """A point, or a line through several hexes."""
        self.marks.append((name, kind, list(hexes), properties))

    def write(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        super().write(folder)
        tree = parse(path := folder / f"{self.name}.tmx")
        root = tree.getroot()
        for tileset in root.iter("tileset"):
            tileset.set("source", "../" + tileset.attrib["source"])
        if self.properties:
            root.remove(root.find("properties"))
            root.insert(0, _properties(Element("map"), self.properties))
        layer, first = int(root.attrib["nextlayerid"]), int(root.attrib["nextobjectid"])
        root.attrib |= {"nextlayerid": str(layer + 1), "nextobjectid": str(first + len(self.marks))}
        group = add(root, "objectgroup", id=layer, name="campaign")
        for number, (name, kind, hexes, properties) in enumerate(self.marks, first):
            (x, y), *rest = (self.grid.middle(*spot) for spot in hexes)
            thing = add(group, "object", id=number, name=name, type=kind, x=x, y=y)
            if properties:
                _properties(thing, properties)
            if rest:
                add(thing, "polyline", points=" ".join(["0,0", *(f"{a - x},{b - y}" for a, b in rest)]))
            else:
                add(thing, "point")
        indent(root, " ")
        tree.write(path, "UTF-8", xml_declaration=True)

    def chart(self, systems: str, safe: str, murky: str) -> "Marked":
        """A system a line: its name, column, row, star, planet and gas giant, and then "port" or its role."""
        places = {}
        for line in systems.strip().splitlines():
            name, column, row, star, planet, giant, *more = line.split()
            places[name], keys = (int(column), int(row)), {"star": star, "planet": planet, "gas_giant": giant}
            for word in more:
                keys |= {"port": True} if word == "port" else {"role": word}
            self.mark(
                name, "system", places[name], **{key: word for key, word in keys.items() if word != "-"}
            )
        for kind, routes in ("safe", safe), ("murky", murky):
            for route in routes.split():
                self.mark(route, kind, *(places[end] for end in route.split("-")))
        return self

    def sides(self, fleet: Hex, hunter: Hex, facings: str) -> "Marked":
        for side, spot, facing in zip(("fleet", "hunter"), (fleet, hunter), facings, strict=True):
            self.clear(self.disc(spot, 5))
            self.mark(side, side, spot, facing=facing)
        return self


def _properties(parent: Element, properties: dict[str, object]) -> Element:
    holder = add(parent, "properties")
    for name, value in properties.items():
        text = str(value).lower() if isinstance(value, bool) else value
        add(holder, "property", name=name, type=_TYPES[type(value)], value=text)
    return holder


def long_reach() -> Marked:
    sector = Marked(
        "long-reach", 21, 13, title="The Long Reach", days=4, needed=4, head_start_hours=0,
        briefing="Old trade lanes bend round a gulf in the middle of the Reach, and the hunter knows them "
        "too. The gulf is narrow, but uncharted.",
    )  # fmt: skip
    sector.cloud((9, 11), (11, 11), 1.3)
    sector.cloud((12, 1), (13, 1), 1.2)
    return sector.chart(
        """
        Ember     0  6 orange standard -      start
        Cask      3  4 yellow -        large
        Dunlin    2  8 white  standard -      port
        Talon     3  1 red    small    medium
        Farrow    6  2 red    small    -
        Gannet    6  6 yellow large    medium
        Hollin    6  9 orange -        large
        Ives      9  3 white  standard small  port lair
        Jessop    9  7 red    tiny     -
        Mirk      9 11 blue   -        medium
        Kestrel  12  1 blue   -        large
        Lorn     12  6 yellow small    large
        Marl     12 10 orange standard -      port
        Nadir    15  3 red    -        medium
        Osier    15  8 white  large    medium
        Pell     16  0 orange small    -
        Quill    17 10 red    -        small
        Rook     15  5 yellow tiny     -
        Sallow   20 11 orange -        -
        Solace   20  7 yellow standard large  port haven
        """,
        safe="Ember-Cask Ember-Dunlin Cask-Farrow Talon-Farrow Cask-Gannet Dunlin-Hollin Dunlin-Gannet "
        "Farrow-Ives Gannet-Jessop Gannet-Ives Hollin-Jessop Marl-Lorn Kestrel-Pell Lorn-Nadir Lorn-Osier "
        "Nadir-Rook Nadir-Pell Osier-Quill Osier-Rook Quill-Sallow Sallow-Solace Osier-Solace",
        murky="Talon-Cask Jessop-Mirk Mirk-Marl Ives-Kestrel",
    )


def the_shroud() -> Marked:
    sector = Marked(
        "shroud", 22, 13, title="The Shroud", days=4, needed=3, head_start_hours=0,
        briefing="The safe routes go the long way round a great nebula, too long for a careful fleet's "
        "supplies. You will have to cut through it, tunnel home, or wear out your drives.",
    )  # fmt: skip
    sector.cloud((7, 7), (11, 5), 2.3)
    sector.cloud((1, 1), (2, 1), 1.2)
    return sector.chart(
        """
        Ashfall   1 11 red    standard -      start
        Brine     1  7 yellow -        large
        Corrie    4 11 orange large    medium
        Drift     3  4 white  standard -      port
        Eyrie     1  1 red    -        large
        Fallow    7 12 yellow standard small  port
        Gloam     5  7 blue   -        medium
        Hearth    6  2 orange small    large
        Inkwell   9  6 blue   -        large
        Juniper  10 12 white  -        large
        Knell     9  1 red    tiny     -
        Lull     13 12 yellow large    -
        Mote     12  2 orange standard medium port
        Nettle   13  5 red    -        large  lair
        Oriel    16 12 white  small    medium
        Vesper   19 11 red    -        -
        Wick     17  8 orange small    small
        Pyre     15  1 blue   -        -
        Rushlight 16 5 orange -        medium
        Tether   18  1 white  tiny     medium
        Sanctum  21  3 yellow standard large  port haven
        """,
        safe="Ashfall-Brine Ashfall-Corrie Brine-Drift Brine-Gloam Eyrie-Drift Corrie-Fallow Corrie-Gloam "
        "Drift-Gloam Drift-Hearth Hearth-Knell Knell-Mote Fallow-Juniper Juniper-Lull Lull-Oriel "
        "Oriel-Vesper Vesper-Wick Wick-Rushlight Inkwell-Nettle Nettle-Rushlight Rushlight-Pyre Pyre-Tether "
        "Tether-Sanctum Rushlight-Sanctum",
        murky="Mote-Nettle Eyrie-Hearth",
    )


def giant() -> Marked:
    system = Marked("giant", 64, 44)
    system.rocks((4, 12), (20, 5), 2)
    system.rocks((44, 41), (60, 40), 1.6)
    system.body("Shepherd", "moon", 700, (14, 33), rings=1)
    return system.sides((21, 28), (61, 37), "BF")


def port() -> Marked:
    system = Marked("port", 64, 44)
    system.paint("busy", system.disc((14, 33), 9))
    system.body("Wharf", "moon", 600, (14, 33), rings=1)
    system.rocks((8, 8), (16, 6), 1.6)
    return system.sides((20, 29), (60, 40), "BF")


def veil() -> Marked:
    system = Marked("veil", 64, 44)
    system.cloud((30, 22), (42, 14), 4.5)
    system.cloud((6, 10), (14, 6), 3.5)
    system.cloud((30, 39), (36, 40), 3)
    return system.sides((18, 29), (54, 36), "BF")


def deep_space() -> Marked:
    system = Marked("deep-space", 64, 44)
    system.rocks((8, 9), (18, 6), 1.8)
    system.rocks((30, 40), (38, 41), 1.5)
    return system.sides((16, 26), (60, 38), "BF")


def main(folder: Path) -> None:
    for lay_out in (long_reach, the_shroud):
        lay_out().write(folder / "sectors")
    for lay_out in (giant, port, veil, deep_space):
        lay_out().write(folder / "systems")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else MAPS)
