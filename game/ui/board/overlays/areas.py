"""Sets of hexes, drawn as an exact outline that glows on its inner side."""

from collections.abc import Hashable, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.core import hexes
from game.core.lanes import Ints, Mask
from game.definitions.board import Board
from game.definitions.classes import ARCS
from game.ui.board.frame import BoardFrame
from game.ui.board.ground.layout import ACROSS, Hex, HexLayout, toward
from game.ui.board.overlays.shapes import Arc, Ring, Zone
from game.ui.board.units.labels import Labels
from game.ui.drawing.colours import WHITE, Colour, mix
from game.ui.drawing.images import cached_images, opaque, stepped, tinted

_MOST_EDGES = 2500
_REMEMBERED = 64
_MARGIN = 1.15
"""Half the width of an edge's image, in hex radii."""
_SOURCES = (14, 28, 56, 112)


class Outline(NamedTuple):
    centres: NDArray[np.float64]
    """Of the hex inside each edge."""
    sides: Ints
    """The facing that crosses each edge outward."""


def covered(board: Board, area: Arc | Ring | Zone) -> Mask:
    """By row and column."""
    if isinstance(area, Zone):
        return area.hexes
    inside = np.zeros((board.rows, board.columns), np.bool_)
    arc, facing = (area.arc, area.facing) if isinstance(area, Arc) else ("all", 0)
    for (column, row), reach in area.around if isinstance(area, Ring) else [(area.hex, area.reach)]:
        reach = min(reach, board.rows + board.columns)
        pattern = _pattern(board.stagger_axis, board.stagger_index, (column & 1, row & 1), reach, arc, facing)
        whole = Rect(column - reach, row - reach, *pattern.shape)
        if part := whole.clip(0, 0, board.columns, board.rows):
            cut = part.move(-whole.x, -whole.y)
            inside[part.top : part.bottom, part.left : part.right] |= pattern[
                cut.top : cut.bottom, cut.left : cut.right
            ]
    return inside


@lru_cache(64)
def _pattern(
    axis: Literal["x", "y"], index: Literal["odd", "even"], centre: Hex, reach: int, arc: str, facing: int
) -> Mask:
    """The square of rows and columns round a hex. It is the same for all hexes that are staggered alike."""
    board = Board.model_construct(stagger_axis=axis, stagger_index=index)
    down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    q, r = board.to_axial(centre[0] + across, centre[1] + down)
    from_q, from_r = board.to_axial(*centre)
    hours = hexes.bearing(q - from_q, r - from_r, facing).astype(np.int16)
    return np.asarray(
        (hexes.distance(q - from_q, r - from_r) <= reach) & (hexes.arc(ARCS[arc]) >> hours & 1 > 0)
    )


def outline(layout: HexLayout, inside: Mask) -> Outline:
    board, padded = layout.board, np.pad(inside, 1)
    tall = padded[:-2] & padded[1:-1] & padded[2:]
    rows, columns = np.divmod(
        np.flatnonzero(inside & ~(tall[:, :-2] & tall[:, 1:-1] & tall[:, 2:])), board.columns
    )
    q, r = board.to_axial(columns[:, None], rows[:, None])
    next_columns, next_rows = board.to_hex(q + hexes.STEP_Q, r + hexes.STEP_R)
    which, sides = np.nonzero(~padded[next_rows + 1, next_columns + 1])
    return Outline(layout.centres(columns[which], rows[which]), sides)


class AreaOutlines:
    def __init__(self, layout: HexLayout) -> None:
        self._layout = layout
        # Each area is kept with its outline, so that no other array can take a zone's id.
        self._outlines: dict[Hashable, tuple[Outline, object]] = {}
        for size in _SOURCES:
            for side in range(6):
                _edge_source(layout.angle(side), size)

    def draw(self, frame: BoardFrame, labels: Labels, areas: Sequence[Arc | Ring | Zone]) -> None:
        size = stepped(2 * _MARGIN * frame.camera.zoom, 24)
        for area in areas:
            centres, sides = self._outline(area)
            places = frame.camera.all_to_screen(frame.rect, centres)
            beyond = abs(places - frame.rect.center) - np.array(frame.rect.size) / 2
            shown = np.flatnonzero(np.maximum(*beyond.T) < size / 2)
            shown = shown[:: len(shown) // _MOST_EDGES + 1]
            edges = [_edge(self._layout.angle(side), area.colour, size) for side in range(6)]
            corners = np.rint(places[shown] - size / 2).astype(int).tolist()
            stamps = [
                (edges[side], corner) for side, corner in zip(sides[shown].tolist(), corners, strict=True)
            ]
            frame.surface.fblits(stamps, pygame.BLEND_RGB_MAX)
            if area.label and len(shown):
                # Edges run in rows from the top, so a caption sits as high as it can.
                clear = shown[np.maximum(*beyond[shown].T) < -frame.theme.px(24)]
                tries = places[clear[:: len(clear) // 16 + 1]].tolist()
                labels.caption(area.label, mix(area.colour, WHITE, 0.25), tries)

    def _outline(self, area: Arc | Ring | Zone) -> Outline:
        key = id(area.hexes) if isinstance(area, Zone) else area[:-2]
        known = self._outlines.pop(key, None) or (
            outline(self._layout, covered(self._layout.board, area)),
            area,
        )
        self._outlines[key] = known
        if len(self._outlines) > _REMEMBERED:
            del self._outlines[next(iter(self._outlines))]
        return known[0]


@cached_images(8)
def _edge(angle: float, colour: Colour, size: int) -> Surface:
    source = next((one for one in _SOURCES if one * 1.4 >= size), _SOURCES[-1])
    return pygame.transform.smoothscale(tinted(_edge_source(angle, source), colour), (size, size))


@cache
def _edge_source(angle: float, size: int) -> Surface:
    """One edge of a hex: a line about a pixel wide, and a glow that stays inside the hex."""
    pixel = 2 * _MARGIN / size
    x, y = (np.mgrid[:size, :size] + 0.5) * pixel - _MARGIN
    outward = [x * way.x + y * way.y - ACROSS / 2 for way in (toward(angle + 60 * side) for side in range(6))]
    along = toward(angle + 90)
    away = np.hypot(outward[0], (abs(x * along.x + y * along.y) - 0.5).clip(0))
    glow = 0.3 * (1 - away / 1.3).clip(0) ** 2 * (np.max(outward, 0) < pixel)
    brightness = np.maximum(glow, 0.72 * (1.25 - away / pixel).clip(0, 1))
    image = opaque((size, size))
    pygame.surfarray.blit_array(image, (brightness * 255).astype(np.uint32) * 0x010101)
    return image
