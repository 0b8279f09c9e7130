"""A map that has been read, as plain data. Lengths are in the map's pixels, and a point is x + yj."""

from dataclasses import dataclass, field

from game.content.scenery import Tile
from game.content.tiled.grid import Grid, Integers
from game.content.tiled.properties import Properties


@dataclass(frozen=True)
class MapPart:
    where: str
    """The words that point to it in a message."""
    kind: str
    """What Tiled calls its Class."""
    properties: Properties


@dataclass(frozen=True)
class PaintedTile(MapPart):
    """One tile, flipped and turned one way, and the hexes where a layer shows it after any offset."""

    picture: Tile
    columns: Integers
    rows: Integers


@dataclass(frozen=True)
class MapObject(MapPart):
    """An object, with its template, its tile's class and properties, its rotation and all offsets applied."""

    id: int
    name: str
    shape: str
    """point, ellipse, polygon, polyline, text, capsule, rectangle or tile."""
    position: complex
    """Its X and Y in Tiled."""
    points: tuple[complex, ...]
    """The points of a line or polygon. For the rest, the corners of its box, clockwise from top left."""
    picture: Tile | None
    """How a visible tile object is drawn about its `middle`."""

    @property
    def middle(self) -> complex:
        return sum(self.points) / len(self.points)


@dataclass(frozen=True)
class MapLayer(MapPart):
    name: str
    opacity: float
    """Includes its groups', and is 0 if it is hidden."""
    top_down: bool
    """Whether objects are drawn from the top of the map down, rather than in their order."""
    tiles: list[PaintedTile] = field(default_factory=list)
    objects: list[MapObject] = field(default_factory=list)


@dataclass(frozen=True)
class HexMap(MapPart):
    grid: Grid
    tilesets: list[MapPart]
    layers: list[MapLayer]
    """Lowest first. Groups and image layers are among them, empty."""
