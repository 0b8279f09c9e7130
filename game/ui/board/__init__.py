"""Everything drawn on the board. `BoardView` is the way in."""

from game.ui.board.emblems import emblem
from game.ui.board.ground.camera import Camera
from game.ui.board.overlays.shapes import (
    Arc,
    DashedLine,
    Ghost,
    Overlays,
    PathStep,
    PlannedPath,
    Ring,
    Waypoints,
    Zone,
)
from game.ui.board.units.sprites import HullLook, ShipDesign, portrait
from game.ui.board.view import BoardView

__all__ = [
    "Arc",
    "BoardView",
    "Camera",
    "DashedLine",
    "Ghost",
    "HullLook",
    "Overlays",
    "PathStep",
    "PlannedPath",
    "Ring",
    "ShipDesign",
    "Waypoints",
    "Zone",
    "emblem",
    "portrait",
]  # fmt: skip
