"""What every part of the board needs in order to draw one frame."""

from typing import NamedTuple

from pygame import Rect, Surface, Vector2

from game.ui.board.ground.camera import Camera
from game.ui.board.ground.layout import Hex
from game.ui.board.units.motion import UnitToken
from game.ui.drawing.theme import Theme


class BoardFrame(NamedTuple):
    surface: Surface
    rect: Rect
    camera: Camera
    theme: Theme
    tokens: dict[str, UnitToken]
    radius: float
    """The hex radius that units are drawn for."""
    progress: float
    now: float

    def at(self, place: Hex) -> Vector2:
        return self.camera.hex_to_screen(self.rect, place)

    def shows(self, point: Vector2, reach: float) -> bool:
        rect = self.rect
        return (
            rect.left - reach < point.x < rect.right + reach
            and rect.top - reach < point.y < rect.bottom + reach
        )
