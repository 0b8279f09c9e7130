"""The picture of a save. Anyone may open the Load screen, so it shows only what every player knows."""

from pygame import Rect

from game.battle.views.picture import Picture
from game.ui.app.autosave import THUMBNAIL_SIZE, Thumbnail
from game.ui.board.units.motion import hexes_on_board
from game.ui.drawing.colours import SPACE
from game.ui.drawing.images import opaque
from game.ui.drawing.theme import Theme
from game.ui.panels.scenario_info import ScenarioInfo

_MAP = 1024, 1024
"""The room for a whole board, of which a picture shows the part that has the units."""
_MARGIN = 48


class BattleThumbnails:
    """Makes one battle's. The first has to draw the terrain, so the rest are quick."""

    def __init__(self, info: ScenarioInfo) -> None:
        self._board, self._map = info.scenario.board, info.minimap(Theme(2.5))
        self._whole = Rect((0, 0), self._map.size_within(*_MAP))
        self._last: tuple[Picture, Thumbnail] | None = None

    def of(self, picture: Picture) -> Thumbnail:
        """`picture` must be the one that the players have in common."""
        if not self._last or self._last[0] is not picture:
            part = self._part_with_units(picture)
            image = opaque(part.size)
            image.fill(SPACE)
            self._map.draw(image, self._whole.move(-part.x, -part.y), picture)
            self._last = picture, Thumbnail(image)
        return self._last[1]

    def _part_with_units(self, picture: Picture) -> Rect:
        board, whole = self._board, self._whole
        hexes = hexes_on_board(picture)
        dots = [Rect(x * whole.width / board.columns, y * whole.height / board.rows, 1, 1) for x, y in hexes]
        units = dots[0].unionall(dots).inflate(2 * _MARGIN, 2 * _MARGIN) if dots else whole
        width, height = THUMBNAIL_SIZE
        part = Rect(0, 0, width, height).scale_by(max(1, units.width / width, units.height / height))
        part.center = units.center
        return part.clamp(whole.inflate(_MARGIN, _MARGIN))
