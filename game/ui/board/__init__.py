"""Everything drawn on the board. `BoardView` is the way in."""

from game.ui.board.camera import Camera
from game.ui.board.emblems import emblem
from game.ui.board.overlays import Arc, Ghost, Line, Overlays, Path, Ring, Step, Waypoints, Zone
from game.ui.board.ships import Design, Wear, portrait
from game.ui.board.view import BoardView

__all__ = [
    "Arc", "BoardView", "Camera", "Design", "Ghost", "Line", "Overlays", "Path", "Ring", "Step", "Waypoints",
    "Wear", "Zone", "emblem", "portrait",
]  # fmt: skip
