"""Which part of the board a player is looking at."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from pygame import FRect, Rect, Vector2
from pygame.typing import Point

from game.ui.board.ground.layout import Hex, HexLayout

CLOSEST = 72
"""The largest hex radius, in pixels at scale 1."""
CLOSEST_FIT = 44


@dataclass(slots=True)
class Camera:
    """Looks at (x, y) of the layout. Each `rect` is the part of the screen that shows the board."""

    layout: HexLayout
    scale: float = 1
    x: float = 0
    y: float = 0
    zoom: float = 24
    """A hex's radius in pixels."""

    def copy(self) -> "Camera":
        return replace(self)

    def to_screen(self, rect: Rect, point: Vector2) -> Vector2:
        return (point - (self.x, self.y)) * self.zoom + rect.center

    def all_to_screen(self, rect: Rect, points: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray((points - np.array((self.x, self.y))) * self.zoom + rect.center)

    def to_board(self, rect: Rect, pixel: Point) -> Vector2:
        return (Vector2(pixel) - rect.center) / self.zoom + (self.x, self.y)

    def hex_to_screen(self, rect: Rect, place: Hex) -> Vector2:
        return self.to_screen(rect, self.layout.centre(place))

    def hex_at(self, rect: Rect, pixel: Point) -> Hex | None:
        """None off the board or outside `rect`."""
        place = self.layout.nearest(self.to_board(rect, pixel))
        return place if rect.collidepoint(pixel) and self.layout.board.contains(*place) else None

    def visible(self, rect: Rect) -> FRect:
        return FRect(self.to_board(rect, rect.topleft), Vector2(rect.size) / self.zoom)

    def look_at(self, point: Point) -> None:
        """The middle of the view never leaves the board."""
        bounds = self.layout.bounds
        self.x = min(max(point[0], bounds.left), bounds.right)
        self.y = min(max(point[1], bounds.top), bounds.bottom)

    def centre_on(self, place: Hex) -> None:
        self.look_at(self.layout.centre(place))

    def pan(self, right: float, down: float) -> None:
        """Drags the board by so many pixels."""
        self.look_at((self.x - right / self.zoom, self.y - down / self.zoom))

    def zoom_by(self, rect: Rect, factor: float, pixel: Point | None = None) -> None:
        """What is under `pixel`, or the middle of the view, stays there."""
        pixel = rect.center if pixel is None else pixel
        anchor = self.to_board(rect, pixel)
        farthest = min(0.85 * _zoom_to_show(rect, self.layout.bounds), CLOSEST_FIT * self.scale)
        self.zoom = min(max(self.zoom * factor, farthest), CLOSEST * self.scale)
        self.look_at(anchor - (Vector2(pixel) - rect.center) / self.zoom)

    def fit(self, rect: Rect, places: Iterable[Hex] = ()) -> None:
        """Shows these hexes with room around them or, given none, the whole board."""
        around = [FRect(self.layout.centre(place) - (5, 5), (10, 10)) for place in places]
        area = around[0].unionall(around) if around else self.layout.bounds
        self.zoom = min(0.95 * _zoom_to_show(rect, area), CLOSEST_FIT * self.scale)
        self.look_at(area.center)

    def glide(self, goal: "Camera", seconds: float) -> None:
        """Eases toward another camera. Call it every frame with the time since the last."""
        share = 1 - 0.5 ** (seconds / 0.05)
        if abs(goal.zoom / self.zoom - 1) < 0.002:
            self.zoom = goal.zoom
        # Easing the width of the view, not the zoom, keeps the point being zoomed on still.
        self.zoom = goal.zoom / (goal.zoom / self.zoom * (1 - share) + share)
        gap = Vector2(goal.x - self.x, goal.y - self.y) * (1 - share)
        self.x, self.y = (goal.x, goal.y) - gap * (gap.length() * self.zoom > 0.3)


def _zoom_to_show(rect: Rect, area: FRect) -> float:
    return min(max(rect.width, 1) / area.width, max(rect.height, 1) / area.height)
