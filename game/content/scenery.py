"""What a map looks like, as plain data for the window. Lengths are in the map's own pixels, y downward."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Tile:
    """A picture placed on a hex. Equal tiles look the same, so one may key a cache of surfaces.

    To draw it: cut `rect` from `image`, scale it to `size`, flip it, turn it about its middle, and put its
    middle at `offset` from the middle of the hex. It may reach well beyond that hex, as a nebula does.
    """

    image: Path
    rect: tuple[int, int, int, int]
    """Left, top, width and height. Clip it: the image may have changed since the tileset was saved."""
    size: tuple[float, float]
    offset: tuple[float, float] = (0, 0)
    """Includes the offsets of the tileset, the layer and its groups."""
    flip_x: bool = False
    flip_y: bool = False
    rotation: float = 0
    """Degrees clockwise."""
    colour_key: tuple[int, int, int] | None = None
    """A colour of the image that stands for transparent."""


@dataclass(frozen=True)
class Layer:
    name: str
    opacity: float
    tiles: tuple[tuple[int, int, Tile], ...]
    """Column, row and tile, in drawing order. A tile object's hex may lie off the board."""


@dataclass(frozen=True)
class Scenery:
    step: tuple[int, int]
    """The distance from one column to the next, and from one row to the next."""
    layers: tuple[Layer, ...]
    """The visible layers, lowest first. Between them they show all of the board's terrain."""
